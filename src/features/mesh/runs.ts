import type { MeshPrimitive } from './mesh-primitive.js';
import { NO_ROW } from './rigid-table.js';

/**
 * The meshes of a batch, cut into runs of rigid copies in one transform. Any other mesh is a run by itself.
 * A change to anything that this goes by makes new batches, so it holds for as long as its batch does.
 */
export class Runs {
  /** Where each run starts, and then where the last one ends. */
  readonly starts: number[] = [];
  /** The row of each mesh in the `RigidTable`. */
  readonly rows: Int32Array;
  readonly anyPlanar: boolean = false;

  constructor(meshes: readonly MeshPrimitive[]) {
    this.rows = new Int32Array(meshes.length);
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i]!;
      this.rows[i] = mesh.row;
      this.anyPlanar ||= mesh.planar;
      if (i === 0 || !areCopies(meshes[i - 1]!, mesh)) this.starts.push(i);
    }
    this.starts.push(meshes.length);
  }

  get count(): number {
    return this.starts.length - 1;
  }
}

const areCopies = (a: MeshPrimitive, b: MeshPrimitive): boolean =>
  a.row !== NO_ROW && b.row !== NO_ROW && a.calls === b.calls && a.transform === b.transform && a.mirrors === b.mirrors;
