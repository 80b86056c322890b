import type { Buffer, Elements, Texture2D } from 'regl';
import { ROW_TEXELS, type Numbers } from '../assets/numbers.js';
import type { Gpu } from './adapter.js';

/** An upload that no frame draws with is kept for at least this many, and less than twice as many. */
const GRACE_FRAMES = 120;

interface Upload<Resource> {
  readonly resource: Resource;
  version: number;
  bytes: number;
  used: boolean;
}

const UNSIGNED = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Uint32Array };

/** The GPU copies of the arrays that meshes read. Each is made when it is first drawn with. */
export class Uploads {
  bytes = 0;
  private readonly uploads = new Map<Numbers, Upload<Buffer | Elements | Texture2D>>();
  /** Views of the same bytes, of the type that GL wants for them. */
  private readonly views = new WeakMap<ArrayBufferView, ArrayBufferView>();
  private frames = 0;

  constructor(private readonly gpu: Gpu) {}

  /** Vertices and indices never change. */
  buffer(numbers: Numbers): Buffer {
    const { data } = numbers;
    return (
      this.find<Buffer>(numbers) ?? this.add(numbers, this.gpu.regl.buffer(data as Float32Array), data.byteLength)
    ).resource;
  }

  elements(numbers: Numbers): Elements {
    const { data } = numbers;
    return (
      this.find<Elements>(numbers) ?? this.add(numbers, this.gpu.regl.elements(data as Uint32Array), data.byteLength)
    ).resource;
  }

  texture(numbers: Numbers): Texture2D {
    const upload = this.find<Texture2D>(numbers) ?? this.add(numbers, this.gpu.regl.texture(), 0);
    if (upload.version !== numbers.version) this.fill(upload, numbers);
    return upload.resource;
  }

  endFrame(): void {
    if (++this.frames % GRACE_FRAMES === 0) this.uploads.forEach(this.sweep);
  }

  private readonly sweep = (upload: Upload<Buffer | Elements | Texture2D>, numbers: Numbers): void => {
    if (!upload.used) {
      upload.resource.destroy();
      this.bytes -= upload.bytes;
      this.uploads.delete(numbers);
    }
    upload.used = false;
  };

  private find<Resource>(numbers: Numbers): Upload<Resource> | undefined {
    const upload = this.uploads.get(numbers);
    if (upload) upload.used = true;
    return upload as Upload<Resource> | undefined;
  }

  private add<Resource extends Buffer | Elements | Texture2D>(numbers: Numbers, resource: Resource, bytes: number) {
    const upload = { resource, bytes, version: -1, used: true };
    this.uploads.set(numbers, upload);
    this.bytes += bytes;
    return upload;
  }

  private fill(upload: Upload<Texture2D>, { data, size, length, version }: Numbers): void {
    const { gl } = this.gpu;
    const width = data.BYTES_PER_ELEMENT as keyof typeof UNSIGNED;
    const floats = size === 4;
    const format = floats ? gl.RGBA : width === 8 ? gl.RG_INTEGER : gl.RED_INTEGER;
    const type = floats ? gl.FLOAT : width === 1 ? gl.UNSIGNED_BYTE : width === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    this.gpu.edit(upload.resource);
    const height = Math.max(Math.ceil(data.length / size / ROW_TEXELS), 1);
    const bytes = height * ROW_TEXELS * size * width;
    if (bytes !== upload.bytes) {
      const stored = floats ? gl.RGBA32F : { 1: gl.R8UI, 2: gl.R16UI, 4: gl.R32UI, 8: gl.RG32UI }[width];
      gl.texImage2D(gl.TEXTURE_2D, 0, stored, ROW_TEXELS, height, 0, format, type, null);
      this.bytes += bytes - upload.bytes;
      upload.bytes = bytes;
    }
    let view = floats ? data : this.views.get(data);
    if (!view) {
      const count = data.byteLength / UNSIGNED[width].BYTES_PER_ELEMENT;
      this.views.set(data, (view = new UNSIGNED[width](data.buffer as ArrayBuffer, data.byteOffset, count)));
    }
    const rows = Math.floor(length / size / ROW_TEXELS);
    const rest = length / size - rows * ROW_TEXELS;
    const perRow = ROW_TEXELS * size * (width === 8 ? 2 : 1);
    if (rows > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW_TEXELS, rows, format, type, view, 0);
    if (rest > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, format, type, view, rows * perRow);
    upload.version = version;
  }
}
