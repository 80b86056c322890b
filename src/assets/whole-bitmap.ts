import { Bitmap, type PixelData } from './bitmap.js';
import { pixelsOf } from './pixels.js';
import { type Frame, placementOf, type Texture } from './texture.js';

/** By the frame that each is a copy of. */
const copies = /* @__PURE__ */ new WeakMap<Frame, Bitmap>();

/** The texels of a frame, upright and with its trimmed margins. */
function copyOf(page: Bitmap, frame: Frame): PixelData {
  const [width, height] = [frame.fullWidth, frame.fullHeight].map((side) => Math.max(Math.round(side), 1)) as [
    number,
    number,
  ];
  const { data: from = [] } = (page.width > 0 && pixelsOf(page)) || {};
  const { u, v, cos, sin } = placementOf(frame);
  // A stand-in for an image has no bytes, and is white.
  const data = new Uint8Array(width * height * 4).fill(from.length === 0 ? 255 : 0);
  for (let at = 0; from.length > 0 && at < width * height; at++) {
    const [s, t] = [(at % width) + 0.5, Math.floor(at / width) + 0.5];
    const [x, y] = [u + s * cos - t * sin, v + s * sin + t * cos];
    if (x < frame.x || y < frame.y || x >= frame.x + frame.width || y >= frame.y + frame.height) continue;
    const stored = (Math.floor(y) * page.width + Math.floor(x)) * 4;
    for (let i = 0; i < 4; i++) data[at * 4 + i] = from[stored + i]!;
  }
  return { data, width, height };
}

/** The page may outlive the copy, so its listener must not hold that. */
function follow(page: Bitmap, frame: Frame, copy: WeakRef<Bitmap>): void {
  page.listeners.add(function listener() {
    const bitmap = copy.deref();
    if (!bitmap) return void page.listeners.delete(listener);
    bitmap.source = copyOf(page, frame);
    bitmap.update();
  });
}

/** Whether `wholeBitmapOf` can give a texture's pixels. A view draws its own on the GPU alone. */
export const hasWholeBitmap = ({ frame, bitmap }: Texture): boolean => !frame || !bitmap.sampling.rendered;

/** A bitmap that is all of a texture and no more, so that a sampler can filter and wrap it. A frame of an atlas is copied. */
export function wholeBitmapOf({ bitmap: page, frame }: Texture): Bitmap {
  if (!frame) return page;
  let copy = copies.get(frame);
  if (!copy) {
    copies.set(frame, (copy = new Bitmap(copyOf(page, frame), page.sampling, page.label)));
    follow(page, { ...frame }, new WeakRef(copy));
  }
  return copy;
}
