import type { FragmentInput } from '../frame/fragment.js';
import type { Rgba } from '../frame/frame.js';
import { DISCARDED } from '../frame/tables.js';

/**
 * Works out the texel of a quad that is more than a plain picture. Each is a class of shader. An element brings its own,
 * so an app ships only those that it uses.
 */
export interface Material {
  /** Whether it reads its bitmap as data, which must not be premultiplied. */
  readonly raw?: boolean;
  /** Set if u and v are not texels, so that they stay as they are wherever its bitmap is put. */
  readonly ownUv?: boolean;
  /** Set if a user's shader goes into it, so that it shares no program with others. */
  readonly custom?: boolean;
  /** About what it adds to the cost of a pixel, where a sprite's is 1. That is also the default. */
  readonly cost?: number;
  /**
   * GLSL that defines `vec4 material()`. It has `uv`, `texelBounds`, `opaque`, `nearest`, `reduction`, `unit`, `pixel(direction)`, `tap(uv)`,
   * `slope`, `param(texel)`, `style(texel)`, `paint(rgb and alpha)` and `cover(texel, share)`. `param0`, `param1` and `style0`
   * to `style4` are read once for each quad, where the others are read for each pixel.
   */
  readonly glsl: string;
  /**
   * GLSL that it calls, in the order that it must come in. A program has each once. A `#define` among them switches on a part
   * that costs time, and that changes no pixel of a quad with no need of it.
   */
  readonly includes?: readonly string[];
  /** The same on the CPU, for hit tests and for tests with no GPU. */
  sample(this: void, fragment: FragmentInput): Rgba;
}

/** One that picking never meets may leave `sample` to its feature's `CpuFeature`. */
export type MaterialSource = Pick<Material, 'glsl'> & Partial<Material>;

/** A shape whose `alpha` is off has a hard edge, and nothing outside it. */
export function cover({ opaque }: FragmentInput, texel: Rgba, share: number): Rgba {
  if (!opaque) return texel;
  const alpha = Math.max(texel[3], 1e-6);
  return share < 0.5 ? [0, 0, 0, DISCARDED] : [texel[0] / alpha, texel[1] / alpha, texel[2] / alpha, 1];
}
