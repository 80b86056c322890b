import { Bitmap, type Sampling, type TextureSource } from '../bitmap.js';
import { fileWithin, parseJson, type Fields } from '../fields.js';
import type { Library, Loader } from '../library.js';
import { imageLoader } from '../load-texture.js';
import { loadPart, urlOfPart } from '../parts.js';
import { pixelsOf } from '../pixels.js';
import { LARGEST_MAP_FILE } from './limits.js';
import { fromTmx } from './tiled/tmx.js';

/** What is in a file decides how it is read, and not its name. XML comes out in the shape of Tiled's JSON. */
export async function readDocument(library: Library, url: string): Promise<Fields> {
  const text = await (await fileWithin(library, url, LARGEST_MAP_FILE)).text();
  return /^\s*</.test(text) ? fromTmx(text) : parseJson(text);
}

const documentLoader: Loader<Fields, undefined> = { key: () => 'map document', load: readDocument };

/** Maps that share an image share its copy on the GPU. */
const bitmaps = /* @__PURE__ */ new WeakMap<TextureSource, Map<string, Bitmap>>();

/** One file of a map, which may name others. */
export class MapFile {
  constructor(
    private readonly library: Library,
    private readonly url: string,
    private readonly sampling: Sampling,
  ) {}

  /** The same for two names of one file. */
  identityOf(name: string): string {
    return new URL(urlOfPart(this.library, this.url, name), 'file:///a/b/c/d/e/f/g/h/').href;
  }

  /** `what` says what it is, in an error. */
  async open(name: string, what: string): Promise<{ fields: Fields; file: MapFile }> {
    const { library, url, sampling } = this;
    const fields = await loadPart(library, documentLoader, url, name, what);
    return { fields, file: new MapFile(library, urlOfPart(library, url, name), sampling) };
  }

  /** `transparent` is `0xRRGGBB` of a colour that stands for no colour. */
  async image(name: string, transparent?: number): Promise<Bitmap> {
    const { library, url, sampling } = this;
    const image = await loadPart(library, imageLoader, url, name, 'image');
    const key = JSON.stringify([sampling, transparent]);
    if (!bitmaps.has(image)) bitmaps.set(image, new Map());
    const known = bitmaps.get(image)!;
    if (!known.has(key)) {
      const bitmap = new Bitmap(image, sampling, urlOfPart(library, url, name));
      known.set(key, transparent === undefined ? bitmap : withoutColor(bitmap, transparent));
    }
    return known.get(key)!;
  }
}

function withoutColor(bitmap: Bitmap, rgb: number): Bitmap {
  const pixels = pixelsOf(bitmap);
  if (!pixels?.data.length) return bitmap;
  const data = Uint8Array.from(pixels.data);
  for (let at = 0; at < data.length; at += 4)
    if (((data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!) === rgb) data.fill(0, at, at + 4);
  return new Bitmap({ data, width: pixels.width, height: pixels.height }, bitmap.sampling, bitmap.label);
}
