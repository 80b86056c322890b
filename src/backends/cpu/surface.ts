import type { ClearCommand, DrawCommand, ScissoredCommand } from '../../frame/commands.js';
import type { PixelRect } from '../../frame/frame.js';
import { clamp01 } from '../../math/color.js';
import { blenderOf, type Blender } from './blend.js';
import { applyFog } from './fog.js';
import { applyMix } from './mixes.js';
import type { Polygon } from './polygon.js';
import { intersect, newTexel, Raster, ROUND_UP, type Texel } from './raster.js';

export interface FragmentShader {
  /** Sets `out` to the colour at a pixel's centre, or returns false to discard the pixel. */
  shade(x: number, y: number, out: Texel): boolean;
}

/** Where a pixel's samples are: its centre, or the standard pattern of four, as it lies in a picture that GL drew. */
const ONE_SAMPLE = [{ x: 0.5, y: 0.5 }];
const FOUR_SAMPLES = [
  { x: 0.375, y: 0.875 },
  { x: 0.875, y: 0.625 },
  { x: 0.125, y: 0.375 },
  { x: 0.625, y: 0.125 },
];

/** About one step of a 24-bit depth buffer. */
const SAME_DEPTH = 1e-3;

/** The colour, depth and stencil of a rectangle of a render target, and the fixed-function part of drawing there. */
export class Surface {
  readonly backdrops: Raster[] = [];
  /** The pixels that the present command may change. */
  clip: PixelRect;
  private readonly samples: typeof FOUR_SAMPLES;
  private readonly spans: { from: number; to: number }[];
  private readonly width: number;
  private readonly area: number;
  /** One plane for each sample. A pixel whose samples are all alike is not `split`, and is only in the first. */
  private readonly color: Uint8ClampedArray;
  private readonly split: Uint8Array;
  private depth: Float32Array | undefined;
  private stencil: Uint8Array | undefined;
  private state!: DrawCommand;
  private blend!: Blender;
  private readonly source = newTexel();
  private readonly under = newTexel();

  constructor(
    readonly rect: PixelRect,
    multisampled: boolean,
  ) {
    this.clip = rect;
    this.samples = multisampled ? FOUR_SAMPLES : ONE_SAMPLE;
    this.spans = this.samples.map(() => ({ from: 0, to: 0 }));
    this.width = rect.right - rect.left;
    this.area = this.width * (rect.bottom - rect.top);
    this.color = new Uint8ClampedArray(this.area * this.samples.length * 4);
    this.split = new Uint8Array(this.area);
  }

  clear(command: ClearCommand): void {
    const { left, top, right, bottom } = this.clipOf(command);
    const bytes = Uint8ClampedArray.from(command.color ?? [0, 0, 0, 0], (value) => value * 255 + ROUND_UP);
    const [packed, pixels] = [new Uint32Array(bytes.buffer)[0]!, new Uint32Array(this.color.buffer)];
    const count = this.samples.length;
    for (let y = top; y < bottom && left < right; y++) {
      const [from, to] = [this.pixelAt(left, y), this.pixelAt(right, y)];
      if (command.depth) this.depth?.fill(-Infinity, from * count, to * count);
      if (command.stencil) this.stencil?.fill(0, from * count, to * count);
      if (!command.color) continue;
      pixels.fill(packed, from, to);
      this.split.fill(0, from, to);
    }
  }

  /** Sets the state for the polygons that follow. Returns whether they can change any pixel. */
  begin(state: DrawCommand): boolean {
    const size = this.area * this.samples.length;
    const { left, top, right, bottom } = (this.clip = this.clipOf(state));
    this.state = state;
    this.blend = blenderOf(state);
    if (state.depthTest || state.depthWrite) this.depth ??= new Float32Array(size).fill(-Infinity);
    if (state.stencil !== 'ignore') this.stencil ??= new Uint8Array(size);
    return left < right && top < bottom;
  }

