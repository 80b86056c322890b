import { SEGMENT_TEXELS } from '../../frame/lights.js';
import type { Lamp } from '../lights/lamp.js';
import { MOST_SMOOTHING } from '../lights/world-lights.js';
import type { Placing, Wall } from './wall.js';

/** The nearest this many segments count for one lamp. */
export const MAX_SEGMENTS = 16_384;
const MOST_BINS = 256;
/** There are fewer bins where they would hold more than this in all. */
const MOST_ENTRIES = 2 * MAX_SEGMENTS;
/** In radians: how far off a GPU's arc tangent may be. */
const SLACK = 2e-3;

/** A segment as one lamp has it, relative to its position. */
interface Seen {
  readonly ends: readonly [ax: number, ay: number, bx: number, by: number];
  readonly placing: Placing;
  /** No pixel that is nearer to the lamp is shaded by it. */
  readonly near: number;
  /** The angles, or for a directional lamp the places across its way, between which it may shade. */
  readonly from: number;
  readonly to: number;
}

type Sight = (ax: number, ay: number, bx: number, by: number, placing: Placing) => Seen | undefined;

function fromPoint(margin: number, range: number): Sight {
  return (ax, ay, bx, by, placing) => {
    // prettier-ignore
    const x = bx - ax, y = by - ay, squared = x * x + y * y, turn = ax * by - ay * bx;
    if (!(turn < margin * Math.sqrt(squared)) || squared === 0) return undefined;
    const along = Math.min(Math.max(-(ax * x + ay * y) / squared, 0), 1);
    const distance = Math.sqrt((ax + x * along) ** 2 + (ay + y * along) ** 2);
    if (distance > range) return undefined;
    const spread = distance > margin ? Math.asin(margin / distance) + SLACK : Math.PI;
    const [start, sweep] = [Math.atan2(ay, ax), Math.atan2(turn, ax * bx + ay * by)];
    const [from, to] = [start + Math.min(sweep, 0) - spread, start + Math.max(sweep, 0) + spread];
    return { ends: [ax, ay, bx, by], placing, near: distance - margin, from, to };
  };
}

function alongWay(margin: number, [across, down]: Lamp['direction']): Sight {
  const [x, y] = [across / Math.hypot(across, down), down / Math.hypot(across, down)];
  return (ax, ay, bx, by, placing) => {
    const [from, to] = [ax * y - ay * x, bx * y - by * x];
    if (!(to > from)) return undefined;
    return {
      ends: [ax, ay, bx, by],
      placing,
      near: Math.min(ax * x + ay * y, bx * x + by * y),
      from: from - margin,
      to: to + margin,
    };
  };
}

function segmentsSeenBy({ position, direction, directional, radius, range }: Lamp, walls: readonly Wall[]): Seen[] {
  const margin = radius + MOST_SMOOTHING;
  const see = directional ? alongWay(margin, direction) : fromPoint(margin, range);
  const [x, y] = position;
  const all: Seen[] = [];
  for (const { segments: s, placing } of walls) {
    for (let at = 0; at < s.length; at += 4) {
      const seen = see(s[at]! - x, s[at + 1]! - y, s[at + 2]! - x, s[at + 3]! - y, placing);
      if (seen) all.push(seen);
    }
  }
  return all.sort((a, b) => a.near - b.near);
}

/** Lays out the walls of a lamp as `frame/lights.ts` says. There is no data if none of them can shade anything. */
export function binWalls(lamp: Lamp, walls: readonly Wall[]): { data: Float32Array | null; overflows: boolean } {
  const all = segmentsSeenBy(lamp, walls);
  if (all.length === 0) return { data: null, overflows: false };
  const segments = all.slice(0, MAX_SEGMENTS).sort((a, b) => b.placing.group - a.placing.group);
  const start = lamp.directional ? segments.reduce((least, { from }) => Math.min(least, from), Infinity) : -Math.PI;
  const span = (lamp.directional ? segments.reduce((most, { to }) => Math.max(most, to), -Infinity) : Math.PI) - start;
  const coverage = segments.reduce((sum, { from, to }) => sum + Math.min((to - from) / span, 1), 0);
  const bins = Math.max(Math.min(segments.length * 2, MOST_BINS, Math.floor(MOST_ENTRIES / coverage)), 1);
  const rate = bins / span;

  // Angles wrap around, and places stay within the span.
  const firsts = segments.map(({ from }) => Math.floor((from - start) * rate) + bins);
  const counts = segments.map(({ to }, i) => Math.min(Math.floor((to - start) * rate) + bins - firsts[i]! + 1, bins));
  const ends = new Int32Array(bins);
  for (const [i, first] of firsts.entries())
    for (let bin = first; bin < first + counts[i]!; bin++) ends[(bin + bins) % bins]! += SEGMENT_TEXELS;
  const data = new Float32Array((1 + bins + ends.reduce((sum, size) => sum + size, 0)) * 4);
  data.set([bins, start, rate, lamp.radius]);
  for (let bin = 0, texel = 1 + bins; bin < bins; bin++) {
    const size = ends[bin]!;
    data[4 + bin * 4] = ends[bin] = texel;
    data[5 + bin * 4] = texel += size;
  }
  for (const [
    i,
    {
      ends: [ax, ay, bx, by],
      near,
      placing: { owner, opacity, group },
    },
  ] of segments.entries()) {
    for (let bin = firsts[i]!; bin < firsts[i]! + counts[i]!; bin++) {
      const at = ((ends[(bin + bins) % bins]! += SEGMENT_TEXELS) - SEGMENT_TEXELS) * 4;
      data[at] = ax;
      data[at + 1] = ay;
      data[at + 2] = bx;
      data[at + 3] = by;
      data[at + 4] = group ? -1e30 : near;
      // Pixels with no walls of their own have the owner 0.
      data[at + 5] = owner || -1;
      data[at + 6] = opacity;
      data[at + 7] = group;
    }
  }
  return { data, overflows: all.length > MAX_SEGMENTS };
}
