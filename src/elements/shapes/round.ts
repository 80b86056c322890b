import { Box } from '../../math/box.js';
import { alphaOf, multiplyRgb, rgbOf } from '../../math/color.js';
import { isUpright } from '../../math/pixel-grid.js';
import * as Dirty from '../../scene/dirty.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import { number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { aNumber } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { anAnchor, anchored, type Anchor } from '../quad-node.js';
import { shapeFeature } from './feature.js';
import { ROUND } from './round-material.js';
import { ShapeNode, shapeProps, type ShapeDefaults, type ShapeProps } from './shape.js';

export interface RectProps extends ShapeProps, TreeProps<RectNode> {
  /** With only one side given it is a square, and with none, 32 x 32. */
  width?: number | undefined;
  height?: number | undefined;
  cornerRadius?: number | undefined;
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

abstract class RoundNode<Values extends ValuesOf<ReturnType<typeof shapeProps>>> extends ShapeNode<Values> {
  /** Sets `out` to its edges, and returns the radius of its corners. */
  protected abstract outline(out: Box): number;

  override extent(out: Box): Box {
    const { reach } = this;
    this.outline(out);
    const { left, top, right, bottom } = out;
    return out.set(
      Math.min(left, right) - reach,
      Math.min(top, bottom) - reach,
      Math.max(left, right) + reach,
      Math.max(top, bottom) + reach,
    );
  }

  override covers(x: number, y: number): boolean {
    const radius = this.outline(box);
    const { left, top, right, bottom } = this.extent(box);
    const corner = radius > 0 ? Math.min(radius + this.reach, (right - left) / 2, (bottom - top) / 2) : 0;
    const past = (at: number, from: number, to: number) => Math.max(from + corner - at, at - to + corner, 0);
    return Math.hypot(past(x, left, right), past(y, top, bottom)) <= corner;
  }

  protected emitShape(sink: QuadSink): void {
    const { quad } = sink;
    const { reach } = this;
    const radius = this.outline(box);
    const halfWidth = Math.abs(box.right - box.left) / 2;
    const halfHeight = Math.abs(box.bottom - box.top) / 2;
    for (let i = 0; i < 4; i++) {
      const u = (halfWidth + reach + this.roomX) * (i & 1 ? 1 : -1);
      const v = (halfHeight + reach + this.roomY) * (i & 2 ? 1 : -1);
      quad.setCorner(i, (box.left + box.right) / 2 + u, (box.top + box.bottom) / 2 + v, u, v);
    }
    quad.bitmap = null;
    quad.setMaterial(ROUND);
    quad.addParams(halfWidth, halfHeight, Math.min(radius, halfWidth, halfHeight), reach);
    this.addColors(quad);
    sink.add();
  }
}

const rectProps = () => ({
  ...shapeProps(),
  width: optional(aNumber, Dirty.Geometry),
  height: optional(aNumber, Dirty.Geometry),
  cornerRadius: number(0, Dirty.Geometry),
  anchor: prop(anAnchor, 0.5, Dirty.Geometry),
});

/** A rectangle that is this many times as long as it is wide, and is thinner than a pixel, is a line. */
const HAIRLINE = 4;

class RectElement extends RoundNode<ValuesOf<ReturnType<typeof rectProps>>> {
  /** Whether it was last drawn as a sprite is. */
  private wasPlain = false;
  dependsOnRotation = false;

  override isMisfit(footprint: Footprint): boolean {
    return this.isPlain(footprint) !== this.wasPlain || (!this.wasPlain && super.isMisfit(footprint));
  }

  protected override emitShape(sink: QuadSink): void {
    const { antialias, pixelArt } = sink.footprint.viewport;
    // With neither, a turned sprite has jagged edges, which a shape must not.
    this.dependsOnRotation = !antialias && !pixelArt;
    if (!(this.wasPlain = this.isPlain(sink.footprint))) return super.emitShape(sink);
    const { quad } = sink;
    const fill = this.fillColor!;
    this.outline(box);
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
    const { fillColor, values } = this;
    if (values.cornerRadius > 0 || this.reach > 0 || values.alphaTest !== undefined) return false;
    if (fillColor === undefined || alphaOf(fillColor) === 0) return false;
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
    return (
      this.values.cornerRadius <= 0 && this.strokeColor === undefined && alphaOf(this.fillColor ?? 'transparent') === 1
    );
  }

  protected outline(out: Box): number {
    const { cornerRadius, anchor } = this.values;
    anchored(out, this.sizeAlong(0), this.sizeAlong(1), anchor);
    return cornerRadius;
  }
}

const circleProps = () => ({ ...shapeProps(), radius: number(16, Dirty.Geometry) });

class CircleElement extends RoundNode<ValuesOf<ReturnType<typeof circleProps>>> {
  protected outline(out: Box): number {
    const radius = Math.max(this.values.radius, 0);
    out.set(-radius, -radius, radius, radius);
    return radius;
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
