import type { Elements, Texture2D } from 'regl';
import { ROW_TEXELS } from '../../frame/tables.js';
import type { IndicesUpload, TableUpload } from '../../frame/uploads.js';
import type { GlDevice } from './device.js';

/** The GPU's copy of a data texture. */
export class TableTexture {
  readonly texture: Texture2D;
  bytes = 0;

  constructor(private readonly device: GlDevice) {
    this.texture = device.regl.texture();
  }

  upload({ data, ranges }: TableUpload): void {
    const { gl } = this.device;
    if (this.bytes !== data.byteLength) {
      this.bytes = data.byteLength;
      const width = Math.min(data.length / 4, ROW_TEXELS);
      this.texture({ width, height: data.length / 4 / width, type: 'float' });
    }
    this.device.edit(this.texture);
    for (let i = 0; i < ranges.length; i += 2) {
      // A range is at most the end of a row, some whole rows, and the start of another.
      for (let from = ranges[i]!, to = ranges[i + 1]!; from < to;) {
        const x = from % ROW_TEXELS;
        const rows = x === 0 ? Math.max(Math.floor((to - from) / ROW_TEXELS), 1) : 1;
        const width = Math.min(to - from, ROW_TEXELS - x);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, (from - x) / ROW_TEXELS, width, rows, gl.RGBA, gl.FLOAT, data, from * 4);
        from += width * rows;
      }
    }
  }

  destroy(): void {
    this.texture.destroy();
  }
}

export class GlIndexBuffer {
  readonly elements: Elements;
  bytes = 0;

  constructor(private readonly device: GlDevice) {
    this.elements = device.regl.elements({ data: new Uint32Array(0), primitive: 'triangles' });
  }

  upload({ data, from, to }: IndicesUpload): void {
    if (this.bytes === data.byteLength) return this.device.writeIndices(this.elements, data, from, to);
    this.bytes = data.byteLength;
    this.elements({ data, usage: 'dynamic', primitive: 'triangles' });
  }

  destroy(): void {
    this.elements.destroy();
  }
}
