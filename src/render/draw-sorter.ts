import { DEPTH_STEPS } from '../frame/tables.js';
import { List, Pool, withRoom } from '../math/pool.js';
import type { ChangeSet } from '../scene/changes.js';
import type { Grouping } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import { type PriorityRule, rankPasses, type Sort } from '../scene/priorities.js';
import { warn } from '../validate/warn.js';
import { GroupItem, type Item } from './items.js';
import type { Primitive } from './primitive.js';
import type { PrimitiveStore } from './primitive-store.js';
import { sortItems } from './radix-sort.js';
import type { Transforms } from './transforms.js';

/** A unit or capture that is being walked, and the items that it has made so far. */
interface Scope {
  readonly node: SceneNode;
  readonly grouping: Grouping;
  readonly parent: Scope | null;
  readonly priority: PriorityRule;
  readonly groups: GroupItem[];
  /** How many captures it is in, itself included. */
  readonly captures: number;
}

/** Each level of nesting may take a target as large as the canvas. */
const MAX_NESTED = 32;

/** The buckets of one priority: covers under, the five passes, and covers over. */
const BUCKETS = 7;

const NO_PASSES = /* @__PURE__ */ rankPasses([]);

/** The third phase. It puts a view's items in draw order: by priority, then pass, then sort key, then tree order. */
export class DrawSorter {
  /** The items of each priority. These lists, and those of the groups, are refilled by `sort`. */
  priorities: Item[][] = [];
  /** The shape of each mask that has something in its shape. */
  readonly maskSources = new Map<SceneNode, GroupItem>();
  /** Whether any item tests depth. */
  testsDepth = false;

  /** By handle: a node's place in tree order, and whether its sort key depends on its pose. */
  private treeIndices = new Int32Array(0);
  private keyedByPose = new Uint8Array(0);
  private anyKeyedByPose = false;
  /** By a transform's index: whether something in it is sorted by y. */
  private sortsByY = new Uint8Array(0);

  private buckets: List<Item>[] = [];
  private readonly groupLists = new Pool(() => new List<Item>());
  private visited = 0;
  /** Whether any sort key differs from 0. */
  private keyed = false;

  constructor(
    private readonly root: SceneNode,
    private readonly transforms: Transforms,
    private readonly primitives: PrimitiveStore,
  ) {}

  /** A node's place in tree order, as of the last sort. */
  treeIndexOf(node: SceneNode): number {
    return this.treeIndices[node.handle] ?? 0;
  }

  isKeyedByPose(node: SceneNode): boolean {
    return this.keyedByPose[node.handle] === 1;
  }

  /** Whether the nodes that moved, or the transforms that changed, have changed a sort key. */
  keysChanged({ moved }: ChangeSet): boolean {
    const { changed } = this.transforms;
    for (let i = 0; i < changed.length; i++) {
      const { depthChanged, yChanged, index } = changed.at(i);
      if (depthChanged || (yChanged && this.sortsByY[index] === 1)) return true;
    }
    for (let i = 0; this.anyKeyedByPose && i < moved.length; i++)
      if (this.keyedByPose[moved.items[i]!] === 1) return true;
    return false;
  }

  sort(): void {
    const { priorities, changes } = this.root.scene;
    if (this.priorities.length !== priorities.length) {
      this.priorities = priorities.map(() => []);
      this.buckets = Array.from({ length: priorities.length * BUCKETS }, () => new List());
    }
    for (const bucket of this.buckets) bucket.length = 0;
    this.treeIndices = withRoom(this.treeIndices, changes.nodes.length);
    this.keyedByPose = withRoom(this.keyedByPose, changes.nodes.length).fill(0);
    this.sortsByY = withRoom(this.sortsByY, this.transforms.table.extent).fill(0);
    this.testsDepth = this.keyed = this.anyKeyedByPose = false;
    this.visited = this.groupLists.length = 0;
    this.maskSources.clear();
    this.visitChildren(this.root, null, true, null);
    for (let i = 0; i < priorities.length; i++) this.collect(i);
    this.groupLists.trim();
  }

  /** Sorts the buckets of a priority, and joins them. */
  private collect(priority: number): void {
    const joined = this.priorities[priority]!;
    let count = 0;
    for (let bucket = priority * BUCKETS; bucket < (priority + 1) * BUCKETS; bucket++) {
      const items = this.buckets[bucket]!.trim();
      if (this.keyed) sortItems(items);
      for (let i = 0; i < items.length; i++) joined[count++] = items[i]!;
    }
    joined.length = count;
  }

  private visitChildren(parent: SceneNode, priority: PriorityRule | null, opaque: boolean, scope: Scope | null): void {
    for (let child = parent.firstChild; child; child = child.nextSibling) this.visit(child, priority, opaque, scope);
  }

