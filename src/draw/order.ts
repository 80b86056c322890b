import { FIT, KEY, SPACE, type SceneNode } from '../scene/node.js';
import type { Flat, Grouping, Primitive } from '../scene/primitives.js';
import { rankPasses, type OrderRule, type Pass, type PriorityRule, type Sort } from '../scene/priorities.js';
import type { Scene } from '../scene/scene.js';
import { warn } from '../scene/warn.js';
import { List, Pool } from './pool.js';
import { sortItems } from './sort.js';

/** A unit or a translucent, as one item of one priority. */
export class GroupItem {
  readonly kind = 'group';
  readonly items: Item[];
  readonly pass: Pass;
  band = 0;
  key = 0;
  /** For the shape of a mask, how many items the mask makes. */
  uses = 0;

  constructor(
    readonly node: SceneNode,
    readonly grouping: Grouping,
    readonly priority: number,
    /** How its contents are ordered. */
    readonly rule: OrderRule,
    /** What `items` is filled through. The next reordering takes it back. */
    readonly list: List<Item>,
  ) {
    list.length = 0;
    this.items = list.items;
    this.pass = grouping.blend === 'normal' ? 'alpha' : grouping.blend;
  }
}

export type Item = Primitive | GroupItem;

/** The meshes of one model count as one item where they fall in one pass. */
export function continues(item: Item, previous: Item | null | undefined): boolean {
  return (
    item.kind === 'mesh' && previous?.kind === 'mesh' && previous.node === item.node && previous.pass === item.pass
  );
}

/** What `plain` should be. A parent, a mesh and an item of many quads all have a space. */
export function plainLeafOf(node: SceneNode): Flat | null {
  const { priority, opacity, z } = node.values;
  if (
    node.space ||
    node.primitives.length !== 1 ||
    priority !== undefined ||
    z !== 0 ||
    node.hidden ||
    node.watchesMoves
  )
    return null;
  const leaf = node.primitives[0]!;
  return leaf.kind === 'flat' && leaf.drawn && !leaf.cover && (opacity >= 1 || !leaf.solid) ? leaf : null;
}

/** A unit or translucent that is being walked, and the items that it has made so far. */
interface Scope {
  readonly node: SceneNode;
  readonly grouping: Grouping;
  readonly parent: Scope | null;
  readonly priority: PriorityRule;
  readonly groups: GroupItem[];
  /** How many translucents it is in, itself included. */
  readonly captures: number;
}

/** Each level of nesting may take a target as large as the canvas. */
const MOST_NESTED = 32;

/** The bands of one priority: covers under, the five passes, and covers over. */
const BANDS = 7;
/** Sort keys count in steps of 1/256 pixel, so that rounding errors never decide the order. */
export const KEY_STEPS = 256;
const NO_PASSES = /* @__PURE__ */ rankPasses([]);

/** Puts a scene's items in draw order: by priority, then pass, then sort key, then tree order. */
export class Order {
  /** The items of each priority. These lists, and those of the groups, are refilled by `update`. */
  priorities: Item[][] = [];
  /** The shape of each mask that has something in its shape. */
  readonly shapes = new Map<SceneNode, GroupItem>();
  /** Whether any item tests depth. */
  testsDepth = false;
  /** The items of each band. */
  private buckets: List<Item>[] = [];
  private readonly groupLists = new Pool(() => new List<Item>());
  /** Where the last leaf went. */
  private list = new List<Item>();
  private sequence = 0;
  /** Whether any sort key differs from 0. */
  private keyed = false;

  constructor(private readonly scene: Scene) {}

  update(): void {
    const { priorities, root } = this.scene;
    if (this.priorities.length !== priorities.length) {
      this.priorities = priorities.map(() => []);
      this.buckets = Array.from({ length: priorities.length * BANDS }, () => new List());
    }
    for (const bucket of this.buckets) bucket.length = 0;
    this.testsDepth = this.keyed = false;
    this.sequence = this.groupLists.length = 0;
    this.shapes.clear();
    root.space!.sortsByY = false;
    this.visitChildren(root, null, true, null);
    for (let i = 0; i < priorities.length; i++) this.collect(i);
    this.groupLists.trim();
    this.list = this.buckets[0]!;
  }

  /** Sorts the bands of a priority, and joins them. */
  private collect(priority: number): void {
    const joined = this.priorities[priority]!;
    let count = 0;
    for (let band = priority * BANDS; band < (priority + 1) * BANDS; band++) {
      const items = this.buckets[band]!.trim();
      if (this.keyed) sortItems(items);
      for (let i = 0; i < items.length; i++) joined[count++] = items[i]!;
    }
    joined.length = count;
  }

  private visitChildren(parent: SceneNode, priority: PriorityRule | null, opaque: boolean, scope: Scope | null): void {
    for (let child = parent.first; child; child = child.next) {
      this.visit(child, priority, opaque, scope);
      if (child.plain && child.onMove === 0 && parent.space!.facing) child = this.addTwins(child.plain);
    }
  }

  /** Puts the twins that follow a plain leaf, whose key a move does not change, where it went. Returns the last. */
  private addTwins(first: Flat): SceneNode {
    const { priority, pass, band, key, level } = first;
    const { list } = this;
    let node: SceneNode = first.node;
    while (node.next && first.isTwinOf(node.next.plain)) {
      node = node.next;
      node.sequence = this.sequence++;
      node.onMove = 0;
      const leaf = node.plain!;
      leaf.priority = priority;
      leaf.pass = pass;
      leaf.band = band;
      leaf.key = key;
      leaf.level = level;
      list.push(leaf);
    }
    return node;
  }

