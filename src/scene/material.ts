import type { FragmentInput } from '../frame/fragment.js';
import type { Rgba } from '../frame/frame.js';
import { DISCARDED } from '../frame/tables.js';

/**
 * Works out the texel of a quad that is more than a plain picture. Quads of any materials share a draw. An
 * element brings its own, so an app ships only those that it uses.
 */
export interface Material {
  /** Whether it reads its bitmap as data, which must not be premultiplied. */
  readonly raw?: boolean;
  /** Set if a user's shader goes into it, so that it shares no program with others. */
  readonly custom?: boolean;
  /**
   * GLSL that defines `vec4 material()`. It has `uv`, `texelBounds`, `opaque`, `nearest`, `reduction`, `pixel(direction)`, `tap(uv)`,
   * `slope`, `param(texel)` and the first two of those as `param0` and `param1`, `paint(rgb and alpha)` and `cover(texel, share)`.
   */
  readonly glsl: string;
  /** GLSL that it calls, in the order that it must come in. A program has each once. A `#define` among them switches on a part that costs time. */
  readonly includes?: readonly string[];
  /** The same on the CPU, for hit tests and for tests with no GPU. */
  sample(this: void, fragment: FragmentInput): Rgba;
}

/** A shape whose `alpha` is off has a hard edge, and nothing outside it. */
export function cover({ opaque }: FragmentInput, texel: Rgba, share: number): Rgba {
  if (!opaque) return texel;
  const alpha = Math.max(texel[3], 1e-6);
  return share < 0.5 ? [0, 0, 0, DISCARDED] : [texel[0] / alpha, texel[1] / alpha, texel[2] / alpha, 1];
}
