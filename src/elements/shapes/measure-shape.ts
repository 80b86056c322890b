// The bounds of a shape, and the points that hit it.
import { Box } from '../../math/box.js';
import { grow, growByDisc } from '../../math/clip.js';
import { copy, hasPerspective, identity, type Matrix, scale } from '../../math/matrix.js';
import { isUpright } from '../../math/pixel-grid.js';
import { scaleOf } from '../../scene/footprint.js';
import { OWN_SPACE } from '../paints/paint-style.js';
import type { Radii } from '../corners.js';
import { reachOfShadow } from '../paints/shadow.js';
import { RoundBox } from './geometry.js';
import { type Outline, SEGMENT, STROKED, windingAt } from './outline.js';
import { strokeBoxOf } from './outline-quads.js';
import {
  halfWidthOf,
  needsExactEnds,
  roundBoxOf,
  type Shape,
  type StrokeSpace,
  strokeSpaceOf,
  strokeStyleOf,
} from './shape.js';
import { addStroke, StrokeUnion } from './stroke-coverage.js';
import { createStyle, type StrokeStyle } from './style.js';

/** In logical pixels: how far the outline that is hit may be from its curve. */
const HIT_TOLERANCE = 1 / 4;

/** How far its stroke may reach from its edge, in the stroke's units. */
export function strokeReachOf(shape: Shape): number {
  const { strokeJoin, miterLimit } = shape.values;
  const hasMiters = strokeJoin === 'miter' && !(shape.geometry instanceof RoundBox);
  return halfWidthOf(shape) * Math.max(hasMiters ? miterLimit : 0, Math.SQRT2);
}

/** Sets `out` to a box that holds its fill, its stroke if that scales, and its shadow. Nothing is traced for it. */
export function inkOfShape(out: Box, shape: Shape): Box {
  const { strokeScale, shadow } = shape.values;
  return grow(out.clear().add(shape.geometry.hull), (strokeScale ? strokeReachOf(shape) : 0) + reachOfShadow(shadow));
}

/** Adds the least box around its fill and stroke, as `m` projects them. */
export function addShapeBounds(out: Box, shape: Shape, m: Readonly<Matrix>): Box {
  const space = strokeSpaceOf(shape, m);
  const round = roundBoxOf(shape);
  const stroke = strokeStyleOf(shape, space.unit);
  const isTurned = !isUpright(m) && !hasPerspective(m);
  if (round && !(isTurned && space.stretch === 1)) return out.addProjected(strokedBox(round, stroke, space), m);
  if (round) return addRoundBox(out, round, stroke.reach, m);
  const outline = outlineFor(shape, space, Infinity);
  const unstretched = copy(identity(), m);
  scale(unstretched, 1, 1 / space.stretch, 1);
  if (isTurned) return out.add(strokeBoxOf(outline, stroke, new Box(), unstretched));
  return out.addProjected(strokeBoxOf(outline, stroke, new Box()), unstretched);
}

/** What is inside counts even with no fill, if the outline closes, and the gaps between dashes count too. */
export function shapeCovers(shape: Shape, x: number, y: number, m: Readonly<Matrix>): boolean {
  const space = strokeSpaceOf(shape, m);
  const round = roundBoxOf(shape);
  const stroke = { ...strokeStyleOf(shape, space.unit), dash: [] };
  if (round) return roundBoxCovers(strokedBox(round, stroke, space), round.radii, stroke.reach, x, y);
  const outline = outlineFor(shape, space, HIT_TOLERANCE / Math.max(scaleOf(m, 0), scaleOf(m, 1)));
  y *= space.stretch;
  if (!strokeBoxOf(outline, stroke, new Box()).contains(x, y)) return false;
  const winding = windingAt(outline, x, y, shape.fill !== undefined);
  if (shape.evenOdd ? winding % 2 !== 0 : winding !== 0) return true;
  return stroke.reach > 0 && strokeCovers(outline, stroke, x, y);
}

/** Its outline with its y stretched, within `tolerance` of its curves. */
function outlineFor(shape: Shape, { stretch }: StrokeSpace, tolerance: number): Outline {
  const outline = shape.geometry.outline(needsExactEnds(shape));
  const { tracing } = outline;
  if (stretch === 1 && (!outline.curved || tracing.tolerance <= tolerance)) return outline;
  const space = { ...OWN_SPACE, scaleY: stretch };
  return shape.geometry.traceAt({ ...tracing, space, tolerance: Math.min(tracing.tolerance, tolerance) });
}

function strokedBox({ hull }: RoundBox, { reach }: StrokeStyle, { stretch }: StrokeSpace): Box {
  return new Box().set(
    hull.left - reach,
    hull.top - reach / stretch,
    hull.right + reach,
    hull.bottom + reach / stretch,
  );
}

/** Each corner is a disc, or where it is sharp, the point of its miter. */
function addRoundBox(out: Box, { hull, radii }: RoundBox, reach: number, m: Readonly<Matrix>): Box {
  for (const [corner, radius] of radii.entries()) {
    const inset = radius > 0 ? radius : -reach;
    const x = corner === 1 || corner === 2 ? hull.right - inset : hull.left + inset;
    const y = corner > 1 ? hull.bottom - inset : hull.top + inset;
    out.add(growByDisc(new Box().addProjected(new Box().set(x, y, x, y), m), inset + reach, m));
  }
  return out;
}

function roundBoxCovers({ left, top, right, bottom }: Box, radii: Radii, reach: number, x: number, y: number): boolean {
  if (!(x >= left && x <= right && y >= top && y <= bottom)) return false;
  return radii.every((own, corner) => {
    const radius = own > 0 ? own + reach : 0;
    const pastX = radius - (corner === 1 || corner === 2 ? right - x : x - left);
    const pastY = radius - (corner > 1 ? bottom - y : y - top);
    return pastX <= 0 || pastY <= 0 || Math.hypot(pastX, pastY) <= radius;
  });
}

function strokeCovers({ segments }: Outline, strokeStyle: StrokeStyle, x: number, y: number): boolean {
  const style = createStyle({ fill: 0, stroke: 0, evenOdd: false, strokeStyle }, () => new Box(), OWN_SPACE);
  const stroker = { style: Float32Array.from(style), pixel: () => strokeStyle.reach * 1e-4 };
  const union = new StrokeUnion();
  for (let at = 0; union.share === 0 && at < segments.length; at += SEGMENT.size)
    if (segments[at + SEGMENT.flags]! & STROKED) addStroke(union, stroker, segments, at, x, y);
  return union.share > 0;
}
