import { Box } from '../math/box.js';
import { narrow } from '../math/clip.js';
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

/** The options of `useTexture`, `loadTexture` and `createTexture`. */
export interface TextureOptions extends Omit<Sampling, 'wrapY' | 'rendered'> {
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
  /** How many quarter turns clockwise it is stored at: 0 to 3. */
  readonly turns: number;
  /** The upright picture's size before its clear margins were trimmed, and how much went at the left and top. */
  readonly fullWidth: number;
  readonly fullHeight: number;
  readonly trimX: number;
  readonly trimY: number;
  readonly pivot?: readonly [x: number, y: number] | undefined;
  /** The borders of its nine-slice in CSS order, in logical pixels. */
  readonly slice?: readonly number[] | undefined;
}

/** A frame that is neither turned nor trimmed. */
export function plainFrame(x: number, y: number, width: number, height: number): Frame {
  return { x, y, width, height, turns: 0, fullWidth: width, fullHeight: height, trimX: 0, trimY: 0 };
}

/** A point (s, t) of an upright, untrimmed picture is stored at (u + s cos - t sin, v + s sin + t cos). */
export type Placement = Record<'u' | 'v' | 'cos' | 'sin', number>;

export function placementOf({ x, y, width, height, turns, trimX, trimY }: Frame): Placement {
  const cos = (1 - turns) % 2;
  const sin = (2 - turns) % 2;
  return {
    u: x + (cos < sin ? width : 0) - trimX * cos + trimY * sin,
    v: y + (turns > 1 ? height : 0) - trimX * sin - trimY * cos,
    cos,
    sin,
  };
}

/** Sets `out` to the texels where a rectangle of the upright picture is stored. */
export function storedBox(out: Box, at: Placement, left: number, top: number, right: number, bottom: number): Box {
  const { u, v, cos, sin } = at;
  out.clear().addPoint(u + left * cos - top * sin, v + left * sin + top * cos, 0);
  out.addPoint(u + right * cos - bottom * sin, v + right * sin + bottom * cos, 0);
  return out;
}

/** A texture's frame, which for a whole bitmap is all of that. */
export const frameOf = ({ frame, bitmap }: Texture): Frame => frame ?? plainFrame(0, 0, bitmap.width, bitmap.height);

/** In logical pixels: a crop may stick out this far, as sums of fractions do, even in 32 bits. */
const ROUNDING = 1e-3;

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

  /** A rectangle of it, in logical pixels, as a texture that shares its pixels. */
  crop(x: number, y: number, width: number, height: number): Texture {
    const area = [x, y, width, height];
    const excess = Math.max(-x, -y, x + width - this.width, y + height - this.height);
    if (!(excess <= ROUNDING && Math.min(width, height) > 0))
      throw badValue('crop()', 'x, y, width, height', area, `The texture is ${this.width} x ${this.height}.`);
    const frame = frameOf(this);
    const [left = 0, top = 0, fullWidth = 0, fullHeight = 0] = area.map((length) => length * this.resolution);
    const stored = storedBox(new Box(), placementOf(frame), left, top, left + fullWidth, top + fullHeight);
    narrow(stored, new Box().set(frame.x, frame.y, frame.x + frame.width, frame.y + frame.height));
    const [trimX, trimY] = [Math.max(frame.trimX - left, 0), Math.max(frame.trimY - top, 0)];
    const cropped = { ...stored.toBounds(), turns: frame.turns, fullWidth, fullHeight, trimX, trimY };
    return new Texture(this.bitmap, this.resolution, cropped);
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
  premultiplied: aBoolean,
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
