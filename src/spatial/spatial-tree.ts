// `spatial/` knows roughly where everything is, with no camera in it. Every view, the pointer and the lights search it.
import { Box } from '../math/box.js';
import { copy, identity, IDENTITY, keepsShape, scale, translate } from '../math/matrix.js';
import { IntList, Pool, withRoom } from '../math/pool.js';
import { isCamera } from '../scene/camera-matrices.js';
import { type Changes, type ChangeSet, NO_HANDLE, POSE_SIZE } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import { boxOf } from '../scene/input-values.js';
import type { SceneNode } from '../scene/node.js';
import { isScrolling, rolesOf } from '../scene/roles.js';
import type { ChildIndex, IndexedNodes } from './child-index.js';
import { CASTS, SHINES, traitsOf, TURNS } from './traits.js';

/** A parent of more children than this has an index of them. */
const FEW_CHILDREN = 32;
/** A node is at rest once the tree has been updated this many times with no change to it. */
const REST = 30;
const LONG_AGO = -REST;
/** Children with a trait are tried one by one, and not through the index, if they are this few and this rare. */
const FEW_BEARERS = 256;
const RARE = 1 / 16;

/** The changes that may move a node's box, or give it a trait. */
const RESHAPING = Dirty.Transform | Dirty.Geometry | Dirty.Picture | Dirty.Order | Dirty.Input;

// The bits of a node's state.
/** Its box must be worked out again before it is read. */
const STALE = 1;
/** Its box leaves out its pose, so that a move does not make it stale. */
const POSED = 2;

const BOX_SIZE = 6;

const matrix = /* @__PURE__ */ identity();

/**
 * A box for each node that holds all that it and its children draw, in its parent's space. A change only marks boxes as
 * stale. They are worked out when a search needs them, which it never does for what a view already shows.
 */
export class SpatialTree implements IndexedNodes {
  /** Without it, the children of a node are tried one by one. */
  ChildIndex: typeof ChildIndex | undefined;
  /** The nodes whose boxes the last update may have changed, and those of them that are parents of others in the list. */
  readonly changed = new IntList();
  readonly changedParents = new IntList();
  // By handle.
  parents = new Int32Array(0);
  places = new Int32Array(0);
  traits = new Uint8Array(0);
  /** The most `screenReach` that anything in it has had. */
  screenReaches = new Float32Array(0);
  private states = new Uint8Array(0);
  private boxes = new Float64Array(0);
  private changedIn = new Int32Array(0);
  private readonly indexes = new Map<number, ChildIndex>();
  /** For parents with an index, the children that have a trait that has been searched for. */
  private readonly bearers = new Map<number, Map<number, Set<number>>>();
  private updates = 0;
  /** A stack, with one for each level of a refit. */
  private readonly scratch = new Pool(() => new Box());

  constructor(
    private readonly changes: Changes<SceneNode>,
    private readonly counters: { nodesVisited: number },
  ) {}

  update({ added, removed, moved, dirty, flags }: ChangeSet): void {
    const { nodes } = this.changes;
    this.updates++;
    this.changed.length = this.changedParents.length = 0;
    this.makeRoom(nodes.length);
    for (let i = 0; i < removed.length; i++) this.detach(removed.items[i]!);
    for (let i = 0; i < added.length; i++) if (nodes[added.items[i]!]) this.attach(nodes[added.items[i]!]!);
    this.move(moved);
    for (let i = 0; i < dirty.length; i++) {
      const [handle, bits] = [dirty.items[i]!, flags.items[i]!];
      if (bits & RESHAPING) {
        if (nodes[handle]) this.reshape(nodes[handle], bits);
      } else if (bits & Dirty.Tint) {
        this.states[handle]! |= STALE;
        this.touch(handle);
      }
    }
    // What has only just come is not taken for a mover.
    for (let i = 0; i < added.length; i++) this.changedIn[added.items[i]!] = LONG_AGO;
  }

  isResting(handle: number): boolean {
    return this.changedIn[handle]! + REST <= this.updates;
  }

