import type { Primitive, PrimitiveTarget, TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Bone } from '../model.js';
import { floatsOf } from './floats.js';

// glTF's modes.
const LINES = 1;
const LINE_LOOP = 2;
const LINE_STRIP = 3;
const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;
const TRIANGLE_FAN = 6;

interface Placing {
  readonly firstBone: number;
  /** How many joints its skin has, or 0. */
  readonly joints: number;
  readonly firstWeight: number;
  readonly mirrored: boolean;
}

/** One primitive as one node shows it, read into plain floats. */
export class Piece {
  readonly count: number;
  readonly targets: PrimitiveTarget[];
  /** Four for each vertex, which add up to 1. */
  readonly weights: Float32Array | null;

  constructor(
    private readonly primitive: Primitive,
    private readonly placing: Placing,
  ) {
    this.count = primitive.getAttribute('POSITION')!.getCount();
    this.targets = primitive.listTargets();
    const weights = (this.weights = placing.joints > 0 ? this.read('WEIGHTS_0', 4) : null);
    for (let at = 0; weights && at < weights.length; at += 4) {
      const sum = weights[at]! + weights[at + 1]! + weights[at + 2]! + weights[at + 3]!;
      for (let i = 0; i < 4; i++) weights[at + i] = sum > 0 ? weights[at + i]! / sum : Number(i === 0);
    }
  }

  get skinned(): boolean {
    return this.weights !== null;
  }

  /** A new array of `size` numbers for each vertex. Those that the file leaves out are 1. */
  read(name: string, size: number, from: Primitive | PrimitiveTarget = this.primitive): Float32Array | null {
    const accessor = from.getAttribute(name);
    if (!accessor) return null;
    if (accessor.getCount() < this.count)
      throw new Error(`a mesh has ${this.count} vertices, but ${accessor.getCount()} of ${name}`);
    const values = floatsOf(accessor);
    const given = accessor.getElementSize();
    if (given === size) return values.slice(0, this.count * size);
    return new Float32Array(this.count * size).map((_, i) =>
      i % size < given ? values[Math.floor(i / size) * given + (i % size)]! : 1,
    );
  }

  repeat(value: readonly number[]): Float32Array {
    return new Float32Array(this.count * value.length).map((_, i) => value[i % value.length]!);
  }

  uvs(info: TextureInfo | null): Float32Array | null {
    const transform = info?.getExtension<Transform>('KHR_texture_transform');
    const uvs = this.read(`TEXCOORD_${transform?.getTexCoord() ?? info?.getTexCoord() ?? 0}`, 2);
    if (!uvs || !transform) return uvs;
    const [offsetU, offsetV] = transform.getOffset();
    const [scaleU, scaleV] = transform.getScale();
    const cos = Math.cos(transform.getRotation());
    const sin = Math.sin(transform.getRotation());
    for (let i = 0; i < uvs.length; i += 2) {
      const u = uvs[i]! * scaleU;
      const v = uvs[i + 1]! * scaleV;
      uvs[i] = offsetU + cos * u + sin * v;
      uvs[i + 1] = offsetV - sin * u + cos * v;
    }
    return uvs;
  }

  /** The u and v of two textures, side by side. */
  uvPairs(first: TextureInfo | null, second: TextureInfo): Float32Array {
    const pair = [this.uvs(first), this.uvs(second)];
    return new Float32Array(this.count * 4).map((_, i) => pair[(i >> 1) & 1]?.[(i >> 2) * 2 + (i & 1)] ?? 0);
  }

  bones(size: number): Float32Array {
    const { firstBone, joints } = this.placing;
    const given = this.weights && this.read('JOINTS_0', 4);
    if (!given) return new Float32Array(this.count * size).fill(firstBone);
    return given.map((joint, i) => {
      if (this.weights![i] === 0) return firstBone;
      if (!(joint >= 0 && joint < joints))
        throw new Error(`a vertex names joint ${joint} of a skin that has ${joints}`);
      return firstBone + Math.floor(joint);
    });
  }

  /** Separate triangles, lines or points. A mirrored node's triangles are turned over, so that they face out again. */
  indices(firstVertex: number): Uint32Array {
    const given = this.primitive.getIndices()?.getArray() as ArrayLike<number> | undefined;
    const length = given?.length ?? this.count;
    const mode = this.primitive.getMode();
    const { mirrored } = this.placing;
    const corners = mode >= TRIANGLES ? 3 : mode >= LINES ? 2 : 1;
    const joined = mode === LINE_STRIP || mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN;
    const shapes =
      mode === LINE_LOOP ? length : joined ? Math.max(length - corners + 1, 0) : Math.floor(length / corners);
    return new Uint32Array(shapes * corners).map((_, i) => {
      const shape = Math.floor(i / corners);
      const turned = mirrored !== (mode === TRIANGLE_STRIP && shape % 2 === 1);
      const corner = turned ? corners - 1 - (i % corners) : i % corners;
      const at =
        mode === TRIANGLE_FAN && corner === 0
          ? 0
          : joined || mode === LINE_LOOP
            ? (shape + corner) % length
            : shape * corners + corner;
      const index = given ? given[at]! : at;
      if (!(index >= 0 && index < this.count))
        throw new Error(`a mesh of ${this.count} vertices has the index ${index}`);
      return firstVertex + index;
    });
  }

  morphPlaces(firstTexel: number): Float32Array {
    const places = this.repeat([firstTexel, this.targets.length, this.placing.firstWeight]);
    for (let vertex = 0; vertex < this.count; vertex++) places[vertex * 3]! += vertex * this.targets.length * 2;
    return places;
  }

  morphDeltas(): Float32Array {
    const { count, targets } = this;
    const deltas = new Float32Array(count * targets.length * 8);
    for (const [index, target] of targets.entries()) {
      for (const [texel, name] of ['POSITION', 'NORMAL'].entries()) {
        this.read(name, 3, target)?.forEach((value, i) => {
          deltas[(Math.floor(i / 3) * targets.length + index) * 8 + texel * 4 + (i % 3)] = value;
        });
      }
    }
    return deltas;
  }

  /** Grows the box of each bone around the vertices that it moves, with every morph weight from -1 to 1. */
  widen(bones: readonly Bone[], deltas: Float32Array): void {
    const { count, weights, targets } = this;
    const positions = this.read('POSITION', 3)!;
    if (!positions.every(Number.isFinite)) throw new Error('a mesh has positions that are not finite');
    const size = weights ? 4 : 1;
    const movers = this.bones(size);
    for (let vertex = 0; vertex < count; vertex++) {
      // prettier-ignore
      let reachX = 0, reachY = 0, reachZ = 0;
      for (let at = vertex * targets.length * 8, end = at + targets.length * 8; at < end; at += 8) {
        reachX += Math.abs(deltas[at]!);
        reachY += Math.abs(deltas[at + 1]!);
        reachZ += Math.abs(deltas[at + 2]!);
      }
      // prettier-ignore
      const x = positions[vertex * 3]!, y = positions[vertex * 3 + 1]!, z = positions[vertex * 3 + 2]!;
      for (let i = vertex * size; i < (vertex + 1) * size; i++) {
        if (weights?.[i] === 0) continue;
        const { box } = bones[movers[i]!]!;
        box.addPoint(x - reachX, y - reachY, z - reachZ);
        box.addPoint(x + reachX, y + reachY, z + reachZ);
      }
    }
  }
}
