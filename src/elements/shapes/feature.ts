import type { Feature } from '../../features/feature.js';
import { shortcutsFeature } from '../../features/shortcuts.js';
import { VARIANTS } from './variants.js';

const materialsOf = () => Object.values(VARIANTS).flat();

export const shapeFeature: Feature = {
  name: 'shapes',
  requires: [shortcutsFeature],
  materials: /* @__PURE__ */ materialsOf(),
};
