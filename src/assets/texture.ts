import {
  aBoolean,
  aPositiveNumber,
  badValue,
  checkOptions,
  isRecord,
  oneOf,
  show,
  type Rules,
} from '../validate/rules.js';
import { Bitmap, type Sampling, type TextureSource } from './bitmap.js';
import { followImage } from './image-element.js';
import { followVideo } from './video.js';

export interface TextureOptions extends Omit<Sampling, 'wrapY'> {
  /** Texels to a logical pixel: at 2, a 64-pixel image is 32 wide. */
  resolution?: number | undefined;
}

/** Where a texture lies in a larger image, in texels. */
export interface Frame {
  /** The rectangle that it takes in the image. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Whether it is stored a quarter turn clockwise. */
  readonly rotated: boolean;
  /** The upright picture's size before its clear margins were trimmed, and how much went at the left and top. */
  readonly fullWidth: number;
  readonly fullHeight: number;
  readonly trimX: number;
  readonly trimY: number;
  readonly pivot: readonly [x: number, y: number] | undefined;
}

/** A frame that is neither turned nor trimmed. */
export function plainFrame(x: number, y: number, width: number, height: number): Frame {
  // prettier-ignore
  return { x, y, width, height, rotated: false, fullWidth: width, fullHeight: height, trimX: 0, trimY: 0, pivot: undefined };
}

/** A picture that elements can draw, in any number of canvases. */
export class Texture {
  /** @internal */
  readonly bitmap: Bitmap;
  /** @internal With none, it is the whole bitmap. */
  readonly frame: Frame | undefined;
  /** @internal */
  private readonly givenResolution: number | undefined;

  /** @internal */
  constructor(bitmap: Bitmap, resolution?: number, frame?: Frame) {
    this.bitmap = bitmap;
    this.givenResolution = resolution;
    this.frame = frame;
  }

  /** Texels to a logical pixel. */
  get resolution(): number {
    return this.givenResolution ?? this.bitmap.density;
  }

  /** In logical pixels, untrimmed. */
  get width(): number {
    return (this.frame ? this.frame.fullWidth : this.bitmap.width) / this.resolution;
  }

  /** In logical pixels, untrimmed. */
  get height(): number {
    return (this.frame ? this.frame.fullHeight : this.bitmap.height) / this.resolution;
  }

  /** @internal For a frame: the rows that take (u, v, 1), from 0 to 1, to texels, and the texels that are its own. */
  mapping(): Record<'frameX' | 'frameY' | 'texelBounds', number[]> | undefined {
    if (!this.frame) return undefined;
    const { x, y, width, height, rotated, fullWidth, fullHeight, trimX, trimY } = this.frame;
    return {
      frameX: rotated ? [0, -fullHeight, x + width + trimY, 0] : [fullWidth, 0, x - trimX, 0],
      frameY: rotated ? [fullWidth, 0, y - trimX, 0] : [0, fullHeight, y - trimY, 0],
      texelBounds: [x, y, x + width, y + height],
    };
  }

  /** Rereads the source, after a canvas was painted or the bytes changed. Images and videos need no call. */
  update(): void {
    this.bitmap.update();
  }
}

export const TEXTURE_RULES: Rules<TextureOptions> = {
  filter: /* @__PURE__ */ oneOf(['linear', 'nearest']),
  wrap: /* @__PURE__ */ oneOf(['clamp', 'repeat', 'mirror']),
  mipmaps: aBoolean,
  resolution: aPositiveNumber,
  colorSpaceConversion: /* @__PURE__ */ oneOf(['default', 'none']),
};

/** Makes a texture from an image, a canvas, a video, `ImageData`, or RGBA bytes with straight alpha. */
export function createTexture(source: TextureSource, options: TextureOptions = {}): Texture {
  checkSource(source);
  checkOptions('createTexture()', options, TEXTURE_RULES);
  const url = 'src' in source ? source.currentSrc || source.src : '';
  const label = url?.startsWith('data:') ? show(url) : url || 'A texture from createTexture()';
  const bitmap = new Bitmap(source, { ...options }, label);
  if ('videoWidth' in source) followVideo(bitmap, source);
  else if ('naturalWidth' in source) followImage(bitmap, source);
  return new Texture(bitmap, options.resolution);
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
