import { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import { copy, exact, identity, IDENTITY, scale } from '../../math/matrix.js';
import { withRoom } from '../../math/pool.js';
import { type Changes, POSE_SIZE } from '../../scene/changes.js';
import type { SceneNode } from '../../scene/node.js';
import type { Transform } from '../../scene/transform.js';
import { INSTANCE, type Instances, writeRecord } from './instances.js';
import type { Rigid } from './mesh.js';
import type { MeshPrimitive } from './mesh-primitive.js';

export const NO_ROW = -1;

/** A row is an instance's record, whose matrix is what comes after its node's pose. In place of its placement, it has this. */
const POSE_AT = INSTANCE.rules;
/** Where that matrix has its z. */
const Z = 11;

const scratch = /* @__PURE__ */ identity();

/** What the rows of one run need of their transform. */
export class RunSpace {
  /** As shaders are given it. */
  readonly world = identity();
  readonly matrix = identity();
  window = new Box();
  opacity = 1;

  set({ world, matrix, camera, window, opacity }: Transform): void {
    copy(this.world, world);
    camera?.rebase(this.world);
    copy(this.matrix, matrix);
    this.window = window;
    this.opacity = opacity;
  }
}

/**
 * The lasting records of the rigid meshes that their poses place. A frame's instances are made from these and the
 * scene's poses, which are both arrays of numbers, so neither a move nor a camera touches an object of theirs.
 */
export class RigidTable {
  private rows = new Float64Array(0);
  private extent = 0;
  private readonly free: number[] = [];

  constructor(private readonly changes: Changes<SceneNode>) {}

  allocate(): number {
    const row = this.free.pop() ?? this.extent++;
    this.rows = withRoom(this.rows, this.extent * INSTANCE.size);
    return row;
  }

  release(row: number): void {
    this.free.push(row);
  }

  write({ row, node, paint, opacity }: MeshPrimitive, { stretch, lit }: Rigid): void {
    const m = copy(scratch, IDENTITY);
    m[14] = node.values.z;
    node.applyTiltAndScale(m);
    scale(m, stretch.x, stretch.y, stretch.z);
    writeRecord(this.rows, row * INSTANCE.size, m, paint, rgbOf(paint.color), opacity * node.ownOpacity, lit);
    this.rows[row * INSTANCE.size + POSE_AT] = node.handle * POSE_SIZE;
  }

  /** Whether the origin of a row is in the window of its transform. That is quicker to find than whether its box is. */
  isInWindow(row: number, { matrix: m, window }: RunSpace): boolean {
    const { rows } = this;
    const { poses } = this.changes;
    const pose = rows[row * INSTANCE.size + POSE_AT]!;
    const x = poses[pose]!;
    const y = poses[pose + 1]!;
    const z = rows[row * INSTANCE.size + Z]!;
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    const across = (m[0] * x + m[4] * y + m[8] * z + m[12]) / w;
    return w > 0 && window.contains(across, (m[1] * x + m[5] * y + m[9] * z + m[13]) / w);
  }

  /** Adds the instance of a row. The record at `like` is that of a copy of it, and has its `own` floats. */
  addInstance(row: number, { world: m, opacity }: RunSpace, instances: Instances, like: number): void {
    const { rows } = this;
    const { poses } = this.changes;
    const from = row * INSTANCE.size;
    const to = instances.records.append(INSTANCE.size);
    const { data } = instances.records;
    const pose = rows[from + POSE_AT]!;
    const cos = exact(Math.cos(poses[pose + 2]!));
    const sin = exact(Math.sin(poses[pose + 2]!));
    const x = poses[pose]!;
    const y = poses[pose + 1]!;
    // The world, times the pose, times the row's matrix: a column at a time.
    for (let column = 0; column < 4; column++) {
      const moved = column === 3 ? 1 : 0;
      const across = cos * rows[from + column]! - sin * rows[from + 4 + column]! + moved * x;
      const down = sin * rows[from + column]! + cos * rows[from + 4 + column]! + moved * y;
      const deep = rows[from + 8 + column]!;
      data[to + column] = m[0] * across + m[4] * down + m[8] * deep + moved * m[12];
      data[to + 4 + column] = m[1] * across + m[5] * down + m[9] * deep + moved * m[13];
      data[to + 8 + column] = m[2] * across + m[6] * down + m[10] * deep + moved * m[14];
      data[to + INSTANCE.color + column] = rows[from + INSTANCE.color + column]!;
      data[to + INSTANCE.flash + column] = rows[from + INSTANCE.flash + column]!;
      data[to + INSTANCE.rules + column] = rows[from + INSTANCE.rules + column]!;
      data[to + INSTANCE.own + column] = data[like + INSTANCE.own + column]!;
    }
    data[to + INSTANCE.color + 3] = rows[from + INSTANCE.color + 3]! * opacity;
    data[to + INSTANCE.rules] = instances.placement;
    data[to + INSTANCE.setback] = instances.setback;
  }
}
