import type { Atlas } from '../assets/atlas.js';
import { atlasLoader, type AtlasOptions } from '../assets/load-atlas.js';
import { assetHook, type AssetHook } from './use-asset.js';

/** Loads an atlas, or a list of them. It suspends, and throws to an error boundary. */
export const useAtlas: AssetHook<Atlas, AtlasOptions> = /* @__PURE__ */ assetHook(atlasLoader);
