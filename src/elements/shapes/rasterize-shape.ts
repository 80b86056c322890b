import type { Viewport } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { alphaOf, type Color, multiplyRgb, rgbOf } from '../../math/color.js';
import { isFlat, isUpright } from '../../math/pixel-grid.js';
import * as Follows from '../../scene/follows.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import type { Material } from '../../scene/material.js';
import type { Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Scene } from '../../scene/scene.js';
import { isGradient } from '../paints/gradient.js';
import type { MaterialSpace } from '../paints/paint-style.js';
import { type Caster, castInto, emitBlurred, isBlurred, type Shadow } from '../paints/shadow.js';
import { VectorPaints } from '../paints/vector-paints.js';
import { RoundBox } from './geometry.js';
import type { Outline } from './outline.js';
import { emitOutline, type OutlineDrawing, strokeBoxOf } from './outline-quads.js';
import { SILHOUETTE } from './path-material.js';
import { dressRound, emitRound, type RoundScale } from './round-quad.js';
import {
  needsExactEnds,
  plainFillOf,
  roundBoxOf,
  type Shape,
  type StrokeSpace,
  strokeSpaceOf,
  strokeStyleOf,
} from './shape.js';
import { createStyle, type Look } from './style.js';

/**
 * - `plain`: one quad with no material, as a sprite is. Two edges that each cover a share of a pixel let the background
 *   through between them, where two quads that meet do not.
 * - `round`: one quad, whose material works out its edge, its stroke and its shadow.
 * - `outline`: a quad for each cell of a grid over its segments, or for a simple stroke, for each segment.
 */
type ShapeStrategy = 'plain' | 'round' | 'outline';

/** How far segments may be from their curve, as a share of the margin for an edge: at most a sixteenth of a pixel. */
const TOLERANCE = 1 / 32;
/** As a share of the same: the points of a dense line are thinned in columns this wide. */
const COLUMN = 1 / 4;
/** A rectangle that is this many times as long as it is wide, and is thinner than a pixel, is a line. */
const HAIRLINE = 4;
/** In device pixels: an outline that starts further than this from its node's origin is traced from its own corner. */
const NEAR_ORIGIN = 4096;

/** One to two device pixels, in a shape's own units. */
const marginFor = (density: number) => 2 ** Math.ceil(-Math.log2(density) - 1e-6);
/** With neither of these, a turned sprite has jagged edges, which a shape must not. */
const turnsSmoothly = ({ antialias, pixelArt }: Viewport) => antialias || pixelArt;

function strategyOf(shape: Shape, footprint: Footprint): ShapeStrategy {
  if (isPlainColor(shape) && staysSharp(shape.geometry.hull, footprint)) return 'plain';
  return roundBoxOf(shape) && strokeSpaceOf(shape, footprint.matrix).stretch === 1 ? 'round' : 'outline';
}

const isPlainColor = (shape: Shape): boolean =>
  alphaOf(plainFillOf(shape) ?? 'transparent') > 0 && shape.values.alphaTest === undefined;

/** Below 1, a box is a hairline. It grows no faster than the zoom. */
function stoutnessOf({ left, top, right, bottom }: Box, footprint: Footprint): number {
  const width = (right - left) * densityOf(footprint, 0);
  const height = (bottom - top) * densityOf(footprint, 1);
  return Math.min(width, height) / Math.min(1, Math.max(width, height) / HAIRLINE);
}

const staysSharp = (box: Box, footprint: Footprint): boolean =>
  !(stoutnessOf(box, footprint) < 1) && (turnsSmoothly(footprint.viewport) || isUpright(footprint.matrix));

/** What may change whether a box stays sharp, before its zoom is in another step. None is longer than an octave. */
function sharpnessFollows(box: Box, footprint: Footprint): number {
  const isNear = Math.abs(Math.log2(stoutnessOf(box, footprint))) <= 1;
  return Follows.Steps | (isNear ? Follows.Scale : 0) | (turnsSmoothly(footprint.viewport) ? 0 : Follows.Rotation);
}

/** Whether its stroke does not scale, and nothing depends on the width of that but what a shader can work out. */
const followsUnit = ({ values, fill, stroke }: Shape, { matrix }: Footprint): boolean =>
  !values.strokeScale && !values.shadow && !isGradient(fill) && !isGradient(stroke) && isFlat(matrix);

/** Whoever has a shape. It is asked again for a new style. */
export interface ShapeSource {
  readonly shape: Shape;
  readonly scene: Scene;
}