  /** `priority` is the nearest up the tree, and `opaque` says whether the inherited opacity is 1. */
  private visit(node: SceneNode, priority: PriorityRule | null, opaque: boolean, scope: Scope | null): void {
    const { values, grouping, scene } = node;
    const { priorities } = scene;
    this.treeIndices[node.handle] = this.visited++;
    if (node.hidden || node.view) return;
    if (node.clippedAway) return this.number(node);
    if (values.priority !== undefined) {
      priority = priorityOf(node, values.priority);
      if (!priority) return;
    }
    opaque &&= values.opacity >= 1;

    for (let primitive = this.primitives.at(node.handle); primitive; primitive = primitive.next) {
      if (primitive.drawn)
        this.add(primitive, priority ?? priorities[primitive.cover ? priorities.length - 1 : 0]!, opaque, scope);
    }

    if (!node.firstChild) return;
    if (grouping) {
      const captures = (scope?.captures ?? 0) + Number(grouping.translucent && !grouping.maskSource);
      if (captures > MAX_NESTED)
        return scene.reportOnce(`${node.label} is inside ${MAX_NESTED} other captures, which is the limit.`);
      const parent = grouping.maskSource ? null : scope;
      scope = { node, grouping, parent, priority: priority ?? priorities[0]!, groups: [], captures };
    }
    this.visitChildren(node, priority, opaque || !!grouping?.translucent, scope);
    if (grouping) for (const group of scope!.groups) this.finish(group);
  }

  /** Gives what is in a node its places in tree order, and no more. */
  private number(parent: SceneNode): void {
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      this.treeIndices[child.handle] = this.visited++;
      this.number(child);
    }
  }

  private add(primitive: Primitive, priority: PriorityRule, opaque: boolean, scope: Scope | null): void {
    const { key, cover } = primitive;
    const group = scope && this.groupFor(scope, priority);
    const rule = group?.rule ?? priority;
    const pass = key.blend === 'normal' && key.solid && opaque ? 'solid' : primitive.blendPass;
    primitive.priority = priority.index;
    primitive.pass = pass;
    primitive.bucket = priority.index * BUCKETS + (cover ? (cover === 'over' ? BUCKETS - 1 : 0) : 1 + rule.ranks[pass]);
    primitive.sortKey = cover ? 0 : this.keyOf(primitive.node, rule.sort, primitive.sortOrigin);
    primitive.level = primitive.findLevel();
    this.keyed ||= primitive.sortKey !== 0;
    this.testsDepth ||= key.depthTest;
    (group ? group.list : this.buckets[primitive.bucket]!).push(primitive);
  }

  /** The item that holds a scope's contents of one priority. */
  private groupFor(scope: Scope, wanted: PriorityRule): GroupItem {
    const { node, grouping, groups } = scope;
    const priority = grouping.flatten ? scope.priority : wanted;
    for (let i = 0; i < groups.length; i++) if (groups[i]!.priority === priority.index) return groups[i]!;

    const parent = scope.parent && this.groupFor(scope.parent, priority);
    const around = parent?.rule ?? priority;
    const { sort } = grouping;
    const rule = sort ? { sort, ranks: NO_PASSES } : around;
    const group = new GroupItem(
      node,
      grouping,
      this.transforms.of(node)!,
      priority.index,
      rule,
      this.groupLists.take(),
    );
    group.bucket = priority.index * BUCKETS + 1 + around.ranks[group.pass];
    if (sort) group.sortKey = this.keyOf(node, around.sort);
    this.keyed = true;
    groups.push(group);
    const source = this.maskSources.get(node);
    if (source) source.uses++;
    if (grouping.maskSource) this.maskSources.set(node.parentNode!, group);
    else (parent ? parent.list : this.buckets[group.bucket]!).push(group);
    return group;
  }

  /** Sorts a group's contents. One that is not a unit takes its key from theirs. */
  private finish(group: GroupItem): void {
    const { rule, list } = group;
    const items = list.trim();
    sortItems(items);
    if (group.grouping.sort) return;
    let least = Infinity;
    let most = -Infinity;
    for (const item of items) {
      const key = !(item instanceof GroupItem) && item.cover ? this.keyOf(item.node, rule.sort) : item.sortKey;
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    // By 'y', a figure stands at its feet, whatever it holds above its head.
    group.sortKey = rule.sort === 'y' ? most : Math.round(least + most) / 2;
  }

  /** The sort key of a node's origin, or of the point `sortOrigin` below it. It notes what that depends on, for `keysChanged`. */
  private keyOf(node: SceneNode, sort: Sort, sortOrigin = 0): number {
    if (sort === 'tree') return 0;
    const own = this.transforms.of(node);
    const transform = own ?? this.transforms.around(node);
    const m = sort === 'y' ? transform.world : transform.view;
    const row = sort === 'y' ? 1 : 2;
    let key = m[12 + row]! + m[4 + row]! * sortOrigin;
    if (sort === 'y') {
      key -= transform.snappedY;
      this.sortsByY[transform.index] = 1;
    }
    if (!own) {
      key += m[8 + row]! * node.values.z;
      if (m[row] !== 0 || m[4 + row] !== 0) {
        key += m[row]! * node.x + m[4 + row]! * node.y;
        this.keyedByPose[node.handle] = 1;
        this.anyKeyedByPose = true;
      }
    }
    return Number.isFinite(key) ? Math.round(key * DEPTH_STEPS) : 0;
  }
}

function priorityOf(node: SceneNode, name: string): PriorityRule | null {
  const { scene } = node;
  const priority = scene.priorityByName.get(name);
  if (!priority && scene.firstWarning(`priority ${name}`)) {
    warn(node.propError('priority', name, 'That is no longer in priorities, so it is not drawn.').message);
  }
  return priority ?? null;
}
