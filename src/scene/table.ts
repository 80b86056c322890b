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
  /** Whether any block is marked. */
  changed = true;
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

  allocate(): number {
    const index = this.free.pop() ?? this.used++;
    this.reserve(index);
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
    const { data } = this;
    (this.data = new Float32Array(records * this.stride)).set(data);
    this.dirty = new Uint8Array(records >> BLOCK_BITS);
  }

  /** Marks the record as changed, and gives where it starts in `data`. */
  edit(index: number): number {
    this.dirty[index >> BLOCK_BITS] = 1;
    this.changed = true;
    return index * this.stride;
  }
}
