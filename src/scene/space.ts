import { copy, identity, IDENTITY, multiply, setOrigin, type Matrix } from '../math/matrix.js';
import { isFlat, isUpright, snapOrigin } from '../math/pixel-grid.js';
import { Lens } from './lens.js';
import type { SceneNode } from './node.js';
import type { Table } from './table.js';

/**
 * Texels in a record of the space table. With `m` the matrix onto the canvas, they are
 * (m0, m4, m12, opacity), (m1, m5, m13, deep), the z row, the w row, and (m8, m9).
 * A flat space, where `deep` is 0, is read from the first two alone.
 */
export const SPACE_TEXELS = 5;

/** While a space is updated, the rows of its matrices that the order was made from. */
const ordered = /* @__PURE__ */ new Float64Array(16);

function noteRow(at: number, m: Matrix, row: number): void {
  for (let i = 0; i < 4; i++) ordered[at + i] = m[i * 4 + row]!;
}

function rowChanged(at: number, m: Matrix, row: number): boolean {
  for (let i = 0; i < 4; i++) if (ordered[at + i] !== m[i * 4 + row]) return true;
  return false;
}

/** The coordinates inside a node. Only parents, tilted items and items of many quads have one. */
export class Space {
  /** Into the world of the nearest camera, or of the canvas. */
  readonly world = identity();
  /** Onto the canvas. */
  readonly matrix: Matrix;
  /** Into the nearest camera's view, before perspective. */
  readonly view: Matrix;
  readonly lens: Lens | null;
  /** Its node's opacity, times what that inherits. */
  wholeOpacity = 1;
  /** What children inherit: the same, unless a capture applies it. */
  opacity = 1;
  /** Whether z takes no part in where a point lands. */
  flat = true;
  /** Whether each plane of constant z faces the screen. */
  facing = true;
  /** How far `pixelArt` has moved its origin along the y of the world. The order takes no notice of that. */
  snappedY = 0;
  /** Set by the planner while something in this space is sorted by y. */
  sortsByY = false;
  /** The scene's `scaleEpoch` when it last came to be drawn at another size. */
  rescaled = -1;
  private stretch = 0;
  private upright = true;
  dirty = true;
  /** Whether anything but its node's `x`, `y` and `rotation` may have changed since it was last updated. */
  reshaped = true;
  /** Its node's, as of then. */
  private rotation = 0;
  private z = 0;
  readonly index: number;
  private readonly children: Space[] = [];
  private place = 0;

  constructor(
    private readonly node: SceneNode,
    readonly parent: Space | null,
    private readonly table: Table,
  ) {
    this.index = table.allocate();
    this.lens = node.isCamera ? new Lens() : (parent?.lens ?? null);
    this.matrix = this.lens ? identity() : this.world;
    this.view = this.lens ? identity() : this.world;
    if (parent) this.place = parent.children.push(this) - 1;
  }

  release(): void {
    this.table.release(this.index);
    this.dirty = false;
    const siblings = this.parent!.children;
    const last = siblings.pop()!;
    if (last !== this) siblings[(last.place = this.place)] = last;
  }

  /** Brings this space and all under it up to date. Returns whether the order may have changed. */
  refresh(): boolean {
    if (!this.dirty) return false;
    let top: Space | null = null;
    for (let space = this.parent; space; space = space.parent) if (space.dirty) top = space;
    return top ? top.slide(false) : this.slide(false);
  }

