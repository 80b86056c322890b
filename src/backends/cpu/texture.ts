import type { Bitmap, PixelData } from '../../assets/bitmap.js';
import { pixelsOf } from '../../assets/pixels.js';
import { MIPMAP_REDUCTION } from '../../frame/averaging.js';
import { TEXEL_BIAS } from '../../frame/tables.js';
import type { ImageUpload, TextureUpload } from '../../frame/uploads.js';
import { newTexel, Raster, rectOf, type Texel } from './raster.js';

const part = /* @__PURE__ */ newTexel();

/** The middle of the texel that a point is in. */
export const centreOf = (at: number): number => Math.floor(at + TEXEL_BIAS) + 0.5;

/** A texture of images. Most tests read no pixel, so images are copied into it only when it is first read. */
export class CpuTexture {
  mipmapped = false;
  private base: Raster | undefined;
  private mipmaps: Raster[] = [];
  /** The images that are still to be copied, by where they go, oldest first. */
  private readonly waiting = new Map<string, { upload: ImageUpload<Bitmap>; bitmap: Bitmap }>();

  constructor(public setup: TextureUpload) {}

  get bytes(): number {
    return Math.round(this.setup.width * this.setup.height * 4 * (this.mipmapped ? 4 / 3 : 1));
  }

  resize(setup: TextureUpload): void {
    const { base } = this;
    this.setup = setup;
    this.mipmapped = false;
    this.mipmaps = [];
    if (!base) return;
    this.base = new Raster(rectOf(setup.width, setup.height));
    copyInto(this.base, 0, 0, base, false);
  }

  upload(upload: ImageUpload<Bitmap>, bitmap: Bitmap): void {
    const place = `${upload.x} ${upload.y}`;
    this.waiting.delete(place);
    this.waiting.set(place, { upload, bitmap });
    this.mipmaps.length = 0;
  }

  /** Puts a premultiplied picture in its top left corner, as far as that fits. */
  replace(picture: Raster): void {
    const { storage } = this;
    const length = Math.min(picture.width, storage.width) * 4;
    for (let y = 0; y < Math.min(picture.height, storage.height); y++) {
      const from = picture.indexOf(0, y);
      storage.data.set(picture.data.subarray(from, from + length), storage.indexOf(0, y));
    }
    this.mipmaps.length = 0;
  }

  level(index: number): Raster {
    return (this.mipmaps[index] ??= index === 0 ? this.catchUp() : halve(this.level(index - 1)));
  }

  /** It is `AVERAGING`, in texels. `within` is the centres of the outermost texels that it may read. */
  average(
    u: number,
    v: number,
    across: number,
    down: number,
    within: ArrayLike<number>,
    levels: number,
    out: Texel,
  ): Texel {
    // prettier-ignore
    let left = within[0]! - 0.5, top = within[1]! - 0.5, right = within[2]! + 0.5, bottom = within[3]! + 0.5;
    const wanted = Math.max(Math.min(across, down) / (MIPMAP_REDUCTION + 0.1), Math.max(across, down) / 14);
    const deepest = Math.min(levels, Math.floor(Math.log2((Math.min(right - left, bottom - top) + 1) / 2)));
    const level = Math.max(Math.min(Math.ceil(Math.log2(wanted)), deepest), 0);
    const side = 1 << level;
    if (level > 0)
      [left, top, right, bottom] = [
        Math.ceil(left / side),
        Math.ceil(top / side),
        Math.floor(right / side),
        Math.floor(bottom / side),
      ];
    const reachX = Math.max(Math.min(across / side, 15), 1) / 2;
    const reachY = Math.max(Math.min(down / side, 15), 1) / 2;
    const fromX = Math.max(Math.min(u / side - reachX, right - 1), left);
    const fromY = Math.max(Math.min(v / side - reachY, bottom - 1), top);
    const toX = Math.max(Math.min(u / side + reachX, right), fromX + 1);
    const toY = Math.max(Math.min(v / side + reachY, bottom), fromY + 1);
    const raster = this.level(level);
    const whole = (toX - fromX) * (toY - fromY) * 255;
    out.fill(0);
    for (let y = Math.floor(fromY); y < toY; y++) {
      const share = (Math.min(y + 1, toY) - Math.max(y, fromY)) / whole;
      for (let x = Math.floor(fromX); x < toX; x++) {
        const weight = (Math.min(x + 1, toX) - Math.max(x, fromX)) * share;
        const at = raster.indexOf(x, y);
        for (let i = 0; i < 4; i++) out[i]! += raster.data[at + i]! * weight;
      }
    }
    return out;
  }

