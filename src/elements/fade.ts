import type { Blend } from '../frame/blend-modes.js';
import type { Color } from '../math/color.js';
import * as Dirty from '../scene/dirty.js';
import type { PaintValues } from '../scene/primitives.js';
import { aColor, prop, type ValuesOf } from '../scene/prop.js';
import type { CommonProps, NodeOf, TreeProps } from './common.js';
import { CoverNode, coverProps } from './cover-node.js';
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
  ...coverProps(),
  color: prop(aColor, 'black', Dirty.Geometry),
  blend: blendProp(Dirty.Geometry),
});

class FadeElement extends CoverNode<ValuesOf<ReturnType<typeof fadeProps>>> {
  readonly blank = false;

  override get paint(): PaintValues {
    this.ownPaint.blend = this.values.blend;
    this.ownPaint.color = this.values.color;
    return this.ownPaint;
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
