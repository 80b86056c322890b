import { parseColor } from '#css-color';

/** A CSS colour, or `0xRRGGBB`. */
export type Color = string | number;

interface Parsed {
  rgb: number;
  alpha: number;
}

const CACHE_LIMIT = 4096;
const cache = /* @__PURE__ */ new Map<string, Parsed>();

/** Reads a CSS colour into channels in 0..1, or gives nothing. */
export type ColorParser = (css: string) => { r?: number; g?: number; b?: number; alpha?: number } | undefined;

export function clamp01(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

const byte = (channel = 0) => Math.round(clamp01(channel) * 255);

function parse(css: string): Parsed | undefined {
  let parsed = cache.get(css);
  if (parsed) return parsed;
  const color = parseColor(css.trim().toLowerCase());
  if (!color) return undefined;
  parsed = { rgb: (byte(color.r) << 16) | (byte(color.g) << 8) | byte(color.b), alpha: clamp01(color.alpha ?? 1) };
  if (cache.size >= CACHE_LIMIT) cache.clear();
  cache.set(css, parsed);
  return parsed;
}

export function isColor(value: unknown): value is Color {
  if (typeof value === 'number') return Number.isInteger(value) && value >= 0 && value <= 0xffffff;
  return typeof value === 'string' && parse(value) !== undefined;
}

/** The `0xRRGGBB` of a colour that passed `isColor`. */
export function rgbOf(color: Color): number {
  return typeof color === 'number' ? color : parse(color)!.rgb;
}

export function alphaOf(color: Color): number {
  return typeof color === 'number' ? 1 : parse(color)!.alpha;
}

/** Channel 0 (red), 1 or 2 of `0xRRGGBB`, in 0..1. */
export function channelOf(rgb: number, channel: number): number {
  return ((rgb >> (16 - 8 * channel)) & 255) / 255;
}

/** One `0xRRGGBB` tinted by another. */
export function multiplyRgb(a: number, b: number): number {
  let product = 0;
  for (let i = 0; i < 3; i++) product = product * 256 + Math.round(channelOf(a, i) * channelOf(b, i) * 255);
  return product;
}

/** From an sRGB channel to an amount of light. */
export function toLinear(channel: number): number {
  return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
}

export function premultiplied(color: Color): [red: number, green: number, blue: number, alpha: number] {
  const rgb = rgbOf(color);
  const alpha = alphaOf(color);
  return [channelOf(rgb, 0) * alpha, channelOf(rgb, 1) * alpha, channelOf(rgb, 2) * alpha, alpha];
}

/** Turns premultiplied RGBA bytes into straight ones, in place. */
export function unpremultiply(data: Uint8ClampedArray): void {
  for (let at = 0; at < data.length; at += 4) {
    // A glow on a clear background has more colour than alpha.
    const alpha = (data[at + 3] = Math.max(data[at]!, data[at + 1]!, data[at + 2]!, data[at + 3]!));
    if (alpha > 0 && alpha < 255) for (let i = at; i < at + 3; i++) data[i] = (data[i]! * 255) / alpha;
  }
}
