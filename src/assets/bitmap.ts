import { unconvertedOf } from './raster.js';

/** RGBA bytes with straight alpha, top row first. */
export interface PixelData {
  /** Red, green, blue and alpha for each pixel, top row first. */
  readonly data: Uint8Array | Uint8ClampedArray | readonly number[];
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
}

/** What `createTexture` takes. */
export type TextureSource =
  HTMLImageElement | HTMLCanvasElement | HTMLVideoElement | OffscreenCanvas | ImageBitmap | ImageData | PixelData;

export type Filter = 'linear' | 'nearest';

/** A bitmap's own filter, or else the canvas's. */
export const filterOf = (bitmap: Bitmap | null | undefined, pixelArt: boolean): Filter =>
  bitmap?.sampling.filter ?? (pixelArt ? 'nearest' : 'linear');

export type Wrap = 'clamp' | 'repeat' | 'mirror';

export interface Sampling {
  /** `'linear'` by default, or `'nearest'` on a `pixelArt` canvas. */
  filter?: Filter | undefined;
  /** What a model shows outside the picture. `'clamp'` by default. */
  wrap?: Wrap | undefined;
  /** @internal Where it differs from `wrap` above and below the picture. */
  wrapY?: Wrap | undefined;
  /** Keeps a picture smooth when a model or a shader draws it small. A sprite needs it only with the `'nearest'` filter. */
  mipmaps?: boolean | undefined;
  /** By default a picture is converted from its ICC profile, as in `<img>`. `'none'` keeps the stored values, for data. */
  colorSpaceConversion?: 'default' | 'none' | undefined;
  /** Set if the image's colours are multiplied by its alpha already, as Spine's pages often are. */
  premultiplied?: boolean | undefined;
  /** @internal Set if a view draws its pixels, so that its source has none. */
  rendered?: boolean;
}

/** A direction or a place in three dimensions. */
interface Vector {
  readonly width: number;
  readonly height: number;
  /** What to draw for a picture that is this many times as large, if that is not the source itself. */
  enlarged?(times: number): CanvasImageSource;
}

/** Each SVG that was loaded from a file. The size that its `<img>` reports may be made up. */
export const vectors = /* @__PURE__ */ new WeakMap<TextureSource, Vector>();

const SVG_URL = /^data:image\/svg|^[^?#]*\.svg($|[?#])/i;

/** A source of pixels and how to sample it. Textures are views of one. It belongs to no GL context. */
export class Bitmap {
  width = 0;
  height = 0;
  /** Whether its source is an SVG, which can be painted at any size. */
  vector = false;
  /** Rises with each `update`. */
  version = 0;
  /** Texels to a logical pixel, where the source says: 2 for the `2x` file of a srcset. */
  density = 1;
  /** Settles when a source that is on its way has come or failed. */
  pending: Promise<unknown> | undefined = undefined;
  /** Why the source has no pixels to give. */
  error: Error | undefined = undefined;
  /** Set if its source is empty. It paints its pixels at the top left of a canvas that is not its own. */
  paint: (() => CanvasRenderingContext2D) | undefined = undefined;
  /** Set for a video. It has it updated for each frame that plays, until the function that it returns is called. */
  play: (() => () => void) | undefined = undefined;
  /** A normal map with the same layout, at any scale. */
  normals: Bitmap | undefined;
  /** Each canvas that holds a copy listens here. */
  readonly listeners = new Set<() => void>();

  constructor(
    public source: TextureSource,
    readonly sampling: Sampling,
    /** Names it in errors. */
    readonly label: string,
  ) {
    if (!this.colorManaged) this.source = unconvertedOf(source);
    this.measure();
  }

  /** Whether the browser is to convert its colours to sRGB. */
  get colorManaged(): boolean {
    return this.sampling.colorSpaceConversion !== 'none';
  }

  /** Whether it has pixels, and fits in a texture whose sides are at most `limit`. */
  isDrawable(limit: number): boolean {
    const { width, height } = this;
    return !this.error && width > 0 && height > 0 && width <= limit && height <= limit;
  }

  unreadable(reason: string, cause?: unknown): Error {
    return new Error(`${this.label} could not be read: ${reason}.`, { cause });
  }

  update(): void {
    this.version++;
    this.measure();
    for (const listener of this.listeners) listener();
  }

  private measure(): void {
    const { source } = this;
    const size = vectors.get(source);
    this.vector = !!size || ('naturalWidth' in source && SVG_URL.test(source.currentSrc));
    if (size) Object.assign(this, { width: size.width, height: size.height });
    else if ('videoWidth' in source) {
      // A video knows its size before it has a frame to give.
      this.width = source.readyState < source.HAVE_CURRENT_DATA ? 0 : source.videoWidth;
      this.height = source.videoHeight;
    } else if ('naturalWidth' in source) {
      this.width = source.complete ? source.naturalWidth : 0;
      this.height = source.naturalHeight;
    } else {
      this.width = source.width;
      this.height = source.height;
    }
  }
}
