import { BLEND_MODES } from '../../frame/blend-modes.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import { copy, identity, type Matrix, project, unproject } from '../../math/matrix.js';
import { Pool } from '../../math/pool.js';
import type { Batch } from '../../render/batch.js';
import type { CommandEncoder } from '../../render/command-encoder.js';
import type { Instance } from '../../render/instance.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import { CustomPrimitive } from '../../render/primitive.js';
import type { PrimitiveType, RenderContext } from '../../render/primitive-type.js';
import type { RenderTarget } from '../../render/render-target.js';
import * as Dirty from '../../scene/dirty.js';
import type { PickRay } from '../../scene/pick-ray.js';
import type { DrawingCommand, DrawingSource } from './drawing.js';

const within = /* @__PURE__ */ new Box();

class DrawPrimitive extends CustomPrimitive {
  declare readonly node: DrawingSource;

  constructor(
    instance: Instance,
    private readonly context: RenderContext,
  ) {
    super(instance);
  }

  override get predictable(): boolean {
    return false;
  }

  describe(dirty: number): boolean {
    if (!(dirty & (Dirty.Geometry | Dirty.Paint))) return false;
    this.layers = Number(this.node.valid);
    return this.setPaint(this.context.keys, this.node.paint, true, false, true);
  }

  release(): void {}

  raycast(ray: PickRay): void {
    const m = this.transform.matrix;
    const { x, y } = unproject(m, ray.x, ray.y);
    if (this.contentBounds().contains(x, y))
      ray.face({ z: project(m, x, y).z, readAlpha: () => 1, alphaTest: undefined });
  }
}

// prettier-ignore
const newCommand = (): Mutable<DrawingCommand> & { world: Matrix } => ({
  kind: 'drawing', ...newDrawCommand(), drawing: NONE, world: identity(), offsetX: 0, offsetY: 0, opacity: 1, time: 0,
});

export class DrawEncoder implements PrimitiveType {
  private readonly commands = new Pool(newCommand);

  constructor(private readonly context: RenderContext) {}

  create(instance: Instance): CustomPrimitive {
    return new DrawPrimitive(instance, this.context);
  }

  beginFrame(): void {
    this.commands.length = 0;
  }

  encode(batch: Batch, encoder: CommandEncoder, target: RenderTarget, area: Box | null): void {
    const { clipRect, blend } = encoder.state;
    // A capture takes back only what is inside its box, so nothing may be drawn past that.
    if (clipRect) area = narrow(within.clear().add(area ?? clipRect), clipRect);
    for (const primitive of batch.customs as DrawPrimitive[]) {
      if (area?.empty || !primitive.touchesWindow) continue;
      const { node, transform, key } = primitive;
      const command = encoder.pushDraw(target, this.commands.take(), area);
      // Its shaders are not ours, so it needs the true state of its blend.
      if (blend.writesColor) command.blend = BLEND_MODES[key.blend].state;
      command.drawing = this.context.frame.addResource(node.drawing);
      copy(command.world, transform.world);
      command.offsetX = target.offsetX;
      command.offsetY = target.offsetY;
      command.opacity = transform.opacity;
      command.time = node.nearestClock.time;
    }
  }
}
