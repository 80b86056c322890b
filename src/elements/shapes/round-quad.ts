import { Texture } from '../../assets/texture.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import { BLUR_REACH } from '../../scene/filters.js';
import type { QuadSink } from '../../scene/quad.js';
import { isGradient, stopsOf } from '../paints/gradient.js';
import type { MaterialSpace, Paint } from '../paints/paint-style.js';
import type { Shadow } from '../paints/shadow.js';
import { type BoxPaints, createBoxStyle } from './box-material.js';
import { type BoxShadow, boxShadowOf, WIDEST_CORNER } from './box-shadow.js';
import type { RoundBox } from './geometry.js';
import { bindPaint, texturedOf } from './outline-quads.js';
import { LEAST_BLUR } from './round-material.js';
import { createStyle, type Look, writtenReachOf } from './style.js';
import { variantFor, VARIANTS } from './variants.js';

/** In device pixels. On a box with a shorter side, no one sees just how blurred a sharp shadow is. */
const TINY = 16;

/** How finely a round box is drawn. */
export interface RoundScale {
  /** What its quad leaves around it for a smooth edge, in its own units. */
  readonly marginX: number;
  readonly marginY: number;
  /** It starts at the middle of the box, and is not stretched. */
  readonly space: MaterialSpace;
}

/** Whether the material `BOX` can draw it, shadows aside. */
function isUsual({ hull, radii }: RoundBox, look: Look): look is Look & BoxPaints {
  const { fill, stroke } = look;
  const fits = Math.max(...radii) <= (Math.min(hull.right - hull.left, hull.bottom - hull.top) / 2) * (1 + 1e-9);
  const isOddFill = fill instanceof Texture || (isGradient(fill) && fill.gradient === 'conic');
  return fits && !isOddFill && typeof stroke !== 'object';
}

/** The alpha of a paint, or NaN if that is not the same all over. */
function evenAlphaOf(paint: Paint = 'transparent'): number {
  if (typeof paint !== 'object') return alphaOf(paint);
  return isGradient(paint)
    ? stopsOf(paint)
        .map(([, color]) => alphaOf(color))
        .reduce((a, b) => (a === b ? a : NaN))
    : NaN;
}

/** Its shadow as a picture, if it can be one. */
function pictureOf(
  sink: QuadSink,
  box: RoundBox,
  look: Look,
  shadow: Shadow,
  scale: RoundScale,
): BoxShadow | undefined {
  const { hull, radii } = box;
  const { scaleX: unit } = scale.space;
  const { reach } = look.strokeStyle;
  const pixel = Math.max(scale.marginX, scale.marginY) * unit;
  const alpha = evenAlphaOf(look.fill);
  const halfWidth = ((hull.right - hull.left) / 2) * unit + reach;
  const halfHeight = ((hull.bottom - hull.top) / 2) * unit + reach;
  const radius = radii[0] > 0 ? radii[0] * unit + reach : 0;
  const given = (shadow.blur ?? 0) * unit;
  const blur = Math.max(given, LEAST_BLUR * pixel);
  const isEven = reach > 0 ? alpha === 1 && evenAlphaOf(look.stroke) === 1 : alpha >= 0;
  const isSoft =
    radius <= WIDEST_CORNER * blur && (blur === given || Math.min(halfWidth, halfHeight) * 2 < TINY * pixel);
  // Under `pixelArt`, the corners of a quad with a picture would be snapped.
  if (!isEven || !isSoft || radii.some((each) => each !== radii[0]) || sink.footprint.viewport.pixelArt)
    return undefined;
  return boxShadowOf(shadow, blur, { halfWidth, halfHeight, radius, alpha }, unit, sink.painted);
}

/** The material and the style of a round box that has no shadow. */
export function dressRound(box: RoundBox, look: Look, space: MaterialSpace) {
  return isUsual(box, look)
    ? { material: variantFor(VARIANTS.box, look), style: createBoxStyle(look, undefined, box.hull, space) }
    : { material: variantFor(VARIANTS.round, look), style: createStyle(look, () => box.hull, space) };
}

/** Gives a quad its material and its picture. Returns the texel from which its u and v must count. */
function dress(
  sink: QuadSink,
  box: RoundBox,
  look: Look,
  shadow: Shadow | undefined,
  scale: RoundScale,
  alpha: boolean,
) {
  const { quad } = sink;
  const { space } = scale;
  const picture = shadow && alpha && isUsual(box, look) ? pictureOf(sink, box, look, shadow, scale) : undefined;
  if (picture) {
    const { bitmap } = picture;
    quad.setMaterial(variantFor(VARIANTS.box, look, true), createBoxStyle(look as BoxPaints, picture, box.hull, space));
    quad.setTexelBounds(bitmap, 0, 0, bitmap.width, bitmap.height);
    quad.maxReduction = 1;
    return { u: 0, v: 0 };
  }
  const { material, style } = shadow
    ? { material: variantFor(VARIANTS.round, look, true), style: createStyle(look, () => box.hull, space) }
    : dressRound(box, look, space);
  quad.setMaterial(material, style);
  return bindPaint(quad, texturedOf(look));
}

/** Adds the one quad of a rectangle with round corners, which also has its shadow. */
export function emitRound(
  sink: QuadSink,
  box: RoundBox,
  look: Look,
  { shadow, alpha }: { readonly shadow: Shadow | undefined; readonly alpha: boolean },
  scale: RoundScale,
): void {
  const { quad } = sink;
  const { hull, radii } = box;
  const { marginX, marginY, space } = scale;
  const { x = 0, y = 0, blur = 0, color = 0 } = shadow ?? {};
  const { u, v } = dress(sink, box, look, shadow, scale, alpha);
  const { scaleX: unit } = space;
  const { reach } = look.strokeStyle;
  const halfWidth = (hull.right - hull.left) / 2;
  const halfHeight = (hull.bottom - hull.top) / 2;
  const spread = blur * BLUR_REACH;
  for (let i = 0; i < 4; i++) {
    const signX = i & 1 ? 1 : -1;
    const signY = i & 2 ? 1 : -1;
    const across = signX * (halfWidth + reach / unit + marginX + Math.max(signX * x + spread, 0));
    const down = signY * (halfHeight + reach / unit + marginY + Math.max(signY * y + spread, 0));
    quad.setCorner(i, space.x + across, space.y + down, across * unit + u, down * unit + v);
  }
  // A shadow that is blurred less than a pixel is drawn softer than it asks.
  const softening = shadow ? Math.max(LEAST_BLUR * Math.max(marginX, marginY) - blur, 0) * BLUR_REACH : 0;
  quad.antialiasMargin = Math.max(Math.min(marginX, marginY) - softening, 0);
  quad.addParams(0, halfWidth * unit, halfHeight * unit, writtenReachOf(look));
  quad.addParams(radii[0] * unit, radii[1] * unit, radii[2] * unit, radii[3] * unit);
  if (!quad.material!.ownUv) {
    quad.addParams(x * unit, y * unit, blur * unit, shadow ? alphaOf(color) : 0);
    quad.addParams(rgbOf(color), 0, 0, 0);
  }
  sink.add();
}
