import { SEGMENT_TEXELS } from '../../frame/lights.js';
import type { Box } from '../../math/box.js';
import { withRoom } from '../../math/pool.js';
import { type Fade, fadeUnder } from '../lights/fades.js';
import type { Lamp } from '../lights/lamp.js';
import { MOST_SMOOTHING } from '../lights/world-lights.js';
import type { Wall } from './wall.js';

/** This many segments count for one lamp: those nearest to it, or for a directional one, to the view. */
export const MAX_SEGMENTS = 16_384;
const MOST_BINS = 256;
/** There are fewer bins where they would hold more than this in all. */
const MOST_ENTRIES = 2 * MAX_SEGMENTS;
/** In radians: how far off a GPU's arc tangent may be. */
const SLACK = 2e-3;

// A row starts with a segment's two texels, relative to the lamp.
const NEAR = 4;
const GROUP = 7;
/** The angles, or for a directional lamp the places across its way, between which it may shade. */
const FROM = 8;
const TO = 9;
const ROW = 10;

/** A sort key is a whole number of units times this, plus a row. */
const MOST_ROWS = 2 ** 21;
const FARTHEST = 2 ** 29;

/** The segments that may shade something from one lamp. */
class Rows {
  data = new Float64Array(0);
  count = 0;
  private fade!: Fade;
  private owner = 0;

  /** Call before the segments of each wall. Pixels with no walls of their own have the owner 0. */
  begin({ placing, segments }: Wall, lamp: Lamp): void {
    this.fade = fadeUnder(placing.fades, lamp.node);
    this.owner = placing.owner || -1;
    this.data = withRoom(this.data, (this.count + segments.length / 4) * ROW);
  }

  /** No pixel that is nearer to the lamp than `near` is shaded by it. */
  add(ax: number, ay: number, bx: number, by: number, near: number, from: number, to: number): void {
    if (this.count === MOST_ROWS) return;
    const { data, fade } = this;
    const at = this.count++ * ROW;
    data[at] = ax;
    data[at + 1] = ay;
    data[at + 2] = bx;
    data[at + 3] = by;
    data[at + NEAR] = fade.group ? -FARTHEST - fade.group : Math.min(Math.max(Math.floor(near), -FARTHEST), FARTHEST);
    data[at + 5] = this.owner;
    data[at + 6] = fade.opacity;
    data[at + GROUP] = fade.group;
    data[at + FROM] = from;
    data[at + TO] = to;
  }

  /** Where each starts: faded ones group by group, and then the rest from the nearest. */
  inOrder(): Float64Array {
    const keys = new Float64Array(this.count);
    for (let row = 0; row < keys.length; row++) keys[row] = this.data[row * ROW + NEAR]! * MOST_ROWS + row;
    keys.sort();
    for (let i = 0; i < keys.length; i++) keys[i] = (keys[i]! - Math.floor(keys[i]! / MOST_ROWS) * MOST_ROWS) * ROW;
    return keys;
  }
}

const rows = /* @__PURE__ */ new Rows();

/** From the origin to a segment. */
function distanceTo(ax: number, ay: number, bx: number, by: number): number {
  // prettier-ignore
  const x = bx - ax, y = by - ay, along = Math.min(Math.max(-(ax * x + ay * y) / (x * x + y * y) || 0, 0), 1);
  return Math.sqrt((ax + x * along) ** 2 + (ay + y * along) ** 2);
}

/** A lamp is no larger than the room that it has, or a part of it would shine from behind a wall. */
function radiusAmong({ position: [x, y], radius }: Lamp, walls: readonly Wall[]): number {
  for (const { segments: s, box } of walls) {
    if (Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) >= radius) continue;
    for (let at = 0; at < s.length; at += 4)
      radius = Math.min(radius, distanceTo(s[at]! - x, s[at + 1]! - y, s[at + 2]! - x, s[at + 3]! - y));
  }
  return radius;
}

function addAroundPoint({ position: [x, y], range }: Lamp, margin: number, s: Float64Array): void {
  for (let at = 0; at < s.length; at += 4) {
    // prettier-ignore
    const ax = s[at]! - x, ay = s[at + 1]! - y, bx = s[at + 2]! - x, by = s[at + 3]! - y, turn = ax * by - ay * bx;
    if (!(turn < margin * Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2))) continue;
    const distance = distanceTo(ax, ay, bx, by);
    if (distance > range) continue;
    const spread = distance > margin ? Math.asin(margin / distance) + SLACK : Math.PI;
    const start = Math.atan2(ay, ax);
    const sweep = Math.atan2(turn, ax * bx + ay * by);
    rows.add(
      ax,
      ay,
      bx,
      by,
      distance - margin,
      start + Math.min(sweep, 0) - spread,
      start + Math.max(sweep, 0) + spread,
    );
  }
}

