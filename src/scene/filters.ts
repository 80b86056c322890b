import type { Rgba } from '../frame/frame.js';
import type { ShaderUse } from './shader.js';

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
