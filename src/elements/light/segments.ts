import type { Box } from '../../math/box.js';

// Corners are lists of x and y. Segments are as an `Outline` has them.

/** How far the segments of a curve in a box may be from it. A shadow enlarges that, and each segment costs time. */
export function toleranceFor({ left, top, right, bottom }: Box): number {
  const size = Math.max(right - left, bottom - top, 1e-30);
  return Math.min(Math.max(0.15, size / 4096), size / 200);
}

export const rectangleIn = ({ left, top, right, bottom }: Box): number[] => [
  left,
  top,
  left,
  bottom,
  right,
  bottom,
  right,
  top,
];

export function ellipseIn(box: Box): number[] {
  const [across, down] = [(box.right - box.left) / 2, (box.bottom - box.top) / 2];
  const count = 4 * Math.ceil((Math.PI / 2) * Math.sqrt(Math.max(across, down, 0) / (8 * toleranceFor(box))));
  return Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count).flatMap((angle) => [
    box.left + across * (1 + Math.cos(angle)),
    box.top + down * (1 + Math.sin(angle)),
  ]);
}

/** Adds the edge of a solid, whichever way its corners go round. */
export function addLoop(out: number[], corners: readonly number[]): number[] {
  const { length } = corners;
  const [x = 0, y = 0] = corners;
  let area = 0;
  for (let at = 2; at + 2 < length; at += 2)
    area += (corners[at]! - x) * (corners[at + 3]! - y) - (corners[at + 1]! - y) * (corners[at + 2]! - x);
  for (let at = 0; at < length; at += 2) {
    const [from, to] = area < 0 ? [at, (at + 2) % length] : [(at + 2) % length, at];
    out.push(corners[from]!, corners[from + 1]!, corners[to]!, corners[to + 1]!);
  }
  return out;
}

/** Adds a thin wall. */
export function addBothWays(out: number[], corners: readonly number[]): number[] {
  for (let at = 0; at + 2 < corners.length; at += 2) {
    const [ax, ay, bx, by] = corners.slice(at, at + 4) as [number, number, number, number];
    out.push(ax, ay, bx, by, bx, by, ax, ay);
  }
  return out;
}
