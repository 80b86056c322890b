import { rgbOf } from '../math/color.js';
import type { Flat } from '../scene/primitives.js';
import { COLOR, OPACITY } from './record.js';
import type { Slots } from './slots.js';

/** Spares laying a sprite out again when only its colour, opacity or scale has changed. */
export class Retouches {
  /** For each slot that is `retouchable`: the left, top, right and bottom of its quad, before its scale. */
  private areas = new Float64Array(0);

  constructor(private readonly slots: Slots) {}

  /** As `Slots.write`, for an item of one upright quad in its parent's space. */
  write(item: Flat): boolean {
    if (!item.retouchable) return this.prepare(item);
    const { slots, areas } = this;
    const { slot, node } = item;
    const { scale, scaleX, scaleY } = node.values;
    const at = slots.cold.edit(slot);
    const { data } = slots.cold;
    data[at] = data[at + 8] = areas[slot * 4]! * (scale * scaleX);
    data[at + 1] = data[at + 5] = areas[slot * 4 + 1]! * (scale * scaleY);
    data[at + 4] = data[at + 12] = areas[slot * 4 + 2]! * (scale * scaleX);
    data[at + 9] = data[at + 13] = areas[slot * 4 + 3]! * (scale * scaleY);
    data[at + COLOR] = rgbOf(item.paint.color);
    data[at + OPACITY] = item.opacity * node.ownOpacity;
    slots.measure(slot);
    return false;
  }

  private prepare(item: Flat): boolean {
    const reorders = this.slots.write(item);
    const { corners } = this.slots.quad;
    const at = item.slot * 4;
    const { areas } = this;
    if (at >= areas.length) (this.areas = new Float64Array(at * 2 + 4)).set(areas);
    for (let i = 0; i < 4; i++) this.areas[at + i] = corners[i < 2 ? i : i + 10]!;
    item.retouchable = true;
    return reorders;
  }
}
