/** RGBA bytes with straight alpha, top row first. */
export interface PixelData {
  readonly data: Uint8Array | Uint8ClampedArray | readonly number[];
  readonly width: number;
  readonly height: number;
}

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
  /** Keeps a picture smooth when it is drawn much smaller. It then has a GPU texture of its own. */
  mipmaps?: boolean | undefined;
}

/** A source of pixels and how to sample it. Textures are views of one. It belongs to no GL context. */
export class Bitmap {
  width = 0;
  height = 0;
  /** Rises with each `update`. */
  version = 0;
  /** Each canvas that holds a copy listens here. */
  readonly listeners = new Set<() => void>();

  constructor(
    readonly source: TextureSource,
    readonly sampling: Sampling,
    /** Names it in errors. */
    readonly label: string,
  ) {
    this.measure();
  }

  update(): void {
    this.version++;
    this.measure();
    for (const listener of this.listeners) listener();
  }

  private measure(): void {
    const { source } = this;
    if ('videoWidth' in source) {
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
