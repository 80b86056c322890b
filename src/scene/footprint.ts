import type { Viewport } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import { leastScaleOf, type Matrix } from '../math/matrix.js';

/** How a node lies on its view. */
export interface Footprint {
  readonly viewport: Viewport;
  /** From the node's own space onto the canvas. */
  readonly matrix: Readonly<Matrix>;
  /** The part of the canvas in which what it draws may show, in logical pixels. In an effect, that reaches past the edges. */
  readonly window: Box;
}

/** Past this, or its inverse, a zoom is drawn no finer or coarser. */
const MAX_SCALE = 2 ** 48;

/** The pixels that one unit of a node's x (0) or y (1) takes at its origin, where a logical one is `across` by `down` of them. */
export function scaleOf(m: Readonly<Matrix>, axis: 0 | 1, across = 1, down = 1): number {
  const at = axis * 4;
  const w = m[15];
  const x = (m[at]! - (m[at + 3]! * m[12]) / w) * across;
  const y = (m[at + 1]! - (m[at + 3]! * m[13]) / w) * down;
  const scale = Math.sqrt(x * x + y * y) / w;
  return scale >= 0 ? Math.min(Math.max(scale, 1 / MAX_SCALE), MAX_SCALE) : 1;
}

/** Whether perspective draws a plane at a scale that differs from place to place. */
export const recedes = (m: Readonly<Matrix>): boolean => m[3] !== 0 || m[7] !== 0;

/** `scaleOf`, in device pixels. */
export function densityOf({ viewport, matrix }: Footprint, axis: 0 | 1): number {
  return scaleOf(matrix, axis, viewport.deviceWidth / viewport.width, viewport.deviceHeight / viewport.height);
}

/** The most units of a node's plane that a device pixel may span, anywhere and in any direction. */
export function unitsPerPixelOf({ viewport, matrix: m }: Footprint): number {
  if (m[3] !== 0 || m[7] !== 0 || m[11] !== 0) return Infinity;
  return (
    (m[15] * Math.max(viewport.width / viewport.deviceWidth, viewport.height / viewport.deviceHeight)) / leastScaleOf(m)
  );
}
