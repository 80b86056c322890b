import { alphaOf, rgbOf } from '../../math/color.js';
import { BLUR_REACH } from '../../scene/filters.js';
import type { QuadSink } from '../../scene/quad.js';
import type { MaterialSpace } from '../paints/paint-style.js';
import type { Shadow } from '../paints/shadow.js';
import type { RoundBox } from './geometry.js';
import { bindPaint, texturedOf } from './outline-quads.js';
import { ROUND } from './round-material.js';
import type { Look, StrokeStyle } from './style.js';
import { variantOf } from './variants.js';

/** Its own material draws a round shape's stroke, which needs no part of a path's. */
const NO_STROKE: StrokeStyle = { reach: 0, cap: 'round', join: 'round', miterLimit: 1, dash: [], dashOffset: 0 };

/** How finely a round box is drawn. */
export interface RoundScale {
  /** What its quad leaves around it for a smooth edge, in its own units. */
  readonly marginX: number;
  readonly marginY: number;
  /** It starts at the middle of the box, and is not stretched. */
  readonly space: MaterialSpace;
}

/** Adds the one quad of a rectangle with round corners, which also has its shadow. */
export function emitRound(
  sink: QuadSink,
  { hull, radii }: RoundBox,
  look: Look,
  style: readonly number[],
  shadow: Shadow | undefined,
  { marginX, marginY, space }: RoundScale,
): void {
  const { quad } = sink;
  const { x = 0, y = 0, blur = 0, color = 0 } = shadow ?? {};
  const { u, v } = bindPaint(quad, texturedOf(look));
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
  quad.setMaterial(variantOf(ROUND, { ...look, strokeStyle: NO_STROKE }, !!shadow), style);
  quad.addParams(0, halfWidth * unit, halfHeight * unit, reach);
  quad.addParams(radii[0] * unit, radii[1] * unit, radii[2] * unit, radii[3] * unit);
  quad.addParams(x * unit, y * unit, blur * unit, shadow ? alphaOf(color) : 0);
  quad.addParams(rgbOf(color), 0, 0, 0);
  sink.add();
}
