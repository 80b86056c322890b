import type { Buffer, Elements, Texture2D } from 'regl';
import type { GlDevice } from '../../backends/webgl/device.js';
import { ROW_TEXELS } from '../../frame/tables.js';
import type { ArrayUpload } from './commands.js';

/** One that holds vertices is also what regl takes for an attribute. */
interface Stored<Resource> {
  readonly buffer: Resource;
  /** The numbers in one vertex. */
  readonly size: number;
  bytes: number;
}

const UNSIGNED = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Uint32Array };

/** The GPU copies of the arrays that meshes read, by id. */
export class GlArrays {
  private readonly arrays = new Map<number, Stored<Buffer | Elements | Texture2D>>();

  constructor(private readonly device: GlDevice) {}

  get bytes(): number {
    return [...this.arrays.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  get(id: number): Stored<Buffer | Elements | Texture2D> {
    return this.arrays.get(id)!;
  }

  upload(upload: ArrayUpload): void {
    const { regl } = this.device;
    const { array, usage, data, size } = upload;
    if (usage === 'texture') {
      if (!this.arrays.has(array)) this.arrays.set(array, { buffer: regl.texture(), size, bytes: 0 });
      return this.fill(this.get(array) as Stored<Texture2D>, upload);
    }
    const known = this.arrays.get(array);
    if (known) return this.rewrite(known as Stored<Buffer>, upload);
    const buffer = usage === 'vertices' ? regl.buffer(data as Float32Array) : regl.elements(data as Uint32Array);
    this.arrays.set(array, { buffer, size, bytes: data.byteLength });
  }

  release(id: number): void {
    this.arrays.get(id)?.buffer.destroy();
    this.arrays.delete(id);
  }

  /** It keeps its GL object. Elements are written as a buffer is. */
  private rewrite(stored: Stored<Buffer>, { data, length }: ArrayUpload): void {
    if (data.byteLength === stored.bytes) stored.buffer.subdata(data.subarray(0, length) as Float32Array);
    else stored.buffer(data as Float32Array);
    stored.bytes = data.byteLength;
  }

  private fill(stored: Stored<Texture2D>, { data, size, length }: ArrayUpload): void {
    const { gl } = this.device;
    const width = data.BYTES_PER_ELEMENT as keyof typeof UNSIGNED;
    const floats = size === 4;
    const format = floats ? gl.RGBA : width === 8 ? gl.RG_INTEGER : gl.RED_INTEGER;
    const type = floats ? gl.FLOAT : width === 1 ? gl.UNSIGNED_BYTE : width === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    this.device.edit(stored.buffer);
    const height = Math.max(Math.ceil(data.length / size / ROW_TEXELS), 1);
    const bytes = height * ROW_TEXELS * size * width;
    if (bytes !== stored.bytes) {
      const internal = floats ? gl.RGBA32F : { 1: gl.R8UI, 2: gl.R16UI, 4: gl.R32UI, 8: gl.RG32UI }[width];
      gl.texImage2D(gl.TEXTURE_2D, 0, internal, ROW_TEXELS, height, 0, format, type, null);
      stored.bytes = bytes;
    }
    // GL wants the bytes in an array of the type that it stores.
    const view = floats
      ? data
      : new UNSIGNED[width](
          data.buffer as ArrayBuffer,
          data.byteOffset,
          data.byteLength / UNSIGNED[width].BYTES_PER_ELEMENT,
        );
    const rows = Math.floor(length / size / ROW_TEXELS);
    const rest = length / size - rows * ROW_TEXELS;
    const perRow = ROW_TEXELS * size * (width === 8 ? 2 : 1);
    if (rows > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW_TEXELS, rows, format, type, view, 0);
    if (rest > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, format, type, view, rows * perRow);
  }
}
