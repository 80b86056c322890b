import type { Elements, Texture2D } from 'regl';
import type { Indices } from '../draw/indices.js';
import { BLOCK_BITS, RECORDS_PER_ROW, type Table } from '../draw/steps.js';
import type { Gpu } from './adapter.js';
import { FLOAT, RGBA, TEXTURE_2D } from './enums.js';

/** Uploading this many clean bytes costs about as much as one more call. */
const CALL_BYTES = 8192;
const ROW_BLOCKS = RECORDS_PER_ROW >> BLOCK_BITS;

/** A table's data texture. */
export class TableTexture {
  readonly texture: Texture2D;
  bytes = 0;
  private data: Float32Array | undefined;
  /** Marked blocks that are no further apart go up together. */
  private gap = 1;

  constructor(private readonly gpu: Gpu) {
    this.texture = gpu.regl.texture();
  }

  /** Uploads the blocks that have changed. */
  sync(table: Table): void {
    if (table.data !== this.data) this.resize(table);
    if (table.to === 0) return;
    this.gpu.edit(this.texture);
    const { from, to } = table;
    if (to - from <= this.gap) this.upload(table, from, to - 1);
    else this.uploadStretches(table);
    table.unmark();
  }

  private uploadStretches(table: Table): void {
    for (let first = table.from; first >= 0;) {
      const last = table.stretchFrom(first, this.gap);
      this.upload(table, first, last);
      first = table.nextMarked(last + 1);
    }
  }

  private resize(table: Table): void {
    const { data, dirty, stride } = table;
    this.data = data;
    this.bytes = data.byteLength;
    this.gap = 1 + Math.floor(CALL_BYTES / ((stride * data.BYTES_PER_ELEMENT) << BLOCK_BITS));
    this.texture({ width: (stride / 4) * RECORDS_PER_ROW, height: dirty.length / ROW_BLOCKS, type: 'float' });
    for (let block = 0; block <= table.last >> BLOCK_BITS; block++) table.mark(block);
  }

  private upload({ data, stride }: Table, first: number, last: number): void {
    const { gl } = this.gpu;
    const blockTexels = (stride / 4) << BLOCK_BITS;
    // A stretch that runs over the end of a row takes whole rows.
    const row = (first / ROW_BLOCKS) | 0;
    const rows = ((last / ROW_BLOCKS) | 0) - row + 1;
    const x = rows > 1 ? 0 : (first % ROW_BLOCKS) * blockTexels;
    const width = (rows > 1 ? ROW_BLOCKS : last - first + 1) * blockTexels;
    const start = (row * ROW_BLOCKS * blockTexels + x) * 4;
    gl.texSubImage2D(TEXTURE_2D, 0, x, row, width, rows, RGBA, FLOAT, data, start);
  }
}

export class IndexBuffer {
  readonly elements: Elements;
  bytes = 0;

  constructor(private readonly gpu: Gpu) {
    this.elements = gpu.regl.elements({ data: new Uint32Array(0), primitive: 'triangles' });
  }

  sync(indices: Indices): void {
    const { data, staleFrom, staleTo } = indices;
    if (this.bytes !== data.byteLength) {
      this.bytes = data.byteLength;
      this.elements({ data, usage: 'dynamic', primitive: 'triangles' });
    } else if (staleTo > 0) {
      this.gpu.writeIndices(this.elements, data, staleFrom * 6, staleTo * 6);
    }
    indices.staleTo = 0;
  }
}
