import type { Viewport } from '../frame/frame.js';
import { POSE_TEXELS, quarterTurns, TABLE_IDS, TRANSFORM_TEXELS } from '../frame/tables.js';
import type { Box } from '../math/box.js';
import { copy, identity, type Matrix } from '../math/matrix.js';
import { isUpright } from '../math/pixel-grid.js';
import { type IntList, List } from '../math/pool.js';
import { type ChangeSet, POSE_SIZE } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { Footprint } from '../scene/footprint.js';
import { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import { Transform, type TransformSource } from '../scene/transform.js';
import type { Counters } from './counters.js';
import { DataTexture } from './data-texture.js';

/** The rows of a transform's matrices that sort keys come from, as they were before it was computed again. */
const before = /* @__PURE__ */ new Float64Array(16);

function saveRow(at: number, m: Matrix, row: number): void {
  for (let i = 0; i < 4; i++) before[at + i] = m[i * 4 + row]!;
}

function rowChanged(at: number, m: Matrix, row: number): boolean {
  for (let i = 0; i < 4; i++) if (before[at + i] !== m[i * 4 + row]) return true;
  return false;
}

/** A `Transform` that lasts from frame to frame. Only parents have one, and nodes that set `ownsTransform`. */
export class TransformNode extends Transform {
  declare readonly parent: TransformNode | null;
  readonly children: TransformNode[] = [];
  /** Its place among its parent's children. */
  childIndex = 0;
  dirty = false;

  // What its last recomputation changed.
  /** The depth of some point in it. */
  depthChanged = false;
  /** The y in the world of some point in it. */
  yChanged = false;
  /** The update in which it last came to be drawn at another size, or to be upright or not. */
  rescaledIn = -1;
  computedIn = -1;
  /** The most texels that a unit of it has held, in any quad that is averaged. */
  texelsPerUnit = 0;

  private moved = true;
  private stretch = 0;
  private upright = true;

  constructor(
    node: TransformSource,
    parent: TransformNode | null,
    /** Its record in the table of transforms. */
    readonly index: number,
  ) {
    super(node, parent ?? (node as SceneNode).view!);
  }

  recompute(update: number): void {
    const { matrix: m, view, world, snappedY } = this;
    saveRow(0, m, 2);
    saveRow(4, m, 3);
    saveRow(8, view, 2);
    saveRow(12, world, 1);
    // A node that is not in the tree, such as a layer with parallax, may follow the camera.
    this.moved = !this.startsWorld && (this.dirty || !(this.source instanceof SceneNode) || !!this.parent?.moved);
    this.compute(this.moved);
    this.dirty = false;
    this.computedIn = update;
    this.depthChanged = rowChanged(0, m, 2) || rowChanged(4, m, 3) || rowChanged(8, view, 2);
    this.yChanged = rowChanged(12, world, 1) || snappedY !== this.snappedY;

    // The weight only keeps a change along x from cancelling one along y.
    const stretch = (m[0] * m[0] + m[1] * m[1] + Math.PI * (m[4] * m[4] + m[5] * m[5])) / (m[15] * m[15]);
    const upright = isUpright(m);
    // Under perspective, size depends on position too.
    if (m[3] === 0 && m[7] === 0 && upright === this.upright && Math.abs(stretch - this.stretch) <= stretch * 1e-9)
      return;
    this.stretch = stretch;
    this.upright = upright;
    this.rescaledIn = update;
  }
}

/**
 * The first phase. It keeps where everything is: each node's pose, and the matrix of each node that needs one. A leaf
 * is placed by its pose within its parent's transform, so moving a parent touches no leaf.
 */
export class Transforms {
  readonly poses = new DataTexture(TABLE_IDS.poses, POSE_TEXELS);
  readonly table = new DataTexture(TABLE_IDS.transforms, TRANSFORM_TEXELS);
  /** Those that the last update computed again. */
  readonly changed = new List<TransformNode>();
  /** Whether any of those was rescaled. */
  anyRescaled = false;
  private updates = 0;
  private readonly byHandle: (TransformNode | null)[] = [];
  private readonly pending = new List<TransformNode>();

  constructor(
    private readonly scene: Scene,
    private readonly counters: Counters,
  ) {}

  /** The transform of a mounted node, if it has one. */
  of(node: SceneNode): TransformNode | null {
    return this.byHandle[node.handle]!;
  }

  /** The one that a node's own position is in. */
  around(node: SceneNode): TransformNode {
    return this.byHandle[node.parentNode!.handle]!;
  }

  /** From a node's own space onto the canvas. It is worked out in `out`, unless the node has a transform. */
  matrixOf(node: SceneNode, out: Matrix): Readonly<Matrix> {
    const own = this.of(node);
    if (!own) node.applyTransform(copy(out, this.around(node).matrix));
    return own?.matrix ?? out;
  }

  wasRescaled(transform: TransformNode): boolean {
    return transform.rescaledIn === this.updates;
  }

  wasComputed(transform: TransformNode): boolean {
    return transform.computedIn === this.updates;
  }

  update({ added, removed, moved, dirty, flags }: ChangeSet): void {
    const { byHandle, pending } = this;
    const { nodes } = this.scene.changes;
    this.updates++;
    this.anyRescaled = false;
    this.changed.clear();
    this.poses.reserve(nodes.length);
    while (byHandle.length < nodes.length) byHandle.push(null);

    for (let i = 0; i < removed.length; i++) this.remove(removed.items[i]!);
    this.writePoses(moved);
    for (let i = 0; i < moved.length; i++) this.markDirty(byHandle[moved.items[i]!]);
    this.writePoses(added);
    for (let i = 0; i < added.length; i++) {
      const node = nodes[added.items[i]!];
      if (node) this.admit(node);
    }
    for (let i = 0; i < dirty.length; i++) {
      const node = nodes[dirty.items[i]!];
      if (!node || !(flags.items[i]! & (Dirty.Transform | Dirty.Geometry))) continue;
      this.admit(node);
      if (flags.items[i]! & Dirty.Transform) this.markDirty(this.of(node));
    }

    for (let i = 0; i < pending.length; i++) if (pending.at(i).dirty) this.recompute(topmostDirty(pending.at(i)));
    pending.clear();
  }

  /** Makes a transform, which is computed again whenever its parent is. Its node need not be mounted. */
  create(node: TransformSource, parent: TransformNode | null): TransformNode {
    const transform = new TransformNode(node, parent, this.table.allocate());
    if (parent) transform.childIndex = parent.children.push(transform) - 1;
    return transform;
  }

  release(transform: TransformNode): void {
    this.table.release(transform.index);
    const siblings = transform.parent?.children;
    const last = siblings?.pop();
    if (last && last !== transform) siblings![(last.childIndex = transform.childIndex)] = last;
  }

  private writePoses({ items, length }: IntList): void {
    const { poses } = this;
    const { data } = poses;
    const given = this.scene.changes.poses;
    for (let i = 0; i < length; i++) {
      const from = items[i]! * POSE_SIZE;
      const to = poses.edit(items[i]!);
      data[to] = given[from]!;
      data[to + 1] = given[from + 1]!;
      data[to + 2] = quarterTurns(given[from + 2]!);
    }
  }

  /** Takes in the z of a node that is new or has changed, and makes the transforms that it needs. */
  private admit(node: SceneNode): void {
    const { poses } = this;
    const { z } = node.values;
    if (poses.data[node.handle * poses.stride + 3] !== Math.fround(z)) poses.data[poses.edit(node.handle) + 3] = z;
    if (node.view || node.ownsTransform) this.ensure(node);
    else this.ensure(node.parentNode!);
  }

  private ensure(node: SceneNode): TransformNode {
    const known = this.of(node);
    if (known) return known;
    const transform = this.create(node, node.view ? null : this.ensure(node.parentNode!));
    this.markDirty(transform);
    return (this.byHandle[node.handle] = transform);
  }

  private remove(handle: number): void {
    const transform = this.byHandle[handle];
    this.byHandle[handle] = null;
    if (transform) this.release(transform);
  }

  private markDirty(transform: TransformNode | null | undefined): void {
    if (!transform || transform.dirty) return;
    transform.dirty = true;
    this.pending.push(transform);
  }

  /** Brings a transform and all under it up to date. */
  recompute(transform: TransformNode): void {
    const { children } = transform;
    transform.recompute(this.updates);
    this.store(transform);
    this.changed.push(transform);
    this.anyRescaled ||= this.wasRescaled(transform);
    this.counters.transformsComputed++;
    for (let i = 0; i < children.length; i++) this.recompute(children[i]!);
  }

  private store({ index, matrix: m, opacity, flat }: TransformNode): void {
    const at = this.table.edit(index);
    const { data } = this.table;
    for (let row = 0; row < 2; row++) {
      data[at + row * 4] = m[row]!;
      data[at + row * 4 + 1] = m[4 + row]!;
      data[at + row * 4 + 2] = m[12 + row]!;
      data[at + 16 + row] = m[8 + row]!;
    }
    data[at + 3] = opacity;
    data[at + 7] = flat ? 0 : 1;
    for (let i = 0; i < 4; i++) {
      data[at + 8 + i] = m[i * 4 + 2]!;
      data[at + 12 + i] = m[i * 4 + 3]!;
    }
  }
}

function topmostDirty(transform: TransformNode): TransformNode {
  let top = transform;
  for (let above = transform.parent; above; above = above.parent) if (above.dirty) top = above;
  return top;
}

/** The `Footprint` of one node at a time. Its matrix is worked out only if it is read. */
export class NodeFootprint implements Footprint {
  private node!: SceneNode;
  private known: Readonly<Matrix> | null = null;
  private readonly scratch = identity();

  constructor(private readonly transforms: Transforms) {}

  of(node: SceneNode): this {
    this.node = node;
    this.known = null;
    return this;
  }

  get viewport(): Viewport {
    return this.transforms.around(this.node).viewport;
  }

  get window(): Box {
    return this.transforms.around(this.node).window;
  }

  get matrix(): Readonly<Matrix> {
    return (this.known ??= this.transforms.matrixOf(this.node, this.scratch));
  }
}
