// Image files are decoded off the main thread, into ImageBitmaps. Those need no <img> and no blob: URL, so they work in
// a worker and under a strict policy. But WebGL uploads one as it was decoded, so a file may be decoded in several ways.

interface Variants {
  /** Whether its format has no alpha, so that it is premultiplied as well as straight. */
  readonly opaque: boolean;
  /** For its first upload as a sprite. */
  premultiplied: ImageBitmap | undefined;
  /** Its stored values, if a colour profile has changed them. */
  readonly unconverted: ImageBitmap | undefined;
}

/** No GPU takes a larger texture, and decoding one would waste gigabytes. */
const MAX_PIXELS = 16_384 ** 2;
/** A profile comes before the pixels, and this near the start, in all but files with huge previews. */
const HEADER_BYTES = 2 ** 20;

/** By the image with straight alpha that stands for the file. */
const variants = /* @__PURE__ */ new WeakMap<object, Variants>();

/** Gives `undefined` for a file that the browser cannot decode. */
export async function decodeRaster(file: Blob): Promise<ImageBitmap | undefined> {
  const header = await file.slice(0, HEADER_BYTES).arrayBuffer();
  const text = new TextDecoder('latin1').decode(header);
  const isPng = text.startsWith('IHDR', 12) && header.byteLength >= 24;
  // A small PNG can claim any size.
  const [width = 0, height = 0] = isPng ? [16, 20].map((at) => new DataView(header).getUint32(at)) : [];
  if (width * height > MAX_PIXELS) throw new Error(`it is ${width} x ${height}, which no GPU can hold`);
  // A PNG's gAMA and cHRM chunks do not count, since tools write them unasked.
  const profiled = isPng ? /iCCP|cICP/.test(text.split('IDAT', 1)[0]!) : /ICC_PROFILE|ICCP|colr/.test(text);
  const opaque = text.startsWith('\xff\xd8');
  const stored = isPng ? withoutColorChunks(file, header, text) : file;
  const decode = (premultiplyAlpha: PremultiplyAlpha, converts: boolean) =>
    createImageBitmap(converts ? file : stored, {
      premultiplyAlpha,
      colorSpaceConversion: converts ? 'default' : 'none',
    }).catch(() => undefined);
  const [image, premultiplied, unconverted] = await Promise.all([
    decode('none', profiled),
    opaque ? undefined : decode('premultiply', profiled),
    profiled ? decode('none', false) : undefined,
  ]);
  if (image) variants.set(image, { opaque, premultiplied, unconverted });
  if (unconverted) variants.set(unconverted, { opaque, premultiplied: undefined, unconverted: undefined });
  return image;
}

/** WebKit obeys a PNG's colour chunks even when it is told not to. */
function withoutColorChunks(file: Blob, header: ArrayBuffer, text: string): Blob {
  const parts = [file.slice(0, 8)];
  let at = 8;
  while (at + 8 <= header.byteLength && !text.startsWith('IDAT', at + 4)) {
    const end = at + 12 + new DataView(header).getUint32(at);
    if (!/gAMA|cHRM|iCCP|cICP/.test(text.slice(at + 4, at + 8))) parts.push(file.slice(at, end));
    at = end;
  }
  return new Blob([...parts, file.slice(at)]);
}

/** The same picture with the values that its file stores. */
export const unconvertedOf = <Source extends object>(source: Source): Source | ImageBitmap =>
  variants.get(source)?.unconverted ?? source;

/** Runs `upload` with a decoded file in the form that is wanted. Returns false if there is none at hand. */
export function uploadDecoded(source: object, premultiplied: boolean, upload: (pixels: ImageBitmap) => void): boolean {
  const known = variants.get(source);
  const pixels = known && (premultiplied && !known.opaque ? known.premultiplied : (source as ImageBitmap));
  if (pixels) upload(pixels);
  known?.premultiplied?.close();
  if (known) known.premultiplied = undefined;
  return !!pixels;
}
