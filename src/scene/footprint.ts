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

/** The most units of a node's plane that a device pixel may span, anywhere and in any direction. */
export function unitsPerPixelOf({ viewport, matrix: m }: Footprint): number {
  if (m[3] !== 0 || m[7] !== 0 || m[11] !== 0) return Infinity;
  // The smaller singular value of the part that turns and scales.
  const least =
    Math.abs(Math.sqrt((m[0] + m[5]) ** 2 + (m[1] - m[4]) ** 2) - Math.sqrt((m[0] - m[5]) ** 2 + (m[1] + m[4]) ** 2)) /
    2;
  return (m[15] * Math.max(viewport.width / viewport.deviceWidth, viewport.height / viewport.deviceHeight)) / least;
}
