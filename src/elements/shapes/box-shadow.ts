// The shadow of a box with four equal corners is one small picture of a corner, mirrored to the other three and stretched
// along the sides. It is measured in standard deviations, so boxes of any size and at any zoom share it.
import { Bitmap } from '../../assets/bitmap.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import type { Painted, PaintedCache } from '../../scene/detail.js';
import { BLUR_REACH } from '../../scene/filters.js';
import type { Shadow } from '../paints/shadow.js';
import { below } from './round-material.js';

const TEXELS_TO_SIGMA = 4;
/** In texels: how far the centre of the picture's last texel is outside the box. */
export const SHADOW_MARGIN = BLUR_REACH * TEXELS_TO_SIGMA;
/** In standard deviations. A sharper shadow is not worth a picture. */
export const WIDEST_CORNER = 16;
/** In standard deviations: a corner changes nothing further along a side than this. */
const INFLUENCE = BLUR_REACH + 0.5;

/** A shadow in the units of its box's material. */
export interface BoxShadow {
  readonly x: number;
  readonly y: number;
  readonly texelsPerUnit: number;
  readonly rgb: number;
  readonly alpha: number;
  readonly bitmap: Bitmap;
}

/** What casts one: half its sides, its radius, and its alpha. */
export interface ShadowedBox {
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly radius: number;
  readonly alpha: number;
}

/** `blur` and the box are in the material's units, of which `scale` make one of the shadow's offset. */
export function boxShadowOf(
  { x = 0, y = 0, color = 0 }: Shadow,
  blur: number,
  box: ShadowedBox,
  scale: number,
  painted: PaintedCache,
): BoxShadow {
  // Sizes go in steps that are too small to see, so that boxes which grow and shrink soon paint nothing.
  const radius = Math.round((box.radius / blur) * 16) / 16;
  const stepped = (half: number) => Math.min(2 ** (Math.round(Math.log2(half / blur) * 64) / 64), radius + INFLUENCE);
  const [width, height] = [stepped(box.halfWidth), stepped(box.halfHeight)];
  const { bitmap } = painted.get(`corner ${radius} ${width} ${height}`, () => paintCorner(radius, width, height));
  const texelsPerUnit = TEXELS_TO_SIGMA / blur;
  return { x: x * scale, y: y * scale, texelsPerUnit, rgb: rgbOf(color), alpha: alphaOf(color) * box.alpha, bitmap };
}

/** The bottom right quarter of a blurred box. The box is cut into level strips, and each is blurred exactly. */
function paintCorner(radius: number, halfWidth: number, halfHeight: number): Painted {
  radius = Math.min(radius, halfWidth, halfHeight);
  const placesOf = (half: number) => {
    const length = Math.ceil(half * TEXELS_TO_SIGMA) + SHADOW_MARGIN + 1;
    return Array.from({ length }, (_, i) => half + BLUR_REACH - (length - 1 - i) / TEXELS_TO_SIGMA);
  };
  const [xs, ys] = [placesOf(halfWidth), placesOf(halfHeight)];
  const within = (places: number[], half: number) => places.map((at) => below(half - at, 1) - below(-half - at, 1));
  const alphas = new Float32Array(xs.length * ys.length);
  const strips = Math.ceil(6 * Math.sqrt(radius));
  let covered = ys.map(() => 0);
  for (let strip = 0; strip <= strips; strip++) {
    const angle = (steps: number) => (Math.max(steps, 0) / Math.max(strips, 1)) * (Math.PI / 2);
    const across = within(xs, halfWidth - radius + radius * Math.cos(angle(strip - 0.5)));
    const down = within(ys, halfHeight - radius + radius * Math.sin(angle(strip)));
    for (let y = 0, at = 0; y < ys.length - 1; y++, at++)
      for (let x = 0; x < xs.length - 1; x++) alphas[at++]! += across[x]! * (down[y]! - covered[y]!);
    covered = down;
  }
  const data = new Uint8ClampedArray(alphas.length * 4).fill(255);
  for (let i = 0; i < alphas.length; i++) data[i * 4 + 3] = alphas[i]! * 255;
  return { bitmap: new Bitmap({ data, width: xs.length, height: ys.length }, { filter: 'linear' }, 'A shadow') };
}
