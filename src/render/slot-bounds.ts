import { Box } from '../math/box.js';
import { narrow } from '../math/clip.js';
import { BatchBounds } from './batch-bounds.js';
import { SUMMARY_POSE, SUMMARY_SIZE, SUMMARY_TRANSFORM } from './quad-store.js';

const one = /* @__PURE__ */ new Box();
const together = /* @__PURE__ */ new Float32Array(SUMMARY_SIZE);

/** Finds the device pixels of quads that are less than a batch. */
export class SlotBounds extends BatchBounds {
  /**
   * Sets `out` to the pixels that the quads at a stretch of the index buffer may change, which all have one transform and
   * one pose. Their margins are left out, since a smooth edge reaches only the pixels that it touches, unless it is sheared.
   */
  ofSiblings(from: number, to: number, out: Box): Box {
    const { indices, quads } = this.context;
    const { summaries, margins } = quads;
    const first = indices.slotAt(from) * SUMMARY_SIZE;
    const keepsShape = this.keepsShape(summaries[first + SUMMARY_TRANSFORM]!);
    for (let axis = 0; axis < 2; axis++) {
      let least = Infinity;
      let most = -Infinity;
      let margin = keepsShape ? Infinity : 0;
      for (let i = from; i < to; i++) {
        const slot = indices.slotAt(i);
        const at = slot * SUMMARY_SIZE + axis;
        margin = Math.min(margin, margins[slot]!);
        least = Math.min(least, summaries[at]! - summaries[at + 2]!);
        most = Math.max(most, summaries[at]! + summaries[at + 2]!);
      }
      together[axis] = (least + most) / 2;
      together[axis + 2] = Math.max((most - least) / 2 - margin, 0);
    }
    together[SUMMARY_TRANSFORM] = summaries[first + SUMMARY_TRANSFORM]!;
    together[SUMMARY_POSE] = summaries[first + SUMMARY_POSE]!;
    return this.ofSummary(together, 0, out);
  }

  /** Adds to `out` those pixels of `within` that the quad in a slot may touch. */
  addSlot(slot: number, out: Box, within: Box): void {
    out.add(narrow(this.ofSummary(this.context.quads.summaries, slot * SUMMARY_SIZE, one), within));
  }

  /** Whether a record of the table of transforms is flat, and neither shears nor stretches. */
  private keepsShape(transform: number): boolean {
    const { data: m, stride } = this.context.transforms.table;
    const at = transform * stride;
    const [a, b, c, d] = [m[at]!, m[at + 1]!, m[at + 4]!, m[at + 5]!];
    return m[at + 7] === 0 && ((a === d && b === -c) || (a === -d && b === c));
  }
}
