import { LAMP_MAPS, SUN_MAP } from '../../frame/lights.js';
import type { Feature } from '../feature.js';
import { lightsFeature } from '../lights/index.js';
import { Lights } from '../lights/lights.js';
import { meshFeature } from '../mesh/index.js';
import { MeshEncoder } from '../mesh/mesh-encoder.js';
import { pastModels } from './shader.js';
import { ShadowMaps } from './shadow-maps.js';

// The shadows of models. Each light's casters are drawn as it sees them, with their depth for a colour, into one kept target
// for each world. A map's texels are fixed in the world, and it is cut down to where casters and the view meet.

export const shadowMapsFeature: Feature = {
  name: 'shadow-maps',
  requires: [lightsFeature, meshFeature],
  render(extensions) {
    const meshes = extensions.instanceOf(MeshEncoder);
    extensions.instanceOf(Lights).shadowKinds.push({
      bits: LAMP_MAPS | SUN_MAP,
      glsl: pastModels,
      create: (world) => new ShadowMaps(world, meshes),
    });
  },
};
