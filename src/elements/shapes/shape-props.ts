import { Texture } from '../../assets/texture.js';
import { isColor } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { boolean, number, optional, type Prop, prop, type ValuesOf } from '../../scene/prop.js';
import { aSize, oneOf, rule } from '../../validate/rules.js';
import { commonProps } from '../common.js';
import { type Filter, filtersProp } from '../filters/filter.js';
import { type PaintDefaults, type PaintProps, paintProps } from '../paint.js';
import { isGradient, MAX_STOPS, vetoGradient } from '../paints/gradient.js';
import type { Paint } from '../paints/paint-style.js';
import { type Shadow, shadowProp } from '../paints/shadow.js';
import { CAPS, JOINS, type StrokeCap, type StrokeJoin } from './style.js';

/** The props of every shape. */
export interface ShapeProps extends PaintProps {
  /**
   * A colour, a gradient, or a texture that repeats. `'none'` and `null` are no paint.
   * @default white, unless there is a stroke or backdropFilters
   */
  fill?: Paint | null | undefined;
  /** The paint of the outline, which is centred on the edge. It takes the same as `fill`. */
  stroke?: Paint | null | undefined;
  /** The width of the outline. @default 1 */
  strokeWidth?: number | undefined;
  /** The shape of the outline's corners. @default round, or miter on a Rect */
  strokeJoin?: StrokeJoin | undefined;
  /** The ends of the stroke and of its dashes. @default 'round' */
  strokeCap?: StrokeCap | undefined;
  /** A miter that is longer than this many half widths is a bevel. @default 10 */
  miterLimit?: number | undefined;
  /** Lengths that are on and off in turn, as in Canvas 2D. */
  dash?: readonly number[] | undefined;
  /** How far into the pattern the stroke starts. @default 0 */
  dashOffset?: number | undefined;
  /** With `false`, `strokeWidth` and `dash` are in logical pixels of the canvas, at any zoom. @default true */
  strokeScale?: boolean | undefined;
  /** A shadow behind it. */
  shadow?: Shadow | undefined;
  /** Filters what is behind its inside, as CSS's `backdrop-filter` does. */
  backdropFilters?: readonly Filter[] | undefined;
}

export type ShapeDefaults =
  PaintDefaults | 'alpha' | 'strokeWidth' | 'strokeJoin' | 'strokeCap' | 'miterLimit' | 'dashOffset' | 'strokeScale';

/** Paints of one kind need the same quads. */
function kindOf(paint: unknown): unknown {
  if (paint === 'none') return null;
  if (isGradient(paint)) return paint.stops.length > MAX_STOPS ? paint : 'gradient';
  return paint === null || paint === undefined || paint instanceof Texture ? paint : 'color';
}

const paintProp = (): Prop<Paint | null | undefined> => ({
  rule: rule(
    'a CSS colour, a number from 0x000000 to 0xffffff, a gradient, a texture, or "none"',
    (value) => value === null || value === 'none' || isColor(value) || isGradient(value) || value instanceof Texture,
  ),
  initial: undefined,
  change: Dirty.Style,
  alsoChanges: (paint, old) => (kindOf(paint) === kindOf(old) ? Dirty.None : Dirty.Geometry),
  veto: vetoGradient,
});

const isDash = (value: unknown) => Array.isArray(value) && value.every((length) => aSize.accepts(length));

export const shapeProps = (join: StrokeJoin = 'round') => ({
  ...commonProps(),
  ...paintProps(),
  fill: paintProp(),
  stroke: paintProp(),
  strokeWidth: number(1, Dirty.Geometry),
  strokeJoin: prop(oneOf(JOINS), join, Dirty.Geometry),
  strokeCap: prop(oneOf(CAPS), 'round', Dirty.Geometry),
  miterLimit: number(10, Dirty.Geometry),
  dash: optional(rule<readonly number[]>('a list of lengths, each 0 or more', isDash), Dirty.Geometry),
  dashOffset: number(0, Dirty.Style),
  strokeScale: boolean(true, Dirty.Geometry),
  shadow: shadowProp(),
  backdropFilters: filtersProp('backdropFilters', Dirty.Geometry),
});

export type ShapeValues = ValuesOf<ReturnType<typeof shapeProps>>;
