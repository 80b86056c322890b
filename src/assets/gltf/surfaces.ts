import type { Material as Source, Node, Primitive } from '@gltf-transform/core';
import { ROW_TEXELS } from '../../frame/tables.js';
import { determinant, identity, multiply } from '../../math/matrix.js';
import { GpuArray } from '../gpu-array.js';
import { MATTE, type Attributes, type Surface } from '../model.js';
import { Pose } from '../pose.js';
import type { Mapped } from './materials.js';
import { skinOf, type Parts } from './parts.js';
import { Piece } from './piece.js';

/** The most vertices in a model, counting a mesh once for each node or instance that shows it. */
export const MAX_VERTICES = 2 ** 24;

const PLAIN: Mapped = { material: MATTE, uvs: {} };
const PRIMITIVES = ['points', 'lines', 'lines', 'lines', 'triangles', 'triangles', 'triangles'] as const;

interface Batch {
  readonly mapped: Mapped;
  readonly primitive: Surface['primitive'];
  readonly members: { node: Node; primitive: Primitive; firstBone: number }[];
}

/** Joins the primitives that share a material. Each vertex names the bone that moves it, so its node is not lost. */
export function readSurfaces(parts: Parts, materials: Map<Source, Mapped>): Surface[] {
  const batches = new Map<Mapped, Partial<Record<Surface['primitive'], Batch>>>();
  let vertices = 0;
  for (const [node, firstBone] of parts.firstBones) {
    const copies = parts.copies.get(node) ?? 1;
    for (const primitive of node.getMesh()!.listPrimitives()) {
      const count = primitive.getAttribute('POSITION')?.getCount();
      const kind = PRIMITIVES[primitive.getMode()];
      if (!count || !kind || !copies) continue;
      vertices += copies * Math.max(count, (primitive.getIndices()?.getCount() ?? 0) / 6);
      if (vertices > MAX_VERTICES) throw new Error(`it shows more than the limit of ${MAX_VERTICES} vertices`);
      const mapped = materials.get(primitive.getMaterial()!) ?? PLAIN;
      const kinds = batches.get(mapped) ?? {};
      batches.set(mapped, kinds);
      const { members } = (kinds[kind] ??= { mapped, primitive: kind, members: [] });
      for (let i = 0; i < copies; i++) members.push({ node, primitive, firstBone: firstBone + i });
    }
  }
  const rest = new Pose(parts.skeleton);
  return [...batches.values()].flatMap((kinds) => Object.values(kinds)).map((batch) => join(batch, parts, rest));
}

function join({ mapped, primitive: kind, members }: Batch, parts: Parts, rest: Pose): Surface {
  const { bones } = parts.skeleton;
  const pieces = members.map(({ node, primitive, firstBone }) => {
    const { part, bind } = bones[firstBone]!;
    const mirrored = determinant(multiply(identity(), rest.matrices[part]!, bind)) < 0;
    const joints = skinOf(node)?.listJoints().length ?? 0;
    return new Piece(primitive, { firstBone, joints, mirrored, firstWeight: parts.weights.get(node)?.first ?? 0 });
  });
  const morphTexels = pieces.reduce((sum, piece) => sum + piece.count * piece.targets.length * 2, 0);
  // Texels are counted in floats on the GPU, and fill a texture that any desktop or phone of today can hold.
  if (morphTexels > ROW_TEXELS * 4096)
    throw new Error(`its morph targets move more than the limit of ${ROW_TEXELS * 2048} vertices`);

  const attributes = {} as Attributes;
  const gather = (name: keyof Attributes, blank: number[], read: (piece: Piece) => Float32Array | null) => {
    const arrays = pieces.map(read);
    if (!arrays.some(Boolean)) return;
    const filled = arrays.map((array, i) => array ?? pieces[i]!.repeat(blank));
    attributes[name] = new GpuArray(concat(Float32Array, filled), blank.length);
  };
  const skinned = pieces.some((piece) => piece.skinned);
  gather('position', [0, 0, 0], (piece) => piece.read('POSITION', 3));
  gather('normal', [0, 0, 0], (piece) => piece.read('NORMAL', 3));
  gather('tint', [1, 1, 1, 1], (piece) => piece.read('COLOR_0', 4));
  if (mapped.material.normalMap) gather('tangent', [0, 0, 0, 0], (piece) => piece.read('TANGENT', 4));
  for (const name of ['uv', 'reliefUv', 'shadeUv'] as const) {
    const [first = null, second = null] = mapped.uvs[name] ?? [];
    // A `texture` prop may be laid over a material that has none.
    if (second) gather(name, [0, 0, 0, 0], (piece) => piece.uvPairs(first, second));
    else if (first || name === 'uv') gather(name, [0, 0], (piece) => piece.uvs(first));
  }
  gather('bones', skinned ? [0, 0, 0, 0] : [0], (piece) => piece.bones(skinned ? 4 : 1));
  gather('weights', [1, 0, 0, 0], (piece) => piece.weights);

  let firstVertex = 0;
  let firstTexel = 0;
  const placed = pieces.map((piece) => {
    const result = {
      indices: piece.indices(firstVertex),
      morph: piece.morphPlaces(firstTexel),
      deltas: piece.morphDeltas(),
    };
    piece.widen(bones, result.deltas);
    firstVertex += piece.count;
    firstTexel += result.deltas.length / 4;
    return result;
  });
  if (morphTexels > 0)
    attributes.morph = new GpuArray(
      concat(
        Float32Array,
        placed.map(({ morph }) => morph),
      ),
      3,
    );
  return {
    // Lines and points have no faces to take a normal from.
    material: kind !== 'triangles' && !attributes.normal ? { ...mapped.material, unlit: true } : mapped.material,
    primitive: kind,
    attributes,
    indices: new GpuArray(
      concat(
        Uint32Array,
        placed.map(({ indices }) => indices),
      ),
      1,
    ),
    morphs:
      morphTexels > 0
        ? new GpuArray(
            concat(
              Float32Array,
              placed.map(({ deltas }) => deltas),
            ),
            4,
          )
        : null,
  };
}

function concat<T extends Float32Array | Uint32Array>(Type: new (length: number) => T, arrays: ArrayLike<number>[]): T {
  const all = new Type(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    all.set(array, at);
    at += array.length;
  }
  return all;
}