  /**
   * As `update`, for when its parent has at most moved along x and y, which is `carried`. If it has too, only its
   * origin is worked out.
   */
  private slide(carried: boolean): boolean {
    const { node, parent, lens, world, view, children, z, matrix: m } = this;
    if (this.reshaped || node.rotation !== this.rotation || !this.facing || node.scene.viewport.pixelArt)
      return this.update();
    this.dirty = false;
    const { x, y } = node;
    // prettier-ignore
    const oldY = world[13], oldZ = m[14], oldW = m[15], oldDepth = view[14];
    if (lens === parent!.lens) setOrigin(world, parent!.world, x, y, z);
    else if (carried) return this.update();
    else lens!.pan(x, y, z);
    if (lens) {
      setOrigin(m, lens.projection, world[12], world[13], world[14]);
      setOrigin(view, lens.view, world[12], world[13], world[14]);
    }
    if (m[14] !== oldZ || m[15] !== oldW || view[14] !== oldDepth) {
      this.update();
      return true;
    }
    const at = this.table.edit(this.index);
    this.table.data[at + 2] = m[12];
    this.table.data[at + 6] = m[13];
    let reorder = this.sortsByY && world[13] !== oldY;
    for (let i = 0; i < children.length; i++) reorder = children[i]!.slide(true) || reorder;
    return reorder;
  }

  private update(): boolean {
    const { node, parent, lens, world, view, sortsByY, matrix: m } = this;
    this.dirty = false;
    // More than its own props say where the root and an attached node are.
    this.reshaped = !parent || node.values.attachTo !== undefined;
    this.rotation = node.rotation;
    this.z = node.values.z;
    noteRow(0, m, 2);
    noteRow(4, m, 3);
    if (lens) noteRow(8, view, 2);
    if (sortsByY) noteRow(12, world, 1);
    const { snappedY } = this;
    if (node.isCamera && lens && parent) {
      multiply(lens.above, parent.lens?.above ?? IDENTITY, parent.world);
      lens.aim(node);
    } else {
      node.place(copy(world, parent?.world ?? IDENTITY));
      if (parent) this.snap(parent);
    }
    if (lens) {
      multiply(m, lens.projection, world);
      multiply(view, lens.view, world);
    }
    this.wholeOpacity = node.ownOpacity * (parent?.opacity ?? 1);
    this.opacity = node.grouping?.translucent ? 1 : this.wholeOpacity;
    this.facing = m[2] === 0 && m[6] === 0 && m[3] === 0 && m[7] === 0;
    this.flat = isFlat(m);
    this.store();
    this.noteStretch();

    let reorder = rowChanged(0, m, 2) || rowChanged(4, m, 3);
    reorder ||=
      (lens !== null && rowChanged(8, view, 2)) ||
      (sortsByY && (rowChanged(12, world, 1) || snappedY !== this.snappedY));
    const { children } = this;
    for (let i = 0; i < children.length; i++) reorder = children[i]!.update() || reorder;
    return reorder;
  }

  private snap(parent: Space): void {
    const { node, world } = this;
    const exactY = world[13];
    if (node.scene.viewport.pixelArt && parent.flat && node.values.attachTo === undefined)
      snapOrigin(world, parent.world, node.x, node.y, parent.matrix);
    this.snappedY = parent.snappedY + (world[13] - exactY);
  }

  private noteStretch(): void {
    const { matrix: m } = this;
    // The weights only keep one change from cancelling another.
    const stretch = (m[0] * m[0] + m[1] * m[1] + Math.PI * (m[4] * m[4] + m[5] * m[5])) / (m[15] * m[15]);
    const upright = isUpright(m);
    // Under perspective, size depends on position too.
    if (m[3] === 0 && m[7] === 0 && upright === this.upright && Math.abs(stretch - this.stretch) <= stretch * 1e-9)
      return;
    this.stretch = stretch;
    this.upright = upright;
    this.rescaled = this.node.scene.noteRescale();
  }

  private store(): void {
    const { matrix: m, table } = this;
    const at = table.edit(this.index);
    const { data } = table;
    for (let row = 0; row < 2; row++) {
      data[at + row * 4] = m[row]!;
      data[at + row * 4 + 1] = m[4 + row]!;
      data[at + row * 4 + 2] = m[12 + row]!;
      data[at + 16 + row] = m[8 + row]!;
    }
    data[at + 3] = this.opacity;
    data[at + 7] = this.flat ? 0 : 1;
    for (let i = 0; i < 4; i++) {
      data[at + 8 + i] = m[i * 4 + 2]!;
      data[at + 12 + i] = m[i * 4 + 3]!;
    }
  }
}
