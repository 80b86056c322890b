import type { PixelRect } from '../../frame/frame.js';

/** Red, green, blue and alpha in 0..1, written in place. */
export type Texel = [red: number, green: number, blue: number, alpha: number];

export const newTexel = (): Texel => [0, 0, 0, 0];

/** RGBA bytes for a rectangle of some larger picture, top row first. A read outside it takes the nearest texel. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;

  constructor(readonly rect: PixelRect) {
    this.width = rect.right - rect.left;
    this.height = rect.bottom - rect.top;
    this.data = new Uint8ClampedArray(this.width * this.height * 4);
  }

  indexOf(x: number, y: number): number {
    const { rect, width, height } = this;
    return (
      (Math.max(Math.min(y - rect.top, height - 1), 0) * width + Math.max(Math.min(x - rect.left, width - 1), 0)) * 4
    );
  }

  read(x: number, y: number, out: Texel): Texel {
    const at = this.indexOf(x, y);
    for (let i = 0; i < 4; i++) out[i] = this.data[at + i]! / 255;
    return out;
  }

  write(x: number, y: number, texel: Readonly<Texel>): void {
    const at = this.indexOf(x, y);
    for (let i = 0; i < 4; i++) this.data[at + i] = texel[i]! * 255 + ROUND_UP;
  }

  /** A copy of a rectangle that lies within it. */
  crop(rect: PixelRect): Raster {
    const part = new Raster(rect);
    for (let y = rect.top; y < rect.bottom; y++) {
      const from = this.indexOf(rect.left, y);
      part.data.set(this.data.subarray(from, from + part.width * 4), part.indexOf(rect.left, y));
    }
    return part;
  }

  /** The bilinear filter. Centres of texels are at halves. */
  filter(x: number, y: number, out: Texel): Texel {
    const left = Math.floor(x - 0.5);
    const top = Math.floor(y - 0.5);
    return this.mix(left, left + 1, x - 0.5 - left, top, top + 1, y - 0.5 - top, out);
  }

  /** Mixes two columns by `across`, and two rows by `down`. */
  mix(left: number, right: number, across: number, top: number, bottom: number, down: number, out: Texel): Texel {
    if (across === 0 && down === 0) return this.read(left, top, out);
    const { data } = this;
    // prettier-ignore
    const a = this.indexOf(left, top), b = this.indexOf(right, top), c = this.indexOf(left, bottom), d = this.indexOf(right, bottom);
    for (let i = 0; i < 4; i++) {
      const above = data[a + i]! + (data[b + i]! - data[a + i]!) * across;
      const below = data[c + i]! + (data[d + i]! - data[c + i]!) * across;
      out[i] = (above + (below - above) * down) / 255;
    }
    return out;
  }
}

/** Added to a byte as it is stored, since a clamped array would round a half to even. */
export const ROUND_UP = 1e-4;

export const rectOf = (width: number, height: number): PixelRect => ({ left: 0, top: 0, right: width, bottom: height });

export const shifted = ({ left, top, right, bottom }: PixelRect, x: number, y: number): PixelRect => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

export const intersect = (a: PixelRect, b: PixelRect): PixelRect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