  boxOf(handle: number, out: Box): Box {
    this.counters.nodesVisited++;
    if (this.states[handle]! & STALE) this.refit(this.changes.nodes[handle]!);
    const { boxes } = this;
    const at = handle * BOX_SIZE;
    out.set(boxes[at]!, boxes[at + 1]!, boxes[at + 2]!, boxes[at + 3]!);
    out.far = boxes[at + 4]!;
    out.near = boxes[at + 5]!;
    if (!(this.states[handle]! & POSED) || out.empty || out.isEverywhere) return out;
    const { poses } = this.changes;
    const pose = handle * POSE_SIZE;
    return placeBox(out, poses[pose]!, poses[pose + 1]!, poses[pose + 2]!);
  }

  /** The same, but a crowd that would have to be measured is taken to be everywhere: searching it takes no longer. */
  roughBoxOf(node: SceneNode, out: Box): Box {
    const isCrowd = this.states[node.handle]! & STALE && !node.primitiveType && !node.view && this.indexOf(node);
    return isCrowd && !node.hidden && !node.grouping?.mask ? out.setEverywhere() : this.boxOf(node.handle, out);
  }

  /** Adds a box around a node's children to `out`. */
  addChildBounds(node: SceneNode, out: Box): Box {
    const index = this.indexOf(node);
    if (index) return index.addBounds(out);
    const box = this.scratch.take();
    for (let child = node.firstChild; child; child = child.nextSibling) out.add(this.boxOf(child.handle, box));
    this.scratch.length--;
    return out;
  }

  /** How many of a node's children may draw something, if they are many, and otherwise 0. */
  crowdOf(node: SceneNode): number {
    return this.indexes.get(node.handle)?.size ?? 0;
  }

