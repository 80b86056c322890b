import { withRoom } from '../math/pool.js';
import { type ChangeSet, NO_HANDLE } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { View } from '../scene/view.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { type Instance, MOVED, type Space } from './instance.js';

/** The instances of every node, in all lasting views. It tells each view of the changes that concern it, and no others. */
export class Instances {
  // By handle.
  private readonly firsts: (Instance | null)[] = [];
  /** How many instances a node has, and how many of those have a parent. */
  private counts = new Int32Array(0);
  private childCounts = new Int32Array(0);
  /** Whether some view must hear of its moves. For most nodes, writing the pose is all that a move takes. */
  private watched = new Uint8Array(0);

  constructor(private readonly tree: SpatialTree) {}

  /** The instance that a node has in a space, if any. */
  find(handle: number, space: Space): Instance | null {
    let instance = this.firsts[handle] ?? null;
    while (instance && instance.parent !== space) instance = instance.next;
    return instance;
  }

  /** The instance that a node has in a view, if any. */
  findIn(handle: number, view: View): Instance | null {
    let instance = this.firsts[handle] ?? null;
    while (instance && instance.space.owner !== view) instance = instance.next;
    return instance;
  }

  add(instance: Instance): void {
    const { handle } = instance.node;
    instance.handle = handle;
    instance.next = this.firsts[handle]!;
    this.firsts[handle] = instance;
    this.counts[handle]!++;
    if (instance.parent) this.childCounts[handle]!++;
  }

  remove(instance: Instance): void {
    const { handle } = instance;
    let before = this.firsts[handle]!;
    if (before === instance) this.firsts[handle] = instance.next;
    else {
      while (before.next !== instance) before = before.next!;
      before.next = instance.next;
    }
    if (--this.counts[handle]! === 0) this.watched[handle] = 0;
    if (instance.parent) this.childCounts[handle]!--;
  }

  /** Has the instance's view told of its moves from now on. */
  watch({ handle }: Instance): void {
    this.watched[handle] = 1;
  }

  /** Call once the tree has taken the same changes. */
  route({ removed, moved, dirty, flags }: ChangeSet, handles: number): void {
    this.makeRoom(handles);
    const { firsts, watched, counts, childCounts } = this;
    const { changed, changedParents, parents } = this.tree;
    for (let i = 0; i < removed.length; i++)
      for (let each; (each = firsts[removed.items[i]!]);) each.space.keeper!.noteRemoved(each);
    for (let i = 0; i < moved.length; i++) if (watched[moved.items[i]!] === 1) this.tell(moved.items[i]!, MOVED);
    for (let i = 0; i < dirty.length; i++) {
      const [handle, bits] = [dirty.items[i]!, flags.items[i]!];
      if (!(bits & Dirty.Tint)) this.tell(handle, bits);
      // No view but the canvas has it, and that needs nothing but its numbers.
      else if ((bits & ~Dirty.Edit) !== Dirty.Tint || watched[handle] === 1 || !firsts[handle]?.primitive?.retint?.())
        this.tell(handle, bits | Dirty.Paint | Dirty.Transform);
    }
    for (let i = 0; i < changedParents.length; i++)
      for (let each = firsts[changedParents.items[i]!]; each; each = each.next)
        if (each.own) each.own.keeper!.noteContents(each.own);
        else each.parent!.keeper!.noteDirty(each, Dirty.Transform);
    for (let i = 0; i < changed.length; i++) {
      const handle = changed.items[i]!;
      const parent = parents[handle]!;
      if (parent === NO_HANDLE || childCounts[handle] === counts[parent]) continue;
      for (let each = firsts[parent]; each; each = each.next) each.own?.keeper!.noteOutsider(each.own, handle);
    }
  }

  private tell(handle: number, dirty: number): void {
    for (let each = this.firsts[handle]; each; each = each.next) each.space.keeper!.noteDirty(each, dirty);
  }

  private makeRoom(handles: number): void {
    while (this.firsts.length < handles) this.firsts.push(null);
    this.counts = withRoom(this.counts, handles);
    this.childCounts = withRoom(this.childCounts, handles);
    this.watched = withRoom(this.watched, handles);
  }
}