  /** What its own sampler gives. `u` and `v` run from 0 to 1, and a pixel spans `reduction` texels. */
  sample(u: number, v: number, reduction: number, out: Texel): Texel {
    const { width, height, filter } = this.setup;
    if (!this.mipmapped || !(reduction > 1)) return this.sampleLevel(0, u, v, filter === 'nearest', out);
    const depth = Math.min(Math.log2(reduction), Math.floor(Math.log2(Math.max(width, height))));
    const level = Math.floor(depth);
    this.sampleLevel(level, u, v, false, out);
    this.sampleLevel(level + 1, u, v, false, part);
    for (let i = 0; i < 4; i++) out[i]! += (part[i]! - out[i]!) * (depth - level);
    return out;
  }

  private sampleLevel(level: number, u: number, v: number, nearest: boolean, out: Texel): Texel {
    const raster = this.level(level);
    const { width, height } = raster;
    const { wrapX, wrapY } = this.setup;
    const x = nearest ? Math.floor(u * width) : u * width - 0.5;
    const y = nearest ? Math.floor(v * height) : v * height - 0.5;
    const left = Math.floor(x);
    const top = Math.floor(y);
    // prettier-ignore
    return raster.mix(
      wrap(left, width, wrapX), wrap(left + 1, width, wrapX), x - left,
      wrap(top, height, wrapY), wrap(top + 1, height, wrapY), y - top, out,
    );
  }

  private catchUp(): Raster {
    for (const { upload, bitmap } of this.waiting.values()) {
      const pixels = pixelsOf(bitmap);
      if (!pixels) throw bitmap.unreadable('there is no canvas to read its pixels with');
      // A stand-in for an image has no bytes, is white, and has its texture to itself.
      if (pixels.data.length === 0) (this.base = new Raster(rectOf(1, 1))).data.fill(255);
      else copyInto(this.storage, upload.x, upload.y, pixels, upload.premultiplied);
    }
    this.waiting.clear();
    return this.storage;
  }

  private get storage(): Raster {
    return (this.base ??= new Raster(rectOf(this.setup.width, this.setup.height)));
  }
}

/** A raster clamps by itself. */
function wrap(index: number, length: number, mode: TextureUpload['wrapX']): number {
  if (mode === 'clamp') return index;
  const turns = Math.floor(index / length);
  return mode === 'mirror' && turns & 1 ? (turns + 1) * length - 1 - index : index - turns * length;
}

function copyInto(page: Raster, x: number, y: number, { data, width, height }: PixelData, premultiply: boolean): void {
  for (let row = 0; row < Math.min(height, page.height - y); row++) {
    const end = (row + 1) * width * 4;
    for (let from = row * width * 4, to = page.indexOf(x, y + row); from < end; from += 4, to += 4) {
      const alpha = (page.data[to + 3] = data[from + 3]!);
      for (let i = 0; i < 3; i++) page.data[to + i] = premultiply ? (data[from + i]! * alpha) / 255 : data[from + i]!;
    }
  }
}

function halve(source: Raster): Raster {
  const half = new Raster(rectOf(Math.max(source.width >> 1, 1), Math.max(source.height >> 1, 1)));
  const [across, down] = [source.width / half.width, source.height / half.height];
  const texel = newTexel();
  for (let y = 0; y < half.height; y++)
    for (let x = 0; x < half.width; x++) half.write(x, y, source.filter((x + 0.5) * across, (y + 0.5) * down, texel));
  return half;
}
