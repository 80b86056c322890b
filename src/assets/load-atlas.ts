import { checkOptions, rule, show, type Rules } from '../validate/rules.js';
import { Atlas, type Animation } from './atlas.js';
import { readGdx } from './atlas-gdx.js';
import { animationOf, pagesOf, readAnimations, type NamedFrame } from './atlas-json.js';
import type { AtlasPage, PackedFrame } from './atlas-page.js';
import { Bitmap, type TextureSource } from './bitmap.js';
import { checkInside, fieldsOf, listOf, parseJson, textLoader, type Fields } from './fields.js';
import { loadFunction, type Library, type Loader, type LoadFunction } from './library.js';
import { imageLoader } from './load-texture.js';
import { loadPart, urlOfPart } from './parts.js';
import { cutOut } from './polygon-frame.js';
import { plainFrame, Texture, TEXTURE_RULES, type TextureOptions } from './texture.js';
import { renamed } from './url.js';

type NormalMap = string | Texture;

/** The options of `useAtlas` and `loadAtlas`. */
export interface AtlasOptions extends TextureOptions {
  /** Makes the URL an image, cut into a grid of frames this many texels wide. They are named `'0'`, `'1'` and so on. */
  frameWidth?: number | undefined;
  /** The same as `frameWidth` by default. */
  frameHeight?: number | undefined;
  /** The texels around a grid. */
  margin?: number | undefined;
  /** The texels between the frames of a grid. */
  spacing?: number | undefined;
  /**
   * A normal map with the layout of its image, or a list with one for each image. A URL is found as that of the atlas is.
   * @default the one that its file names
   */
  normalMap?: NormalMap | readonly NormalMap[] | undefined;
}

const MAX_FRAMES = 2 ** 18;

const texels = (least: number) =>
  rule<number>(`a whole number, ${least} or more`, (value) => Number.isInteger(value) && (value as number) >= least);

export const atlasLoader: Loader<Atlas, AtlasOptions> = {
  key(options) {
    const rules: Rules<AtlasOptions> = {
      ...TEXTURE_RULES,
      frameWidth: texels(1),
      frameHeight: texels(1),
      margin: texels(0),
      spacing: texels(0),
      normalMap: rule('a URL or a texture, or a list of those', (value) => [value].flat().every(isNormalMap)),
    };
    checkOptions('An atlas', options, rules);
    return `atlas ${JSON.stringify({ ...options, normalMap: options.normalMap && normalMapsOf(options).map(nameOf) }, Object.keys(rules))}`;
  },
  load(library, url, { ...options }) {
    const given = normalMapsOf(options);
    const create = (normals: readonly Bitmap[]) =>
      (options.frameWidth ?? options.frameHeight)
        ? library.derive(imageLoader, url, (image) => cutGrid(image, url, options, normals[0]))
        : library.derive(packsLoader, url, (packs) => joinPacks(packs, url, options, normals));
    if (!given.some((map) => typeof map === 'string')) return create((given as Texture[]).map(({ bitmap }) => bitmap));
    const loaded = given.map(async (map) =>
      typeof map === 'string'
        ? normalsFrom(await library.request(imageLoader, map, undefined).promise, map)
        : map.bitmap,
    );
    return Promise.all(loaded).then(create);
  },
};

const isNormalMap = (value: unknown) => (typeof value === 'string' && value !== '') || value instanceof Texture;
const normalMapsOf = ({ normalMap = [] }: AtlasOptions): NormalMap[] => [normalMap].flat();
const normalsFrom = (image: TextureSource, url: string) => new Bitmap(image, { colorSpaceConversion: 'none' }, url);

const textureIds = /* @__PURE__ */ new WeakMap<Texture, number>();
let nextId = 0;

/** Tells normal maps apart in a key. */
function nameOf(map: NormalMap): string | number {
  if (typeof map === 'string') return map;
  if (!textureIds.has(map)) textureIds.set(map, nextId++);
  return textureIds.get(map)!;
}

function cutGrid(image: TextureSource, url: string, options: AtlasOptions, normals: Bitmap | undefined): Atlas {
  const { frameHeight: height = options.frameWidth!, frameWidth: width = height, margin = 0, spacing = 0 } = options;
  const bitmap = Object.assign(new Bitmap(image, options, url), { normals });
  const fit = (side: number, step: number) => Math.max(Math.floor((side - margin + spacing) / (step + spacing)), 0);
  const columns = fit(bitmap.width, width);
  const length = columns * fit(bitmap.height, height);
  if (length === 0 || length > MAX_FRAMES) {
    const size = `${bitmap.width} x ${bitmap.height}`;
    throw new Error(`it is ${size}, which makes ${length} frames of ${width} x ${height}, and not 1 to ${MAX_FRAMES}`);
  }

  const all = Array.from({ length }, (_, i) => {
    const x = margin + (i % columns) * (width + spacing);
    const y = margin + Math.floor(i / columns) * (height + spacing);
    return new Texture(bitmap, options.resolution, plainFrame(x, y, width, height));
  });
  return new Atlas(url, Object.fromEntries(all.entries()), { all });
}

