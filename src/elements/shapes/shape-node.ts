import type { Box } from '../../math/box.js';
import { alphaOf } from '../../math/color.js';
import { IDENTITY, type Matrix } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import type { Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Spreading } from '../../scene/roles.js';
import { checkLimit } from '../limit.js';
import { checkStops } from '../paints/gradient.js';
import { QuadNode } from '../quad-node.js';
import type { ShapeGeometry } from './geometry.js';
import { addShapeBounds, inkOfShape, shapeCovers, strokeReachOf } from './measure-shape.js';
import { hasTwoTextures } from './outline-quads.js';
import { rasterizeShape, type ShapeSource } from './rasterize-shape.js';
import { halfWidthOf, paintedShape, plainFillOf, roundBoxOf, type Shape } from './shape.js';
import type { ShapeValues } from './shape-props.js';

/** Each pixel of a stroke looks through its pattern. */
const MAX_DASH = 64;

/** The node of a shape. An element says what its geometry is, and functions of that draw it, measure it and hit it. */
export abstract class ShapeNode<Values extends ShapeValues> extends QuadNode<Values> implements ShapeSource, Spreading {
  private geometry: ShapeGeometry | undefined;

  protected abstract createGeometry(): ShapeGeometry;

  /** Gives its geometry its paints. */
  protected describe(geometry: ShapeGeometry): Shape {
    return paintedShape(geometry, this.values);
  }

  get shape(): Shape {
    return this.describe((this.geometry ??= this.createGeometry()));
  }

  /** The same, but it keeps nothing. Most of a large world is only ever asked for its `inkBounds`. */
  private get passingShape(): Shape {
    return this.describe(this.geometry ?? this.createGeometry());
  }

  override markDirty(dirty: number): void {
    if (Dirty.has(dirty, Dirty.Description)) this.geometry = undefined;
    super.markDirty(dirty);
  }

  get blank(): boolean {
    const shape = this.passingShape;
    if (!this.withinLimits || shape.geometry.hull.empty) return true;
    return !roundBoxOf(shape) && shape.fill === undefined && halfWidthOf(shape) === 0;
  }

  protected override get composite(): boolean {
    return !this.values.strokeScale || !roundBoxOf(this.shape);
  }

  override get overlap(): number {
    const { shape } = this;
    return (this.composite && shape.values.shadow ? 2 : 1) * (hasTwoTextures(shape) ? 2 : 1);
  }

  get filled(): boolean {
    const { shape } = this;
    return shape.stroke === undefined && alphaOf(plainFillOf(shape) ?? 'transparent') === 1;
  }

  get screenReach(): number {
    return this.values.strokeScale ? 0 : strokeReachOf(this.passingShape);
  }

  override inkBounds(out: Box, measured: boolean): Box {
    return this.withinLimits ? inkOfShape(out, measured ? this.shape : this.passingShape) : out.clear();
  }

  override extent(out: Box): Box {
    return addShapeBounds(out.clear(), this.shape, IDENTITY);
  }

  override addOwnBounds(out: Box, m: Readonly<Matrix>): Box {
    return this.valid ? addShapeBounds(out, this.shape, m) : out;
  }

  override covers(x: number, y: number, m: Readonly<Matrix>): boolean {
    return shapeCovers(this.shape, x, y, m);
  }

  emitQuads(sink: QuadSink): Rasterization | undefined {
    return this.withinLimits ? rasterizeShape(this, sink) : undefined;
  }

  protected get withinLimits(): boolean {
    const { fill, stroke, dash } = this.values;
    const fits = !dash || checkLimit(this, 'dash', dash, dash.length, 'lengths', MAX_DASH);
    return fits && checkStops(this, 'fill', fill) && checkStops(this, 'stroke', stroke);
  }
}