  fill(polygon: Polygon, shader: FragmentShader): void {
    const { samples, spans, source } = this;
    const { depthTest, depthWrite, stencil, blend, mixesWith, fog } = this.state;
    const tests = depthTest || stencil === 'avoid';
    const marks = depthWrite || stencil === 'mark';
    for (let y = polygon.bounds.top; y < polygon.bounds.bottom; y++) {
      let from = Infinity;
      let to = -Infinity;
      for (let s = 0; s < samples.length; s++) {
        const span = spans[s]!;
        polygon.spanAt(samples[s]!.x, y + samples[s]!.y, span);
        if (!(span.from < span.to)) continue;
        from = Math.min(from, span.from);
        to = Math.max(to, span.to);
      }
      for (let x = from; x < to; x++) {
        let covered = 0;
        for (let s = 0; s < spans.length; s++) if (x >= spans[s]!.from && x < spans[s]!.to) covered |= 1 << s;
        if (tests) covered = this.test(polygon, x, y, covered);
        if (covered === 0 || !shader.shade(x + 0.5, y + 0.5, source)) continue;
        if (fog) applyFog(fog, polygon.depthAt(x + 0.5, y + 0.5), source);
        if (blend.mix) applyMix(blend.mix, source, this.backdrops[mixesWith]!.read(x, y, this.under));
        if (marks) this.mark(polygon, x, y, covered);
        this.write(this.pixelAt(x, y), covered);
      }
    }
  }

  /** The mean of each pixel's samples. Only those in `area` are set, in a raster of the whole surface. */
  resolve(into = new Raster(this.rect), area = this.rect): Raster {
    const { color, split } = this;
    const { left, top, right, bottom } = intersect(area, this.rect);
    const plane = this.area * 4;
    for (let y = top; y < bottom && left < right; y++) {
      const [from, to] = [this.pixelAt(left, y), this.pixelAt(right, y)];
      into.data.set(color.subarray(from * 4, to * 4), from * 4);
      for (let pixel = from; pixel < to; pixel++) {
        for (let at = pixel * 4; split[pixel] && at < pixel * 4 + 4; at++)
          into.data[at] = (color[at]! + color[at + plane]! + color[at + 2 * plane]! + color[at + 3 * plane]! + 2) >> 2;
      }
    }
    return into;
  }

  private clipOf({ scissored, scissor }: ScissoredCommand): PixelRect {
    return scissored ? intersect(scissor, this.rect) : this.rect;
  }

  private pixelAt(x: number, y: number): number {
    return (y - this.rect.top) * this.width + x - this.rect.left;
  }

  /** The samples, of those that are covered, that pass the depth and stencil tests. */
  private test(polygon: Polygon, x: number, y: number, covered: number): number {
    const { samples, state } = this;
    const first = this.pixelAt(x, y) * samples.length;
    for (let s = 0; s < samples.length; s++) {
      const behind =
        state.depthTest && polygon.depthAt(x + samples[s]!.x, y + samples[s]!.y) + SAME_DEPTH < this.depth![first + s]!;
      if (behind || (state.stencil === 'avoid' && this.stencil![first + s])) covered &= ~(1 << s);
    }
    return covered;
  }

  private mark(polygon: Polygon, x: number, y: number, covered: number): void {
    const { samples, state } = this;
    const first = this.pixelAt(x, y) * samples.length;
    for (let s = 0; s < samples.length; s++) {
      if (!(covered & (1 << s))) continue;
      if (state.depthWrite) this.depth![first + s] = polygon.depthAt(x + samples[s]!.x, y + samples[s]!.y);
      if (state.stencil === 'mark') this.stencil![first + s] = 1;
    }
  }

  private write(pixel: number, covered: number): void {
    const { color, source, split, area } = this;
    const count = this.samples.length;
    for (let i = 0; i < 4; i++) source[i] = clamp01(source[i]!);
    if (!split[pixel]) {
      if (covered === (1 << count) - 1) return this.blend(source, color, pixel * 4);
      for (let s = 1; s < count; s++)
        for (let i = 0; i < 4; i++) color[(s * area + pixel) * 4 + i] = color[pixel * 4 + i]!;
      split[pixel] = 1;
    }
    for (let s = 0; s < count; s++) if (covered & (1 << s)) this.blend(source, color, (s * area + pixel) * 4);
  }
}
