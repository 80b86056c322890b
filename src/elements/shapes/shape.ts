import type { Color } from '../../math/color.js';
import type { Matrix } from '../../math/matrix.js';
import { scaleOf } from '../../scene/footprint.js';
import type { Paint } from '../paints/paint-style.js';
import { RoundBox, type ShapeGeometry } from './geometry.js';
import { hasTwoTextures } from './outline-quads.js';
import type { ShapeValues } from './shape-props.js';
import type { StrokeStyle } from './style.js';

/** What a shape element draws, in its own space: a pure function of its props. */
export interface Shape {
  readonly geometry: ShapeGeometry;
  readonly fill: Paint | undefined;
  readonly stroke: Paint | undefined;
  readonly evenOdd: boolean;
  /** The rest of its stroke, and its shadow. */
  readonly values: ShapeValues;
}

export const paintOf = (paint: Paint | null | undefined): Paint | undefined =>
  paint === 'none' ? undefined : (paint ?? undefined);

/** A shape whose paints are as its props say. With none, it is filled with white. */
export function paintedShape(geometry: ShapeGeometry, values: ShapeValues, evenOdd = false): Shape {
  const stroke = paintOf(values.stroke);
  const fill =
    values.fill === undefined && stroke === undefined && !values.backdropFilters ? 0xffffff : paintOf(values.fill);
  return { geometry, fill, stroke, evenOdd, values };
}

const isDashed = ({ dash }: ShapeValues): boolean => dash?.some((length) => length > 0) ?? false;

/** Half the width of its stroke, in the units that the stroke is given in. */
export const halfWidthOf = ({ stroke, values }: Shape): number =>
  stroke === undefined ? 0 : Math.max(values.strokeWidth / 2, 0);

/** Whether sharp joins or caps need its curves to end in their true direction. */
export const needsExactEnds = ({ values }: Shape): boolean =>
  values.strokeCap !== 'round' || values.strokeJoin !== 'round';

/** Its stroke, where one of the units that it is given in is `unit` long. */
export function strokeStyleOf(shape: Shape, unit: number): StrokeStyle {
  const { strokeCap: cap, strokeJoin: join, miterLimit, dash, dashOffset } = shape.values;
  const lengths = isDashed(shape.values) ? (dash!.length % 2 === 0 ? dash! : [...dash!, ...dash!]) : [];
  return {
    reach: halfWidthOf(shape) * unit,
    cap,
    join,
    miterLimit,
    dash: lengths.map((length) => length * unit),
    dashOffset: dashOffset * unit,
  };
}

/** How a stroke lies in a shape's own space. */
export interface StrokeSpace {
  /** Its own units to one of the stroke's. */
  readonly unit: number;
  /** How much its y must be stretched for the stroke to be as wide every way. */
  readonly stretch: number;
}

const SCALING_STROKE: StrokeSpace = { unit: 1, stretch: 1 };

/** `m` takes the shape onto the canvas, which matters only with `strokeScale` off. */
export function strokeSpaceOf({ values }: Shape, m: Readonly<Matrix>): StrokeSpace {
  if (values.strokeScale) return SCALING_STROKE;
  const [x, y] = [scaleOf(m, 0), scaleOf(m, 1)];
  return { unit: 1 / x, stretch: Math.abs(y / x - 1) < 0.01 ? 1 : y / x };
}

/** Its box, if it is one whose stroke needs no outline: solid, with mitred corners, and with at most one texture. */
export function roundBoxOf(shape: Shape): RoundBox | undefined {
  const { geometry, stroke, values } = shape;
  if (!(geometry instanceof RoundBox)) return undefined;
  if (stroke === undefined) return geometry;
  const isMitred = values.strokeJoin === 'miter' && values.miterLimit >= Math.SQRT2;
  return isDashed(values) || (!isMitred && geometry.hasSharpCorner) || hasTwoTextures(shape) ? undefined : geometry;
}

/** Its colour, if it is no more than a rectangle of one. */
export function plainFillOf(shape: Shape): Color | undefined {
  const { geometry, fill, values } = shape;
  const isBare = geometry instanceof RoundBox && geometry.isSquare && !values.shadow && halfWidthOf(shape) === 0;
  return isBare && typeof fill !== 'object' ? fill : undefined;
}
