import type { Mix } from '../../frame/blend-modes.js';
import { clamp01 } from '../../math/color.js';
import type { Texel } from './raster.js';

// `B` of W3C Compositing and Blending, from the backdrop `b` and the source `s`, as in `webgl/mix-shader.ts`.

type Rgb = readonly number[];

const byChannel = (formula: (b: number, s: number) => number) => (b: Rgb, s: Rgb) =>
  b.map((value, i) => formula(value, s[i]!));

const hard = (b: number, s: number) => (s < 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s));
const soft = (b: number, s: number) =>
  b + (2 * s - 1) * (s < 0.5 ? b * (1 - b) : (b < 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b)) - b);
const lumOf = (c: Rgb) => 0.3 * c[0]! + 0.59 * c[1]! + 0.11 * c[2]!;
const satOf = (c: Rgb) => Math.max(...c) - Math.min(...c);
const withSat = (c: Rgb, like: Rgb) =>
  c.map((value) => ((value - Math.min(...c)) * satOf(like)) / Math.max(satOf(c), 1e-4));

function withLum(c: Rgb, like: Rgb): Rgb {
  const lum = lumOf(like);
  const chroma = c.map((value) => value - lumOf(c));
  const room = Math.min(1, lum / Math.max(-Math.min(...chroma), 1e-6), (1 - lum) / Math.max(...chroma, 1e-6));
  return chroma.map((value) => lum + value * room);
}

const FORMULAS: Record<Mix, (b: Rgb, s: Rgb) => Rgb> = {
  overlay: byChannel((b, s) => hard(s, b)),
  darken: byChannel(Math.min),
  lighten: byChannel(Math.max),
  'color-dodge': byChannel((b, s) => Math.min(b / Math.max(1 - s, 1e-4), 1)),
  'color-burn': byChannel((b, s) => 1 - Math.min((1 - b) / Math.max(s, 1e-4), 1)),
  'hard-light': byChannel(hard),
  'soft-light': byChannel(soft),
  difference: byChannel((b, s) => Math.abs(b - s)),
  exclusion: byChannel((b, s) => b + s - 2 * b * s),
  hue: (b, s) => withLum(withSat(s, b), b),
  saturation: (b, s) => withLum(withSat(b, s), b),
  color: (b, s) => withLum(s, b),
  luminosity: (b, s) => withLum(b, s),
};

const straight = (texel: Readonly<Texel>) =>
  texel.slice(0, 3).map((value) => clamp01(value / Math.max(texel[3], 1e-6)));

/** Mixes a premultiplied colour with its backdrop, in place. */
export function applyMix(mix: Mix | 'copy', source: Texel, backdrop: Readonly<Texel>): void {
  const [, , , alpha] = source;
  if (mix === 'copy') return backdrop.forEach((value, i) => (source[i] = value * alpha));
  const mixed = FORMULAS[mix](straight(backdrop), straight(source));
  for (let i = 0; i < 3; i++) source[i]! += (mixed[i]! * source[3] - source[i]!) * backdrop[3];
}
