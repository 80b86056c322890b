import type { Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { IDENTITY, identity, type Matrix } from '../../math/matrix.js';
import { PART_SIZE, ROTATION, SCALE } from '../model.js';
import { compose } from '../pose.js';
import { floatsOf } from './floats.js';

const MAX_INSTANCES = 2 ** 20;
const PLACES: Record<string, [offset: number, size: number]> = {
  TRANSLATION: [0, 3],
  ROTATION: [ROTATION, 4],
  SCALE: [SCALE, 3],
};

/** For each copy of a node's mesh, its matrix into the node's space. Without `EXT_mesh_gpu_instancing` there is one. */
export function instancesOf(node: Node): Readonly<Matrix>[] {
  const instanced = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const length = instanced?.listAttributes()[0]?.getCount();
  if (!instanced || length === undefined) return [IDENTITY];
  if (length > MAX_INSTANCES) throw new Error(`a node has ${length} instances, and the limit is ${MAX_INSTANCES}`);
  const columns = Object.entries(PLACES).flatMap(([name, [offset, size]]) => {
    const accessor = instanced.getAttribute(name);
    if (!accessor) return [];
    const floats = floatsOf(accessor);
    if (floats.length !== length * size || !floats.every(Number.isFinite)) {
      throw new Error(`a node has ${length} instances, but not as many valid values of ${name}`);
    }
    return { floats, offset, size };
  });
  const values = new Float32Array(PART_SIZE).fill(1, SCALE - 1);
  return Array.from({ length }, (_, i) => {
    for (const { floats, offset, size } of columns) values.set(floats.subarray(i * size, (i + 1) * size), offset);
    return compose(identity(), values, 0);
  });
}
