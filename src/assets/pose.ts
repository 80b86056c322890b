import { Box } from '../math/box.js';
import { identity, multiply, storeRows, type Matrix } from '../math/matrix.js';
import { PART_SIZE, ROTATION, SCALE, type Skeleton, type Surface } from './model.js';

const scratch = /* @__PURE__ */ identity();

/** Floats for each bone in a palette. */
export const BONE_SIZE = 12;

/** Where each part of a skeleton is. Change `values`, then call `update`. */
export class Pose {
  readonly values: Float32Array;
  /** For each part, from its space into the model's. */
  readonly matrices: Matrix[];
  /** What the GPU reads: three rows for each bone, then the weights of the morph targets. */
  readonly palette: Float32Array;
  /** Around the whole model, with some room to spare. */
  readonly box = new Box();

  constructor(readonly skeleton: Skeleton) {
    const { rest, parents, bones } = skeleton;
    this.values = rest.slice();
    this.matrices = parents.map(identity);
    this.palette = new Float32Array(bones.length * BONE_SIZE + rest.length - parents.length * PART_SIZE);
    this.update();
  }

  update(): void {
    const { values, matrices, palette, box } = this;
    const { parents, bones } = this.skeleton;
    for (let part = 0; part < parents.length; part++) {
      const m = compose(matrices[part]!, values, part * PART_SIZE);
      if (parents[part]! >= 0) multiply(m, matrices[parents[part]!]!, m);
    }
    box.clear();
    for (let i = 0; i < bones.length; i++) {
      const bone = bones[i]!;
      storeRows(multiply(scratch, matrices[bone.part]!, bone.bind), palette, i * BONE_SIZE);
      box.addProjected(bone.box, scratch);
    }
    let to = bones.length * BONE_SIZE;
    for (let from = parents.length * PART_SIZE; from < values.length;) palette[to++] = values[from++]!;
  }

  /** The positions of a surface in this pose, as the GPU works them out. */
  deform({ attributes, morphs }: Surface): Float32Array {
    const { position, bones, weights, morph } = attributes;
    const { palette } = this;
    const out = new Float32Array(position.length);
    const firstWeight = this.skeleton.bones.length * BONE_SIZE;
    const point = [0, 0, 0];
    for (let vertex = 0; vertex * 3 < out.length; vertex++) {
      const at = vertex * 3;
      for (let axis = 0; axis < 3; axis++) {
        point[axis] = position.data[at + axis]!;
        for (let target = 0; morph && target < morph.data[at + 1]!; target++) {
          const weight = palette[firstWeight + morph.data[at + 2]! + target]!;
          point[axis]! += weight * morphs!.data[(morph.data[at]! + target * 2) * 4 + axis]!;
        }
      }
      for (let i = 0; i < (weights ? 4 : 1); i++) {
        const weight = weights ? weights.data[vertex * 4 + i]! : 1;
        let row = (bones?.data[vertex * bones.size + i] ?? 0) * BONE_SIZE;
        for (let axis = 0; axis < 3 && weight > 0; axis++, row += 4) {
          const turned = palette[row]! * point[0]! + palette[row + 1]! * point[1]! + palette[row + 2]! * point[2]!;
          out[at + axis]! += weight * (turned + palette[row + 3]!);
        }
      }
    }
    return out;
  }

  /** Shrinks `box` to the very vertices. */
  tighten(surfaces: readonly Surface[]): this {
    this.box.clear();
    for (const surface of surfaces) {
      const points = this.deform(surface);
      for (let i = 0; i < points.length; i += 3) this.box.addPoint(points[i]!, points[i + 1]!, points[i + 2]!);
    }
    return this;
  }
}

/** Sets an affine matrix from the translation, rotation and scale that start at `at`. */
export function compose(m: Matrix, values: Float32Array, at: number): Matrix {
  // prettier-ignore
  const x = values[at + ROTATION]!, y = values[at + ROTATION + 1]!, z = values[at + ROTATION + 2]!, w = values[at + ROTATION + 3]!,
    scaleX = values[at + SCALE]!, scaleY = values[at + SCALE + 1]!, scaleZ = values[at + SCALE + 2]!;
  // Dividing by the quaternion's length lets cubic keys and cross-fades leave it as it comes.
  const two = 2 / (x * x + y * y + z * z + w * w || 1);
  m[0] = (1 - two * (y * y + z * z)) * scaleX;
  m[1] = two * (x * y + z * w) * scaleX;
  m[2] = two * (x * z - y * w) * scaleX;
  m[4] = two * (x * y - z * w) * scaleY;
  m[5] = (1 - two * (x * x + z * z)) * scaleY;
  m[6] = two * (y * z + x * w) * scaleY;
  m[8] = two * (x * z + y * w) * scaleZ;
  m[9] = two * (y * z - x * w) * scaleZ;
  m[10] = (1 - two * (x * x + y * y)) * scaleZ;
  m[12] = values[at]!;
  m[13] = values[at + 1]!;
  m[14] = values[at + 2]!;
  return m;
}
