import { NONE } from '../frame/frame.js';
import * as record from '../frame/quad-record.js';
import { TABLE_IDS } from '../frame/tables.js';
import { withRoom } from '../math/pool.js';
import type { MaterialSource } from '../scene/material.js';
import type { QuadSource } from '../scene/primitives.js';
import type { Quad } from '../scene/quad.js';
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

/** What lights need to know of some quads, beside their records. */
export interface QuadDetails {
  /** Call once a slot's record is written. Returns whether its normal map is on another page. */
  write(slot: number, quad: Quad, node: QuadSource): boolean;
  release(slot: number): void;
  /** The pixels of its normal map. */
  normalsOf(slot: number): AtlasRegion | undefined;
}

/** The records of all quads. Each has a slot that lasts, so reordering them changes only an index buffer. */
export class QuadStore {
  readonly records = new DataTexture(TABLE_IDS.quads, record.TEXELS);
  readonly params = new MaterialParams();
  readonly materials = new Materials();
  /** An app has them if it has lights. */
  details: QuadDetails | undefined;

  // By slot.
  summaries = new Float32Array(0);
  /** The bit of its `ShaderClass`. */
  classes = new Int32Array(0);
  /** The most texels to a unit of its transform, if it is averaged where it is drawn small, or else 0. */
  densities = new Float32Array(0);
  /** Its `antialiasMargin`, in the units of its summary. */
  margins = new Float32Array(0);
  /** The next slot of the same item. */
  next = new Int32Array(0);
  /** The pixels that it shows. */
  readonly regions: (AtlasRegion | null)[] = [];

  /** Grows the storage for this many more quads, in one step. */
  makeRoom(count: number): void {
    this.records.makeRoom(this.records.size + count);
    this.reserve(this.records.size + count);
  }

  allocate(): number {
    const slot = this.records.allocate();
    if (slot >= this.next.length) this.reserve(slot + 1);
    this.next[slot] = NO_SLOT;
    this.regions[slot] = null;
    return slot;
  }

  /** Frees a slot and all that follow it. */
  releaseChain(first: number): void {
    for (let slot = first; slot !== NO_SLOT; slot = this.next[slot]!) {
      this.setRegion(slot, null);
      this.details?.release(slot);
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

  setMaterial(slot: number, material: MaterialSource | null): void {
    const { records } = this;
    const known = material && this.materials.classOf(material);
    records.data[records.edit(slot) + record.MATERIAL] = known ? known.code.id : 0;
    this.classes[slot] = known ? known.bit : 0;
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
      // prettier-ignore
      const a = data[from + axis]!, b = data[from + 4 + axis]!, c = data[from + 8 + axis]!, d = data[from + 12 + axis]!,
        least = Math.min(a, b, c, d), most = Math.max(a, b, c, d);
      summaries[to + axis] = (least + most) / 2;
      summaries[to + 2 + axis] = (most - least) / 2;
    }
    summaries[to + SUMMARY_TRANSFORM] =
      data[from + record.FLAGS]! & record.COVERS ? NONE : data[from + record.TRANSFORM]!;
    summaries[to + SUMMARY_POSE] = data[from + record.POSE]!;
  }

  private reserve(slots: number): void {
    const { length } = (this.next = withRoom(this.next, slots));
    this.summaries = withRoom(this.summaries, length * SUMMARY_SIZE);
    this.classes = withRoom(this.classes, length);
    this.densities = withRoom(this.densities, length);
    this.margins = withRoom(this.margins, length);
  }
}
