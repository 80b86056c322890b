import { SEGMENT_TEXELS } from '../../frame/lights.js';
import { clamp01 } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';

function hiddenShare(sum: number, bits: number): number {
  let count = 0;
  for (; bits !== 0; bits &= bits - 1) count++;
  return Math.min(sum * 1.001, count / 32);
}

/** `features/walls/shader.ts` on the CPU. The lamp is `away` from the point. A directional one lies `toward` it. */
export function pastWalls(
  table: Float32Array,
  first: number,
  away: Point,
  toward: Point | null,
  smoothing: number,
  own: number,
): number {
  const [bins, start, rate, radius] = table.subarray(first * 4) as unknown as [number, number, number, number];
  const { x: across, y: down } = toward ?? { x: away.x + 1e-6, y: away.y };
  const [wayX, wayY] = [across / Math.hypot(across, down), down / Math.hypot(across, down)];
  const depth = away.x * wayX + away.y * wayY;
  const far = toward ? 1e9 : Math.max(depth, 1e-6);
  const key = toward ? away.x * wayY - away.y * wayX : Math.atan2(-wayY, -wayX);
  const bin = (first + 1 + Math.floor(Math.min(Math.max((key - start) * rate, 0), bins - 1))) * 4;
  let [light, sum, bits, opacity, group] = [1, 0, 0, 1, 0];
  for (let at = (first + table[bin]!) * 4; at < (first + table[bin + 1]!) * 4; at += SEGMENT_TEXELS * 4) {
    if (table[at + 4]! > depth || (sum > 0.999 && bits === ~0 && opacity === 1)) break;
    if (table[at + 7] !== group) {
      light *= 1 - opacity * hiddenShare(sum, bits);
      [sum, bits, opacity, group] = [0, 0, table[at + 6]!, table[at + 7]!];
    }
    // prettier-ignore
    const ax = table[at]! + away.x, ay = table[at + 1]! + away.y, bx = table[at + 2]! + away.x, by = table[at + 3]! + away.y,
      x0 = ax * wayX + ay * wayY, x1 = bx * wayX + by * wayY, y0 = ay * wayX - ax * wayY, y1 = by * wayX - bx * wayY;
    if (table[at + 5] === own || Math.max(x0, x1) <= 0 || Math.min(x0, x1) >= far) continue;
    const onLamp = (x: number, y: number) => {
      const cut = Math.min(Math.max(x, 0), far);
      const aside = x0 === x1 ? y : y + ((cut - x) * (y1 - y0)) / (x1 - x0);
      const beam = toward ? radius + smoothing : smoothing + ((Math.max(radius, 1e-3) - smoothing) * cut) / far;
      return clamp01((aside / beam) * 0.5 + 0.5);
    };
    const [a, b] = [onLamp(x0, y0), onLamp(x1, y1)];
    if (b <= a) continue;
    sum += b - a;
    bits |= (~0 << Math.min(Math.floor(a * 32), 31)) & (~0 >>> (32 - Math.max(Math.ceil(b * 32), 1)));
  }
  return light * (1 - opacity * hiddenShare(sum, bits));
}
