import { imageKinds, type Bitmap, type TextureSource } from './bitmap.js';

// WebGL decodes an <img> on the main thread as it uploads it. So a file is also decoded while it loads, in the form
// that a sprite needs. That copy serves the first upload, and the <img> any other.

export interface Decoded {
  /** Premultiplied. */
  readonly pixels: ImageBitmap;
  readonly colorManaged: boolean;
  /** Whether its format has no alpha, so that it is straight too. */
  readonly opaque: boolean;
}

/** Few GPUs take a longer side, and decoding what will be refused wastes gigabytes. */
const LONGEST_SIDE = 16_384;

const copies = /* @__PURE__ */ new WeakMap<TextureSource, Decoded>();

/** `image` has loaded from `file`. */
export async function decodeAhead(image: HTMLImageElement, file: Blob): Promise<void> {
  if (Math.max(image.naturalWidth, image.naturalHeight) > LONGEST_SIDE) return;
  const colorManaged = imageKinds.get(image) !== 'untagged';
  const options = { premultiplyAlpha: 'premultiply', colorSpaceConversion: colorManaged ? 'default' : 'none' } as const;
  // A file that is cut short is refused here, though an <img> shows what there is of it.
  const pixels = await createImageBitmap(file, options).catch(() => undefined);
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isJpeg = first === 0xff && second === 0xd8;
  if (pixels) copies.set(image, { pixels, colorManaged, opaque: isJpeg });
}

/** Hands over the copy of a source, if it has one. Close its pixels after use. */
export function takeDecoded(source: TextureSource): Decoded | undefined {
  const decoded = copies.get(source);
  copies.delete(source);
  return decoded;
}

export const servesFor = ({ colorManaged, opaque }: Decoded, bitmap: Bitmap, premultiplied: boolean): boolean =>
  colorManaged === bitmap.colorManaged && (premultiplied || opaque);
