import { POSE_TEXELS, quarterTurns, TABLE_IDS } from '../frame/tables.js';
import { type IntList, withRoom } from '../math/pool.js';
import { type Changes, POSE_SIZE } from '../scene/changes.js';
import type { SceneNode } from '../scene/node.js';
import { DataTexture } from './data-texture.js';
import type { TransformTable } from './transform-table.js';
import type { ViewTransform } from './view-transform.js';

/** The pose that changes nothing. It also ends a list. */
export const NO_POSE = 0;

/**
 * The poses of the leaves that views show, each relative to the origin of its parent's transform. A move is taken in
 * from arrays of numbers alone, and touches no object.
 */
export class PoseTable {
  readonly table = new DataTexture(TABLE_IDS.poses, POSE_TEXELS);
  /** By handle, the first of a node's records. */
  private firsts = new Int32Array(0);
  /** By record: the node's next one, and the index of the transform that it is in. */
  private nexts = new Int32Array(0);
  private spaces = new Int32Array(0);

  constructor(
    private readonly changes: Changes<SceneNode>,
    private readonly transforms: TransformTable,
  ) {
    this.table.allocate();
  }

  /** Gives a node a record in one more space. */
  allocate(handle: number, space: ViewTransform): number {
    const index = this.table.allocate();
    this.firsts = withRoom(this.firsts, this.changes.nodes.length);
    this.nexts = withRoom(this.nexts, index + 1);
    this.spaces = withRoom(this.spaces, index + 1);
    this.nexts[index] = this.firsts[handle]!;
    this.spaces[index] = space.index;
    return (this.firsts[handle] = index);
  }

  release(handle: number, index: number): void {
    const { firsts, nexts } = this;
    let before = firsts[handle]!;
    if (before === index) firsts[handle] = nexts[index]!;
    else {
      while (nexts[before] !== index) before = nexts[before]!;
      nexts[before] = nexts[index]!;
    }
    this.table.release(index);
  }

  /** Writes all of one record. */
  write({ handle, values }: SceneNode, index: number): void {
    const { table, changes, transforms } = this;
    const at = table.edit(index);
    writePose(table.data, at, changes.poses, handle * POSE_SIZE, transforms.origins, this.spaces[index]! * 2);
    table.data[at + 3] = values.z;
  }

  /** Whether a record has a node's z. */
  hasDepthOf({ values }: SceneNode, index: number): boolean {
    return this.table.data[index * this.table.stride + 3] === Math.fround(values.z);
  }

  move({ items, length }: IntList): void {
    const firsts = (this.firsts = withRoom(this.firsts, this.changes.nodes.length));
    const { nexts, spaces, table } = this;
    const { data } = table;
    const { poses } = this.changes;
    const { origins } = this.transforms;
    for (let i = 0; i < length; i++) {
      const handle = items[i]!;
      for (let index = firsts[handle]!; index !== NO_POSE; index = nexts[index]!)
        writePose(data, table.edit(index), poses, handle * POSE_SIZE, origins, spaces[index]! * 2);
    }
  }
}

function writePose(
  data: Float32Array,
  to: number,
  poses: Float64Array,
  from: number,
  origins: Float64Array,
  origin: number,
): void {
  data[to] = poses[from]! - origins[origin]!;
  data[to + 1] = poses[from + 1]! - origins[origin + 1]!;
  data[to + 2] = quarterTurns(poses[from + 2]!);
}
