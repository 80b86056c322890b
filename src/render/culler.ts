import { withRoom } from '../math/pool.js';
import type { ChangeSet } from '../scene/changes.js';
import type { View } from '../scene/view.js';
import type { Batch } from './batch.js';
import type { Batcher } from './batcher.js';
import type { IndexBuffer } from './index-buffer.js';
import type { Primitive } from './primitive.js';
import type { PrimitiveStore } from './primitive-store.js';
import { QuadPrimitive } from './quad-primitive.js';
import { NO_SLOT, SUMMARY_POSE, SUMMARY_SIZE, SUMMARY_TRANSFORM, type QuadStore } from './quad-store.js';
import type { Transforms } from './transforms.js';

/** A GPU skips fewer quads than this faster than we can. */
const LONG_BATCH = 4096;
/** What is kept around the canvas, as a share of its longer side. */
const MARGIN = 1 / 3;
/** In logical pixels: how far snapping and rounding may move a corner. */
const SLACK = 2;
/** How many quads are tried, to see whether most are out of sight, and after how many frames again if not. */
const SAMPLES = 32;
const SAMPLE_WAIT = 32;
/** A choice pays for itself if it lasts this many frames. After one that does not, the wait for the next doubles. */
const PAYS_AFTER = 8;
const MAX_WAIT = 256;

/** A stretch of the index buffer, in quads. */
export interface IndexRange {
  readonly first: number;
  readonly count: number;
}

/**
 * The fifth phase. It leaves out the still quads of long batches that are far off the canvas. The choice is kept until
 * the canvas could come to show one of them, so a frame that pans over a large world checks one matrix, and no quad.
 */
export class Culler {
  /** How many positions the near quads take in the index buffer, after the batches. */
  quadCount = 0;
  private readonly nearRanges = new Map<Batch, IndexRange>();
  private active = false;
  /** Whether the canvas has left the margin, and whether the near quads must be listed again. */
  private outrun = false;
  private stale = false;
  /** Frames since the last choice, or since it was given up. */
  private age = 0;
  private wait = 1;
  private margin = 0;
  /** By slot, whether it is left out. By transform, whether some quad in it is. */
  private far = new Uint8Array(0);
  private farTransforms = new Uint8Array(0);
  /** The table of transforms as of the choice. */
  private chosenFor = new Float32Array(0);

  constructor(
    private readonly view: View,
    private readonly transforms: Transforms,
    private readonly primitives: PrimitiveStore,
    private readonly quads: QuadStore,
    private readonly batcher: Batcher,
    private readonly indices: IndexBuffer,
  ) {}

  /** The quads of a batch that may be on the canvas. */
  rangeOf(batch: Batch): IndexRange {
    return (this.active && this.nearRanges.get(batch)) || batch;
  }

  /** Call after each update of the earlier phases. A quad that changes may be anywhere now. */
  observe({ moved }: ChangeSet, rebatched: boolean): void {
    if (!this.active) return;
    const { primitives, farTransforms } = this;
    const { changed, table } = this.transforms;
    this.stale ||= rebatched;
    for (let i = 0; i < changed.length; i++) {
      const { index } = changed.at(i);
      if (farTransforms[index] === 1 && !this.stillCovers(index * table.stride)) this.outrun = true;
    }
    for (let i = 0; i < moved.length; i++) this.bringBack(primitives.at(moved.items[i]!));
    for (let i = 0; i < primitives.updated.length; i++) this.bringBack(primitives.updated.at(i));
  }

  /** Call once for each frame. */
  cull(): void {
    const { quadCount } = this.batcher;
    this.age++;
    if (this.active && this.outrun) this.giveUp();
    if (!this.active && this.age > this.wait && quadCount >= LONG_BATCH) this.choose();
    if (this.active && this.stale && this.listNear() * 2 < quadCount) this.giveUp();
  }

  private bringBack(primitive: Primitive | null): void {
    if (!(primitive instanceof QuadPrimitive)) return;
    for (let slot = primitive.firstSlot; slot !== NO_SLOT; slot = this.quads.next[slot]!) {
      if (this.far[slot] !== 1) continue;
      this.far[slot] = 0;
      this.stale = true;
    }
  }

  private giveUp(): void {
    this.nearRanges.clear();
    this.active = false;
    this.quadCount = 0;
    if (this.age >= PAYS_AFTER) this.wait = 0;
    else this.waitFor(Math.min(this.wait * 2 + 1, MAX_WAIT));
  }

