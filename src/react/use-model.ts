import { modelLoader, type ModelOptions } from '../assets/load-model.js';
import type { ModelAsset } from '../assets/model.js';
import { assetHook, type AssetHook } from './use-asset.js';

/** Loads a glTF file, or a list of them. It suspends, and throws to an error boundary. */
export const useModel: AssetHook<ModelAsset, ModelOptions> = /* @__PURE__ */ assetHook(modelLoader);
