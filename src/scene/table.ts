export const RECORDS_PER_ROW = 256;

/**
 * Records of floats with lasting indices, laid out as the rows of an RGBA data texture.
 * Whoever writes a record marks its row, and a back end uploads the marked rows.
 */
export class Table {
  data: Float32Array;
  dirtyRows = new Uint8Array(1);
  /** Floats in a record. */
  readonly stride: number;
  private used = 0;
  private readonly free: number[] = [];

  constructor(readonly texels: number) {
    this.stride = texels * 4;
    this.data = new Float32Array(RECORDS_PER_ROW * this.stride);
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
    let rows = this.dirtyRows.length;
    if (index < rows * RECORDS_PER_ROW) return;
    while (index >= rows * RECORDS_PER_ROW) rows *= 2;
    const data = new Float32Array(rows * RECORDS_PER_ROW * this.stride);
    data.set(this.data);
    this.data = data;
    this.dirtyRows = new Uint8Array(rows).fill(1);
  }

  /** Marks the record as changed, and gives where it starts in `data`. */
  edit(index: number): number {
    this.dirtyRows[index >> 8] = 1;
    return index * this.stride;
  }

  /** Writes one float, and marks the row only if it differs. */
  update(index: number, offset: number, value: number): void {
    if (this.data[index * this.stride + offset] !== Math.fround(value)) this.data[this.edit(index) + offset] = value;
  }
}