/** Gives what adds the segments whose shadows reach the view. */
function alongWay({ position: [x, y], direction }: Lamp, margin: number, view: Box): (segments: Float64Array) => void {
  const length = Math.hypot(direction[0], direction[1]);
  const [wayX, wayY] = [direction[0] / length, direction[1] / length];
  const corners = [view.left, view.right].flatMap((left) =>
    [view.top, view.bottom].map((top) => [left - x, top - y] as const),
  );
  const sides = corners.map(([across, down]) => across * wayY - down * wayX);
  const [least, most] = [Math.min(...sides), Math.max(...sides)];
  const last = Math.max(...corners.map(([across, down]) => across * wayX + down * wayY));
  return (s) => {
    for (let at = 0; at < s.length; at += 4) {
      // prettier-ignore
      const ax = s[at]! - x, ay = s[at + 1]! - y, bx = s[at + 2]! - x, by = s[at + 3]! - y,
        from = ax * wayY - ay * wayX, to = bx * wayY - by * wayX, near = Math.min(ax * wayX + ay * wayY, bx * wayX + by * wayY);
      if (to > from && to + margin > least && from - margin < most && near < last)
        rows.add(ax, ay, bx, by, near, Math.max(from - margin, least), Math.min(to + margin, most));
    }
  };
}

/** Sorts rows into bins that span the angles of a whole turn, or else all the places that the rows have. */
function layOut(order: Float64Array, wraps: boolean, radius: number): Float32Array {
  const { data } = rows;
  let [start, end, covered] = [Infinity, -Infinity, 0];
  for (const at of order) {
    start = Math.min(start, data[at + FROM]!);
    end = Math.max(end, data[at + TO]!);
    covered += data[at + TO]! - data[at + FROM]!;
  }
  if (wraps) [start, end] = [-Math.PI, Math.PI];
  // A bin that is much narrower than the segments only holds copies of its neighbours'.
  const coverage = covered / (end - start);
  const bins = Math.max(
    Math.floor(Math.min(order.length * 2, (order.length * 1.5) / coverage, MOST_BINS, MOST_ENTRIES / coverage)),
    1,
  );
  const rate = bins / (end - start);
  const firstOf = (at: number) => Math.floor((data[at + FROM]! - start) * rate) + 2 * bins;
  const endOf = (at: number) =>
    Math.min(Math.floor((data[at + TO]! - start) * rate) + 1 + 2 * bins, firstOf(at) + bins);

  const sizes = new Int32Array(bins);
  for (const at of order)
    for (let bin = firstOf(at), last = endOf(at); bin < last; bin++) sizes[bin % bins]! += SEGMENT_TEXELS;
  const out = new Float32Array((1 + bins + sizes.reduce((sum, size) => sum + size, 0)) * 4);
  out.set([bins, start, rate, radius]);
  // Each bin is empty at first, and its end rises as it is filled.
  for (let bin = 0, texel = 1 + bins; bin < bins; texel += sizes[bin++]!) out[4 + bin * 4] = out[5 + bin * 4] = texel;
  for (const at of order) {
    for (let bin = firstOf(at), last = endOf(at); bin < last; bin++) {
      const to = out[5 + (bin % bins) * 4]! * 4;
      out[5 + (bin % bins) * 4]! += SEGMENT_TEXELS;
      for (let i = 0; i <= GROUP; i++) out[to + i] = data[at + i]!;
    }
  }
  return out;
}

/** Lays out the walls of a lamp as `frame/lights.ts` says. There is no data if none of them can shade anything in `view`. */
export function binWalls(
  lamp: Lamp,
  walls: readonly Wall[],
  view: Box,
): { data: Float32Array | null; overflows: boolean } {
  const { directional } = lamp;
  const radius = directional ? lamp.radius : radiusAmong(lamp, walls);
  const margin = radius + MOST_SMOOTHING;
  const add = directional
    ? alongWay(lamp, margin, view)
    : (segments: Float64Array) => addAroundPoint(lamp, margin, segments);
  rows.count = 0;
  for (const wall of walls) {
    rows.begin(wall, lamp);
    add(wall.segments);
  }
  const order = rows.inOrder();
  const kept = directional ? order.subarray(-MAX_SEGMENTS) : order.subarray(0, MAX_SEGMENTS);
  return { data: kept.length > 0 ? layOut(kept, !directional, radius) : null, overflows: kept.length < order.length };
}
