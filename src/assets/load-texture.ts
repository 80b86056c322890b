import { checkOptions } from '../validate/rules.js';
import { Bitmap, type TextureSource } from './bitmap.js';
import { loadFunction, type Loader, type LoadFunction } from './library.js';
import { Texture, TEXTURE_RULES, type TextureOptions } from './texture.js';

/** Textures of one URL that differ in their options share one decoded image. */
export const imageLoader: Loader<TextureSource, undefined> = {
  key: () => 'image',
  load: async (library, url) => library.decoder.image(await library.file(url), url),
  bytesOf: ({ width, height }) => width * height * 4,
};

export const textureLoader: Loader<Texture, TextureOptions> = {
  key(options) {
    checkOptions('A texture', options, TEXTURE_RULES);
    return `texture ${JSON.stringify(options, Object.keys(TEXTURE_RULES))}`;
  },
  load(library, url, options) {
    const sampling = { ...options };
    return library.derive(
      imageLoader,
      url,
      (image) => new Texture(new Bitmap(image, sampling, url), sampling.resolution),
    );
  },
};

/** Loads an image, or a list of them. One URL is fetched once, until `unload(url)`. */
export const loadTexture: LoadFunction<Texture, TextureOptions> = /* @__PURE__ */ loadFunction(textureLoader);
