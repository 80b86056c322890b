import type { Feature } from '../../features/feature.js';
import { lightsFeature } from '../../features/lights/index.js';
import { meshFeature } from '../../features/mesh/index.js';
import { sourcesOf, SUNLIT } from '../../features/mesh/shaders.js';
import { type Features, programFor } from './shader.js';

// prettier-ignore
const BARE: Features = {
  SKIN: false, MORPH: false, MAP: false, FRAME: false, EMISSIVE_MAP: false, TRANSMISSION: false, TRANSMISSION_MAP: false,
  OWN_LIGHTS: false,
};

const USUAL = [{}, { MAP: true }, { MAP: true, SKIN: true }];

export const modelFeature: Feature = {
  name: 'model',
  requires: [meshFeature, lightsFeature],
  programs: () =>
    [SUNLIT, 0].flatMap((variant) => USUAL.map((some) => sourcesOf(programFor({ ...BARE, ...some }), variant))),
};
