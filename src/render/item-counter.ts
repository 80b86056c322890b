import type { Pass } from '../frame/blend-modes.js';
import { alphaOf } from '../math/color.js';
import { withRoom } from '../math/pool.js';
import type { ChangeSet } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import type { QuadSource } from '../scene/primitives.js';
import { isScrolling } from '../scene/roles.js';
import type { Scene } from '../scene/scene.js';
import type { DrawSorter } from './draw-sorter.js';
import { Instance } from './instance.js';
import { listedChildrenOf } from './listed-children.js';
import type { SurveyContext } from './survey.js';

const UNKNOWN = -1;

/** The changes that may make a node an item, or stop it being one. */
const RECOUNTING = Dirty.Geometry | Dirty.Order | Dirty.Paint;

/** Counts the items of a whole scene, in view or not. It remembers the count of each subtree until that changes. */
export class ItemCounter {
  /** By handle: how many items a node makes itself, and how many with all that is in it. */
  private own = new Int32Array(0);
  private totals = new Int32Array(0);

  constructor(private readonly context: SurveyContext & { readonly scene: Scene }) {}

  /** Call with each set of changes, once the tree has taken it. */
  update({ added, removed, dirty, flags }: ChangeSet): void {
    const { tree, scene } = this.context;
    const forgetIfScrolls = (handle: number) => isScrolling(scene.changes.nodes[handle]!) && this.forget(handle);
    for (const { items, length } of [added, removed]) for (let i = 0; i < length; i++) this.forget(items[i]!);
    for (let i = 0; i < tree.changedParents.length; i++) forgetIfScrolls(tree.changedParents.items[i]!);
    for (let i = 0; i < dirty.length; i++) {
      if (flags.items[i]! & RECOUNTING) this.forget(dirty.items[i]!);
      else if (scene.changes.nodes[dirty.items[i]!]) forgetIfScrolls(dirty.items[i]!);
    }
  }

  /** What the canvas has is counted as it was sorted, since a map, for one, makes items only of what is in view. */
  count({ root }: DrawSorter): number {
    const { scene } = this.context;
    const { length } = this.totals;
    this.own = withRoom(this.own, scene.changes.nodes.length);
    this.totals = withRoom(this.totals, scene.changes.nodes.length).fill(UNKNOWN, length);
    return this.totalOf(scene.root) + (root ? this.correctionFor(root) : 0);
  }

  private correctionFor({ node, primitive, own }: Instance): number {
    if (this.totals[node.handle] === UNKNOWN) return 0;
    const places = new Set<string>();
    for (let each = primitive?.next ? primitive : null; each; each = each.next)
      if (each.drawn) places.add(`${each.pass} ${each.sortKey}`);
    let correction = (primitive?.next ? places.size : Number(!!primitive?.drawn)) - this.own[node.handle]!;
    for (const child of own?.children ?? []) if (isCounted(child.node)) correction += this.correctionFor(child);
    return correction;
  }

  private forget(handle: number): void {
    const { parents } = this.context.tree;
    const { nodes } = this.context.scene.changes;
    this.totals[handle] = UNKNOWN;
    for (let at = parents[handle]!; nodes[at]; at = parents[at]!) this.totals[at] = UNKNOWN;
  }

  private totalOf(node: SceneNode): number {
    if (this.totals[node.handle] !== UNKNOWN) return this.totals[node.handle]!;
    let total = (this.own[node.handle] = node.primitiveType && node.valid ? this.itemsOf(node) : 0);
    if (node.firstChild)
      for (const child of listedChildrenOf(node, this.context.tree)) if (isCounted(child)) total += this.totalOf(child);
    return (this.totals[node.handle] = total);
  }

  private itemsOf(node: SceneNode): number {
    if ('blank' in node) return Number(!node.blank && alphaOf((node as QuadSource).paint.color) > 0);
    const passes = new Set<Pass>();
    const instance = Instance.rootOf({ ...node.scene.canvas, root: node, drawsRoot: true });
    for (let primitive = this.context.createPrimitives(instance); primitive; primitive = primitive.next) {
      primitive.describe(Dirty.All);
      if (primitive.drawn) passes.add(primitive.passWhen(node.ownOpacity === 1));
      primitive.release();
    }
    return passes.size;
  }
}

function isCounted({ hidden, view, grouping, values, scene }: SceneNode): boolean {
  const hasPriority = values.priority === undefined || scene.priorityByName.has(values.priority);
  return hasPriority && !hidden && !view && !grouping?.maskSource;
}
