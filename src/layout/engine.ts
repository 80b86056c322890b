import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene, SceneLayout } from '../scene/scene.js';
import { BoxSlot, createSlot, isContainer } from './box-slot.js';
import type { Slot } from './slot.js';
import { hasYoga, startYoga } from './yoga.js';

/** What a change to an item itself must have, to bear on its size. Its own transform and colour do not. */
const RESIZING = Dirty.Geometry | Dirty.Picture;

const depthOf = (node: SceneNode | null): number => (node ? 1 + depthOf(node.parentNode) : 0);

/** Lays out the boxes of one scene. It hears of each change, and so visits only the boxes that hold one. */
export class LayoutEngine implements SceneLayout {
  private readonly slots = new Map<SceneNode, Slot>();
  /** The outermost boxes that hold a change. */
  private readonly roots = new Set<SceneNode>();
  /** How many of the scene's pending moves have been looked at. */
  private movesSeen = 0;
  /** The outermost box that is being laid out. What that marks in it is no news. */
  private current: SceneNode | undefined;

  static of(scene: Scene): LayoutEngine {
    return (scene.layout ??= new LayoutEngine(scene)) as LayoutEngine;
  }

  private constructor(private readonly scene: Scene) {
    if (hasYoga()) return;
    const started = startYoga().then(
      () => scene.markAllDirty(),
      (error: Error) => {
        scene.loads.fail(this, error);
        scene.host.report(error);
      },
    );
    scene.loads.track(started, this);
  }

  /** How many nodes of Yoga's it holds for nodes of the scene. */
  get size(): number {
    return this.slots.size;
  }

  /** The slot of a box or an item, once it has been laid out. */
  find(node: SceneNode): Slot | undefined {
    return this.slots.get(node);
  }

  note(node: SceneNode, dirty: number): void {
    const own = this.slots.get(node);
    const parent = this.slots.get(node.parentNode!);
    if (own instanceof BoxSlot && dirty === Dirty.None) own.rearranged = true;
    if (own instanceof BoxSlot && dirty & Dirty.Picture) own.restyled = true;
    if (parent instanceof BoxSlot && dirty & Dirty.Order && !this.current) parent.rearranged = true;
    const isOwnLook = dirty !== Dirty.None && !(dirty & (RESIZING | Dirty.Order));
    // A change of an item's own look bears only on the bounds of some item further out.
    this.touch(
      isOwnLook && isContainer(node.parentNode)
        ? this.outermostOf(node.parentNode).parentNode
        : isOwnLook
          ? node.parentNode
          : node,
    );
  }

  remove(node: SceneNode): void {
    const slot = this.slots.get(node);
    this.roots.delete(node);
    if (slot && this.slots.delete(node)) slot.free();
  }

  run(thorough = false): void {
    if (this.current || !hasYoga()) return;
    this.noteMoves(thorough);
    while (this.roots.size > 0) {
      // A box inside an item goes first, since that item's size depends on it.
      for (const root of [...this.roots].sort((a, b) => depthOf(b) - depthOf(a))) this.layOut(root);
    }
  }

  private layOut(root: SceneNode): void {
    this.roots.delete(root);
    this.current = root;
    try {
      (this.slotOf(root) as BoxSlot).layOut();
    } finally {
      this.current = undefined;
    }
  }

  private readonly slotOf = (node: SceneNode): Slot => {
    if (!this.slots.has(node)) this.slots.set(node, createSlot(node, this.slotOf));
    return this.slots.get(node)!;
  };

  private outermostOf(box: SceneNode): SceneNode {
    return isContainer(box.parentNode) ? this.outermostOf(box.parentNode) : box;
  }

  /** Marks each box and item from a node up to the top of the scene. */
  private touch(node: SceneNode | null): void {
    for (let at = node; at; at = at.parentNode) {
      const { parentNode } = at;
      const inBox = isContainer(parentNode);
      if (!inBox && !isContainer(at)) continue;
      if (this.current && this.outermostOf(inBox ? parentNode : at) === this.current) continue;
      const [slot, parent] = [this.slots.get(at), this.slots.get(parentNode!)];
      if (slot) slot.stale = true;
      if (slot && parent instanceof BoxSlot) parent.staleChildren.add(slot);
      if (!inBox) this.roots.add(at);
    }
  }

  /** A move is not a mark. Only that of something inside an item counts. */
  private noteMoves(thorough: boolean): void {
    const { nodes, pending } = this.scene.changes;
    const { items, length } = pending.moved;
    let last: SceneNode | null | undefined;
    for (let i = thorough ? 0 : this.movesSeen; i < length; i++) {
      const parent = nodes[items[i]!]?.parentNode;
      if (parent && parent !== last) this.touch(isContainer(parent) ? this.outermostOf(parent).parentNode : parent);
      last = parent;
    }
    this.movesSeen = thorough ? 0 : length;
  }
}
