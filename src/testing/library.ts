import type { Atlas } from '../assets/atlas.js';
import { Bitmap, type PixelData } from '../assets/bitmap.js';
import type { Font } from '../assets/font.js';
import { Library, Load, type Loader } from '../assets/library.js';
import { imageLoader, textureLoader } from '../assets/load-texture.js';
import type { ModelAsset } from '../assets/model.js';
import { Texture, type TextureOptions } from '../assets/texture.js';
import { aString, hasOwn, isRecord, rule, type Rules } from '../validate/rules.js';
import { blobOf, bytesOf, decodePng, readFile } from './node.js';

export interface AssetOptions {
  /** The folder that URLs are read from. PNG files are decoded. */
  publicDir?: string | undefined;
  /** What to give for a URL, before `publicDir` is tried. */
  assets?: Readonly<Record<string, Texture | Atlas | Font | ModelAsset>> | undefined;
}

export const ASSET_RULES: Rules<AssetOptions> = {
  publicDir: aString,
  assets: /* @__PURE__ */ rule(
    'an object from URLs to textures',
    (value) => isRecord(value) && Object.values(value).every(isRecord),
  ),
};

const BLANK: PixelData = { data: /* @__PURE__ */ new Uint8Array(32 * 32 * 4).fill(255), width: 32, height: 32 };
/** Stands in for the image of an atlas or a font, whose frames must lie inside it. */
const BLANK_PAGE: PixelData = { data: [], width: 2 ** 15, height: 2 ** 15 };

/** Loads from a folder and from given assets. Images are there at once, so that most tests need not wait. */
export class HeadlessLibrary extends Library {
  constructor(private readonly options: AssetOptions) {
    super({
      headless: true,
      async fetch(url) {
        const bytes = readFile(options.publicDir, url);
        if (bytes) return { file: blobOf(bytes) };
        throw new Error(
          options.publicDir === undefined
            ? 'it is not in the option assets, and there is no publicDir'
            : `there is no such file in "${options.publicDir}"`,
        );
      },
      image: async (file) => decodePng(await bytesOf(file)) ?? BLANK,
    });
  }

  override async part<T>(loader: Loader<T, undefined>, owner: string, name: string, what: string): Promise<T> {
    const part = await super.part(loader, owner, name, what);
    return part === BLANK && !this.given(this.urlOfPart(owner, name)) ? (BLANK_PAGE as T) : part;
  }

  protected override start<T, Options>(loader: Loader<T, Options>, url: string, options: Options): Load<T> {
    const given = this.given(url);
    const wantsImage = (loader as unknown) === imageLoader;
    const wantsTexture = (loader as unknown) === textureLoader;
    if (given instanceof Texture && wantsImage) return Load.of(url, given.bitmap.source as T);
    if (given && given instanceof Texture === wantsTexture) return Load.of(url, given as T);
    if (!wantsImage && !wantsTexture) return super.start(loader, url, options);
    try {
      const image = decodePng(readFile(this.options.publicDir, url)) ?? BLANK;
      const sampling = { ...(options as TextureOptions) };
      return Load.of(
        url,
        (wantsImage ? image : new Texture(new Bitmap(image, sampling, url), sampling.resolution)) as T,
      );
    } catch (error) {
      return new Load<T>(url, Promise.reject(error as Error));
    }
  }

  private given(url: string) {
    const { assets = {} } = this.options;
    return hasOwn(assets, url) ? assets[url] : undefined;
  }
}
