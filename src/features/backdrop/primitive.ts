import type { Pass } from '../../frame/blend-modes.js';
import { QuadPrimitive } from '../../render/quad-primitive.js';
import * as Dirty from '../../scene/dirty.js';
import * as Follows from '../../scene/follows.js';
import type { PaintValues, Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import type { BackdropSource } from './source.js';

/** The quads through which a node's filtered backdrop shows. Its `next`, if it has one, is the node's own quads. */
export class BackdropPrimitive extends QuadPrimitive {
  declare readonly node: BackdropSource;

  /** That keeps its node off carriers, which go by the first primitive alone. */
  override get follows(): number {
    return Follows.Window;
  }

  override describe(dirty: number): boolean {
    if (dirty & Dirty.Geometry) this.backdropFilters = this.node.backdropSteps;
    return super.describe(dirty);
  }

  override passWhen(opaque: boolean): Pass {
    return this.next?.passWhen(opaque) ?? 'alpha';
  }

  override emitQuads(sink: QuadSink): Rasterization | undefined {
    return this.node.emitInside(sink);
  }

  protected override findPaint(): PaintValues {
    const { color, depthTest = false } = this.node.paint;
    return {
      blend: 'normal',
      alpha: true,
      alphaTest: undefined,
      color,
      flash: 0,
      flashColor: 0,
      lit: false,
      depthTest,
      depthWrite: false,
    };
  }

  protected override findBlank(): boolean {
    return !this.backdropFilters;
  }

  protected override findAwaited(): null {
    return null;
  }
}
