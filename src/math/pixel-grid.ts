import type { Matrix } from './matrix.js';

// The rule of `pixelArt`. Each position is rounded in its parent's space, to steps that are at most a pixel long and
// that divide a unit evenly. So whole numbers stay as they are, and tiles meet at any zoom and turn, while a moving
// parent carries its children as one piece. The edges of an upright picture then go to the nearest pixel.
//
// Halves round down for positions and up for edges, so a picture that is on the grid already stays there. The small
// bias keeps a tie from falling either way on the GPU. `PIXEL_GRID` has the same formulas in GLSL.

export const snapEdge = (at: number): number => Math.floor(at + 0.501);

/** The steps in a unit that is this many pixels long. */
export const stepsIn = (length: number): number => Math.max(Math.ceil(length - 1e-3), 1);

/** The same for the x (0) or y (1) of a space, which `m` takes onto the canvas. */
const stepsOf = (m: Readonly<Matrix>, axis: number) => stepsIn(Math.hypot(m[axis * 4]!, m[axis * 4 + 1]!));

export const isWhole = (steps: number): boolean => Math.abs(steps - Math.round(steps)) < 1e-3;

export const roundHalfDown = (at: number): number => Math.ceil(at - 0.501);

/** How far a position in the space of `m` moves along one axis. */
export function snapShift(m: Readonly<Matrix>, axis: 0 | 1, position: number): number {
  const steps = stepsOf(m, axis);
  // Whole numbers stay as they are, so only what a float can hold of the rest counts.
  const near = position % 2 ** 15;
  return roundHalfDown(Math.fround(near) * steps) / steps - near;
}

/** A picture whose size is not a whole number of steps is left where it is, since it would part from its neighbours. */
export function spansSteps(m: Readonly<Matrix>, width: number, height: number): boolean {
  return isWhole(width * stepsOf(m, 0)) && isWhole(height * stepsOf(m, 1));
}

/** Whether z plays no part in where `m` puts a point. Nothing is snapped in any other space. */
export const isFlat = (m: Readonly<Matrix>): boolean =>
  m[2] === 0 && m[6] === 0 && m[3] === 0 && m[7] === 0 && m[8] === 0 && m[9] === 0 && m[11] === 0 && m[15] === 1;

/** Whether a direction runs across or down, to within this share of its length. */
export const isAlongAxis = (x: number, y: number, share = 1e-5): boolean => Math.abs(x * y) <= share * (x * x + y * y);

/** Whether `m` keeps the axes of its plane along those of the canvas. */
export const isUpright = (m: Readonly<Matrix>): boolean =>
  m[3] === 0 && m[7] === 0 && isAlongAxis(Math.abs(m[0]) + Math.abs(m[5]), Math.abs(m[1]) + Math.abs(m[4]), 1e-9);

/** Moves the origin of `out`, a child's matrix, by the snapping of its position (`x`, `y`) in the space of `parent`. */
export function snapOrigin(out: Matrix, parent: Readonly<Matrix>, x: number, y: number, toCanvas = parent): void {
  const across = snapShift(toCanvas, 0, x);
  const down = snapShift(toCanvas, 1, y);
  for (let i = 0; i < 3; i++) out[12 + i]! += parent[i]! * across + parent[4 + i]! * down;
}
