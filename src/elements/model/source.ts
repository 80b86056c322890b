import { ModelAsset } from '../../assets/model.js';
import { rule } from '../../validate/rules.js';

export const aModel = /* @__PURE__ */ rule<string | ModelAsset>(
  'a URL, or a model from loadModel() or useModel()',
  (value) => (typeof value === 'string' && value !== '') || value instanceof ModelAsset,
);
