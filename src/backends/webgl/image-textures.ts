import type { Texture2D } from 'regl';
import type { Bitmap, TextureSource } from '../../assets/bitmap.js';
import { createCanvas } from '../../assets/canvas.js';
import { uploadsAtNaturalSize } from '../../assets/image-element.js';
import { reasonOf } from '../../assets/library.js';
import { uploadDecoded } from '../../assets/raster.js';
import type { ImageUpload, MipmapsUpload, TextureUpload } from '../../frame/uploads.js';
import type { GlDevice } from './device.js';

/** The textures that hold images. */
export class ImageTextures {
  private readonly textures = new Map<number, { readonly texture: Texture2D; bytes: number }>();

  constructor(private readonly device: GlDevice) {}

  get bytes(): number {
    return [...this.textures.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  has(id: number): boolean {
    return this.textures.has(id);
  }

  get(id: number): Texture2D {
    return this.textures.get(id)!.texture;
  }

  create({ texture: id, width, height, filter, wrapX, wrapY, keepsPixels }: TextureUpload): void {
    const { device } = this;
    const texture = device.regl.texture({ width, height, wrapS: wrapX, wrapT: wrapY, mag: filter, min: filter });
    if (keepsPixels) {
      const old = this.get(id);
      const framebuffer = device.createFramebuffer({ color: old, depthStencil: false });
      device.copy(framebuffer, texture, 0, 0, Math.min(width, old.width), Math.min(height, old.height));
      framebuffer.destroy();
    }
    this.release(id);
    this.textures.set(id, { texture, bytes: width * height * 4 });
  }

  generateMipmaps({ texture: id, trilinear }: MipmapsUpload): void {
    const { gl } = this.device;
    const stored = this.textures.get(id)!;
    this.device.edit(stored.texture);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(
      gl.TEXTURE_2D,
      gl.TEXTURE_MIN_FILTER,
      trilinear ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_NEAREST,
    );
    stored.bytes = Math.round((stored.texture.width * stored.texture.height * 4 * 4) / 3);
  }

  /** Returns why the bitmap cannot be read, if it cannot. */
  upload(upload: ImageUpload<Bitmap>, bitmap: Bitmap): Error | undefined {
    const { gl } = this.device;
    const { x, y, width, height } = upload;
    const write = (pixels: TexImageSource | ArrayBufferView) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels as TexImageSource);
    let error;
    this.device.edit(this.get(upload.texture));
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, upload.premultiplied);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, bitmap.colorManaged ? gl.BROWSER_DEFAULT_WEBGL : gl.NONE);
    try {
      if (bitmap.paint) write(bitmap.paint().canvas);
      else if (!uploadDecoded(bitmap.source, upload.premultiplied, write)) {
        const pixels = uploadable(bitmap.source, width, height);
        // A video has its texture to itself. WebKit keeps its frames on the GPU only if they replace the whole of one.
        if ('videoWidth' in pixels) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        else write(pixels);
      }
    } catch (cause) {
      // Its place may hold what is left of another picture.
      write(new Uint8Array(width * height * 4));
      error = bitmap.unreadable(reasonOf(cause), cause);
    }
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    return error;
  }

  release(id: number): void {
    this.textures.get(id)?.texture.destroy();
    this.textures.delete(id);
  }
}

/**
 * A source in a form that WebGL reads whole, at this size. It throws if there is none. WebGL itself throws nothing: it
 * crops a source of another size, and in Chromium an SVG with no size leaves the whole page black.
 */
function uploadable(source: TextureSource, width: number, height: number): TexImageSource | ArrayBufferView {
  if ('data' in source) {
    const { data } = source;
    if (data.length < width * height * 4) throw new Error(`it has ${data.length} of its ${width * height * 4} bytes`);
    return ArrayBuffer.isView(data) ? data : Uint8Array.from(data);
  }
  if (uploadsAsItIs(source, width, height)) return source;
  const canvas = createCanvas(width, height);
  // A canvas on the GPU would draw an SVG with coarser edges than an <img> has.
  canvas.getContext('2d', { willReadFrequently: true })!.drawImage(source, 0, 0, width, height);
  return canvas;
}

function uploadsAsItIs(source: Exclude<TexImageSource, VideoFrame>, width: number, height: number): boolean {
  if ('videoWidth' in source) return source.videoWidth === width && source.videoHeight === height;
  if ('naturalWidth' in source) {
    return source.naturalWidth === width && source.naturalHeight === height && uploadsAtNaturalSize(source);
  }
  // An ImageBitmap is uploaded as it was made, premultiplied or not, and does not say which. A canvas obeys the flag.
  return !(source instanceof ImageBitmap) && source.width === width && source.height === height;
}
