import type { SceneNode } from '../scene/node.js';
import type { Flat } from '../scene/primitives.js';
import type { Entries } from './entries.js';
import type { Indices } from './indices.js';
import { List } from './pool.js';
import type { Slots } from './slots.js';

/** The rank of a leaf that has been spliced in. */
export const NO_RANK = -1;

/**
 * Spares a reordering when sprites come and go beside their twins: siblings that the order cannot tell from them. Such
 * a sprite is drawn right after the sibling before it, so only the index buffer and the lengths of the runs change.
 * That is one pass over numbers, where a reordering visits every node.
 */
export class Splices {
  private readonly arrivals = new List<SceneNode | null>();
  /** Pairs of a slot that is in the order and the slot that takes its place, or -1. */
  private readonly changes = new List<number>();
  /** By slot, and 0 for none: what takes its place plus 2, and the arrival that follows it plus 1. */
  private fates = new Int32Array(0);
  private followers = new Int32Array(0);
  private before = new Int32Array(0);

  constructor(
    private readonly slots: Slots,
    private readonly entries: Entries,
    private readonly indices: Indices,
  ) {}

  get empty(): boolean {
    return this.arrivals.length + this.changes.length === 0;
  }

  arrive(node: SceneNode): void {
    this.arrivals.push(node);
  }

  /** `by` is -1 for a quad that has left. */
  replace(slot: number, by: number): void {
    this.changes.push(slot);
    this.changes.push(by);
  }

  /** Returns false if the scene must be reordered after all. */
  apply(): boolean {
    const { arrivals, changes, entries } = this;
    if (entries.limit < Infinity) return false;
    const room = this.slots.cold.last + 1;
    if (this.fates.length < room) {
      this.fates = new Int32Array(room * 2);
      this.followers = new Int32Array(room * 2);
      this.before = new Int32Array(room * 2);
    }
    const fates = this.fates.fill(0, 0, room);
    const followers = this.followers.fill(0, 0, room);

    for (let i = 0; i < arrivals.length; i++) {
      const { plain, previous } = arrivals.at(i)!;
      // A sibling whose sort key depends on where it is has no twin.
      if (!plain?.isTwinOf(previous?.plain) || previous!.onMove !== 0 || !previous!.up!.space!.facing) return false;
      followers[(previous!.plain as Flat).slot] = plain.slot + 1;
      plain.rank = NO_RANK;
    }
    for (let i = 0; i < changes.length; i += 2) fates[changes.at(i)] = changes.at(i + 1) + 2;
    // Under a hidden parent, or too far off in z, a quad is in no run.
    return this.rewrite() === arrivals.length + changes.length / 2;
  }

  clear(): void {
    this.arrivals.items.fill(null, 0, this.arrivals.length);
    this.arrivals.length = this.changes.length = 0;
  }

  /** Returns how many of the arrivals and changes it met. */
  private rewrite(): number {
    const { fates, followers, before, entries, indices } = this;
    const { details } = this.slots;
    indices.copySlots(before, entries.quads);
    let position = 0;
    let met = 0;
    for (const run of entries.runs) {
      const { first, count } = run;
      run.first = position;
      for (let i = first; i < first + count; i++) {
        let slot = before[i]!;
        if (fates[slot] !== 0) {
          slot = fates[slot]! - 2;
          met++;
        }
        while (slot >= 0) {
          indices.write(position++, slot);
          slot = followers[slot]! - 1;
          if (slot < 0) break;
          run.shadings |= details.usedBy(slot);
          met++;
        }
      }
      run.count = position - run.first;
      run.size += run.count - count;
    }
    entries.leaves += position - entries.quads;
    entries.quads = position;
    return met;
  }
}
