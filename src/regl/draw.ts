import type { ReactNode } from 'react';
import type { Regl } from 'regl';
import { type CommonProps, commonProps, type NodeOf, type TreeProps } from '../elements/common.js';
import { defineElement } from '../elements/element.js';
import { blendProp } from '../elements/paint.js';
import { DRAWING, type DrawingSource } from '../features/draw/drawing.js';
import type { DrawContext } from '../features/draw/executor.js';
import { drawFeature } from '../features/draw/index.js';
import { type Blend, BLEND_MODES } from '../frame/blend-modes.js';
import { type Bounds, Box } from '../math/box.js';
import type { Matrix } from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import type { PaintValues } from '../scene/primitives.js';
import { boolean, isNumbers, optional, type ValuesOf } from '../scene/prop.js';
import { aFunction, isRecord, rule } from '../validate/rules.js';

export type { DrawContext };

export interface DrawProps<Resources = undefined> extends CommonProps, TreeProps<DrawNode> {
  /** Makes commands, buffers and textures, before the first draw and again after a lost context. They free themselves. */
  setup?: ((regl: Regl) => Resources) | undefined;
  /** Draws, with premultiplied colours. It gets what `setup` returned. */
  draw: (context: DrawContext, resources: Resources) => void;
  /** The rectangle of its own plane that it draws in. With none, it may draw anywhere. */
  bounds?: Bounds | undefined;
  /** Its pass, and the blending that its commands start with. @default 'normal' */
  blend?: Blend | undefined;
  /** Whether its commands test depth. A target has depth only if something needs it. @default false */
  depthTest?: boolean | undefined;
  /** Whether its commands write depth. @default false */
  depthWrite?: boolean | undefined;
}

export interface DrawNode extends NodeOf<DrawProps<never>, 'blend' | 'depthTest' | 'depthWrite'> {}

const someBounds = /* @__PURE__ */ rule<Bounds>(
  '{ x, y, width, height }',
  (value) => isRecord(value) && isNumbers([value.x, value.y, value.width, value.height], 4),
);

const drawProps = () => ({
  ...commonProps(),
  setup: optional(aFunction, 0),
  draw: optional(aFunction, 0),
  bounds: optional(someBounds, Dirty.Geometry),
  blend: {
    ...blendProp(Dirty.Geometry),
    veto: (value: unknown) =>
      BLEND_MODES[value as Blend]?.state.mix &&
      'That blend is worked out in a shader, and these are your own. Give it to a <Translucent> around the <Draw>.',
  },
  depthTest: boolean(false, Dirty.Geometry),
  depthWrite: boolean(false, Dirty.Geometry),
});

const box = /* @__PURE__ */ new Box();

class DrawElement extends SceneNode<ValuesOf<ReturnType<typeof drawProps>>> implements DrawingSource {
  readonly drawing = { alive: true, props: this.values };

  override get primitiveType(): string {
    return DRAWING;
  }

  override get ownsTransform(): boolean {
    return true;
  }

  get paint(): PaintValues {
    const { blend, depthTest, depthWrite } = this.values;
    // prettier-ignore
    return { blend, depthTest, depthWrite, alpha: true, alphaTest: undefined, color: 0xffffff, flash: 0, flashColor: 0, lit: false };
  }

  override check(): void {
    if (!this.values.draw) throw this.propError('draw', undefined, aFunction.expected);
  }

  override onChange(name: string): void {
    if (name === 'draw') this.markDirty(Dirty.Picture);
  }

  override onUnmount(): void {
    this.drawing.alive = false;
  }

  override extent(out: Box): Box {
    const { bounds } = this.values;
    out.clear();
    if (!bounds) return out;
    out.addPoint(bounds.x, bounds.y, 0);
    out.addPoint(bounds.x + bounds.width, bounds.y + bounds.height, 0);
    return out;
  }

  override inkBounds(out: Box): Box {
    return this.values.bounds ? this.extent(out) : out.setEverywhere();
  }

  override addOwnBounds(out: Box, m: Readonly<Matrix>): Box {
    const { width, height } = this.viewport;
    return this.values.bounds ? super.addOwnBounds(out, m) : out.add(box.set(0, 0, width, height));
  }
}

/** Runs your own regl commands at a place in the order. Nothing that they change or throw harms the rest of the frame. */
export const Draw = /* @__PURE__ */ defineElement<DrawProps<never>>('Draw', DrawElement, /* @__PURE__ */ drawProps(), [
  drawFeature,
]) as unknown as <Resources = undefined>(props: DrawProps<Resources>) => ReactNode;
