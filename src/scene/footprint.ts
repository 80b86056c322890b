import type { Viewport } from '../frame/frame.js';
import type { Matrix } from '../math/matrix.js';

/** How a node lies on its view. */
export interface Footprint {
  readonly viewport: Viewport;
  /** From the node's own space onto the canvas. */
  readonly matrix: Readonly<Matrix>;
}

const MAX_DENSITY = 2 ** 12;

/** The device pixels that one unit of a node's x (0) or y (1) takes, at its origin. */
export function densityOf({ viewport, matrix: m }: Footprint, axis: 0 | 1): number {
  const { width, height, deviceWidth, deviceHeight } = viewport;
  const at = axis * 4;
  const w = m[15];
  const x = ((m[at]! - (m[at + 3]! * m[12]) / w) * deviceWidth) / width;
  const y = ((m[at + 1]! - (m[at + 3]! * m[13]) / w) * deviceHeight) / height;
  const density = Math.sqrt(x * x + y * y) / w;
  return density >= 0 ? Math.min(Math.max(density, 1 / MAX_DENSITY), MAX_DENSITY) : 1;
}