  /** Appends the children of a node that touch a region, in any order. Returns whether those are all that draw anything. */
  search(node: SceneNode, region: Box, out: IntList): boolean {
    const index = this.indexOf(node);
    if (index) return index.search(region, out);
    const box = this.scratch.take();
    let complete = true;
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (this.roughBoxOf(child, box).touches(region)) out.push(child.handle);
      else complete &&= box.empty;
    }
    this.scratch.length--;
    return complete;
  }

  /** The children of a node that touch a region, in any order. With a trait, only those that have it. */
  find(node: SceneNode, region: Box, trait = 0): SceneNode[] {
    const { nodes } = this.changes;
    const bearers = trait !== 0 && this.indexOf(node) && this.bearersOf(node, trait);
    const [hits, box] = [new IntList(), new Box()];
    if (!bearers || bearers.size > Math.min(FEW_BEARERS, this.crowdOf(node) * RARE)) this.search(node, region, hits);
    else for (const handle of bearers) if (this.boxOf(handle, box).touches(region)) hits.push(handle);
    const found = [];
    for (let i = 0; i < hits.length; i++)
      if ((this.traits[hits.items[i]!]! & trait) === trait) found.push(nodes[hits.items[i]!]!);
    return found;
  }

  private makeRoom(count: number): void {
    if (count <= this.states.length) return;
    const { length } = (this.states = withRoom(this.states, count));
    this.parents = withRoom(this.parents, length);
    this.places = withRoom(this.places, length);
    this.traits = withRoom(this.traits, length);
    this.screenReaches = withRoom(this.screenReaches, length);
    this.changedIn = withRoom(this.changedIn, length);
    const boxes = new Float64Array(length * BOX_SIZE);
    boxes.set(this.boxes);
    this.boxes = boxes;
  }

  private attach(node: SceneNode): void {
    const { handle, parentNode } = node;
    const parent = (this.parents[handle] = parentNode ? parentNode.handle : NO_HANDLE);
    this.states[handle] = STALE;
    this.places[handle] = this.traits[handle] = this.screenReaches[handle] = 0;
    this.changedIn[handle] = LONG_AGO;
    if (this.indexes.size > 0) this.indexes.get(parent)?.add(handle);
    this.noteTraits(node);
    this.touch(handle);
  }

  private detach(handle: number): void {
    // One that came and went between two updates was never attached.
    if (this.changedIn[handle] === 0) return;
    const parent = this.parents[handle]!;
    this.changedIn[handle] = 0;
    this.indexes.delete(handle);
    this.bearers.delete(handle);
    if (!this.changes.nodes[parent]) return;
    this.indexes.get(parent)?.remove(handle);
    this.bearers.get(parent)?.forEach((set) => set.delete(handle));
    this.touchParent(parent);
  }

  private move({ items, length }: IntList): void {
    const { states, changedIn, parents, places, changed, updates } = this;
    let parent = NO_HANDLE;
    for (let i = 0; i < length; i++) {
      const handle = items[i]!;
      if (!(states[handle]! & POSED)) states[handle]! |= STALE;
      // In a crowd of movers, the one before has done all the rest.
      const isLikeLast = parents[handle] === parent && places[handle]! >= 0;
      if (isLikeLast && changedIn[handle] !== updates && changedIn[handle] !== 0) {
        changedIn[handle] = updates;
        changed.push(handle);
      } else if (this.touch(handle)) parent = parents[handle]!;
    }
  }

  private reshape(node: SceneNode, dirty: number): void {
    this.states[node.handle]! |= STALE;
    this.noteTraits(node);
    this.touch(node.handle);
    // Where a span is depends on the text around it.
    if (dirty & Dirty.Geometry && node.primitiveType)
      for (let child = node.firstChild; child; child = child.nextSibling)
        if (child.shapesParent && child.primitiveType) this.reshape(child, dirty);
  }

  /** Notes that a node's box in its parent has changed, and so may the boxes of all around it. Returns whether that is news. */
  private touch(handle: number): boolean {
    const { changedIn, updates } = this;
    if (changedIn[handle] === updates || changedIn[handle] === 0) return false;
    const parent = this.parents[handle]!;
    changedIn[handle] = updates;
    this.changed.push(handle);
    if (this.places[handle]! < 0) this.indexes.get(parent)!.loosen(handle);
    if (parent !== NO_HANDLE) this.touchParent(parent);
    return true;
  }

  private touchParent(parent: number): void {
    const { changedParents } = this;
    this.states[parent]! |= STALE;
    if (changedParents.length > 0 && changedParents.items[changedParents.length - 1] === parent) return;
    this.touch(parent);
    changedParents.push(parent);
  }

  private noteTraits(node: SceneNode): void {
    const { traits, screenReaches, parents } = this;
    const own = traitsOf(node);
    const reach = rolesOf(node).screenReach ?? 0;
    for (let at = node.handle; at !== NO_HANDLE && screenReaches[at]! < reach; at = parents[at]!)
      screenReaches[at] = reach;
    for (let at = node.handle; at !== NO_HANDLE && own & ~traits[at]!; at = parents[at]!) {
      traits[at]! |= own;
      for (const [trait, set] of this.bearers.get(parents[at]!) ?? []) if (own & trait) set.add(at);
    }
  }

  private refit(node: SceneNode): void {
    const { handle, values } = node;
    const local = this.scratch.take();
    const box = this.scratch.take().clear();
    const isPosed = !node.tilted && !node.shapesParent;
    const traits = this.traits[handle]!;
    const { z, scale: size, scaleX, scaleY, scaleZ } = values;
    const isAsMeasured = isPosed && z === 0 && size === 1 && scaleX === 1 && scaleY === 1 && scaleZ === 1;
    if (!this.measure(node, isAsMeasured ? box : local, traits).empty && !isAsMeasured) {
      copy(matrix, IDENTITY);
      if (isPosed) {
        matrix[14] = z;
        scale(matrix, size * scaleX, size * scaleY, size * scaleZ);
      } else {
        // Boxes are those of the children before they are scrolled, so that scrolling changes none.
        const offset = rolesOf(node.parentNode!).scrollOffset;
        if (offset) translate(matrix, offset.x, offset.y, 0);
        node.applyTransform(matrix);
      }
      box.addProjected(local, matrix);
      // Lights and billboards reach equally far every way, however what they are in is stretched.
      if (traits & (node.turning ? SHINES : SHINES | TURNS) && !keepsShape(matrix)) box.setEverywhere();
      else if (node.turning) sweep(box, matrix[12], matrix[13], matrix[14]);
    }
    const { boxes } = this;
    const at = handle * BOX_SIZE;
    boxes[at] = box.left;
    boxes[at + 1] = box.top;
    boxes[at + 2] = box.right;
    boxes[at + 3] = box.bottom;
    boxes[at + 4] = box.far;
    boxes[at + 5] = box.near;
    this.states[handle] = isPosed ? POSED : 0;
    this.scratch.length -= 2;
  }

  /** Sets `out` to the box of a node and its children, in its own space. */
  private measure(node: SceneNode, out: Box, traits: number): Box {
    if (node.hidden || node.view) return out.clear();
    if (isCamera(node) || !node.scene.culls) return out.setEverywhere();
    const area = node.input?.hitArea;
    if (node.valid) node.inkBounds(out, false);
    else out.clear();
    if (typeof area === 'object') out.add(boxOf(area));
    if (!node.firstChild || out.isEverywhere) return out;
    // A mask's first child is its shape, and only light and shadows get out of that.
    if (!node.grouping?.mask || node.grouping.mask.invert || traits & (SHINES | CASTS)) this.addChildBounds(node, out);
    else if (!isScrolling(node)) out.add(this.boxOf(node.firstChild.handle, new Box()));
    return out;
  }

  private indexOf(node: SceneNode): ChildIndex | undefined {
    let index = this.indexes.get(node.handle);
    if (index || !this.ChildIndex) return index;
    let child = node.firstChild;
    for (let i = 0; child && i < FEW_CHILDREN; i++) child = child.nextSibling;
    if (!child) return undefined;
    this.indexes.set(node.handle, (index = new this.ChildIndex(this)));
    for (child = node.firstChild; child; child = child.nextSibling) index.add(child.handle);
    return index;
  }

  private bearersOf(node: SceneNode, trait: number): Set<number> {
    if (!this.bearers.has(node.handle)) this.bearers.set(node.handle, new Map());
    const sets = this.bearers.get(node.handle)!;
    if (!sets.has(trait)) {
      sets.set(trait, new Set());
      for (let child = node.firstChild; child; child = child.nextSibling)
        if (this.traits[child.handle]! & trait) sets.get(trait)!.add(child.handle);
    }
    return sets.get(trait)!;
  }
}

