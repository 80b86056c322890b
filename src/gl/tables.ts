import type { Elements, Texture2D } from 'regl';
import type { Indices } from '../draw/indices.js';
import type { Table } from '../draw/steps.js';
import type { Gpu } from './adapter.js';

/** Uploading this many clean bytes costs about as much as one more call. */
const CALL_BYTES = 8192;

/** A table's data texture. */
export class TableTexture {
  readonly texture: Texture2D;
  bytes = 0;

  constructor(private readonly gpu: Gpu) {
    this.texture = gpu.regl.texture();
  }

  /** Uploads the rows that have changed. */
  sync({ data, dirtyRows }: Table): void {
    const { gl } = this.gpu;
    const rows = dirtyRows.length;
    const rowFloats = data.length / rows;
    if (this.bytes !== data.byteLength) {
      this.bytes = data.byteLength;
      this.texture({ width: rowFloats / 4, height: rows, type: 'float' });
      dirtyRows.fill(1);
    }
    let first = dirtyRows.indexOf(1);
    if (first < 0) return;
    this.gpu.edit(this.texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const gap = 1 + CALL_BYTES / (rowFloats * 4);
    while (first >= 0) {
      let last = first;
      let next = dirtyRows.indexOf(1, last + 1);
      while (next >= 0 && next - last <= gap) next = dirtyRows.indexOf(1, (last = next) + 1);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        first,
        rowFloats / 4,
        last - first + 1,
        gl.RGBA,
        gl.FLOAT,
        data,
        first * rowFloats,
      );
      first = next;
    }
    dirtyRows.fill(0);
  }
}

export class IndexBuffer {
  readonly elements: Elements;
  bytes = 0;

  constructor({ regl }: Gpu) {
    this.elements = regl.elements({ data: new Uint32Array(0), primitive: 'triangles' });
  }

  sync(indices: Indices): void {
    const { data, staleFrom, staleTo } = indices;
    if (this.bytes !== data.byteLength) {
      this.bytes = data.byteLength;
      this.elements({ data, usage: 'dynamic', primitive: 'triangles' });
    } else if (staleFrom < staleTo) {
      this.elements.subdata(data.subarray(staleFrom * 6, staleTo * 6), staleFrom * 6 * data.BYTES_PER_ELEMENT);
    }
    indices.staleFrom = Infinity;
    indices.staleTo = 0;
  }
}
