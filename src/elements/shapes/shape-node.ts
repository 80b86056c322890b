import { backdropFeature } from '../../features/backdrop/index.js';
import { BACKDROP, type BackdropSource } from '../../features/backdrop/source.js';
import type { Box } from '../../math/box.js';
import { alphaOf } from '../../math/color.js';
import { IDENTITY, type Matrix } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import type { Filters } from '../../scene/filters.js';
import { QUADS, type Rasterization } from '../../scene/primitives.js';
import { copyOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Spreading } from '../../scene/roles.js';
import { stepsOf } from '../filters/filter.js';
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
export abstract class ShapeNode<Values extends ShapeValues>
  extends QuadNode<Values>
  implements ShapeSource, Spreading, BackdropSource
{
  private geometry: ShapeGeometry | undefined;

  protected abstract createGeometry(): ShapeGeometry;

  /** Gives its geometry its paints. */
  protected describe(geometry: ShapeGeometry): Shape {
    return paintedShape(geometry, this.values);
  }

  /** What `backdropFilters` show through, in white. */
  protected insideOf(shape: Shape): Shape {
    return { ...shape, fill: 0xffffff, stroke: undefined };
  }

  override get primitiveType(): string {
    return this.values.backdropFilters ? BACKDROP : QUADS;
  }

  get backdropSteps(): Filters | undefined {
    return stepsOf(this.values.backdropFilters);
  }

  override onMount(): void {
    if (this.values.backdropFilters) this.scene.host.install(backdropFeature);
  }

  override onChange(name: string, _old: unknown): void {
    if (name === 'backdropFilters') this.scene.host.install(backdropFeature);
  }

  emitInside(sink: QuadSink): Rasterization | undefined {
    const { shape, scene } = this;
    const values = { ...copyOf(shape.values), shadow: undefined, alpha: true, alphaTest: undefined };
    if (shape.geometry.hull.empty || !this.withinLimits) return undefined;
    const rasterization = rasterizeShape({ scene, shape: this.insideOf({ ...shape, values }) }, sink);
    return { follows: rasterization.follows, isStale: (footprint) => rasterization.isStale(footprint) };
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
    return !this.values.strokeScale || !!this.values.backdropFilters || !roundBoxOf(this.shape);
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
