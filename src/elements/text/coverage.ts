import type { Bitmap, PixelData } from '../../assets/bitmap.js';
import { createContext2d } from '../../assets/canvas.js';

const known = /* @__PURE__ */ new WeakMap<Bitmap, boolean>();

function bytesOf({ source, width, height }: Bitmap): PixelData['data'] {
  if ('data' in source) return source.data;
  const context = createContext2d(width, height);
  context.drawImage(source, 0, 0);
  return context.getImageData(0, 0, width, height).data;
}

function isWhiteOnBlack(bytes: PixelData['data']): boolean {
  let black = false;
  for (let i = 0; i < bytes.length; i += 4) {
    if (bytes[i + 3] !== 255 || bytes[i] !== bytes[i + 1] || bytes[i] !== bytes[i + 2]) return false;
    black ||= bytes[i] === 0;
  }
  return black;
}

/** Whether a font's page is opaque greys on black, so that its brightness stands for alpha. */
export function isCoverageMap(page: Bitmap): boolean {
  if (!known.has(page)) known.set(page, isWhiteOnBlack(bytesOf(page)));
  return known.get(page)!;
}
