import type { Mutable } from '../frame/frame.js';
import type { IndicesUpload } from '../frame/uploads.js';
import { withRoom } from '../math/pool.js';
import type { FrameWriter } from './frame-writer.js';

/** The slots of a view's quads, in the order that they are drawn. */
export class IndexBuffer {
  /** For each position, its slot plus one, or 0 if it has had none. */
  private slots = new Int32Array(0);
  /** Six for each quad. An index is four times the slot, plus the corner. */
  private data = new Uint32Array(0);
  /** The changed positions lie from here up to `dirtyTo`. */
  private dirtyFrom = Infinity;
  private dirtyTo = 0;
  private readonly upload: Mutable<IndicesUpload>;

  constructor(readonly id: number) {
    this.upload = { kind: 'indices', buffer: id, data: this.data, from: 0, to: 0 };
  }

  slotAt(position: number): number {
    return this.slots[position]! - 1;
  }

  write(position: number, slot: number): void {
    if (position >= this.slots.length) this.reserve(position + 1);
    if (this.slots[position] === slot + 1) return;
    this.slots[position] = slot + 1;
    const { data } = this;
    const at = position * 6;
    const corner = slot * 4;
    data[at] = corner;
    data[at + 1] = data[at + 4] = corner + 1;
    data[at + 2] = data[at + 3] = corner + 2;
    data[at + 5] = corner + 3;
    if (position < this.dirtyFrom) this.dirtyFrom = position;
    if (position >= this.dirtyTo) this.dirtyTo = position + 1;
  }

  reserve(quads: number): void {
    if (quads <= this.slots.length) return;
    const { data } = this;
    this.slots = withRoom(this.slots, quads);
    (this.data = new Uint32Array(this.slots.length * 6)).set(data);
    this.markAll();
  }

  markAll(): void {
    this.dirtyFrom = 0;
    this.dirtyTo = this.slots.length;
  }

  /** Adds what has changed to a frame. */
  flush(frame: FrameWriter): void {
    if (this.dirtyTo === 0) return;
    const { upload } = this;
    upload.data = this.data;
    upload.from = this.dirtyFrom * 6;
    upload.to = this.dirtyTo * 6;
    this.dirtyFrom = Infinity;
    this.dirtyTo = 0;
    frame.upload(upload, (upload.to - upload.from) * Uint32Array.BYTES_PER_ELEMENT);
  }
}