/** One file, with its images. */
interface Pack {
  /** Empty, unless the file is JSON. */
  readonly json: Fields;
  readonly pages: { page: AtlasPage; name: string; url: string; image: TextureSource; normals?: Bitmap | undefined }[];
}

/** Atlases of one URL that differ in their options share these files. */
const packsLoader: Loader<Pack[], undefined> = {
  key: () => 'packs',
  async load(library, url) {
    const text = await library.request(textLoader, url, undefined).promise;
    if (text.startsWith('PNG', 1))
      throw new Error('it is an image. To cut it into a grid, give frameWidth and frameHeight');
    if (/^\s*</.test(text))
      return [await loadPack(library, url, {}, (await import('./atlas-starling.js')).readStarling(text))];
    if (/^\s*[^\s[{]/.test(text)) return [await loadPack(library, url, {}, readGdx(text))];
    const first = parseJson(text);
    const pages = pagesOf(first);
    const related = listOf(fieldsOf(first.meta).related_multi_packs).map(async (name) => {
      const json = parseJson(await loadPart(library, textLoader, url, String(name), 'other pack'));
      return loadPack(library, urlOfPart(library, url, String(name)), json, pagesOf(json));
    });
    return Promise.all([loadPack(library, url, first, pages), ...related]);
  },
};

async function loadPack(library: Library, url: string, json: Fields, pages: readonly AtlasPage[]): Promise<Pack> {
  const loaded = pages.map(async (page) => {
    if (page.scale <= 0) throw new Error(`its scale is ${page.scale}, and must be above 0`);
    const name = page.image ?? renamed(library.locationOf(url), '.png');
    const { normalMap } = page;
    const [image, normals] = await Promise.all([
      loadPart(library, imageLoader, url, name, 'image'),
      normalMap === undefined ? undefined : loadPart(library, imageLoader, url, normalMap, 'normal map'),
    ]);
    return {
      page,
      name,
      url: urlOfPart(library, url, name),
      image,
      normals: normals && normalsFrom(normals, urlOfPart(library, url, normalMap!)),
    };
  });
  return { json, pages: await Promise.all(loaded) };
}

function framesOf(
  { page, name, url, image, normals }: Pack['pages'][number],
  options: AtlasOptions,
): (PackedFrame & NamedFrame)[] {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const whole = new Bitmap(image, { ...page.sampling, ...Object.fromEntries(given) }, url);
  whole.normals = normals;
  const resolution = options.resolution ?? page.scale;
  return page.frames.map((packed) => {
    checkInside(`frame ${show(packed.name)}`, packed.frame, whole, name);
    const { bitmap, frame } = packed.outline
      ? cutOut(whole, packed.frame, packed.outline)
      : { ...packed, bitmap: whole };
    const slice = frame.slice?.map((border) => Math.max(border, 0) / resolution);
    return { ...packed, texture: new Texture(bitmap, resolution, { ...frame, slice }) };
  });
}

/** The animations of frames that their file numbers. */
function sequencesOf(frames: readonly (PackedFrame & NamedFrame)[]): [string, Animation][] {
  const sequences = new Map<string, Texture[]>();
  const numbered = frames.filter(({ sequence }) => sequence).sort((a, b) => a.sequence![1] - b.sequence![1]);
  for (const { sequence, texture } of numbered) {
    if (!sequences.has(sequence![0])) sequences.set(sequence![0], []);
    sequences.get(sequence![0])!.push(texture);
  }
  return [...sequences];
}

function joinPacks(files: Pack[], url: string, options: AtlasOptions, normals: readonly Bitmap[]): Atlas {
  const images = files.flatMap(({ pages }) => pages);
  const packs = files.map(({ json, pages }) => ({
    json,
    frames: pages.flatMap((page) =>
      framesOf({ ...page, normals: normals[images.indexOf(page)] ?? page.normals }, options),
    ),
  }));
  const all = new Map(packs.flatMap(({ frames }) => frames.map((frame) => [frame.name, frame])));
  const animations = packs.flatMap(({ json, frames }) => [
    ...readAnimations(json, frames, all),
    ...sequencesOf(frames),
  ]);
  const untagged = animationOf(packs[0]!.frames);
  if (animations.length === 0 && untagged.durations) animations.push(['all', untagged]);
  return new Atlas(
    url,
    Object.fromEntries([...all].map(([name, { texture }]) => [name, texture])),
    Object.fromEntries(animations),
  );
}

/** Loads an atlas of TexturePacker, Aseprite, Starling, libGDX or Spine with its images, or an image to cut into a grid. It takes a list too. */
export const loadAtlas: LoadFunction<Atlas, AtlasOptions> = /* @__PURE__ */ loadFunction(atlasLoader);
