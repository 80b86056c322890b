import Flatbush from 'flatbush';
import { Box } from '../math/box.js';
import { IntList } from '../math/pool.js';

/** Packing fewer children than this saves nothing. */
const WORTH_PACKING = 32;
/** The place of a child that draws nothing, and so is in no list. */
const PARKED = -1;

/** What an index needs to know of its children, by their handles. */
export interface IndexedNodes {
  /** Where each is in the index of its parent: its position among the loose ones, `PARKED`, or the id of its tree. */
  readonly places: Int32Array;
  /** Sets `out` to its box in its parent's space. */
  boxOf(handle: number, out: Box): Box;
  /** Whether it has not changed for a while. */
  isResting(handle: number): boolean;
}

/** An R-tree, which cannot be changed. A child that has left it is known by its place. */
interface PackedTree {
  /** Below `PARKED`. */
  readonly id: number;
  readonly tree: Flatbush;
  readonly handles: Int32Array;
  readonly box: Box;
  /** How many of its children are still in it. */
  size: number;
}

let nextId = PARKED - 1;

/**
 * Finds the children of one parent that meet a box. Those at rest are packed in R-trees, each at least twice as large as
 * the next, so that adding to them seldom rebuilds a large one. Those that change are kept loose and tried one by one:
 * a move costs nothing, and a scene that is all in view is never packed.
 */
export class ChildIndex {
  private readonly loose = new IntList();
  private trees: PackedTree[] = [];
  private readonly box = new Box();

  constructor(private readonly nodes: IndexedNodes) {}

  /** How many children may draw something. */
  get size(): number {
    return this.trees.reduce((sum, { size }) => sum + size, this.loose.length);
  }

  add(handle: number): void {
    this.nodes.places[handle] = this.loose.length;
    this.loose.push(handle);
  }

  remove(handle: number): void {
    const { loose, nodes } = this;
    const place = nodes.places[handle]!;
    if (place >= 0) nodes.places[(loose.items[place] = loose.items[--loose.length]!)] = place;
    else if (place !== PARKED && --this.trees.find(({ id }) => id === place)!.size === 0)
      this.trees = this.trees.filter(({ size }) => size > 0);
    nodes.places[handle] = PARKED;
  }

  /** Call when the box of a child that is not loose has changed. */
  loosen(handle: number): void {
    this.remove(handle);
    this.add(handle);
  }

  /** Adds a box around all the children to `out`. */
  addBounds(out: Box): Box {
    for (const { box } of this.trees) out.add(box);
    for (let i = 0; i < this.loose.length; i++) out.add(this.nodes.boxOf(this.loose.items[i]!, this.box));
    if (this.loose.length > WORTH_PACKING) this.pack();
    return out;
  }

  /** Appends the children that touch a region. Returns whether those are all that draw anything. */
  search(region: Box, out: IntList): boolean {
    const { loose, nodes } = this;
    let missed = 0;
    let wasted = 0;
    for (let i = 0; i < loose.length; i++) {
      const handle = loose.items[i]!;
      const box = nodes.boxOf(handle, this.box);
      if (box.touches(region)) out.push(handle);
      else {
        if (!box.empty) missed++;
        if (nodes.isResting(handle)) wasted++;
      }
    }
    for (const { id, tree, handles, size } of this.trees) {
      const before = out.length;
      for (const i of tree.search(region.left, region.top, region.right, region.bottom))
        if (nodes.places[handles[i]!] === id) out.push(handles[i]!);
      missed += size - (out.length - before);
    }
    if (wasted > WORTH_PACKING) this.pack();
    return missed === 0;
  }

  private pack(): void {
    const { loose, nodes, trees, box } = this;
    const packed = new IntList();
    for (let i = loose.length - 1; i >= 0; i--) {
      const handle = loose.items[i]!;
      if (!nodes.isResting(handle) || nodes.boxOf(handle, box).isEverywhere) continue;
      this.remove(handle);
      if (!box.empty) packed.push(handle);
    }
    if (packed.length === 0) return;
    while (trees.length > 0 && trees.at(-1)!.size < packed.length * 2) {
      const { id, handles } = trees.pop()!;
      for (const handle of handles) if (nodes.places[handle] === id) packed.push(handle);
    }
    trees.push(this.createTree(packed.items.slice(0, packed.length)));
  }

  private createTree(handles: Int32Array): PackedTree {
    const packed = {
      id: nextId--,
      tree: new Flatbush(handles.length),
      handles,
      box: new Box(),
      size: handles.length,
    };
    for (const handle of handles) {
      const box = this.nodes.boxOf(handle, this.box);
      packed.tree.add(box.left, box.top, box.right, box.bottom);
      packed.box.add(box);
      this.nodes.places[handle] = packed.id;
    }
    packed.tree.finish();
    return packed;
  }
}
