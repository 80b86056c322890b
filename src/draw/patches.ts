import type { Box } from '../math/box.js';
import type { Capture } from './capture.js';
import type { Planner } from './planner.js';
import { Pool } from './pool.js';
import * as record from './record.js';
import type { Sheet } from './sheets.js';

/** The quads that lay captured pixels down, one to one. They last for one frame. */
export class Patches {
  private readonly slots = new Pool(() => this.planner.slots.allocate());

  constructor(private readonly planner: Planner) {}

  nextFrame(): void {
    this.slots.length = 0;
  }

  /** The slot of a quad for `onto`, which shows the same pixels of `from`, or is white. */
  take(pixels: Box, onto: Sheet, from: Sheet | null, adds = false): number {
    const slot = this.slots.take();
    const { cold } = this.planner.slots;
    const { width, height, deviceWidth, deviceHeight } = this.planner.scene.viewport;
    const at = cold.edit(slot);
    const { data } = cold;
    for (let i = 0; i < 4; i++) {
      const x = i & 1 ? pixels.right : pixels.left;
      const y = i & 2 ? pixels.bottom : pixels.top;
      data[at + i * 4] = (x * width) / deviceWidth;
      data[at + i * 4 + 1] = (y * height) / deviceHeight;
      data[at + i * 4 + 2] = from ? x + from.offsetX : 0;
      data[at + i * 4 + 3] = from ? y + from.offsetY : 0;
    }
    data[at + record.SPACE_INDEX] = data[at + record.SHADING] = 0;
    data[at + record.FLAGS] =
      record.TEXTURED | record.ALPHA | record.COVERS | (from ? record.CAPTURED : 0) | (adds ? record.ADDS : 0);
    data[at + record.COLOR] = 0xffffff;
    data[at + record.OPACITY] = 1;
    data[at + record.CUT] = -1;
    data[at + record.PLACEMENT] = onto.tenant?.placement ?? 0;
    return slot;
  }

  /** Gives a patch the opacity of a capture, or with `rest`, what that leaves. */
  fade(slot: number, { opacity }: Capture, rest: boolean): number {
    const { cold } = this.planner.slots;
    cold.data[cold.edit(slot) + record.OPACITY] = rest ? 1 - opacity : opacity;
    return slot;
  }
}
