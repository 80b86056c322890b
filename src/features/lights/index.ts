import { LIT, quadShaders } from '../../backends/webgl/quad-shader.js';
import { LAMPS } from '../../frame/lights.js';
import type { Feature } from '../feature.js';
import { Lights } from './lights.js';
import { lightingOf } from './shader.js';

// The lights that reach a view are found through the spatial tree, and listed by tile so that a pixel pays only for those
// that are near it. Normal maps come with them. Shadows are features of their own, which add a `ShadowKind`.

export const lightsFeature: Feature = {
  name: 'lights',
  // A quad gets its normal map when it is written, which may be long before the first light comes.
  eager: true,
  programs: () => [0, LAMPS].map((variant) => quadShaders(LIT, [], lightingOf(variant))),
  render(extensions, builder) {
    const lights = extensions.instanceOf(Lights);
    extensions.gatherLights = lights.gather;
    extensions.steps.push(lights);
    builder.quads.details = lights.details;
  },
};
