// A GPU's floats have 24 bits. So it is given positions relative to an origin near the view, and the doubles stay here.
import type { Viewport } from '../frame/frame.js';
import { axisLength, identity, invert, type Matrix, type Point, project, unproject } from '../math/matrix.js';

/** In logical pixels. A float places a point this far from its origin to within a five-hundredth of a pixel. */
const FAR = 2 ** 14;

const inverse = /* @__PURE__ */ identity();

/** Whether a space whose 0 is at this point of the view needs another origin. */
export const isFarOff = (x: number, y: number, z: number): boolean => Math.abs(x) + Math.abs(y) + Math.abs(z) >= FAR;

/**
 * Sets `out` to a point near the middle of the view, in a space that `m` takes onto it before any perspective. It is 0
 * unless that is far off. It follows from the matrix alone, so no picture depends on how the camera came to be there.
 */
export function findOrigin(out: Point, m: Readonly<Matrix>, { width, height, pixelArt }: Viewport): void {
  out.x = out.y = 0;
  if (!isFarOff(m[12], m[13], m[14])) return;
  const isFacing = m[2] === 0 && m[6] === 0;
  const middle = isFacing ? unproject(m, width / 2, height / 2) : project(invert(inverse, m), width / 2, height / 2);
  if (!Number.isFinite(middle.x + middle.y)) return;
  out.x = roundOff(middle.x, axisLength(m, 0), pixelArt);
  out.y = roundOff(middle.y, axisLength(m, 1), pixelArt);
}

/** It seldom moves. Under `pixelArt` it is a whole number, since positions snap to steps that divide a unit. */
function roundOff(at: number, scale: number, pixelArt: boolean): number {
  const grain = Math.max(2 ** Math.floor(Math.log2(FAR / scale)), pixelArt ? 1 : 0);
  return Math.round(at / grain) * grain || 0;
}