  private waitFor(frames: number): void {
    this.age = 0;
    this.wait = frames;
  }

  private choose(): void {
    const { records, summaries } = this.quads;
    const { table } = this.transforms;
    const { width, height } = this.view.viewport;
    this.margin = Math.max(width, height) * MARGIN;
    for (let i = 0, near = 0; i < SAMPLES; i++) {
      if (!this.isFar(this.indices.slotAt(Math.floor((i * this.batcher.quadCount) / SAMPLES)))) near++;
      if (near * 2 >= SAMPLES) return this.waitFor(SAMPLE_WAIT);
    }
    const far = (this.far = withRoom(this.far, records.extent));
    const farTransforms = (this.farTransforms = withRoom(this.farTransforms, table.extent).fill(0));
    (this.chosenFor = withRoom(this.chosenFor, table.data.length)).set(table.data);
    for (let slot = 0; slot < records.extent; slot++) {
      far[slot] = Number(this.isFar(slot));
      if (far[slot]) farTransforms[summaries[slot * SUMMARY_SIZE + SUMMARY_TRANSFORM]!] = 1;
    }
    this.active = this.stale = true;
    this.outrun = false;
    this.age = 0;
  }

  /** Copies the near quads of each long batch to the end of the index buffer. Returns how many it left out. */
  private listNear(): number {
    const { batcher, indices, far } = this;
    let position = batcher.quadCount;
    let omitted = 0;
    this.nearRanges.clear();
    for (const batch of batcher.batches) {
      // An effect can spread its contents onto the canvas from any distance.
      if (batch.count < LONG_BATCH || batch.placement !== 0) continue;
      const first = position;
      for (let i = batch.first; i < batch.first + batch.count; i++) {
        const slot = indices.slotAt(i);
        if (far[slot] !== 1) indices.write(position++, slot);
      }
      this.nearRanges.set(batch, { first, count: position - first });
      omitted += batch.count - (position - first);
    }
    this.quadCount = position - batcher.quadCount;
    this.stale = false;
    return omitted;
  }

  private isFar(slot: number): boolean {
    const { summaries } = this.quads;
    const { poses, table } = this.transforms;
    const { viewport } = this.view;
    const m = table.data;
    const at = slot * SUMMARY_SIZE;
    const start = (summaries[at + SUMMARY_TRANSFORM]! | 0) * table.stride;
    if (start < 0 || m[start + 7] !== 0) return false;
    const pose = (summaries[at + SUMMARY_POSE]! | 0) * poses.stride;
    // However it is turned, no corner is further than this from its origin.
    const radius = Math.abs(summaries[at]!) + Math.abs(summaries[at + 1]!) + summaries[at + 2]! + summaries[at + 3]!;
    for (let row = start; row <= start + 4; row += 4) {
      const half = (row === start ? viewport.width : viewport.height) / 2;
      const centre = m[row]! * poses.data[pose]! + m[row + 1]! * poses.data[pose + 1]! + m[row + 2]!;
      if (Math.abs(centre - half) > half + this.margin + radius * (Math.abs(m[row]!) + Math.abs(m[row + 1]!)))
        return true;
    }
    return false;
  }

  /** Whether all that the canvas shows of the transform at `start` in the table was within the margin at the choice. */
  private stillCovers(start: number): boolean {
    const { width, height } = this.view.viewport;
    const now = this.transforms.table.data;
    const then = this.chosenFor;
    // prettier-ignore
    const a = now[start]!, b = now[start + 1]!, c = now[start + 4]!, d = now[start + 5]!,
      x = width / 2 - now[start + 2]!, y = height / 2 - now[start + 6]!;
    for (let row = start; row <= start + 4; row += 4) {
      // One row of the matrix that takes a point of the canvas back to where it was then.
      const across = (then[row]! * d - then[row + 1]! * c) / (a * d - b * c);
      const down = (then[row + 1]! * a - then[row]! * b) / (a * d - b * c);
      const half = (row === start ? width : height) / 2;
      const reach = Math.abs(across) * (width / 2 + SLACK) + Math.abs(down) * (height / 2 + SLACK);
      if (!(Math.abs(across * x + down * y + then[row + 2]! - half) + reach < half + this.margin)) return false;
    }
    return now[start + 7] === 0;
  }
}
