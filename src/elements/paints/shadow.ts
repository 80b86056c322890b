import { Bitmap } from '../../assets/bitmap.js';
import { pixelsOf } from '../../assets/pixels.js';
import { Box } from '../../math/box.js';
import { alphaOf, type Color, isColor, multiplyRgb, rgbOf } from '../../math/color.js';
import type { Painted } from '../../scene/detail.js';
import * as Dirty from '../../scene/dirty.js';
import { BLUR_REACH } from '../../scene/filters.js';
import { optional } from '../../scene/prop.js';
import { type BareSink, Quad, type QuadSink } from '../../scene/quad.js';
import { QuadSampler } from '../../scene/quad-sampler.js';
import { aSize, isRecord, rule } from '../../validate/rules.js';

/** The `shadow` of a shape, a text or a sprite. */
export interface Shadow {
  /** How far it is moved to the right, in the element's own space. */
  x?: number | undefined;
  /** How far it is moved down. */
  y?: number | undefined;
  /** A standard deviation, which is half of CSS's blur radius. */
  blur?: number | undefined;
  /** Black by default. */
  color?: Color | undefined;
}

const FIELDS: Record<string, (value: unknown) => boolean> = {
  x: (value) => typeof value === 'number',
  y: (value) => typeof value === 'number',
  blur: (value) => aSize.accepts(value),
  color: isColor,
};

export const shadowProp = () =>
  optional(
    rule<Shadow>(
      '{ x, y, blur, color }, with a blur of 0 or more',
      (value) =>
        isRecord(value) &&
        Object.entries(value).every(([name, field]) => field === undefined || FIELDS[name]?.(field) === true),
    ),
    Dirty.Geometry,
  );

/** In device pixels. A shadow that is blurred less has a sharp edge. */
const LEAST_BLUR = 0.25;

/** `pixel` is about a device pixel, in the element's own units. */
export const isBlurred = ({ blur = 0 }: Shadow, pixel: number): boolean => blur >= LEAST_BLUR * pixel;

/** How far from what casts it a shadow may be, along either axis. */
export const reachOfShadow = ({ x = 0, y = 0, blur = 0 }: Shadow = {}): number =>
  Math.max(Math.abs(x), Math.abs(y)) + blur * BLUR_REACH;

/** A sink that moves each quad by the shadow's offset, and gives it the shadow's colour times `tint`. */
export function castInto(sink: QuadSink, { x = 0, y = 0, color = 0 }: Shadow, tint: number): QuadSink {
  const { quad } = sink;
  function add(): void {
    const { color: own, opacity } = quad;
    for (let i = 0; i < 16; i += 4) {
      quad.corners[i]! += x;
      quad.corners[i + 1]! += y;
    }
    quad.color = multiplyRgb(rgbOf(color), tint);
    quad.opacity *= alphaOf(color);
    sink.add();
    quad.color = own;
    quad.opacity = opacity;
  }
  return { quad, footprint: sink.footprint, painted: sink.painted, add };
}

/** A blurred picture has this many texels to a standard deviation, so that it is smooth at any zoom. */
const TEXELS_TO_SIGMA = 2;
/** One that would be longer than the first has fewer, down to one. Past the second, its texels are made larger still. */
const LONG = 256;
export const LONGEST = 1024;

interface BlurredPicture extends Painted {
  readonly area: Box;
}

/** Emits upright quads whose alpha is what casts a shadow, fine enough for texels of this size. */
export type Caster = (sink: BareSink, texel: number) => void;

/**
 * Adds the quad of a blurred shadow. Its picture is painted once, on the CPU, and is shared by all that have this `key`.
 * `extent` is the box of what casts it. Returns the key of the picture.
 */
export function emitBlurred(sink: QuadSink, key: string, blur: number, extent: Box, cast: Caster): string {
  key = `shadow ${blur} ${key}`;
  if (extent.empty) return key;
  const { bitmap, area } = sink.painted.get(key, () => paintBlurred(blur, extent, cast));
  const { quad } = sink;
  quad.setMaterial(null);
  quad.setImage(bitmap, area.left, area.top, area.right, area.bottom);
  quad.aligns = false;
  quad.maxReduction = 1;
  sink.add();
  quad.maxReduction = Infinity;
  return key;
}

