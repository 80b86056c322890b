import { Bitmap, type Sampling, type TextureSource } from './bitmap.js';
import { aBoolean, aPositiveNumber, badValue, checkOptions, isRecord, oneOf, type Rules } from './rules.js';

export interface TextureOptions extends Sampling {
  /** Texels to a logical pixel: at 2, a 64-pixel image is 32 wide. */
  resolution?: number | undefined;
}

/** A picture that elements can draw, in any number of canvases. */
export class Texture {
  /** @internal */
  readonly bitmap: Bitmap;
  /** Texels to a logical pixel. */
  readonly resolution: number;

  /** @internal */
  constructor(bitmap: Bitmap, resolution = 1) {
    this.bitmap = bitmap;
    this.resolution = resolution;
  }

  /** In logical pixels. */
  get width(): number {
    return this.bitmap.width / this.resolution;
  }

  /** In logical pixels. */
  get height(): number {
    return this.bitmap.height / this.resolution;
  }

  /** Rereads the source, after a canvas was painted, a video moved on or the bytes changed. */
  update(): void {
    this.bitmap.update();
  }
}

export const TEXTURE_RULES: Rules<TextureOptions> = {
  filter: /* @__PURE__ */ oneOf(['linear', 'nearest']),
  wrap: /* @__PURE__ */ oneOf(['clamp', 'repeat', 'mirror']),
  mipmaps: aBoolean,
  resolution: aPositiveNumber,
};

/** Makes a texture from an image, a canvas, a video, `ImageData`, or RGBA bytes with straight alpha. */
export function createTexture(source: TextureSource, options: TextureOptions = {}): Texture {
  checkSource(source);
  checkOptions('createTexture()', options, TEXTURE_RULES);
  const label = 'src' in source && source.src ? source.src : 'A texture from createTexture()';
  const texture = new Texture(new Bitmap(source, { ...options }, label), options.resolution);
  if (texture.width === 0 && 'src' in source) {
    source.addEventListener('videoWidth' in source ? 'loadeddata' : 'load', () => texture.update(), { once: true });
  }
  return texture;
}

function checkSource(source: unknown): void {
  const refuse = (expected: string) => badValue('createTexture()', 'source', source, expected);
  if (typeof source === 'string') throw refuse('To load a URL, use loadTexture() or useTexture().');
  const { width, height, data } = isRecord(source) ? source : ({} as Record<string, unknown>);
  const plain = isRecord(source) && Object.getPrototypeOf(source) === Object.prototype;
  if (typeof width !== 'number' || typeof height !== 'number' || (plain && data === undefined)) {
    throw refuse('Expected an image, a canvas, a video, ImageData or { data, width, height }.');
  }
  if (data === undefined) return;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw refuse('Expected a width and a height that are whole numbers above 0.');
  }
  const bytes = Array.isArray(data) || (ArrayBuffer.isView(data) && data.constructor.name.startsWith('Uint8'));
  if (!bytes || (data as ArrayLike<number>).length !== width * height * 4) {
    throw refuse(`Expected data to be ${width} x ${height} x 4 = ${width * height * 4} bytes.`);
  }
}
