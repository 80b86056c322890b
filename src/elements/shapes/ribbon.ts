// A stroke that never comes back to itself needs no cells. It is a strip of quads, one for each segment, which meet in
// mitres and so cover no pixel twice. Their u runs along the stroke and their v across it, so each pixel sees a straight line.
import { cover, type Material } from '../../scene/material.js';
import type { BareSink } from '../../scene/quad.js';
import { solid } from '../paints/paint-style.js';
import { LAST, type Outline, SEGMENT, STROKED } from './outline.js';
import { addStroke, STROKE_COVERAGE, strokerOf, StrokeUnion } from './stroke-coverage.js';
import { type Look, STYLE } from './style.js';

/** In pixels. A shader's floats could not tell places apart along a longer one. */
const LONGEST = 2 ** 14;
/** In radians: a line whose directions span less than a half turn cannot meet itself. */
const WIDEST_SWEEP = 3;
/** In pixels: how far a mitre may be from a round join, and how far a dash may jump at the side of one. */
const MITRE_ERROR = 1 / 32;
const JUMP = { round: 1 / 2, butt: 1 / 8, square: 1 / 8 };

/** `param0` is the style and the length. Its paint is a colour, and its pattern has at most one dash. */
export const RIBBON: Material = {
  includes: [STROKE_COVERAGE],
  glsl: `
vec4 material() {
  takePen();
  pen.z = 0.;
  addStroke(vec4(0, 0, param0.y, 0), vec4(0, param0.y, 0, ${STROKED | LAST}), uv);
  return cover(paint(style${STYLE.stroke}.yz) * ring, ring);
}`,
  sample(fragment) {
    const { u, v, params, style } = fragment;
    const union = new StrokeUnion();
    addStroke(union, strokerOf(fragment), [0, 0, params[1]!, 0, 0, params[1]!, 0, STROKED | LAST], 0, u, v);
    const color = solid(style[STYLE.stroke * 4 + 1]!, style[STYLE.stroke * 4 + 2]! * union.share);
    return cover(fragment, color, union.share);
  },
};

const lengthOf = (segments: readonly number[], at: number) =>
  Math.sqrt((segments[at + 2]! - segments[at]!) ** 2 + (segments[at + 3]! - segments[at + 1]!) ** 2);

/** Whether an outline can be drawn as one. `pixel` is about a device pixel, in its units. */
export function isRibbon({ segments }: Outline, { fill, stroke, strokeStyle }: Look, pixel: number): boolean {
  const { reach, cap, dash } = strokeStyle;
  // An open subpath ends with a segment that only closes it.
  const last = segments.length - 2 * SEGMENT.size;
  if (fill !== undefined || typeof stroke === 'object' || dash.length > 2 || !(reach > 0) || last < 0) return false;
  if (segments.at(-1) !== 0 || !(segments[SEGMENT.total]! <= LONGEST * pixel)) return false;
  const sharpest = Math.min(
    Math.sqrt((2 * MITRE_ERROR * pixel) / reach),
    dash.length > 0 || cap !== 'round' ? (JUMP[cap] * pixel) / (2 * reach) : 1,
  );
  let [angle, least, most, before] = [0, 0, 0, 0];
  for (let at = 0; at <= last; at += SEGMENT.size) {
    const turn = segments[at + SEGMENT.turn]!;
    const ends = (segments[at + SEGMENT.flags]! & LAST) !== 0;
    const folds = Math.abs(before + turn) * (reach + pixel) > lengthOf(segments, at) / 2;
    if (folds || Math.abs(turn) > sharpest || ends !== (at === last)) return false;
    angle += 2 * Math.atan((before = turn));
    least = Math.min(least, angle);
    most = Math.max(most, angle);
  }
  return most - least < WIDEST_SWEEP;
}

/** Call once the quad has its material. */
export function emitRibbon(sink: BareSink, outline: Outline, look: Look, pixel: number): void {
  const { quad } = sink;
  const { segments, tracing } = outline;
  const { space } = tracing;
  const { reach, cap } = look.strokeStyle;
  const side = reach + pixel;
  const overhang = cap === 'butt' ? pixel : side;
  const last = segments.length - 2 * SEGMENT.size;
  const { corners } = quad;
  quad.setTexelBounds(null, 0, 0, 0, 0);
  quad.addParams(0, segments[SEGMENT.total]!, 0, 0);
  for (let at = 0; at <= last; at += SEGMENT.size) {
    const length = lengthOf(segments, at);
    // prettier-ignore
    const x = segments[at]!, y = segments[at + 1]!, dx = (segments[at + 2]! - x) / length, dy = (segments[at + 3]! - y) / length,
      start = segments[at + SEGMENT.distance]!, turn = segments[at + SEGMENT.turn]!;
    for (let i = 0; i < 4; i++) {
      const v = i & 1 ? side : -side;
      // prettier-ignore
      const along = i & 2 ? length + (at === last ? overhang : -v * turn)
        : at === 0 ? -overhang : v * segments[at - SEGMENT.size + SEGMENT.turn]!;
      // Neighbours have the very same corners, so that no crack opens between them.
      const shared = at > 0 && i < 2;
      quad.setCorner(
        i,
        shared ? corners[i * 4 + 8]! : space.x + (x + dx * along - dy * v) / space.scaleX,
        shared ? corners[i * 4 + 9]! : space.y + (y + dy * along + dx * v) / space.scaleY,
        start + along,
        v,
      );
    }
    sink.add();
  }
}