export function paintBlurred(blur: number, extent: Box, cast: Caster, nearest = false): BlurredPicture {
  const longest = Math.max(extent.right - extent.left, extent.bottom - extent.top);
  const texel = Math.max(blur / TEXELS_TO_SIGMA, Math.min(blur, longest / LONG), longest / LONGEST);
  // Covering texels and stretching them blur by themselves, and variances add.
  const sigma = Math.sqrt(Math.max((blur / texel) ** 2 - 1 / 4, 0.01));
  const reach = Math.ceil(sigma * BLUR_REACH);
  const [left, top] = [extent.left - (reach + 1) * texel, extent.top - (reach + 1) * texel];
  const [width, height] = [extent.right - left, extent.bottom - top].map(
    (side) => Math.ceil(side / texel) + reach + 1,
  ) as [number, number];
  const area = new Box().set(left, top, left + width * texel, top + height * texel);
  const alphas = new Float32Array(width * height);
  const quad = new Quad();
  cast({ quad, add: () => rasterize(quad, alphas, width, area, texel, nearest) }, texel);

  const weights = Array.from({ length: 2 * reach + 1 }, (_, i) => Math.exp(-0.5 * ((i - reach) / sigma) ** 2));
  const blurred = smear(smear(alphas, weights, 1), weights, width);
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let i = 0; i < blurred.length; i++) data[i * 4 + 3] = blurred[i]! * 255;
  return { bitmap: new Bitmap({ data, width, height }, { filter: 'linear' }, 'A shadow'), area };
}

/** The texels, of `count`, whose centres lie in a span. */
const spanOf = (start: number, length: number, count: number) =>
  [Math.max(Math.ceil(start + Math.min(length, 0)), 0), Math.min(start + Math.max(length, 0), count)] as const;

/** Lays the alpha of an upright quad over the texels whose centres it covers. */
function rasterize(quad: Quad, alphas: Float32Array, width: number, area: Box, texel: number, nearest: boolean): void {
  const { corners: c, bitmap } = quad;
  const [across, down] = [(c[12]! - c[0]!) / texel, (c[13]! - c[1]!) / texel];
  const [uX, vX] = [(c[6]! - c[2]!) / across, (c[7]! - c[3]!) / across];
  const [uY, vY] = [(c[10]! - c[2]!) / down, (c[11]! - c[3]!) / down];
  const slope = [uX, vX, uY, vY];
  const sampler = new QuadSampler(quad, bitmap && pixelsOf(bitmap), slope, nearest && Math.hypot(...slope) < 1, false);
  const [left, top] = [(c[0]! - area.left) / texel - 0.5, (c[1]! - area.top) / texel - 0.5];
  const [fromX, toX] = spanOf(left, across, width);
  const [fromY, toY] = spanOf(top, down, alphas.length / width);
  for (let y = fromY; y < toY; y++) {
    for (let x = fromX; x < toX; x++) {
      const [s, t] = [x - left, y - top];
      const alpha = sampler.sample(c[2]! + s * uX + t * uY, c[3]! + s * vX + t * vY)[3] * quad.opacity;
      alphas[y * width + x]! += (1 - alphas[y * width + x]!) * alpha;
    }
  }
}

/** A blur along one axis. The picture's margin is clear, so what wraps around from another row adds nothing. */
function smear(alphas: Float32Array, weights: readonly number[], stride: number): Float32Array {
  const result = new Float32Array(alphas.length);
  const total = weights.reduce((sum, weight) => sum + weight);
  const reach = weights.length >> 1;
  for (let at = 0; at < alphas.length; at++) {
    for (let i = 0; alphas[at]! > 0 && i < weights.length; i++)
      result[at + (i - reach) * stride]! += (alphas[at]! * weights[i]!) / total;
  }
  return result;
}
