export const RECORDS_PER_ROW = 256;
/** Changes are noted for blocks of records. An index shifted right by this is its block. */
export const BLOCK_BITS = 4;

/**
 * Records of floats with lasting indices, laid out as the rows of an RGBA data texture.
 * Whoever writes a record marks its block, and a back end uploads the marked blocks.
 */
export class Table {
  data: Float32Array;
  dirty = new Uint8Array(RECORDS_PER_ROW >> BLOCK_BITS);
  /** The marked blocks lie from here up to `to`, which is 0 when there are none. */
  from = 0;
  to = 0;
  /** Floats in a record. */
  readonly stride: number;
  private used = 0;
  /** No record past this one has been asked for. */
  last = 0;
  private readonly free: number[] = [];

  constructor(texels: number) {
    this.stride = texels * 4;
    this.data = new Float32Array(RECORDS_PER_ROW * this.stride);
  }

  /** How many records are in use. */
  get size(): number {
    return this.used - this.free.length;
  }

  /** With `fresh`, the record comes right after all that have ever been taken. */
  allocate(fresh = false): number {
    const index = fresh || this.free.length === 0 ? this.used++ : this.free.pop()!;
    if (index > this.last) this.reserve(index);
    return index;
  }

  release(index: number): void {
    this.free.push(index);
  }

  /** Grows the table until it holds record `index`. */
  reserve(index: number): void {
    if (index > this.last) this.last = index;
    if (index >> BLOCK_BITS < this.dirty.length) return;
    const records = 2 ** (32 - Math.clz32(index));
    const { data, dirty } = this;
    (this.data = new Float32Array(records * this.stride)).set(data);
    (this.dirty = new Uint8Array(records >> BLOCK_BITS)).set(dirty);
  }

  /** Marks the record as changed, and gives where it starts in `data`. */
  edit(index: number): number {
    if (this.dirty[index >> BLOCK_BITS] === 0) this.mark(index >> BLOCK_BITS);
    return index * this.stride;
  }

  mark(block: number): void {
    this.dirty[block] = 1;
    if (block < this.from || this.to === 0) this.from = block;
    if (block >= this.to) this.to = block + 1;
  }

  /** The first marked block from `block` on, or -1. */
  nextMarked(block: number): number {
    return block < this.to ? this.dirty.indexOf(1, Math.max(block, this.from)) : -1;
  }

  /**
   * The last marked block that steps of at most `gap`, from one marked block to another, reach from `first`. Keep this
   * loop out of its caller: there, V8 threw away its compiled code in every frame.
   */
  stretchFrom(first: number, gap: number): number {
    const { dirty, to } = this;
    let last = first;
    for (let block = first + 1; block < to && block - last <= gap; block++) if (dirty[block] === 1) last = block;
    return last;
  }

  unmark(): void {
    // When little has moved, a call of `fill` or `indexOf` takes longer than a loop: its code has left the cache.
    for (let block = this.from; block < this.to; block++) this.dirty[block] = 0;
    this.to = 0;
  }
}
