import type { Feature } from '../feature.js';
import { MeshExecutor } from './executor.js';
import { MESHES } from './mesh.js';
import { MeshEncoder } from './mesh-encoder.js';

// Meshes are triangles with programs of their own: models, swarms and particles. An element implements `MeshSource`,
// `MeshEncoder` turns batches of them into instanced draws, and `MeshExecutor` runs those.

export const meshFeature: Feature = {
  name: 'mesh',
  render(extensions) {
    extensions.addPrimitiveType(MESHES, extensions.instanceOf(MeshEncoder));
  },
  webgl: MeshExecutor,
};