/** Adds the quads of a shape, in whichever way suits it at the scale of the sink's view. */
export function rasterizeShape(source: ShapeSource, sink: QuadSink): Rasterization {
  const { shape } = source;
  const strategy = strategyOf(shape, sink.footprint);
  if (strategy !== 'plain') return new SmoothShape(source, shape, strategy, sink);
  const { quad } = sink;
  const { left, top, right, bottom } = shape.geometry.hull;
  const fill = shape.fill as Color;
  quad.setImage(null, left, top, right, bottom);
  quad.color = multiplyRgb(quad.color, rgbOf(fill));
  quad.opacity = shape.values.alpha ? alphaOf(fill) : 1;
  sink.add();
  return new PlainShape(shape.geometry.hull, sharpnessFollows(shape.geometry.hull, sink.footprint));
}

class PlainShape implements Rasterization {
  constructor(
    private readonly box: Box,
    public follows: number,
  ) {}

  isStale(footprint: Footprint): boolean {
    this.follows = sharpnessFollows(this.box, footprint);
    return !staysSharp(this.box, footprint);
  }
}

/** A shape whose material works out how much of each pixel it covers. */
class SmoothShape implements Rasterization, RoundScale {
  follows: number;
  pictures: readonly string[] = NO_PICTURES;
  readonly marginX: number;
  readonly marginY: number;
  private readonly strokeSpace: StrokeSpace;
  /** The space of its material, whose units are near enough to pixels for a shader's floats. */
  readonly space: MaterialSpace;
  /** Whether it would be plain if it were larger, or upright. */
  private readonly mayBePlain: boolean;
  private readonly vectors: VectorPaints | undefined;
  /** What a gradient spans by default. */
  private paintBox: Box;
  /** As in `Look`. */
  private readonly largestUnit: number | undefined;
  private readonly upright: boolean;
  /** That of its last quad. */
  private readonly material: Material | null;

  constructor(
    private readonly source: ShapeSource,
    private readonly shape: Shape,
    private readonly strategy: 'round' | 'outline',
    sink: QuadSink,
  ) {
    const { footprint } = sink;
    const { hull } = shape.geometry;
    this.marginX = marginFor(densityOf(footprint, 0));
    this.marginY = marginFor(densityOf(footprint, 1));
    this.strokeSpace = strokeSpaceOf(shape, footprint.matrix);
    this.mayBePlain = isPlainColor(shape);
    this.vectors = VectorPaints.of(source.scene, [shape.fill, shape.stroke], sink);
    const { width, deviceWidth } = footprint.viewport;
    this.largestUnit = followsUnit(shape, footprint) ? (this.marginX * deviceWidth) / width : undefined;
    this.upright = isFlat(footprint.matrix) && isUpright(footprint.matrix);
    this.follows = this.findFollows(footprint);
    this.paintBox = hull;
    this.space = this.spaceFor(strategy, hull);
    const look = this.lookOf(shape);
    if (strategy === 'outline') this.emitOutline(sink, look);
    else emitRound(sink, shape.geometry as RoundBox, look, shape.values, this);
    this.material = sink.quad.material;
    sink.quad.antialiasMargin = 0;
  }

  isStale(footprint: Footprint): boolean {
    const { shape, strokeSpace } = this;
    this.follows = this.findFollows(footprint);
    if (marginFor(densityOf(footprint, 0)) !== this.marginX || marginFor(densityOf(footprint, 1)) !== this.marginY)
      return true;
    if (this.vectors?.isStale(footprint) || (this.mayBePlain && staysSharp(shape.geometry.hull, footprint)))
      return true;
    const { matrix: m } = footprint;
    if (!this.keepsUpright(footprint)) return true;
    const { unit, stretch } = strokeSpaceOf(shape, m);
    const isRescaled = this.largestUnit ? !isFlat(m) : Math.abs(unit / strokeSpace.unit - 1) > 1e-4;
    return isRescaled || stretch !== strokeSpace.stretch;
  }

  /** Its quads leave room for a smooth edge at half of the size that they were made for, and are fine enough at twice that. */
  canWait(footprint: Footprint): boolean {
    const isNear = (margin: number, axis: 0 | 1) =>
      Math.abs(Math.log2(margin * densityOf(footprint, axis)) - 0.5) < 1.5;
    return (
      this.shape.values.strokeScale &&
      isNear(this.marginX, 0) &&
      isNear(this.marginY, 1) &&
      this.keepsUpright(footprint)
    );
  }

  /** A shadow has a colour of its own, and a rectangle's new colour may make it plain. */
  restyle(): readonly number[] | undefined {
    const { shape } = this.source;
    if (shape.values.shadow || plainFillOf(shape) !== undefined) return undefined;
    const look = this.lookOf(shape);
    if (this.strategy === 'outline') return this.styleOf(look);
    const { material, style } = dressRound(shape.geometry as RoundBox, look, this.space);
    return material === this.material ? style : undefined;
  }

