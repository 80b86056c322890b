import type { Texture2D } from 'regl';
import type { TextureSource } from '../assets/bitmap.js';
import { createCanvas } from '../assets/canvas.js';
import { uploadsAtNaturalSize } from '../assets/image-element.js';
import { reasonOf } from '../assets/library.js';
import type { Atlas, Copy, Page } from '../draw/atlas.js';
import type { Gpu } from './adapter.js';

/** The textures of the atlas's pages. */
export class PageTextures {
  bytes = 0;
  /** That of the atlas, as of the last `sync`. */
  revision = -1;
  private remade = false;
  private readonly textures = new Map<Page, Texture2D>();
  private atlas!: Atlas;

  constructor(private readonly gpu: Gpu) {}

  get(page: Page): Texture2D {
    return this.textures.get(page)!;
  }

  /** Returns whether it made a texture. */
  sync(atlas: Atlas): boolean {
    const { pages, revision } = atlas;
    this.revision = revision;
    this.atlas = atlas;
    this.bytes = 0;
    this.remade = false;
    pages.forEach(this.syncPage);
    if (this.textures.size > pages.size) this.textures.forEach(this.dropIfGone);
    return this.remade;
  }

  private readonly syncPage = (page: Page): void => {
    const { gl, regl } = this.gpu;
    const { width, height, filter, wrap, wrapY, mipmaps } = page;
    this.bytes += Math.round(width * height * 4 * (mipmaps ? 4 / 3 : 1));
    let texture = this.textures.get(page);
    let stale = page.stale;
    if (texture?.height !== height) {
      texture?.destroy();
      this.textures.set(
        page,
        (texture = regl.texture({ width, height, wrapS: wrap, wrapT: wrapY, mag: filter, min: filter })),
      );
      stale = page.copies;
      this.remade = true;
    }
    if (stale.size === 0) return;
    this.gpu.edit(texture);
    for (const copy of stale) this.upload(copy);
    page.stale.clear();
    if (mipmaps) {
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    }
  };

  private readonly dropIfGone = (texture: Texture2D, page: Page): void => {
    if (this.atlas.pages.has(page)) return;
    texture.destroy();
    this.textures.delete(page);
  };

  private upload(copy: Copy): void {
    const { bitmap, width, height } = copy;
    // A copy of a size that its bitmap no longer has is unused, and is waiting to be freed.
    if (bitmap.width !== width || bitmap.height !== height || bitmap.error) return;
    const { gl } = this.gpu;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, copy.premultiplied);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, bitmap.colorManaged ? gl.BROWSER_DEFAULT_WEBGL : gl.NONE);
    try {
      this.write(copy, uploadable(bitmap.source, width, height));
      this.atlas.recover(bitmap);
    } catch (cause) {
      // Its place may hold what is left of another picture.
      this.write(copy, new Uint8Array(width * height * 4));
      this.atlas.fail(bitmap, bitmap.unreadable(reasonOf(cause), cause));
    }
  }

  private write({ x, y, width, height }: Copy, pixels: TexImageSource | ArrayBufferView): void {
    const { gl } = this.gpu;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels as TexImageSource);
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
