import { LAMPS, LIT, quadFragmentShader, quadVertexShader } from '../../backends/webgl/quad-shader.js';
import type { Feature } from '../feature.js';
import { gatherLights } from './gather.js';
import { LIGHTING } from './shader.js';

// The lights that reach a view are found through the spatial tree, and listed by tile so that a pixel pays only for those
// that are near it.

export const lightsFeature: Feature = {
  name: 'lights',
  programs: () => [
    [quadVertexShader(LIT, []), quadFragmentShader(LIT, [])],
    [quadVertexShader(LIT | LAMPS, []), quadFragmentShader(LIT | LAMPS, [], LIGHTING)],
  ],
  render(extensions) {
    extensions.gatherLights = gatherLights;
  },
};
