import type { Feature } from '../feature.js';
import { meshFeature } from '../mesh/index.js';
import { sourcesOf } from '../mesh/shaders.js';
import { TrianglesEncoder } from './encoder.js';
import { programFor } from './shader.js';
import { TRIANGLES } from './source.js';

// Flat triangles that bend: meshes and ropes. Unlike a model's, their vertices go into streams that all of them share,
// so that neighbours are one draw. That draw is a mesh command, which the mesh feature executes.

export const trianglesFeature: Feature = {
  name: 'triangles',
  requires: [meshFeature],
  programs: () => [sourcesOf(programFor({ painted: false, framed: false, bumpy: false, shaded: false }))],
  render(extensions, builder) {
    const encoder = new TrianglesEncoder(builder);
    extensions.addPrimitiveType(TRIANGLES, encoder);
    extensions.quadHost = encoder.host;
  },
};
