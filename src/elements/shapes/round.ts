import { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import { number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import { aNumber } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { cornerRadiusProp } from '../corners.js';
import { defineElement, type SceneElement } from '../element.js';
import { anAnchor, type Anchor } from '../quad-node.js';
import { shapeFeature } from './feature.js';
import { RoundBox } from './geometry.js';
import { ShapeNode } from './shape-node.js';
import { type ShapeDefaults, type ShapeProps, shapeProps } from './shape-props.js';

export interface RectProps extends ShapeProps, TreeProps<RectNode> {
  /** In logical pixels. @default its height, or 32 */
  width?: number | undefined;
  /** In logical pixels. @default its width, or 32 */
  height?: number | undefined;
  /** One for all corners, or four in CSS order: top left, top right, bottom right, bottom left. @default 0 */
  cornerRadius?: number | readonly [number, number, number, number] | undefined;
  /** The point of it that sits at its position: 0 is the top left, and 1 the bottom right. @default 0.5 */
  anchor?: Anchor | undefined;
}

export interface RectNode extends NodeOf<RectProps, ShapeDefaults | 'width' | 'height' | 'cornerRadius' | 'anchor'> {}

export interface CircleProps extends ShapeProps, TreeProps<CircleNode> {
  /** In logical pixels. @default 16 */
  radius?: number | undefined;
}

export interface CircleNode extends NodeOf<CircleProps, ShapeDefaults | 'radius'> {}

const rectProps = () => ({
  ...shapeProps('miter'),
  width: optional(aNumber, Dirty.Description),
  height: optional(aNumber, Dirty.Description),
  cornerRadius: cornerRadiusProp(),
  anchor: prop(anAnchor, 0.5, Dirty.Description),
});

class RectElement extends ShapeNode<ValuesOf<ReturnType<typeof rectProps>>> {
  protected createGeometry(): RoundBox {
    return RoundBox.of(this.sizeAlong(0), this.sizeAlong(1), this.values.anchor, this.values.cornerRadius);
  }

  private sizeAlong(axis: 0 | 1): number {
    const { width, height } = this.values;
    return (axis === 0 ? (width ?? height) : (height ?? width)) ?? 32;
  }

  override impliedValue(name: string): unknown {
    return name === 'width' || name === 'height' ? this.sizeAlong(name === 'width' ? 0 : 1) : undefined;
  }
}

const circleProps = () => ({ ...shapeProps(), radius: number(16, Dirty.Description) });

class CircleElement extends ShapeNode<ValuesOf<ReturnType<typeof circleProps>>> {
  protected createGeometry(): RoundBox {
    const radius = Math.max(this.values.radius, 0);
    return new RoundBox(new Box().set(-radius, -radius, radius, radius), [radius, radius, radius, radius], true);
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
