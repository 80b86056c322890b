import type { Box } from '../math/box.js';
import type { Capture } from './capture.js';
import type { Planner } from './planner.js';
import { Pool } from './pool.js';
import * as record from './record.js';
import type { Sheet } from './sheets.js';

/** The quads that lay captured pixels down, one to one. They last until the next plan. */
export class Patches {
  /** In the order that they were taken. */
  readonly slots = new Pool(() => this.planner.slots.allocate());

  constructor(private readonly planner: Planner) {}

  nextFrame(): void {
    this.slots.length = 0;
  }

  /** The slot of a quad for `onto`, which shows the same pixels of `from`, or is white. */
  take(pixels: Box, onto: Sheet, from: Sheet | null, adds = false): number {
    const slot = this.slots.take();
    const at = this.cover(slot, pixels, from);
    const { data } = this.planner.slots.cold;
    data[at + record.SPACE_INDEX] = data[at + record.SHADING] = 0;
    data[at + record.FLAGS] =
      record.TEXTURED | record.ALPHA | record.COVERS | (from ? record.CAPTURED : 0) | (adds ? record.ADDS : 0);
    data[at + record.COLOR] = 0xffffff;
    data[at + record.OPACITY] = 1;
    data[at + record.CUT] = -1;
    data[at + record.PLACEMENT] = onto.tenant?.currentPlacement ?? 0;
    return slot;
  }

  /** Sets the corners of a patch, and gives where its record starts. */
  cover(slot: number, pixels: Box, from: Sheet | null): number {
    const { cold } = this.planner.slots;
    const { width, height, deviceWidth, deviceHeight } = this.planner.scene.viewport;
    const at = cold.edit(slot);
    const { data } = cold;
    const { left, top, right, bottom } = pixels;
    data[at] = data[at + 8] = (left * width) / deviceWidth;
    data[at + 4] = data[at + 12] = (right * width) / deviceWidth;
    data[at + 1] = data[at + 5] = (top * height) / deviceHeight;
    data[at + 9] = data[at + 13] = (bottom * height) / deviceHeight;
    data[at + 2] = data[at + 10] = from ? left + from.offsetX : 0;
    data[at + 6] = data[at + 14] = from ? right + from.offsetX : 0;
    data[at + 3] = data[at + 7] = from ? top + from.offsetY : 0;
    data[at + 11] = data[at + 15] = from ? bottom + from.offsetY : 0;
    return at;
  }

  /** Gives a patch the opacity of a capture, or with `rest`, what that leaves. */
  fade(slot: number, { opacity }: Capture, rest: boolean): number {
    const { cold } = this.planner.slots;
    cold.data[cold.edit(slot) + record.OPACITY] = rest ? 1 - opacity : opacity;
    return slot;
  }
}
