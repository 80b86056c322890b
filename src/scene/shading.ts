/** Red, green, blue and alpha in 0..1. The colour is premultiplied wherever alpha counts. */
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** One pixel of a shaded quad, on the CPU. Its members mirror what the GLSL has. */
export interface Spot {
  readonly u: number;
  readonly v: number;
  /** The quad's own numbers. */
  readonly detail: Float32Array;
  /** The centres of the outermost texels that it may read: left, top, right, bottom. */
  readonly window: Float32Array;
  /** Whether the item's `alpha` is off. */
  readonly opaque: boolean;
  readonly nearest: boolean;
  /** How far one device pixel reaches along a unit direction of u and v. */
  pixel(u: number, v: number): number;
  /** The filtered texel at a point, clamped to the window. */
  tap(u: number, v: number): Rgba;
}

/**
 * Works out the texel of a quad that is more than a plain picture. Quads of any shadings share a draw, whose shader
 * has just those that it needs. An element brings its own, so an app ships only those that it uses.
 */
export interface Shading {
  readonly id: (typeof SHADING_IDS)[keyof typeof SHADING_IDS];
  /** Whether it reads its bitmap as data, which must not be premultiplied. */
  readonly raw?: boolean;
  /**
   * GLSL that defines `vec4 shading<id>()`. It has `uv`, `window`, `opaque`, `nearest`, `pixel(direction)`, `tap(uv)`,
   * `detail(texel)` and the first two of those as `first` and `second`, `paint(rgb and alpha)` and `cover(texel, share)`.
   */
  readonly glsl: string;
  /** The same on the CPU, for hit tests and for tests with no GPU. */
  sample(spot: Spot): Rgba;
}

/** All that a back end needs of one. */
export type ShadingCode = Pick<Shading, 'id' | 'glsl'>;

export const SHADING_IDS = { trim: 1, tile: 2, round: 3, path: 4, field: 5, mask: 6, user: 7 } as const;

/** An alpha that fails every test. */
export const DISCARDED = -2;

/** A shape whose `alpha` is off has a hard edge, and nothing outside it. */
export function cover({ opaque }: Spot, texel: Rgba, share: number): Rgba {
  if (!opaque) return texel;
  const alpha = Math.max(texel[3], 1e-6);
  return share < 0.5 ? [0, 0, 0, DISCARDED] : [texel[0] / alpha, texel[1] / alpha, texel[2] / alpha, 1];
}
