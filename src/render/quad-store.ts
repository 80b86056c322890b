import { NONE } from '../frame/frame.js';
import * as record from '../frame/quad-record.js';
import { TABLE_IDS } from '../frame/tables.js';
import { withRoom } from '../math/pool.js';
import { DataTexture } from './data-texture.js';
import { MaterialParams } from './material-params.js';
import { Materials } from './materials.js';
import type { AtlasRegion } from './texture-page.js';

export const NO_SLOT = -1;

/**
 * Floats in a slot's summary, which is all that measuring reads of its record, in a fifth of the memory: the
 * x and y of its middle, half its width and height, its transform or `NONE` if it is in canvas space, and its pose.
 */
export const SUMMARY_SIZE = 6;
export const SUMMARY_TRANSFORM = 4;
export const SUMMARY_POSE = 5;

/** The records of all quads. Each has a slot that lasts, so reordering them changes only an index buffer. */
export class QuadStore {
  readonly records = new DataTexture(TABLE_IDS.quads, record.TEXELS);
  readonly params = new MaterialParams();
  readonly materials = new Materials();

  // By slot.
  summaries = new Float32Array(0);
  /** The next slot of the same item. */
  next = new Int32Array(0);
  /** The pixels that it shows. */
  readonly regions: (AtlasRegion | null)[] = [];

  /** Grows the storage for this many more quads, in one step. */
  makeRoom(count: number): void {
    this.records.makeRoom(this.records.size + count);
    this.summaries = withRoom(this.summaries, (this.records.size + count) * SUMMARY_SIZE);
    this.next = withRoom(this.next, this.records.size + count);
  }

  allocate(): number {
    const slot = this.records.allocate();
    this.summaries = withRoom(this.summaries, (slot + 1) * SUMMARY_SIZE);
    this.next = withRoom(this.next, slot + 1);
    this.next[slot] = NO_SLOT;
    this.regions[slot] = null;
    return slot;
  }

  /** Frees a slot and all that follow it. */
  releaseChain(first: number): void {
    for (let slot = first; slot !== NO_SLOT; slot = this.next[slot]!) {
      this.setRegion(slot, null);
      this.params.release(slot);
      this.records.release(slot);
    }
  }

  /** Takes over a share in `region`, and gives back the slot's old one. Returns whether it is on another page. */
  setRegion(slot: number, region: AtlasRegion | null): boolean {
    const old = this.regions[slot];
    if (old) old.users--;
    this.regions[slot] = region;
    return old?.page !== region?.page;
  }

  setPlacement(slot: number, placement: number): void {
    const { records } = this;
    records.data[records.edit(slot) + record.PLACEMENT] = placement;
  }

  /** Call once a slot's record is written. */
  summarize(slot: number): void {
    const { summaries } = this;
    const { data, stride } = this.records;
    const from = slot * stride;
    const to = slot * SUMMARY_SIZE;
    for (let axis = 0; axis < 2; axis++) {
      summaries[to + axis] = (data[from + 12 + axis]! + data[from + axis]!) / 2;
      // The quad may be any parallelogram, and one of its diagonals spans it.
      const falling = Math.abs(data[from + 12 + axis]! - data[from + axis]!);
      summaries[to + 2 + axis] = Math.max(falling, Math.abs(data[from + 8 + axis]! - data[from + 4 + axis]!)) / 2;
    }
    summaries[to + SUMMARY_TRANSFORM] =
      data[from + record.FLAGS]! & record.COVERS ? NONE : data[from + record.TRANSFORM]!;
    summaries[to + SUMMARY_POSE] = data[from + record.POSE]!;
  }
}
