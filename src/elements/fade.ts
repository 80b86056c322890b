import type { Box } from '../math/box.js';
import type { Color } from '../math/color.js';
import { LOOK, ORDER, SceneNode } from '../scene/node.js';
import type { Blend } from '../scene/priorities.js';
import type { QuadSink } from '../scene/quad.js';
import { Flat, type FlatSource, type Paint } from '../scene/primitives.js';
import { commonProps, type CommonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { blendProp } from './paint.js';
import { aColor, boolean, prop, type ValuesOf } from './prop.js';

export interface FadeProps extends CommonProps, TreeProps<FadeNode> {
  /** Black by default. */
  color?: Color | undefined;
  /** Draws it after everything else in its priority, and not before. */
  over?: boolean | undefined;
  /** `'normal'` by default. */
  blend?: Blend | undefined;
}

export interface FadeNode extends NodeOf<FadeProps, 'color' | 'over' | 'blend'> {}

const fadeProps = () => ({
  ...commonProps(),
  color: prop(aColor, 'black', LOOK),
  over: boolean(false, LOOK | ORDER),
  blend: blendProp(LOOK),
});

class FadeElement extends SceneNode<ValuesOf<ReturnType<typeof fadeProps>>> implements FlatSource {
  override primitives: readonly [Flat] = [new Flat(this)];
  readonly composite = false;
  readonly layers = 1;
  // prettier-ignore
  private readonly ownPaint: Paint = {
    blend: 'normal', color: 0, alpha: true, alphaTest: undefined, flash: 0, flashColor: 0, lit: false, depthTest: false, depthWrite: false,
  };

  get paint(): Paint {
    this.ownPaint.blend = this.values.blend;
    this.ownPaint.color = this.values.color;
    return this.ownPaint;
  }

  override addOwnBounds(out: Box): Box {
    const { width, height } = this.scene.viewport;
    out.addPoint(0, 0, 0);
    out.addPoint(width, height, 0);
    return out;
  }

  layOut(sink: QuadSink): void {
    const { width, height } = this.scene.viewport;
    this.primitives[0].cover = this.values.over ? 'over' : 'under';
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
