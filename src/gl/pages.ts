import type { Texture2D } from 'regl';
import type { Atlas, Copy, Page } from '../draw/atlas.js';
import type { Gpu } from './adapter.js';

/** The textures of the atlas's pages. */
export class PageTextures {
  bytes = 0;
  /** That of the atlas, as of the last `sync`. */
  revision = -1;
  private remade = false;
  private readonly textures = new Map<Page, Texture2D>();
  private pages: ReadonlySet<Page> = new Set();

  constructor(
    private readonly gpu: Gpu,
    private readonly report: (error: unknown) => void,
  ) {}

  get(page: Page): Texture2D {
    return this.textures.get(page)!;
  }

  /** Returns whether it made a texture. */
  sync({ pages, revision }: Atlas): boolean {
    this.revision = revision;
    this.pages = pages;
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
    if (this.pages.has(page)) return;
    texture.destroy();
    this.textures.delete(page);
  };

  private upload({ bitmap, premultiplied, x, y, width, height }: Copy): void {
    // A copy of a size that its bitmap no longer has is unused, and is waiting to be freed.
    if (bitmap.width !== width || bitmap.height !== height) return;
    const { gl } = this.gpu;
    const { source } = bitmap;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplied);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    try {
      if ('data' in source) {
        const bytes = ArrayBuffer.isView(source.data) ? source.data : Uint8Array.from(source.data);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      } else {
        const pixels = source instanceof ImageBitmap ? redraw(source) : source;
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      }
    } catch (cause) {
      this.report(new Error(`${bitmap.label} could not be read: ${(cause as Error).message}`, { cause }));
    }
  }
}

/** An ImageBitmap is uploaded as it was made, premultiplied or not, and does not say which. A canvas obeys the flag. */
function redraw(source: ImageBitmap): OffscreenCanvas {
  const canvas = new OffscreenCanvas(source.width, source.height);
  canvas.getContext('2d')!.drawImage(source, 0, 0);
  return canvas;
}
