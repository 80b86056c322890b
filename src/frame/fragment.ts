import type { Rgba } from './frame.js';

/** One pixel of a quad with a material, on the CPU. Its members mirror what the GLSL has. */
export interface FragmentInput {
  readonly u: number;
  readonly v: number;
  /** The quad's parameters. */
  readonly params: Float32Array;
  /** Those that all the quads of its item share, if they do. */
  readonly style: Float32Array;
  /** How u and v change to the next pixel on the right, and then to the one below. */
  readonly slope: ArrayLike<number>;
  /** The centres of the outermost texels that it may read: left, top, right, bottom. */
  readonly texelBounds: Float32Array;
  /** How far one logical pixel reaches along the x of the quad's transform, if that is flat. */
  readonly unit: number;
  /** Whether the item's `alpha` is off. */
  readonly opaque: boolean;
  readonly nearest: boolean;
  /** How many texels a `tap` averages, along u and along v. */
  readonly reduction: readonly [u: number, v: number];
  /** How far one device pixel reaches along a unit direction of u and v. */
  pixel(u: number, v: number): number;
  /** The filtered texel at a point, clamped to the bounds. */
  tap(u: number, v: number, reduction?: readonly number[]): Rgba;
}
