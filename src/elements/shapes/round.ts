import type { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import { number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import { aNumber } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { anAnchor, type Anchor } from '../quad-node.js';
import { BoxNode, cornerRadiusProp } from './box-node.js';
import { shapeFeature } from './feature.js';
import { RoundNode, type Radii } from './round-node.js';
import { shapeProps, type ShapeDefaults, type ShapeProps } from './shape.js';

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
  width: optional(aNumber, Dirty.Geometry),
  height: optional(aNumber, Dirty.Geometry),
  cornerRadius: cornerRadiusProp(),
  anchor: prop(anAnchor, 0.5, Dirty.Geometry),
});

class RectElement extends BoxNode<ValuesOf<ReturnType<typeof rectProps>>> {
  protected get pivot(): Anchor {
    return this.values.anchor;
  }

  protected sizeAlong(axis: 0 | 1): number {
    const { width, height } = this.values;
    return (axis === 0 ? (width ?? height) : (height ?? width)) ?? 32;
  }

  override impliedValue(name: string): unknown {
    return name === 'width' || name === 'height' ? this.sizeAlong(name === 'width' ? 0 : 1) : undefined;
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
