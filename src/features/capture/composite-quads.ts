import * as record from '../../frame/quad-record.js';
import type { Box } from '../../math/box.js';
import { Pool } from '../../math/pool.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { RenderTarget } from '../../render/render-target.js';

/** The quads that lay captured pixels on a target, one to one. They last for one frame, and their slots are reused. */
export class CompositeQuads {
  private readonly slots = new Pool(() => this.context.quads.allocate());

  constructor(private readonly context: PassContext) {}

  beginFrame(): void {
    this.slots.length = 0;
  }

  /** The slot of a quad for `onto`, which shows the same pixels of `from`, or is white. */
  take(
    { left, top, right, bottom }: Box,
    onto: RenderTarget,
    from: RenderTarget | null,
    opacity = 1,
    adds = false,
  ): number {
    const { quads } = this.context;
    const { records } = quads;
    const { width, height, deviceWidth, deviceHeight } = this.context.view.viewport;
    const slot = this.slots.take();
    const at = records.edit(slot);
    const { data } = records;
    data[at] = data[at + 8] = (left * width) / deviceWidth;
    data[at + 4] = data[at + 12] = (right * width) / deviceWidth;
    data[at + 1] = data[at + 5] = (top * height) / deviceHeight;
    data[at + 9] = data[at + 13] = (bottom * height) / deviceHeight;
    data[at + 2] = data[at + 10] = from ? left + from.offsetX : 0;
    data[at + 6] = data[at + 14] = from ? right + from.offsetX : 0;
    data[at + 3] = data[at + 7] = from ? top + from.offsetY : 0;
    data[at + 11] = data[at + 15] = from ? bottom + from.offsetY : 0;
    // The first transform is that of the scene's root, whose opacity is 1.
    data[at + record.TRANSFORM] = data[at + record.POSE] = data[at + record.FLASH] = 0;
    data[at + record.FLAGS] =
      record.TEXTURED | record.ALPHA | record.COVERS | (from ? record.CAPTURED : 0) | (adds ? record.ADDS : 0);
    data[at + record.COLOR] = 0xffffff;
    data[at + record.OPACITY] = opacity;
    data[at + record.CUT] = -1;
    data[at + record.PLACEMENT] = onto.placement;
    quads.setMaterial(slot, null);
    quads.summarize(slot);
    quads.densities[slot] = quads.margins[slot] = 0;
    return slot;
  }

  release(): void {
    for (const slot of this.slots.items) this.context.quads.releaseChain(slot);
  }
}
