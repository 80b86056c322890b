import type { Mutable } from '../frame/frame.js';
import type { TableUpload } from '../frame/uploads.js';
import { List, withRoom } from '../math/pool.js';
import type { FrameWriter } from './frame-writer.js';

/** Changes are noted for blocks of this many records. */
const BLOCK_BITS = 4;
export const BLOCK = 1 << BLOCK_BITS;
/** Uploading this many clean bytes costs about as much as one more call. */
const CALL_BYTES = 8192;
/** A table is a power of two long, so it is a part of one row of its texture, or whole rows. */
const LEAST_FLOATS = 32;

/** Records of floats with lasting indices, which shaders read from a texture. Only the changed blocks are uploaded. */
export class DataTexture {
  data = new Float32Array(LEAST_FLOATS);
  /** Floats in a record. */
  readonly stride: number;
  /** One more than the highest index that has been reserved. */
  extent = 0;
  private dirty: Uint8Array;
  /** The dirty blocks lie from here up to `dirtyTo`. */
  private dirtyFrom = Infinity;
  private dirtyTo = 0;
  private readonly free: number[] = [];
  private readonly ranges = new List<number>();
  private readonly upload: Mutable<TableUpload>;

  constructor(
    readonly id: number,
    texels: number,
  ) {
    this.stride = texels * 4;
    this.dirty = new Uint8Array(Math.ceil(this.capacity / BLOCK));
    this.upload = { kind: 'table', table: id, data: this.data, ranges: this.ranges.items };
    this.markAll();
  }

  /** How many records are allocated. */
  get size(): number {
    return this.extent - this.free.length;
  }

  private get capacity(): number {
    return Math.floor(this.data.length / this.stride);
  }

  allocate(): number {
    if (this.free.length > 0) return this.free.pop()!;
    this.reserve(this.extent + 1);
    return this.extent - 1;
  }

  release(index: number): void {
    this.free.push(index);
  }

  /** For a table whose indices come from elsewhere: makes the first `count` records exist. */
  reserve(count: number): void {
    if (count <= this.extent) return;
    this.makeRoom(count);
    this.extent = count;
  }

  /** Grows the storage for this many records, in one step. */
  makeRoom(count: number): void {
    if (count * this.stride <= this.data.length) return;
    this.data = withRoom(this.data, count * this.stride);
    this.dirty = withRoom(this.dirty, Math.ceil(this.capacity / BLOCK));
    this.markAll();
  }

  /** Marks the record as changed, and gives where it starts in `data`. */
  edit(index: number): number {
    const block = index >> BLOCK_BITS;
    if (this.dirty[block] === 0) {
      this.dirty[block] = 1;
      if (block < this.dirtyFrom) this.dirtyFrom = block;
      if (block >= this.dirtyTo) this.dirtyTo = block + 1;
    }
    return index * this.stride;
  }

  markAll(): void {
    this.dirtyFrom = 0;
    this.dirtyTo = Math.max(Math.ceil(this.extent / BLOCK), 1);
    this.dirty.fill(1, 0, this.dirtyTo);
  }

  /** Adds what has changed to a frame. Blocks that are near each other go as one range. */
  flush(frame: FrameWriter): void {
    if (this.dirtyTo === 0) return;
    const { dirty, ranges, upload, data } = this;
    const blockTexels = (this.stride / 4) * BLOCK;
    const gap = CALL_BYTES / 16;
    let texels = 0;
    ranges.length = 0;
    for (let block = this.dirtyFrom; block < this.dirtyTo; block++) {
      if (dirty[block] === 0) continue;
      dirty[block] = 0;
      const from = block * blockTexels;
      const to = Math.min(from + blockTexels, data.length / 4);
      const joins = ranges.length > 0 && from - ranges.last! <= gap;
      texels += to - (joins ? ranges.last! : from);
      if (joins) ranges.length--;
      else ranges.push(from);
      ranges.push(to);
    }
    this.dirtyFrom = Infinity;
    this.dirtyTo = 0;
    upload.data = data;
    ranges.trim();
    frame.upload(upload, texels * 16);
  }
}
