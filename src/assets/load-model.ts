import { checkOptions } from '../validate/rules.js';
import { loadFunction, type Loader, type LoadFunction } from './library.js';
import type { ModelAsset } from './model.js';

/** A model takes none. */
export type ModelOptions = Record<string, never>;

export const modelLoader: Loader<ModelAsset, ModelOptions> = {
  key(options) {
    checkOptions('A model', options, {});
    return 'model';
  },
  async load(library, url) {
    const [file, { readModel }] = await Promise.all([library.file(url), import('./gltf/read.js')]);
    return readModel(library, url, file);
  },
};

/** Loads a `.glb` or `.gltf` file, or a list of them. The parser and its decoders load when they are first needed. */
export const loadModel: LoadFunction<ModelAsset, ModelOptions> = /* @__PURE__ */ loadFunction(modelLoader);
