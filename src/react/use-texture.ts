import { textureLoader } from '../assets/load-texture.js';
import type { Texture, TextureOptions } from '../assets/texture.js';
import { assetHook, type AssetHook } from './use-asset.js';

/** Loads an image, or a list of them. It suspends, and throws to an error boundary. */
export const useTexture: AssetHook<Texture, TextureOptions> = /* @__PURE__ */ assetHook(textureLoader);
