import { Box } from '../../math/box.js';
import { alphaOf, multiplyRgb, rgbOf, type Color } from '../../math/color.js';
import { isUpright } from '../../math/pixel-grid.js';
import * as Dirty from '../../scene/dirty.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import { isNumbers, number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { aNumber, rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { anAnchor, anchored, type Anchor } from '../quad-node.js';
import { shapeFeature } from './feature.js';
import { RoundNode, type Radii } from './round-node.js';
import { shapeProps, type ShapeDefaults, type ShapeProps } from './shape.js';

export interface RectProps extends ShapeProps, TreeProps<RectNode> {
  /** With only one side given it is a square, and with none, 32 x 32. */
  width?: number | undefined;
  height?: number | undefined;
  /** One for all corners, or four in CSS order: top left, top right, bottom right, bottom left. */
  cornerRadius?: number | readonly [number, number, number, number] | undefined;
  /** The centre by default. */
  anchor?: Anchor | undefined;
}

export interface RectNode extends NodeOf<RectProps, ShapeDefaults | 'width' | 'height' | 'cornerRadius' | 'anchor'> {}

export interface CircleProps extends ShapeProps, TreeProps<CircleNode> {
  /** 16 by default. */
  radius?: number | undefined;
}

export interface CircleNode extends NodeOf<CircleProps, ShapeDefaults | 'radius'> {}

const box = /* @__PURE__ */ new Box();

const rectProps = () => ({
  ...shapeProps('miter'),
  width: optional(aNumber, Dirty.Geometry),
  height: optional(aNumber, Dirty.Geometry),
  cornerRadius: prop(
    rule<number | Radii>('a number, or four', (value) => typeof value === 'number' || isNumbers(value, 4)),
    0,
    Dirty.Geometry,
  ),
  anchor: prop(anAnchor, 0.5, Dirty.Geometry),
});

/** A rectangle that is this many times as long as it is wide, and is thinner than a pixel, is a line. */
const HAIRLINE = 4;

class RectElement extends RoundNode<ValuesOf<ReturnType<typeof rectProps>>> {
  /** Whether it was last drawn as a sprite is. */
  private wasPlain = false;
  dependsOnRotation = false;

  override get style(): readonly number[] | undefined {
    return this.wasPlain ? undefined : super.style;
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'fill' && (this.wasPlain || this.plainFill !== undefined)) this.markDirty(Dirty.Geometry);
  }

  override isMisfit(footprint: Footprint): boolean {
    return this.isPlain(footprint) !== this.wasPlain || (!this.wasPlain && super.isMisfit(footprint));
  }

  protected override emitShape(sink: QuadSink): void {
    const { antialias, pixelArt } = sink.footprint.viewport;
    // With neither, a turned sprite has jagged edges, which a shape must not.
    this.dependsOnRotation = !antialias && !pixelArt;
    if (!(this.wasPlain = this.isPlain(sink.footprint))) return super.emitShape(sink);
    const { quad } = sink;
    const fill = this.plainFill!;
    this.measure(box);
    quad.setImage(null, box.left, box.top, box.right, box.bottom);
    quad.color = multiplyRgb(quad.color, rgbOf(fill));
    quad.opacity = this.values.alpha ? alphaOf(fill) : 1;
    sink.add();
  }

  /**
   * Whether to draw it as a sprite, and not by its distance. Two edges that each cover a share of a pixel let the
   * background through between them, where two quads that meet do not.
   */
  private isPlain(footprint: Footprint): boolean {
    if (alphaOf(this.plainFill ?? 'transparent') === 0 || this.values.alphaTest !== undefined) return false;
    const width = Math.abs(this.sizeAlong(0)) * densityOf(footprint, 0);
    const height = Math.abs(this.sizeAlong(1)) * densityOf(footprint, 1);
    if (Math.min(width, height) < Math.min(1, Math.max(width, height) / HAIRLINE)) return false;
    return !this.dependsOnRotation || isUpright(footprint.matrix);
  }

  private sizeAlong(axis: 0 | 1): number {
    const { width, height } = this.values;
    return (axis === 0 ? (width ?? height) : (height ?? width)) ?? 32;
  }

  override impliedValue(name: string): unknown {
    return name === 'width' || name === 'height' ? this.sizeAlong(name === 'width' ? 0 : 1) : undefined;
  }

  get filled(): boolean {
    return this.strokePaint === undefined && alphaOf(this.plainFill ?? 'transparent') === 1;
  }

  /** Its colour, if it is no more than a rectangle of one. */
  private get plainFill(): Color | undefined {
    const { fillPaint: fill, values } = this;
    const isBare =
      !values.shadow &&
      !(this.strokePaint !== undefined && values.strokeWidth > 0) &&
      this.radii.every((radius) => radius <= 0);
    return isBare && typeof fill !== 'object' ? fill : undefined;
  }

  private get radii(): Radii {
    const { cornerRadius: given } = this.values;
    return typeof given === 'number' ? [given, given, given, given] : given;
  }

  protected override get hasSharpCorner(): boolean {
    return this.radii.some((radius) => radius <= 0);
  }

  /** As in CSS, radii that would overlap shrink together. */
  protected measure(out: Box): Radii {
    const [width, height] = [this.sizeAlong(0), this.sizeAlong(1)];
    const { left, top, right, bottom } = anchored(out, width, height, this.values.anchor);
    out.set(Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom));
    const [a, b, c, d] = this.radii.map((radius) => Math.max(radius, 0)) as unknown as Radii;
    const share = Math.min(
      1,
      Math.abs(width) / Math.max(a + b, c + d, 1e-9),
      Math.abs(height) / Math.max(a + d, b + c, 1e-9),
    );
    return [a * share, b * share, c * share, d * share];
  }
}

const circleProps = () => ({ ...shapeProps(), radius: number(16, Dirty.Geometry) });

class CircleElement extends RoundNode<ValuesOf<ReturnType<typeof circleProps>>> {
  protected override get firstCorner(): 1 {
    return 1;
  }

  protected measure(out: Box): Radii {
    const radius = Math.max(this.values.radius, 0);
    out.set(-radius, -radius, radius, radius);
    return [radius, radius, radius, radius];
  }
}

/** A rectangle that is smooth at any zoom. */
export const Rect: SceneElement<RectProps> = /* @__PURE__ */ defineElement(
  'Rect',
  RectElement,
  /* @__PURE__ */ rectProps(),
  [shapeFeature],
);

/** A centred circle that is smooth at any zoom. */
export const Circle: SceneElement<CircleProps> = /* @__PURE__ */ defineElement(
  'Circle',
  CircleElement,
  /* @__PURE__ */ circleProps(),
  [shapeFeature],
);
