import type { Box } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { type PaintValues, QUADS, type QuadSource } from '../scene/primitives.js';
import { boolean, type ValuesOf } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import { commonProps } from './common.js';

export const coverProps = () => ({ ...commonProps(), over: boolean(false, Dirty.Geometry | Dirty.Order) });

/** The node of an element that covers the canvas, before or after all else in its priority. */
export abstract class CoverNode<Values extends ValuesOf<ReturnType<typeof coverProps>>>
  extends SceneNode<Values>
  implements QuadSource
{
  abstract readonly blank: boolean;
  readonly overlap = 1;
  // prettier-ignore
  protected readonly ownPaint: PaintValues = {
    blend: 'normal', color: 0, alpha: true, alphaTest: undefined, flash: 0, flashColor: 0, lit: false, depthTest: false, depthWrite: false,
  };

  override get primitiveType(): string {
    return QUADS;
  }

  get cover(): 'under' | 'over' {
    return this.values.over ? 'over' : 'under';
  }

  get paint(): PaintValues {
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