/** Makes a box the one around itself, turned about the origin and then moved. */
function placeBox(box: Box, x: number, y: number, angle: number): Box {
  let middleX = (box.left + box.right) / 2;
  let middleY = (box.top + box.bottom) / 2;
  let halfX = (box.right - box.left) / 2;
  let halfY = (box.bottom - box.top) / 2;
  if (angle !== 0) {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const turnedX = middleX * cos - middleY * sin;
    const turnedHalfX = Math.abs(halfX * cos) + Math.abs(halfY * sin);
    middleY = middleX * sin + middleY * cos;
    halfY = Math.abs(halfX * sin) + Math.abs(halfY * cos);
    middleX = turnedX;
    halfX = turnedHalfX;
  }
  box.left = x + middleX - halfX;
  box.right = x + middleX + halfX;
  box.top = y + middleY - halfY;
  box.bottom = y + middleY + halfY;
  return box;
}

/** Makes a box the one around itself, turned every way about a point. */
function sweep(box: Box, x: number, y: number, z: number): void {
  const reach = Math.hypot(
    Math.max(x - box.left, box.right - x),
    Math.max(y - box.top, box.bottom - y),
    Math.max(z - box.far, box.near - z),
  );
  box.addPoint(x - reach, y - reach, z - reach);
  box.addPoint(x + reach, y + reach, z + reach);
}
