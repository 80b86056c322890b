import type { Feature } from '../../features/feature.js';
import { shortcutsFeature } from '../../features/shortcuts.js';
import { FIELD } from './glyph-material.js';
import { GRADIENT } from './gradient-text.js';
import { GLYPH_OUTLINE, OUTLINED } from './outline-materials.js';

export const textFeature: Feature = {
  name: 'text',
  requires: [shortcutsFeature],
  materials: [OUTLINED, FIELD, GLYPH_OUTLINE, GRADIENT],
};
