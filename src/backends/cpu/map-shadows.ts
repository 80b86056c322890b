import { DEPTH_RANGE, LEAST_FILTER, MAP, MAP_LEVELS, NO_LAYER } from '../../frame/lights.js';
import type { Raster } from './raster.js';
import { Vector } from './vector.js';

const [point, along, other, a, b, plane] = /* @__PURE__ */ Array.from({ length: 6 }, () => new Vector()) as [
  Vector,
  Vector,
  Vector,
  Vector,
  Vector,
  Vector,
];

/** Sets `out` to the x, y and z that a matrix gives a point, or with `w` 0 a direction. Returns the w. */
function transform(out: Vector, m: Float32Array, { x, y, z }: Vector, w: number): number {
  out.set(
    m[0]! * x + m[4]! * y + m[8]! * z + m[12]! * w,
    m[1]! * x + m[5]! * y + m[9]! * z + m[13]! * w,
    m[2]! * x + m[6]! * y + m[10]! * z + m[14]! * w,
  );
  return m[3]! * x + m[7]! * y + m[11]! * z + m[15]! * w;
}

function blocked(maps: Raster, x: number, y: number, depth: number): number {
  const { data } = maps;
  const at = maps.indexOf(Math.floor(x), Math.floor(y));
  return (data[at]! * 65536 + data[at + 1]! * 256 + data[at + 2]!) / DEPTH_RANGE < depth ? data[at + 3]! / 255 : 0;
}

const reachOf = (map: Float32Array, level: number) =>
  Math.max(map[MAP.filter]! * map[MAP.scales + level]!, LEAST_FILTER);

function levelAt(map: Float32Array, { x, y }: Vector): number {
  for (let level = 0, at = MAP.levels; level < MAP_LEVELS; level++, at += MAP.levelSize) {
    const [scale, margin] = [map[MAP.scales + level]!, reachOf(map, level) + 2];
    if (
      x * scale - margin > map[at]! &&
      y * scale - margin > map[at + 1]! &&
      x * scale + margin < map[at + 2]! &&
      y * scale + margin < map[at + 3]!
    )
      return level;
  }
  return -1;
}

/** `features/shadow-maps/shader.ts` on the CPU. `map` starts with the floats of one. */
export function pastModels(map: Float32Array, maps: Raster, at: Vector, face: Vector, normal: Vector): number {
  let w = transform(point, map, at, 1);
  const level = w > 0 ? levelAt(map, point.scale(1 / w)) : -1;
  if (level < 0) return 1;
  const [scale, reach, moves] = [map[MAP.scales + level]!, reachOf(map, level), MAP.levels + level * MAP.levelSize + 4];
  w = transform(point, map, other.copy(at).addScaled(normal, ((map[MAP.texelWidth]! * w) / scale) * 0.5), 1);
  point.scale(1 / w);
  along.cross(face, Math.abs(face.x) < 0.5 ? other.set(1, 0, 0) : other.set(0, 1, 0));
  const [aW, bW] = [transform(a, map, along, 0), transform(b, map, other.cross(face, along), 0)];
  plane.cross(a.addScaled(point, -aW), b.addScaled(point, -bW));
  const deep = map[MAP.texelDepth]! / w / scale;
  const slopeOf = (part: number) => Math.min(Math.max(-part / (plane.z || 1e-30) / scale, -16 * deep), 16 * deep);
  const [slopeX, slopeY, spotX, spotY] = [slopeOf(plane.x), slopeOf(plane.y), point.x * scale, point.y * scale];
  const depth = point.z - deep - (Math.abs(slopeX) + Math.abs(slopeY)) * 0.125;
  let [sum, total] = [0, 0];
  for (let y = Math.floor(spotY - reach + 0.5) + 0.5; y < spotY + reach; y++) {
    for (let x = Math.floor(spotX - reach + 0.5) + 0.5; x < spotX + reach; x++) {
      const there = depth + Math.min(slopeX * (x - spotX) + slopeY * (y - spotY), 0);
      const weight = (reach - Math.abs(x - spotX)) * (reach - Math.abs(y - spotY));
      let hidden = 0;
      for (let move = moves; move < moves + 4; move += 2)
        if (map[move]! < NO_LAYER) hidden = Math.max(hidden, blocked(maps, x + map[move]!, y + map[move + 1]!, there));
      sum += hidden * weight;
      total += weight;
    }
  }
  return 1 - sum / total;
}
