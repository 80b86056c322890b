import { aPositiveNumber, checkOptions, show } from '../validate/rules.js';
import { Bitmap, type Sampling, type TextureSource } from './bitmap.js';
import { parseFont } from './bmfont.js';
import { checkInside, fileWithin, isTrue, numberIn, type Fields } from './fields.js';
import { Font, pairOf, type Glyph } from './font.js';
import type { FontRecords } from './font-records.js';
import { loadFunction, type Loader, type LoadFunction } from './library.js';
import { imageLoader } from './load-texture.js';
import { loadPart, urlOfPart } from './parts.js';
import { TEXTURE_RULES } from './texture.js';
import { renamed } from './url.js';

/** The options of `useFont` and `loadFont`. */
export interface FontOptions extends Pick<Sampling, 'filter'> {
  /** For a distance-field font whose file does not say that it is one: the texels over which the field goes from 0 to 1. */
  distanceRange?: number | undefined;
}

/** From BMFont's bits for blue, green, red and alpha. */
const CHANNELS: Record<number, number> = { 1: 2, 2: 1, 4: 0, 8: 3 };

interface FontFiles {
  readonly records: FontRecords;
  readonly images: { id: number; file: string; url: string; image: TextureSource }[];
}

/** Fonts of one URL that differ in their options share these files. */
const filesLoader: Loader<FontFiles, undefined> = {
  key: () => 'font files',
  async load(library, url) {
    const records = await parseFont(await fileWithin(library, url));
    const named = records.page.length > 0 ? records.page : [{}];
    const images = named.map(async (page: Fields, index) => {
      const file =
        typeof page.file === 'string' && page.file !== '' ? page.file : renamed(library.locationOf(url), '.png');
      const image = await loadPart(library, imageLoader, url, file, 'page');
      return { id: numberIn(page, 'id', 'a page', index), file, url: urlOfPart(library, url, file), image };
    });
    return { records, images: await Promise.all(images) };
  },
};

export const fontLoader: Loader<Font, FontOptions> = {
  key(options) {
    checkOptions('A font', options, { filter: TEXTURE_RULES.filter, distanceRange: aPositiveNumber });
    return `font ${options.filter} ${options.distanceRange}`;
  },

  load: (library, url, { ...options }) => library.derive(filesLoader, url, (files) => buildFont(files, options)),
};

function buildFont({ records, images }: FontFiles, { filter, distanceRange }: FontOptions): Font {
  const [[info = {}], [common = {}], [field]] = [records.info, records.common, records.distanceField];
  const range =
    distanceRange ?? (field && field.fieldType !== 'none' ? numberIn(field, 'distanceRange', 'its distanceField') : 0);
  const packed = isTrue(common.packed);
  const sampling: Sampling = {
    filter: range > 0 ? 'linear' : filter,
    // Distances, and glyphs that are packed into channels, are not colours.
    colorSpaceConversion: range > 0 || packed ? 'none' : 'default',
  };
  const pages = new Map(
    images.map(({ id, file, url, image }) => [id, { bitmap: new Bitmap(image, sampling, url), file }]),
  );

  const glyphs = new Map(records.char.map((fields) => readGlyph(fields, pages, packed)));
  const kerning = new Map(
    records.kerning.map((fields) => {
      const read = (name: string) => numberIn(fields, name, 'a kerning pair');
      return [pairOf(read('first'), read('second')), read('amount')];
    }),
  );
  const lineHeight = numberIn(common, 'lineHeight', 'its "common"');
  // A negative size is BMFont's way to say that it is the height of the characters.
  const size = Math.abs(numberIn(info, 'size', 'its "info"', 0)) || lineHeight;
  if (size <= 0) throw new Error('it gives no size above 0');
  const multichannel = /^mt?sdf$/.test(String(field?.fieldType));
  return new Font(typeof info.face === 'string' ? info.face : '', size, lineHeight, {
    glyphs,
    kerning,
    range,
    edge: range && range / 2 - numberIn(field ?? {}, 'distanceRangeMiddle', 'its distanceField', 0),
    base: numberIn(common, 'base', 'its "common"', lineHeight * 0.8),
    multichannel,
  });
}

function readGlyph(
  fields: Fields,
  pages: Map<number, { bitmap: Bitmap; file: string }>,
  packed: boolean,
): [number, Glyph] {
  const id = numberIn(fields, 'id', 'a char');
  const owner = `char ${id}${Number.isInteger(id) && id > 32 && id < 0x110000 ? ` (${show(String.fromCodePoint(id))})` : ''}`;
  const read = (name: string, fallback?: number) => numberIn(fields, name, owner, fallback);
  const area = { x: read('x'), y: read('y'), width: read('width'), height: read('height') };
  const blank = area.width === 0 || area.height === 0;
  const page = pages.get(read('page', 0)) ?? (blank ? [...pages.values()][0] : undefined);
  if (!page) throw new Error(`${owner} is on page ${read('page', 0)}, which is missing`);
  if (!blank) checkInside(owner, area, page.bitmap, page.file);
  const channel = (packed ? CHANNELS[read('chnl', 15)] : undefined) ?? -1;
  return [
    id,
    {
      ...area,
      page: page.bitmap,
      left: read('xoffset', 0),
      top: read('yoffset', 0),
      advance: read('xadvance'),
      channel,
    },
  ];
}

/** Loads a bitmap, SDF or MSDF font in any form of BMFont's or in msdf-atlas-gen's JSON, with its pages. It takes a list too. */
export const loadFont: LoadFunction<Font, FontOptions> = /* @__PURE__ */ loadFunction(fontLoader);
