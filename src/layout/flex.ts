import { textureLoader } from '../assets/load-texture.js';
import type { Texture } from '../assets/texture.js';
import type { CommonProps, NodeOf, TreeProps } from '../elements/common.js';
import { defineElement, type SceneElement } from '../elements/element.js';
import type { Paint } from '../elements/paints/paint-style.js';
import { VectorPaints } from '../elements/paints/vector-paints.js';
import { shapeFeature } from '../elements/shapes/feature.js';
import { RoundBox, type ShapeGeometry } from '../elements/shapes/geometry.js';
import type { RectProps } from '../elements/shapes/round.js';
import { paintOf, type Shape } from '../elements/shapes/shape.js';
import { ShapeNode } from '../elements/shapes/shape-node.js';
import { cornerRadiusProp } from '../elements/corners.js';
import { shapeProps } from '../elements/shapes/shape-props.js';
import { aPicture, Source, type SourceProps } from '../elements/source.js';
import { emitPicture, type Insets } from '../elements/sprite/picture.js';
import { someInsets } from '../elements/sprite/picture-node.js';
import { Box } from '../math/box.js';
import { type Matrix, translate } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import * as Follows from '../scene/follows.js';
import type { Footprint } from '../scene/footprint.js';
import { unitOf } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import type { Rasterization } from '../scene/primitives.js';
import { handler, optional, type ValuesOf } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import type { Area } from '../scene/roles.js';
import type { BoxSlot, Container } from './box-slot.js';
import { LayoutEngine } from './engine.js';
import { type FlexStyleProps, flexStyleProps } from './style.js';
import { hasYoga } from './yoga.js';

/** The props that `Flex` and `Scroll` share. */
export interface BoxProps
  extends
    CommonProps,
    FlexStyleProps,
    SourceProps<Texture>,
    Pick<RectProps, 'stroke' | 'strokeWidth' | 'cornerRadius' | 'shadow' | 'color' | 'backdropFilters'> {
  /** Paints its box: a colour, a gradient, or a texture that repeats. */
  fill?: Paint | null | undefined;
  /** A picture that is stretched over its box: a URL or a texture. */
  src?: string | Texture | undefined;
  /** The borders of that picture's nine-slice: one to four insets, in CSS order. */
  slice?: Insets | undefined;
}

export type BoxDefaults =
  | 'flexDirection'
  | 'flexWrap'
  | 'justifyContent'
  | 'alignItems'
  | 'alignContent'
  | 'alignSelf'
  | 'flexGrow'
  | 'position'
  | 'strokeWidth'
  | 'cornerRadius'
  | 'color';

export interface FlexProps extends BoxProps, TreeProps<FlexNode> {}

export interface FlexNode extends NodeOf<FlexProps, BoxDefaults> {}

export const flexProps = () => ({
  ...shapeProps('miter'),
  ...flexStyleProps(),
  cornerRadius: cornerRadiusProp(),
  src: optional(aPicture, Dirty.Geometry),
  slice: optional(someInsets, Dirty.Geometry),
  onLoad: handler<[Texture]>(),
  onError: handler<[Error]>(),
});

/** Layout goes down the tree by calls, and each box takes several. */
const MAX_NESTED = 256;

export const UNIT = /* @__PURE__ */ unitOf('tree')!;

export class FlexElement<Values extends ValuesOf<ReturnType<typeof flexProps>>>
  extends ShapeNode<Values>
  implements Container, Area
{
  override grouping = UNIT;
  protected readonly engine = LayoutEngine.of(this.scene);
  /** As it was last laid out. */
  protected readonly laidOut = { width: 0, height: 0 };
  /** How many boxes it is in, with no other element between. */
  private depth = 0;
  private readonly source = new Source(this, textureLoader, true);

  get tooDeep(): boolean {
    return this.depth >= MAX_NESTED;
  }

  /** Nothing can be placed until Yoga has started. */
  override get hidden(): boolean {
    return !hasYoga() || this.tooDeep || super.hidden;
  }

  protected override get composite(): boolean {
    return true;
  }

  override get overlap(): number {
    return super.overlap + (this.source.asset ? 1 : 0);
  }

  override get filled(): boolean {
    return false;
  }

  isArea(): boolean {
    return true;
  }

  override onMount(): void {
    super.onMount();
    this.depth = this.parentNode instanceof FlexElement ? this.parentNode.depth + 1 : 0;
    if (this.depth === MAX_NESTED)
      this.scene.reportOnce(`${this.label} is inside ${MAX_NESTED} other boxes, which is the limit.`);
    this.source.follow(this.values.src);
    this.engine.note(this, Dirty.None);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'src') this.source.follow(this.values.src);
  }

  override onUnmount(): void {
    this.source.drop();
  }

  override impliedValue(name: string): unknown {
    if (name !== 'width' && name !== 'height') return undefined;
    this.engine.run();
    return this.laidOut[name];
  }

  placeChild(child: SceneNode, m: Matrix): void {
    const slot = this.engine.find(child);
    if (slot) translate(m, slot.x, slot.y, 0);
  }

  onLayout({ box }: BoxSlot): void {
    const { width, height } = box.toBounds();
    if (width === this.laidOut.width && height === this.laidOut.height) return;
    Object.assign(this.laidOut, { width, height });
    this.markDirty(Dirty.Description);
  }

  protected createGeometry(): RoundBox {
    return RoundBox.of(this.laidOut.width, this.laidOut.height, 0, this.values.cornerRadius);
  }

  protected override describe(geometry: ShapeGeometry): Shape {
    const { values } = this;
    return { geometry, fill: paintOf(values.fill), stroke: paintOf(values.stroke), evenOdd: false, values };
  }

  override get blank(): boolean {
    return super.blank || !(this.isPainted || this.source.asset?.bitmap.isDrawable(this.scene.textureLimit));
  }

  override emitQuads(sink: QuadSink): Rasterization | undefined {
    const { color } = sink.quad;
    const { asset } = this.source;
    const shape = this.isPainted ? super.emitQuads(sink) : undefined;
    if (!asset) return shape;
    Object.assign(sink.quad, { color, opacity: 1 });
    const vectors = this.emitBackground(sink, asset);
    const isStale = (footprint: Footprint) => !!shape?.isStale(footprint) || !!vectors?.isStale(footprint);
    return { follows: (shape?.follows ?? 0) | Follows.Scale, isStale };
  }

  private get isPainted(): boolean {
    const { fill, stroke, shadow } = this.values;
    return (paintOf(fill) ?? paintOf(stroke) ?? shadow) !== undefined;
  }

  private emitBackground(sink: QuadSink, picture: Texture): VectorPaints | undefined {
    const { slice, alpha } = this.values;
    const { width, height } = this.laidOut;
    const stretch = (slice ?? picture.frame?.slice) ? 1 : Math.max(width / picture.width, height / picture.height);
    const vectors = VectorPaints.of(this.scene, [picture], sink, stretch);
    const settings = { alpha, slice, tile: false, tileOffsetX: 0, tileOffsetY: 0 };
    emitPicture(sink, vectors?.get(picture) ?? picture, new Box().set(0, 0, width, height), settings);
    return vectors;
  }
}

class PlainFlexElement extends FlexElement<ValuesOf<ReturnType<typeof flexProps>>> {}

/** A CSS flex container, with its top left at its origin. Any element can be an item in it. */
export const Flex: SceneElement<FlexProps> = /* @__PURE__ */ defineElement(
  'Flex',
  PlainFlexElement,
  /* @__PURE__ */ flexProps(),
  [shapeFeature],
);
