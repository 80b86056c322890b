import { Texture } from '../../assets/texture.js';
import type { Box } from '../../math/box.js';
import { isColor } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import { boolean, number, optional, prop, type Prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { aSize, oneOf, rule } from '../../validate/rules.js';
import { commonProps } from '../common.js';
import { checkLimit } from '../limit.js';
import { paintProps, type PaintDefaults, type PaintProps } from '../paint.js';
import { checkStops, isGradient, MAX_STOPS, vetoGradient } from '../paints/gradient.js';
import type { Paint, PaintSpace } from '../paints/paint-style.js';
import { shadowProp, type Shadow } from '../paints/shadow.js';
import { isVector, VectorPaints } from '../paints/vector-paints.js';
import { QuadNode } from '../quad-node.js';
import { CAPS, createStyle, JOINS, type Look, type Pen, type StrokeCap, type StrokeJoin } from './style.js';

/** The props of every shape. */
export interface ShapeProps extends PaintProps {
  /**
   * A colour, a gradient, or a texture that repeats. `'none'` and `null` are no paint.
   * @default white, unless there is a stroke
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
}

export type ShapeDefaults =
  PaintDefaults | 'alpha' | 'strokeWidth' | 'strokeJoin' | 'strokeCap' | 'miterLimit' | 'dashOffset' | 'strokeScale';

/** Each pixel of a stroke looks through its pattern. */
const MAX_DASH = 64;

const paintProp = (): Prop<Paint | null | undefined> => ({
  rule: rule(
    'a CSS colour, a number from 0x000000 to 0xffffff, a gradient, a texture, or "none"',
    (value) => value === null || value === 'none' || isColor(value) || isGradient(value) || value instanceof Texture,
  ),
  initial: undefined,
  change: Dirty.Paint,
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
  dashOffset: number(0, Dirty.Paint),
  strokeScale: boolean(true, Dirty.Geometry),
  shadow: shadowProp(),
});

export type ShapeValues = ValuesOf<ReturnType<typeof shapeProps>>;

/** What a shape's quads are made for. */
export interface Fit {
  /** The room that they leave around it for a smooth edge, in its own units: one to two device pixels. */
  readonly roomX: number;
  readonly roomY: number;
  /** Its own units to one of its stroke's, and how much its y is stretched so that the stroke is as wide every way. */
  readonly unit: number;
  readonly stretch: number;
}

const roomFor = (density: number) => 2 ** Math.ceil(-Math.log2(density) - 1e-6);

/** The props that only the style holds. */
const STYLE_PROPS = ['fill', 'stroke', 'dashOffset'];
const NO_DASH: readonly number[] = [];

export const paintOf = (paint: Paint | null | undefined): Paint | undefined =>
  paint === 'none' ? undefined : (paint ?? undefined);

/** Paints of one kind need the same quads. */
function kindOf(paint: unknown): unknown {
  if (paint === 'none') return null;
  if (isGradient(paint)) return paint.stops.length > MAX_STOPS ? paint : 'gradient';
  return paint === null || paint === undefined || paint instanceof Texture ? paint : 'color';
}

/** A shape works out how much of each pixel it covers, so it is smooth at any zoom. Its paints are in a style that its quads share. */
export abstract class ShapeNode<Values extends ShapeValues> extends QuadNode<Values> {
  /** As of its last quads. */
  protected fit: Fit = { roomX: 0, roomY: 0, unit: 1, stretch: 1 };
  protected vectors: VectorPaints | undefined;
  private knownStyle: number[] | null = null;

  /** Whether its quads were made for another scale. */
  protected hasOutgrown(footprint: Footprint): boolean {
    const { fit } = this;
    if (this.vectors?.isStale(footprint)) return true;
    if (roomFor(densityOf(footprint, 0)) !== fit.roomX || roomFor(densityOf(footprint, 1)) !== fit.roomY) return true;
    if (this.values.strokeScale) return false;
    const { unit, stretch } = this.fitOf(footprint);
    return Math.abs(unit / fit.unit - 1) > 1e-4 || stretch !== fit.stretch;
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (!STYLE_PROPS.includes(name)) return;
    this.knownStyle = null;
    const changesKind = name !== 'dashOffset' && kindOf(old) !== kindOf(this.values[name as 'fill']);
    if (changesKind || !this.valid || this.values.shadow) this.markDirty(Dirty.Geometry);
  }

  emitQuads(sink: QuadSink): void {
    this.fit = this.fitOf(sink.footprint);
    this.knownStyle = null;
    this.vectors = undefined;
    const { fill, stroke, dash = NO_DASH } = this.values;
    const fits = checkLimit(this, 'dash', dash, dash.length, 'lengths', MAX_DASH);
    if (!fits || !checkStops(this, 'fill', fill) || !checkStops(this, 'stroke', stroke)) return;
    this.sharpen(fill, sink);
    if (stroke !== fill) this.sharpen(stroke, sink);
    this.emitShape(sink);
  }

  /** If a paint is an SVG, this paints it for the present scale, times `stretch`, and returns that. */
  protected sharpen(paint: unknown, sink: QuadSink, stretch = 1): Texture | undefined {
    if (!isVector(paint, sink.footprint.viewport.pixelArt)) return undefined;
    return (this.vectors ??= new VectorPaints(this.scene)).add(paint, sink, stretch);
  }

  protected abstract emitShape(sink: QuadSink): void;

  /** What a gradient spans by default. */
  protected abstract paintBox(): Box;

  /** Where the points of its material are in its own space. */
  protected abstract get paintSpace(): PaintSpace;

  protected get sharedStyle(): readonly number[] {
    return (this.knownStyle ??= createStyle(this.lookFor(this.fit), () => this.paintBox(), this.paintSpace));
  }

  protected fitOf(footprint: Footprint): Fit {
    const [x, y] = [densityOf(footprint, 0), densityOf(footprint, 1)];
    const { width, deviceWidth } = footprint.viewport;
    const { strokeScale } = this.values;
    const stretch = strokeScale || Math.abs(y / x - 1) < 0.01 ? 1 : y / x;
    return { roomX: roomFor(x), roomY: roomFor(y), unit: strokeScale ? 1 : deviceWidth / width / x || 1, stretch };
  }

  /** As the props are now, which a frame may not have seen yet. */
  protected get presentFit(): Fit {
    return this.values.strokeScale ? this.fit : this.fitOf({ viewport: this.viewport, matrix: this.matrixToCanvas() });
  }

  protected get fillPaint(): Paint | undefined {
    const { fill } = this.values;
    return fill === undefined && this.strokePaint === undefined ? 0xffffff : paintOf(fill);
  }

  protected get strokePaint(): Paint | undefined {
    return paintOf(this.values.stroke);
  }

  protected get evenOdd(): boolean {
    return false;
  }

  protected get dashed(): boolean {
    return this.values.dash?.some((length) => length > 0) ?? false;
  }

  protected penFor({ unit }: Fit): Pen {
    const { strokeWidth, strokeCap: cap, strokeJoin: join, miterLimit, dash = NO_DASH, dashOffset } = this.values;
    const reach = this.strokePaint === undefined ? 0 : Math.max(strokeWidth / 2, 0) * unit;
    const lengths = this.dashed
      ? (dash.length % 2 === 0 ? dash : [...dash, ...dash]).map((length) => length * unit)
      : NO_DASH;
    return { reach, cap, join, miterLimit, dash: lengths, dashOffset: dashOffset * unit };
  }

  protected lookFor(fit: Fit): Look {
    const { fillPaint: fill, strokePaint: stroke, vectors } = this;
    return {
      fill: vectors?.get(fill) ?? fill,
      stroke: vectors?.get(stroke) ?? stroke,
      evenOdd: this.evenOdd,
      pen: this.penFor(fit),
    };
  }
}