  /** Whether it is still upright, if its quads rely on that. */
  private keepsUpright({ matrix }: Footprint): boolean {
    return this.strategy === 'round' || !this.upright || (isFlat(matrix) && isUpright(matrix));
  }

  private findFollows(footprint: Footprint): number {
    const { geometry, values } = this.shape;
    const follows = this.mayBePlain ? sharpnessFollows(geometry.hull, footprint) : Follows.Steps;
    return follows | (this.vectors || !(values.strokeScale || this.largestUnit) ? Follows.Scale : 0);
  }

  private spaceFor(strategy: 'round' | 'outline', { left, top, right, bottom }: Box): MaterialSpace {
    const scaleX = 2 ** (-8 * Math.trunc(Math.log2(this.marginX) / 8));
    const scaleY = scaleX * this.strokeSpace.stretch;
    if (strategy === 'round') return { x: (left + right) / 2, y: (top + bottom) / 2, scaleX, scaleY };
    const start = (edge: number, margin: number) => (Math.abs(edge) > NEAR_ORIGIN * margin ? edge : 0);
    return { x: start(left, this.marginX), y: start(top, this.marginY), scaleX, scaleY };
  }

  private lookOf(shape: Shape): Look {
    const { fill, stroke, evenOdd } = shape;
    return {
      fill: this.vectors?.get(fill) ?? fill,
      stroke: this.vectors?.get(stroke) ?? stroke,
      evenOdd,
      strokeStyle: strokeStyleOf(shape, (this.largestUnit ?? this.strokeSpace.unit) * this.space.scaleX),
      largestUnit: this.largestUnit,
    };
  }

  private styleOf(look: Look): number[] {
    return createStyle(look, () => this.paintBox, this.space);
  }

  /** `pixel` is about a device pixel, in the material's units. */
  private trace(pixel: number): Outline {
    const { shape, space } = this;
    const tolerance = pixel * TOLERANCE;
    const exactEnds = needsExactEnds(shape);
    const column = exactEnds || shape.values.dash ? 0 : (pixel * COLUMN) / space.scaleX;
    return shape.geometry.traceAt({ tolerance, shortest: tolerance / 32, space, exactEnds, column });
  }

  private emitOutline(sink: QuadSink, look: Look): void {
    const { shape, space } = this;
    const { shadow } = shape.values;
    const margins = [this.marginX * space.scaleX, this.marginY * space.scaleY];
    const outline = this.trace(Math.min(...margins));
    const stroked = () => toOwnSpace(strokeBoxOf(outline, look.strokeStyle, new Box()), space);
    // A level line has no height but its stroke's.
    if (!(shape.geometry instanceof RoundBox))
      this.paintBox = outline.box.top < outline.box.bottom ? toOwnSpace(new Box().add(outline.box), space) : stroked();
    const drawing = { outline, look, style: this.styleOf(look), pixel: Math.max(...margins), upright: this.upright };
    if (shadow) this.emitShadow(castInto(sink, shadow, sink.quad.color), shadow, drawing, stroked());
    // The smooth edge of a mitre reaches past its tip, and the inside of a fill has quads with no margin.
    const hasMargin = !shadow && look.fill === undefined && look.strokeStyle.join === 'round';
    sink.quad.antialiasMargin = hasMargin ? Math.min(this.marginX, this.marginY) : 0;
    emitOutline(sink, drawing);
  }

  private emitShadow(sink: QuadSink, shadow: Shadow, drawing: OutlineDrawing, extent: Box): void {
    const { scaleX, scaleY } = this.space;
    if (!isBlurred(shadow, this.marginX)) return emitOutline(sink, drawing, SILHOUETTE);
    const key = `shape ${this.shape.geometry.id} ${scaleY} ${drawing.style.join()}`;
    const cast: Caster = (into, texel) =>
      emitOutline(into, {
        ...drawing,
        outline: this.trace(texel * scaleX),
        pixel: texel * Math.max(scaleX, scaleY),
        boxesOnly: true,
      });
    this.pictures = [emitBlurred(sink, key, shadow.blur!, extent, cast)];
  }
}

const NO_PICTURES: readonly string[] = [];

function toOwnSpace(box: Box, { x, y, scaleX, scaleY }: MaterialSpace): Box {
  return box.set(x + box.left / scaleX, y + box.top / scaleY, x + box.right / scaleX, y + box.bottom / scaleY);
}
