import type { Blend } from '../frame/blend-modes.js';
import type { Box } from '../math/box.js';
import type { Color } from '../math/color.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { type PaintValues, QUADS, type QuadSource } from '../scene/primitives.js';
import { aColor, boolean, prop, type ValuesOf } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import { type CommonProps, commonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { blendProp } from './paint.js';

export interface FadeProps extends CommonProps, TreeProps<FadeNode> {
  /** From 0 to 1: how fully it covers. @default 1 */
  opacity?: number | undefined;
  /** The colour that covers the canvas. @default 'black' */
  color?: Color | undefined;
  /** Draws it after everything else in its priority, and not before. @default false */
  over?: boolean | undefined;
  /** How that colour is mixed with what is already there. @default 'normal' */
  blend?: Blend | undefined;
}

export interface FadeNode extends NodeOf<FadeProps, 'color' | 'over' | 'blend'> {}

const fadeProps = () => ({
  ...commonProps(),
  color: prop(aColor, 'black', Dirty.Geometry),
  over: boolean(false, Dirty.Geometry | Dirty.Order),
  blend: blendProp(Dirty.Geometry),
});

class FadeElement extends SceneNode<ValuesOf<ReturnType<typeof fadeProps>>> implements QuadSource {
  readonly overlap = 1;
  readonly blank = false;
  // prettier-ignore
  private readonly ownPaint: PaintValues = {
    blend: 'normal', color: 0, alpha: true, alphaTest: undefined, flash: 0, flashColor: 0, lit: false, depthTest: false, depthWrite: false,
  };

  override get primitiveType(): string {
    return QUADS;
  }

  get cover(): 'under' | 'over' {
    return this.values.over ? 'over' : 'under';
  }

  get paint(): PaintValues {
    this.ownPaint.blend = this.values.blend;
    this.ownPaint.color = this.values.color;
    return this.ownPaint;
  }

  override addOwnBounds(out: Box): Box {
    const { width, height } = this.viewport;
    out.addPoint(0, 0, 0);
    out.addPoint(width, height, 0);
    return out;
  }

  override inkBounds(out: Box): Box {
    return out.setEverywhere();
  }

  emitQuads(sink: QuadSink): undefined {
    const { width, height } = sink.footprint.viewport;
    sink.quad.setImage(null, 0, 0, width, height);
    sink.add();
  }
}

/**
 * Covers the canvas with a colour, whatever the transforms above it. With no `priority` up the tree it is drawn first
 * in the last priority, so that it dims the game and not the HUD.
 */
export const Fade: SceneElement<FadeProps> = /* @__PURE__ */ defineElement(
  'Fade',
  FadeElement,
  /* @__PURE__ */ fadeProps(),
);
