import type { Feature } from '../../features/feature.js';
import { VARIANTS } from './variants.js';

const materialsOf = () => Object.values(VARIANTS).flat();

export const shapeFeature: Feature = { name: 'shapes', materials: /* @__PURE__ */ materialsOf() };
