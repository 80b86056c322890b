import type { Feature } from '../../features/feature.js';
import { lightsFeature } from '../../features/lights/index.js';
import { lightingOf } from '../../features/lights/shader.js';
import { meshFeature } from '../../features/mesh/index.js';
import { sourcesOf } from '../../features/mesh/shaders.js';
import { LAMPS } from '../../frame/lights.js';
import { BARE, programFor } from './shader.js';

const USUAL = [{}, { MAP: true, SHINY: true }, { MAP: true, SHINY: true, SKIN: true }];

export const modelFeature: Feature = {
  name: 'model',
  requires: [meshFeature, lightsFeature],
  programs: () =>
    [0, LAMPS].flatMap((variant) =>
      USUAL.map((some) => sourcesOf(programFor({ ...BARE, ...some }), false, lightingOf(variant))),
    ),
};
