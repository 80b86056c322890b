import { newTexel, Raster, rectOf, type Texel } from '../../backends/cpu/raster.js';
import type { PixelRect } from '../../frame/frame.js';
import { clamp01 } from '../../math/color.js';
import { BLUR_REACH } from '../../scene/filters.js';
import { factorOf, shrunkSigmaOf } from './blur-plan.js';

// The passes of `shaders.ts` on the CPU. Positions are device pixels of the canvas.

export const coverageOf = (texel: Readonly<Texel>): number => Math.max(texel[0], texel[1], texel[2], texel[3]);

const edge = /* @__PURE__ */ newTexel();

/** A box of the canvas, as it lies in a raster from (`x`, `y`) on, at 1 / `factor` of its size. It is clear outside. */
export class RasterView {
  constructor(
    private readonly raster: Raster,
    private readonly box: PixelRect,
    private readonly x: number,
    private readonly y: number,
    private readonly factor: number,
    /** Past these sides, a blur repeats the pixels inside them. */
    private readonly edges?: PixelRect,
  ) {}

  read(x: number, y: number, out: Texel): Texel {
    const { box, factor } = this;
    const u = (x - box.left) / factor;
    const v = (y - box.top) / factor;
    const insideU = Math.max(Math.min(u, Math.ceil((box.right - box.left) / factor) - 0.5), 0.5);
    const insideV = Math.max(Math.min(v, Math.ceil((box.bottom - box.top) / factor) - 0.5), 0.5);
    const left = Math.max(1 - Math.abs(u - insideU), 0) * Math.max(1 - Math.abs(v - insideV), 0);
    if (left === 0) return out.fill(0);
    this.raster.filter(this.x + insideU, this.y + insideV, out);
    for (let i = 0; left < 1 && i < 4; i++) out[i]! *= left;
    return out;
  }

  /** The same, for a blur. */
  tap(x: number, y: number, out: Texel): Texel {
    const { edges } = this;
    this.read(x, y, out);
    if (!edges || (x > edges.left && x < edges.right && y > edges.top && y < edges.bottom)) return out;
    this.read(
      Math.min(Math.max(x, edges.left + 0.5), edges.right - 0.5),
      Math.min(Math.max(y, edges.top + 0.5), edges.bottom - 0.5),
      edge,
    );
    const lacking = Math.max(1 - coverageOf(out) / Math.max(coverageOf(edge), 1e-6), 0);
    for (let i = 0; i < 4; i++) out[i]! += edge[i]! * lacking;
    return out;
  }
}

/** The part of `field` that a blur reads in order to be right within `needed`. It starts on the field's own grid of texels. */
export function fieldFor(needed: PixelRect, field: PixelRect, sigma: number): PixelRect {
  const factor = factorOf(sigma);
  const margin = (Math.ceil(shrunkSigmaOf(sigma) * BLUR_REACH) + 4) * factor;
  const start = (from: number, origin: number) =>
    origin + Math.max(Math.floor((from - margin - origin) / factor), 0) * factor;
  const [left, top] = [start(needed.left, field.left), start(needed.top, field.top)];
  return {
    left,
    top,
    right: Math.max(Math.min(needed.right + margin, field.right), left + 1),
    bottom: Math.max(Math.min(needed.bottom + margin, field.bottom), top + 1),
  };
}

export function blur(source: RasterView, field: PixelRect, sigma: number, threshold: number): RasterView {
  const factor = factorOf(sigma);
  const weights = gaussian(shrunkSigmaOf(sigma));
  if (factor > 1 || threshold > 0) source = pass(field, factor, shrinking(source, factor, threshold));
  source = pass(field, factor, smearing(source, weights, factor, 0));
  return pass(field, factor, smearing(source, weights, 0, factor));
}

/** Adds the result at a point to `sum`. */
type Kernel = (x: number, y: number, sum: Texel) => void;

function pass(field: PixelRect, factor: number, kernel: Kernel): RasterView {
  const raster = new Raster(
    rectOf(Math.ceil((field.right - field.left) / factor), Math.ceil((field.bottom - field.top) / factor)),
  );
  const sum = newTexel();
  for (let y = 0; y < raster.height; y++) {
    for (let x = 0; x < raster.width; x++) {
      kernel(field.left + (x + 0.5) * factor, field.top + (y + 0.5) * factor, sum.fill(0));
      raster.write(x, y, sum);
    }
  }
  return new RasterView(raster, field, 0, 0, factor);
}

function shrinking(source: RasterView, factor: number, threshold: number): Kernel {
  const taps = Math.ceil(factor / 2);
  const texel = newTexel();
  return (x, y, sum) => {
    for (let down = 1 - taps; down < taps; down += 2) {
      for (let across = 1 - taps; across < taps; across += 2) {
        source.tap(x + across, y + down, texel);
        const light = Math.max(texel[0], texel[1], texel[2]);
        const share = threshold > 0 ? clamp01((light - threshold) / Math.max(light * (1 - threshold), 1e-4)) : 1;
        for (let i = 0; i < 4; i++) sum[i]! += (texel[i]! * share) / (taps * taps);
      }
    }
  };
}

/** From the middle outward. The GPU reads texels in pairs, so there is an even number on each side. */
function gaussian(sigma: number): number[] {
  const pairs = Math.ceil((Math.max(sigma * BLUR_REACH, 2) - 1) / 2);
  const weights = Array.from({ length: 1 + pairs * 2 }, (_, i) => Math.exp((-0.5 * i * i) / (sigma * sigma)));
  const total = weights.reduce((sum, weight) => sum + 2 * weight, -1);
  return weights.map((weight) => weight / total);
}

function smearing(source: RasterView, weights: readonly number[], strideX: number, strideY: number): Kernel {
  const texel = newTexel();
  return (x, y, sum) => {
    for (let step = 1 - weights.length; step < weights.length; step++) {
      source.tap(x + step * strideX, y + step * strideY, texel);
      for (let i = 0; i < 4; i++) sum[i]! += texel[i]! * weights[Math.abs(step)]!;
    }
  };
}
