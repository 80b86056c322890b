import type { Rgba } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import { axisLength, identity, IDENTITY, invert } from '../math/matrix.js';
import type { ShaderUse } from './shader.js';
import type { Transform } from './transform.js';

export interface Halo {
  /** A standard deviation. */
  readonly radius: number;
  readonly strength: number;
  readonly threshold: number;
  /** Premultiplied. With none, the picture's own colours are added to it. */
  readonly color: Rgba | undefined;
}

/** What an effect does to its picture, in this order. Lengths are in its own space. */
export interface Filters {
  /** A standard deviation. */
  readonly blur: number;
  readonly glow: Halo | undefined;
  /** Four rows of five. */
  readonly colorMatrix: readonly number[] | undefined;
  readonly shader: ShaderUse | undefined;
  readonly padding: number;
}

/** Past three standard deviations, a blur leaves less than half a step. */
export const BLUR_REACH = 3;

/** How far from the contents the result may be. */
export const reachOf = ({ blur, glow, padding }: Filters): number =>
  BLUR_REACH * (blur + (glow?.radius ?? 0)) + padding;

/** Contents further off the canvas than this many device pixels spread nothing onto it. */
export const MAX_SPREAD = 512;

const scratch = /* @__PURE__ */ identity();

/** How much perspective enlarges the middle of a box of the canvas, whose x and y are in logical pixels. */
export function nearnessOf(transform: Transform, { left, top, right, bottom, far, near }: Box): number {
  const m = transform.camera?.projection;
  if (!m || (m[3] === 0 && m[7] === 0 && m[11] === 0)) return 1;
  const back = invert(scratch, m);
  const middle = (back[3] * (left + right) + back[7] * (top + bottom) + back[11] * (far + near)) / 2 + back[15];
  // Contents that may be anywhere, as a swarm's, have no middle.
  const nearness = right - left < 1e5 ? middle : 1 / transform.matrix[15];
  return nearness > 0 ? Math.min(nearness, 16) : 1;
}

/**
 * The logical pixels that one of an effect's own takes where its contents are. Filters are round and face the screen,
 * so turning it changes nothing, and a stretch counts by the mean of its axes.
 */
export function effectScaleOf(transform: Transform, contents: Box): number {
  const { world, camera } = transform;
  const view = camera?.view ?? IDENTITY;
  const zoom = Math.sqrt(Math.hypot(view[0], view[4], view[8]) * Math.hypot(view[1], view[5], view[9]));
  return Math.sqrt(axisLength(world, 0) * axisLength(world, 1)) * zoom * nearnessOf(transform, contents);
}
