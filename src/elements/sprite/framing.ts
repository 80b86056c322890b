// How a picture sits in its sprite's box: fitted, cut and rounded.
import { Box } from '../../math/box.js';
import type { Quad } from '../../scene/quad.js';
import { fitRadii, type Radii } from '../corners.js';

export const FITS = ['fill', 'contain', 'cover'] as const;

/** How a picture fills a box of another aspect, as by CSS's `object-fit`. */
export type SpriteFit = (typeof FITS)[number];

/** Scales a box about its middle along one axis, so that it has this aspect and lies within what it was, or around that. */
export function fitInto(box: Box, aspect: number, around: boolean): Box {
  const { left, top, right, bottom } = box;
  const wider = Math.abs((aspect * (bottom - top)) / (right - left));
  if (!(wider > 0 && wider < Infinity)) return box;
  const [across, down] = wider > 1 === around ? [wider, 1] : [1, 1 / wider];
  const [x, y] = [((right - left) * (across - 1)) / 2, ((bottom - top) * (down - 1)) / 2];
  return box.set(left - x, top - y, right + x, bottom + y);
}

/** Cuts an upright quad down to a box. Either may be mirrored. */
export function cutTo({ corners }: Quad, { left, top, right, bottom }: Box): void {
  const old = corners.slice();
  const shareOf = (at: number, axis: number, from: number, to: number) =>
    (Math.min(Math.max(old[at + axis]!, Math.min(from, to)), Math.max(from, to)) - old[axis]!) /
    (old[12 + axis]! - old[axis]! || 1);
  for (let at = 0; at < 16; at++) {
    const [i, corner] = [at & 3, at & 12];
    const [across, down] = [shareOf(corner, 0, left, right), shareOf(corner, 1, top, bottom)];
    corners[at] = old[i]! + (old[4 + i]! - old[i]!) * across + (old[8 + i]! - old[i]!) * down;
  }
}

/** The middle of a box, half its sides, and its radii. */
export type Corners = readonly [x: number, y: number, across: number, down: number, ...Radii];

export function cornersOf(box: Box, radii: number | Radii): Corners {
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return [x, y, Math.abs(box.right - x), Math.abs(box.bottom - y), ...fitRadii(box, radii)];
}

export const boxOf = ([x, y, across, down]: Corners): Box => new Box().set(x - across, y - down, x + across, y + down);

/** How far a point is outside the arc of a corner. It is far below 0 where it is beside none. */
export function pastCorners(corners: Corners, x: number, y: number): number {
  let most = -1e9;
  for (let i = 0; i < 4; i++) {
    const radius = corners[4 + i]!;
    const across = (i % 3 ? x - corners[0] : corners[0] - x) - corners[2] + radius;
    const down = (i > 1 ? y - corners[1] : corners[1] - y) - corners[3] + radius;
    if (Math.min(across, down) * radius > 0) most = Math.max(most, Math.hypot(across, down) - radius);
  }
  return most;
}
