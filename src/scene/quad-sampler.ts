import type { PixelData } from '../assets/bitmap.js';
import { PLAIN_REDUCTION } from '../frame/averaging.js';
import type { FragmentInput } from '../frame/fragment.js';
import type { Rgba } from '../frame/frame.js';
import { TEXEL_BIAS } from '../frame/tables.js';
import { Box } from '../math/box.js';
import type { Quad } from './quad.js';
import { average, filter } from './texels.js';

const WHITE: Rgba = [1, 1, 1, 1];

/** What the GPU's shader makes of one quad, straight from its bitmap and with no frame. */
export class QuadSampler implements FragmentInput {
  u = 0;
  v = 0;
  readonly params: Float32Array;
  readonly style: Float32Array;
  readonly texelBounds: Float32Array;
  readonly reduction: readonly [number, number];
  private readonly averaged: boolean;

  constructor(
    private readonly quad: Quad,
    /** Those of its bitmap, if it has one. */
    private readonly pixels: PixelData | null,
    readonly slope: readonly number[],
    readonly nearest: boolean,
    readonly opaque: boolean,
    readonly unit = 1,
  ) {
    const spans = [Math.hypot(slope[0]!, slope[2]!), Math.hypot(slope[1]!, slope[3]!)] as const;
    this.params = Float32Array.from(quad.params.slice(0, quad.paramCount));
    this.style = Float32Array.from(quad.style ?? []);
    this.texelBounds = Float32Array.from(quad.texelBounds, (side, i) => side + (i < 2 ? 0.5 : -0.5));
    this.averaged = quad.isAveraged(nearest ? 'nearest' : 'linear') && Math.max(...spans) >= PLAIN_REDUCTION;
    this.reduction = this.averaged ? [Math.max(spans[0], 1), Math.max(spans[1], 1)] : [1, 1];
  }

  sample(u: number, v: number): Rgba {
    this.u = u;
    this.v = v;
    return this.quad.material?.sample(this) ?? this.tap(u, v);
  }

  pixel(u: number, v: number): number {
    const { slope } = this;
    return Math.max(Math.hypot(u * slope[0]! + v * slope[1]!, u * slope[2]! + v * slope[3]!), 1e-9);
  }

  tap(u: number, v: number, sides: readonly number[] = this.reduction): Rgba {
    const { pixels, quad } = this;
    const premultiply = !this.opaque && !quad.material?.raw;
    if (!pixels) return WHITE;
    if (!this.averaged) return filter(pixels, this.within(u, 0), this.within(v, 1), premultiply);
    const [across, down] = [u, v].map((at, axis) => {
      const [least, most] = [quad.texelBounds[axis]!, quad.texelBounds[axis + 2]!];
      const from = Math.max(Math.min(at - sides[axis]! / 2, most - 1), least);
      return { from, to: Math.max(Math.min(at + sides[axis]! / 2, most), from + 1) };
    });
    return average(pixels, new Box().set(across!.from, down!.from, across!.to, down!.to), premultiply);
  }

  private within(at: number, axis: number): number {
    const { texelBounds } = this;
    return Math.min(
      Math.max(this.nearest ? Math.floor(at + TEXEL_BIAS) + 0.5 : at, texelBounds[axis]!),
      texelBounds[axis + 2]!,
    );
  }
}
