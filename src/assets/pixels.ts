import type { Bitmap, PixelData } from './bitmap.js';
import { createContext2d } from './canvas.js';

const copies = /* @__PURE__ */ new WeakMap<Bitmap, { version: number; pixels: PixelData | null }>();

/** `null` where there is no canvas to read an image with, or the image is from another origin. */
export function pixelsOf(bitmap: Bitmap): PixelData | null {
  const { source, width, height, version } = bitmap;
  if (bitmap.paint) return bitmap.paint().getImageData(0, 0, width, height);
  // A canvas of Node's has a method of that name.
  if ('data' in source && typeof source.data !== 'function') return source;
  if (copies.get(bitmap)?.version !== version) {
    let pixels = null;
    try {
      const context = createContext2d(width, height);
      context.drawImage(source as CanvasImageSource, 0, 0, width, height);
      pixels = context.getImageData(0, 0, width, height);
    } catch {
      // The caller says what it cannot do without them.
    }
    copies.set(bitmap, { version, pixels });
  }
  return copies.get(bitmap)!.pixels;
}