  private visit(node: SceneNode, priority: PriorityRule | null, opaque: boolean, scope: Scope | null): void {
    const { priorities } = this.scene;
    node.sequence = this.sequence++;
    if (node.plain && node.up!.space!.facing) {
      node.onMove = 0;
      return this.addLeaf(node.plain, 0, priority ?? priorities[0]!, opaque, scope);
    }
    if (node.hidden) return;
    const { values, primitives, grouping } = node;
    if (values.priority !== undefined) {
      priority = this.priorityOf(node, values.priority);
      if (!priority) return;
    }
    opaque &&= values.opacity >= 1;
    node.onMove = (node.space ? SPACE : 0) | (node.watchesMoves ? FIT : 0);
    if (node.space) node.space.sortsByY = false;

    for (let i = 0; i < primitives.length; i++) {
      const leaf = primitives[i]!;
      if (!leaf.drawn) continue;
      this.addLeaf(leaf, values.z, priority ?? priorities[leaf.cover ? priorities.length - 1 : 0]!, opaque, scope);
    }
    node.plain = plainLeafOf(node);
    if (!node.first) return;

    if (grouping) {
      const captures = (scope?.captures ?? 0) + Number(grouping.translucent && !grouping.stencil);
      if (captures > MOST_NESTED)
        return this.scene.reportOnce(`${node.label} is inside ${MOST_NESTED} other captures, which is the limit.`);
      const parent = grouping.stencil ? null : scope;
      scope = { node, grouping, parent, priority: priority ?? priorities[0]!, groups: [], captures };
    }
    opaque ||= !!grouping?.translucent;
    this.visitChildren(node, priority, opaque, scope);
    if (grouping) for (const group of scope!.groups) this.finish(group);
  }

  private addLeaf(leaf: Primitive, z: number, priority: PriorityRule, opaque: boolean, scope: Scope | null): void {
    const group = scope && this.groupFor(scope, priority);
    const rule = group?.rule ?? priority;
    const pass = leaf.blend !== 'normal' ? leaf.blend : leaf.solid && opaque ? 'solid' : 'alpha';
    leaf.priority = priority.index;
    leaf.pass = pass;
    leaf.band = priority.index * BANDS + (leaf.cover ? (leaf.cover === 'over' ? BANDS - 1 : 0) : 1 + rule.ranks[pass]);
    leaf.key = leaf.cover ? 0 : keyOf(leaf.node, rule.sort, z);
    leaf.level = levelOf(leaf, z);
    this.keyed ||= leaf.key !== 0;
    this.testsDepth ||= leaf.depthTest;
    (this.list = group ? group.list : this.buckets[leaf.band]!).push(leaf);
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
    const group = new GroupItem(node, grouping, priority.index, rule, this.groupLists.take());
    group.band = priority.index * BANDS + 1 + around.ranks[group.pass];
    if (sort) group.key = keyOf(node, around.sort);
    this.keyed = true;
    groups.push(group);
    const shape = this.shapes.get(node);
    if (shape) shape.uses++;
    if (grouping.stencil) this.shapes.set(node.up!, group);
    else (parent ? parent.list : this.buckets[group.band]!).push(group);
    return group;
  }

  private finish(group: GroupItem): void {
    const { rule, list } = group;
    const items = list.trim();
    sortItems(items);
    if (group.grouping.sort) return;
    let least = Infinity;
    let most = -Infinity;
    for (const item of items) {
      const key = item.kind !== 'group' && item.cover ? keyOf(item.node, rule.sort) : item.key;
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    // By 'y', a figure stands at its feet, whatever it holds above its head.
    group.key = rule.sort === 'y' ? most : Math.round(least + most) / 2;
  }

  private priorityOf(node: SceneNode, name: string): PriorityRule | null {
    const priority = this.scene.priorityByName.get(name);
    if (!priority && this.scene.firstWarning(`priority ${name}`)) {
      warn(node.refuse('priority', name, 'That is no longer in priorities, so it is not drawn.').message);
    }
    return priority ?? null;
  }
}

/** The sort key of a node's origin. It also arranges for a move that changes the key to reorder. */
function keyOf(node: SceneNode, sort: Sort, z = node.values.z): number {
  if (sort === 'tree') return 0;
  const space = node.space ?? node.up!.space!;
  const m = sort === 'y' ? space.world : space.view;
  const row = sort === 'y' ? 1 : 2;
  if (sort === 'y') space.sortsByY = true;
  let key = m[12 + row]! - (sort === 'y' ? space.snappedY : 0);
  if (!node.space) {
    key += m[8 + row]! * z;
    if (m[row] !== 0 || m[4 + row] !== 0) {
      key += m[row]! * node.x + m[4 + row]! * node.y;
      node.onMove |= KEY;
    }
  }
  return Number.isFinite(key) ? Math.round(key * KEY_STEPS) : 0;
}

/** The z on the canvas of an item that faces the screen, as the depth buffer sees it. */
function levelOf({ node, cover, ownSpace, kind }: Primitive, z: number): number {
  if (kind === 'mesh') return NaN;
  if (cover) return 0;
  const { facing, matrix: m } = (ownSpace ? node : node.up!).space!;
  if (!facing) return NaN;
  if (ownSpace) z = 0;
  const w = m[11] * z + m[15];
  return w > 0 ? Math.round(((m[10] * z + m[14]) / w) * KEY_STEPS) / KEY_STEPS : Infinity;
}
