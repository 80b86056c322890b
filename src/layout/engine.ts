import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene, SceneLayout } from '../scene/scene.js';
import { BoxSlot, createSlot, isContainer } from './box-slot.js';
import type { Slot } from './slot.js';
import { hasYoga, startYoga } from './yoga.js';

/** What a change to an item itself must have, to bear on its size. Its own transform and colour do not. */
const RESIZING = Dirty.Geometry | Dirty.Picture | Dirty.Input;

const depthOf = (node: SceneNode | null): number => (node ? 1 + depthOf(node.parentNode) : 0);

/** A box that has work to do once all is laid out. */
export interface Follower {
  /** Returns whether there was any. `beforeFrame` is set for the last time before a frame. */
  catchUp(beforeFrame: boolean): boolean;
}

/** Handlers that keep scrolling each other are cut off after this many turns. */
const MAX_TURNS = 100;

const isInBox = ({ parentNode }: SceneNode): boolean =>
  !!parentNode && (isContainer(parentNode) || isInBox(parentNode));

const poseOf = ({ x, y, rotation }: SceneNode) => `${x} ${y} ${rotation}`;

/** Lays out the boxes of one scene. It hears of each change, and so visits only the boxes that hold one. */
export class LayoutEngine implements SceneLayout {
  /** Each is called after every layout, up to the next frame. */
  readonly followers = new Set<Follower>();
  private readonly slots = new Map<SceneNode, Slot>();
  /** The outermost boxes that hold a change. */
  private readonly roots = new Set<SceneNode>();
  /** How many of the scene's pending moves have been looked at. */
  private movesSeen = 0;
  /** Of those, the ones in a box, with their poses. A node is listed once a frame, however often it moves. */
  private readonly movers = new Map<SceneNode, string>();
  private running = false;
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

  get started(): boolean {
    return hasYoga();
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
    if (isOwnLook) this.noteLook(node);
    else this.markStale(node);
  }

  /** The percentages of the outermost boxes are of the canvas. */
  resize(): void {
    for (const node of this.slots.keys()) if (!isContainer(node.parentNode)) this.markStale(node);
  }

  remove(node: SceneNode): void {
    const slot = this.slots.get(node);
    this.roots.delete(node);
    if (slot && this.slots.delete(node)) slot.free();
  }

  run(beforeFrame = false): void {
    if (this.running || !hasYoga()) return;
    this.running = true;
    try {
      for (let turn = 0, again = true; again && turn < MAX_TURNS; turn++) {
        this.noteMoves();
        // A box inside an item goes first, since that item's size depends on it.
        if (this.roots.size > 0)
          for (const root of [...this.roots].sort((a, b) => depthOf(b) - depthOf(a))) this.layOut(root);
        again = this.roots.size > 0;
        for (const follower of this.followers) if (follower.catchUp(beforeFrame)) again = true;
      }
    } finally {
      this.running = false;
    }
    if (!beforeFrame) return;
    this.movesSeen = 0;
    this.movers.clear();
    this.followers.clear();
  }

  private layOut(root: SceneNode): void {
    this.roots.delete(root);
    this.current = root;
    const work = () => (this.slotOf(root) as BoxSlot).layOut();
    try {
      // After its first time, it moves things only for some other change, which says by itself whether it is an edit.
      if (this.slots.has(root)) this.scene.withoutEditing(work);
      else work();
    } finally {
      this.current = undefined;
    }
  }

  private readonly slotOf = (node: SceneNode): Slot => {
    if (!this.slots.has(node)) this.slots.set(node, createSlot(node, this.slotOf));
    return this.slots.get(node)!;
  };

  /** Marks each box and item from a node up to the top of the scene. */
  private markStale(node: SceneNode | null): void {
    const path: SceneNode[] = [];
    for (let at = node; at; at = at.parentNode) if (isContainer(at) || isContainer(at.parentNode)) path.push(at);
    let outermost: SceneNode | undefined;
    for (const at of path.reverse()) {
      const { parentNode } = at;
      const inBox = isContainer(parentNode);
      if (!inBox) outermost = at;
      if (outermost === this.current) continue;
      const [slot, parent] = [this.slots.get(at), this.slots.get(parentNode!)];
      if (slot) slot.stale = true;
      if (slot && parent instanceof BoxSlot) parent.staleChildren.add(slot);
      if (!inBox) this.roots.add(at);
    }
  }

  /** A node's own transform or colour moves no neighbour. It bears only on the bounds of what it is in. */
  private noteLook(node: SceneNode): void {
    let at = node;
    while (isContainer(at.parentNode)) at = at.parentNode;
    this.markStale(at.parentNode);
  }

  /** A change of pose bypasses `markDirty`, so moves are read from the scene's pending list. */
  private noteMoves(): void {
    const { nodes, pending } = this.scene.changes;
    const { items, length } = pending.moved;
    // The parent of a long series of moves that are in no box is looked at once.
    let outside: SceneNode | null | undefined;
    for (; this.movesSeen < length; this.movesSeen++) {
      const node = nodes[items[this.movesSeen]!];
      if (!node || node.parentNode === outside) continue;
      if (isInBox(node)) this.movers.set(node, '');
      else outside = node.parentNode;
    }
    for (const [node, pose] of this.movers) {
      if (!node.mounted || pose === poseOf(node)) continue;
      this.movers.set(node, poseOf(node));
      this.noteLook(node);
    }
  }
}
