import type { Atlas } from '../assets/atlas.js';
import { Bitmap, type PixelData } from '../assets/bitmap.js';
import type { Font } from '../assets/font.js';
import { Library, Load, type Loader } from '../assets/library.js';
import { imageLoader, textureLoader } from '../assets/load-texture.js';
import type { ModelAsset } from '../assets/model.js';
import { Texture, type TextureOptions } from '../assets/texture.js';
import { aBoolean, aString, hasOwn, isRecord, rule, type Rules } from '../validate/rules.js';
import { canvasPackage } from './canvas-package.js';
import { decodeImage } from './images.js';
import { blobOf, bufferOf, inNode, provideTextCodecs, readFile, type Bytes } from './node.js';

export interface AssetOptions {
  /** The folder that URLs are read from. With none, each image is a white 32 x 32. */
  publicDir?: string | undefined;
  /** What to give for a URL, before `publicDir` is tried. */
  assets?: Readonly<Record<string, Texture | Atlas | Font | ModelAsset>> | undefined;
  /** With `false`, `@napi-rs/canvas` is not used although it is installed, so that no result depends on a machine's fonts. */
  nativeCanvas?: boolean | undefined;
}

export const ASSET_RULES: Rules<AssetOptions> = {
  publicDir: aString,
  nativeCanvas: aBoolean,
  assets: /* @__PURE__ */ rule(
    'an object from URLs to textures',
    (value) => isRecord(value) && Object.values(value).every(isRecord),
  ),
};

const BLANK: PixelData = { data: /* @__PURE__ */ new Uint8Array(32 * 32 * 4).fill(255), width: 32, height: 32 };
/** Stands in for the image of an atlas or a font, whose frames must lie inside it. */
const BLANK_PAGE: PixelData = { data: [], width: 2 ** 15, height: 2 ** 15 };

const canvasFor = ({ nativeCanvas = true }: AssetOptions) => (nativeCanvas ? canvasPackage() : null);

function bytesAt({ publicDir }: AssetOptions, url: string): Bytes {
  const bytes = readFile(publicDir, url);
  if (bytes) return bytes;
  throw new Error(
    publicDir === undefined
      ? 'it is not in the option assets, and there is no publicDir'
      : `there is no such file in "${publicDir}"`,
  );
}

/** Loads from a folder and from given assets. Images are there at once, so that most tests need not wait. */
export class HeadlessLibrary extends Library {
  constructor(private readonly options: AssetOptions) {
    super({
      get paintsText() {
        return !!canvasFor(options);
      },
      fetch: async (url) => ({ file: blobOf(bytesAt(options, url)) }),
      image: async (file) => decodeImage(bufferOf(await file.arrayBuffer()), canvasFor(options)) ?? BLANK,
    });
    if (inNode()) provideTextCodecs();
  }

  override async part<T>(loader: Loader<T, undefined>, owner: string, url: string): Promise<T> {
    const part = await super.part(loader, owner, url);
    return part === BLANK && !this.given(url) ? (BLANK_PAGE as T) : part;
  }

  protected override start<T, Options>(loader: Loader<T, Options>, url: string, options: Options): Load<T> {
    const given = this.given(url);
    const wantsImage = (loader as unknown) === imageLoader;
    const wantsTexture = (loader as unknown) === textureLoader;
    if (given instanceof Texture && wantsImage) return Load.of(url, given.bitmap.source as T);
    if (given && given instanceof Texture === wantsTexture) return Load.of(url, given as T);
    if (!wantsImage && !wantsTexture) return super.start(loader, url, options);
    try {
      const { options: own } = this;
      const stored = own.publicDir !== undefined || (url.startsWith('data:') && inNode());
      const decoded = (stored && decodeImage(bytesAt(own, url), canvasFor(own))) || BLANK;
      const sampling = { ...(options as TextureOptions) };
      const assetOf = (image: PixelData) =>
        (wantsImage ? image : new Texture(new Bitmap(image, sampling, url), sampling.resolution)) as T;
      return decoded instanceof Promise ? new Load(url, decoded.then(assetOf)) : Load.of(url, assetOf(decoded));
    } catch (error) {
      return new Load<T>(url, Promise.reject(error as Error));
    }
  }

  private given(url: string) {
    const { assets = {} } = this.options;
    return hasOwn(assets, url) ? assets[url] : undefined;
  }
}
