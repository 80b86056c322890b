import { DEPTH_STEPS } from '../frame/tables.js';
import { List, Pool } from '../math/pool.js';
import type { Grouping } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import { type PriorityRule, rankPasses, type Sort } from '../scene/priorities.js';
import { warn } from '../validate/warn.js';
import type { Counters } from './counters.js';
import type { Instance } from './instance.js';
import type { Instances } from './instances.js';
import { GroupItem, type Item } from './items.js';
import type { Primitive } from './primitive.js';
import { sortItems } from './radix-sort.js';

/** A unit or capture that is being walked, and the items that it has made so far. */
interface Scope {
  readonly instance: Instance;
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

/** The large captures whose sort keys were compared with another item's, and by what. `'y'` stands for both. */
export type Rivalled = ReadonlyMap<SceneNode, Sort>;
export const NO_RIVALS: Rivalled = /* @__PURE__ */ new Map();

/** The third phase. It puts a view's items in draw order: by priority, then pass, then sort key, then tree order. */
export class DrawSorter {
  /** The items of each priority. These lists, and those of the groups, are refilled by `sort`. */
  priorities: Item[][] = [];
  /** The shape of each mask that has something in its shape. */
  readonly maskSources = new Map<SceneNode, GroupItem>();
  /** Whether any item tests depth. */
  testsDepth = false;
  /** Each sort makes another. The key of such a capture is right only if it has had all its contents. */
  rivalled = NO_RIVALS;

  /** What the last sort was of, and by. */
  root: Instance | null = null;
  rules: readonly PriorityRule[] = [];
  /** How many primitives it has. */
  size = 0;
  /** By priority and then by pass. Each is made when it is first needed. */
  private buckets: (List<Item> | undefined)[] = [];
  private readonly groupLists = new Pool(() => new List<Item>());
  /** The large captures that take their keys from their contents, and the lists that they are in. */
  private readonly keyedByContents: [GroupItem, List<Item>][] = [];
  /** The name of the priority that the root inherited. */
  private inherited: string | undefined;
  /** Whether any sort key differs from 0. */
  private keyed = false;

  constructor(
    private readonly counters: Counters,
    /** Told of the instances whose moves change the order. A survey needs none. */
    private readonly instances?: Instances,
  ) {}

  /** Whether the priorities, or the one that its root inherits, are not those of the last sort. */
  get isOutdated(): boolean {
    const node = this.root?.node;
    return !!node?.mounted && (node.scene.priorities !== this.rules || priorityAbove(node) !== this.inherited);
  }

  sort(root: Instance | null): void {
    const rules = root?.node.scene.priorities ?? [];
    if (this.rules.length !== rules.length) this.priorities = rules.map(() => []);
    this.root = root;
    this.rules = rules;
    for (const bucket of this.buckets) if (bucket) bucket.length = 0;
    this.testsDepth = this.keyed = false;
    this.size = this.groupLists.length = 0;
    this.maskSources.clear();
    if (!root) return;
    this.inherited = priorityAbove(root.node);
    this.visit(root, root.node.scene.priorityByName.get(this.inherited!) ?? null, true, null);
    const shown = root.space.owner.priorities;
    for (const { index, name } of rules) this.collect(index, shown?.includes(name) ?? true);
    this.rivalled = this.findRivalled();
    this.groupLists.trim();
  }

  private findRivalled(): Rivalled {
    if (this.keyedByContents.length === 0) return NO_RIVALS;
    const rivalled = new Map<SceneNode, Sort>();
    for (const [{ node, rule }, list] of this.keyedByContents.splice(0))
      if (list.length > 1 && rivalled.get(node) !== 'y') rivalled.set(node, rule.sort);
    return rivalled;
  }

  /** Sorts the buckets of a priority, and joins them. */
  private collect(priority: number, shown: boolean): void {
    const joined = this.priorities[priority]!;
    let count = 0;
    for (let bucket = priority * BUCKETS; shown && bucket < (priority + 1) * BUCKETS; bucket++) {
      const items = this.buckets[bucket]?.trim();
      if (!items) continue;
      if (this.keyed) sortItems(items);
      for (let i = 0; i < items.length; i++) joined[count++] = items[i]!;
    }
    joined.length = count;
  }

  private bucketAt(index: number): List<Item> {
    return (this.buckets[index] ??= new List());
  }

  /** `priority` is the nearest up the tree, and `opaque` says whether the inherited opacity is 1. */
  private visit(instance: Instance, priority: PriorityRule | null, opaque: boolean, scope: Scope | null): void {
    const { node, own, parent } = instance;
    const { values } = node;
    const { rules } = this;
    this.counters.nodesVisited++;
    instance.keyedByPose = false;
    if (parent && node.hidden) return;
    if (values.priority !== undefined) {
      priority = priorityOf(node, values.priority);
      if (!priority) return;
    }
    opaque &&= node.ownOpacity === 1 || !instance.counts;
    for (let primitive = instance.primitive; primitive; primitive = primitive.next) {
      if (primitive.drawn)
        this.add(primitive, priority ?? rules[primitive.cover ? rules.length - 1 : 0]!, opaque, scope);
    }
    if (!own || own.children.length === 0) return;
    const { grouping } = instance;
    // The root of a view may be a mask that plays no part.
    if (grouping?.maskSource && !parent?.instance.grouping?.mask) return;
    if (grouping) {
      const captures = (scope?.captures ?? 0) + Number(grouping.translucent && !grouping.maskSource);
      if (captures > MAX_NESTED)
        return node.scene.reportOnce(`${node.label} is inside ${MAX_NESTED} other captures, which is the limit.`);
      const outer = grouping.maskSource ? null : scope;
      scope = { instance, grouping, parent: outer, priority: priority ?? rules[0]!, groups: [], captures };
    }
    const children = own.childrenInOrder;
    for (let i = 0; i < children.length; i++)
      this.visit(children[i]!, priority, opaque || !!grouping?.translucent, scope);
    if (grouping) for (const group of scope!.groups) this.finish(group);
  }

  private add(primitive: Primitive, priority: PriorityRule, opaque: boolean, scope: Scope | null): void {
    const { key, cover } = primitive;
    const group = scope && this.groupFor(scope, priority);
    const rule = group?.rule ?? priority;
    const pass = primitive.passWhen(opaque);
    primitive.priority = priority.index;
    primitive.pass = pass;
    primitive.bucket = priority.index * BUCKETS + (cover ? (cover === 'over' ? BUCKETS - 1 : 0) : 1 + rule.ranks[pass]);
    primitive.sortKey = cover ? 0 : this.keyOf(primitive.instance, rule.sort, primitive.sortOrigin);
    primitive.level = primitive.findLevel();
    primitive.transform.sortsByZ ||= primitive.node.values.z !== 0;
    this.keyed ||= primitive.sortKey !== 0;
    this.testsDepth ||= key.depthTest;
    (group ? group.list : this.bucketAt(primitive.bucket)).push(primitive);
    this.size++;
  }

  /** The item that holds a scope's contents of one priority. */
  private groupFor(scope: Scope, wanted: PriorityRule): GroupItem {
    const { instance, grouping, groups } = scope;
    const { node } = instance;
    const priority = grouping.flatten ? scope.priority : wanted;
    for (let i = 0; i < groups.length; i++) if (groups[i]!.priority === priority.index) return groups[i]!;

    const parent = scope.parent && this.groupFor(scope.parent, priority);
    const around = parent?.rule ?? priority;
    const { sort } = grouping;
    const rule = sort ? { sort, ranks: NO_PASSES } : around;
    const group = new GroupItem(node, grouping, instance.own!, priority.index, rule, this.groupLists.take());
    group.bucket = priority.index * BUCKETS + 1 + around.ranks[group.pass];
    if (sort) group.sortKey = this.keyOf(instance, around.sort);
    this.keyed = true;
    groups.push(group);
    const source = this.maskSources.get(node);
    if (source) source.uses++;
    if (grouping.maskSource) this.maskSources.set(node.parentNode!, group);
    else this.list(group, parent ? parent.list : this.bucketAt(group.bucket));
    return group;
  }

  private list(group: GroupItem, list: List<Item>): void {
    list.push(group);
    if (!group.grouping.sort && group.rule.sort !== 'tree' && !group.transform.whole)
      this.keyedByContents.push([group, list]);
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
      const key = !(item instanceof GroupItem) && item.cover ? this.keyOf(item.instance, rule.sort) : item.sortKey;
      least = Math.min(least, key);
      most = Math.max(most, key);
    }
    // By 'y', a figure stands at its feet, whatever it holds above its head.
    group.sortKey = rule.sort === 'y' ? most : Math.round(least + most) / 2;
  }

  /** The sort key of a node's origin, or of the point `sortOrigin` below it. It notes what that depends on. */
  private keyOf(instance: Instance, sort: Sort, sortOrigin = 0): number {
    if (sort === 'tree') return 0;
    const { node, own, space: transform } = instance;
    const m = sort === 'y' ? transform.world : transform.view;
    const row = sort === 'y' ? 1 : 2;
    let key = m[12 + row]! + m[4 + row]! * sortOrigin;
    if (sort === 'y') {
      key -= transform.snappedY;
      transform.sortsByY = true;
      if (transform.ride) transform.ride.anchor.sortsByY = true;
    }
    if (!own) {
      key += m[8 + row]! * node.values.z;
      if (m[row] !== 0 || m[4 + row] !== 0) {
        key += m[row]! * node.x + m[4 + row]! * node.y;
        instance.keyedByPose = true;
        this.instances?.watch(instance);
      }
    }
    return Number.isFinite(key) ? Math.round(key * DEPTH_STEPS) : 0;
  }
}

/** The name of the priority that a node inherits. A render texture starts afresh. */
function priorityAbove(node: SceneNode): string | undefined {
  for (let at = node; !at.view && at.parentNode; at = at.parentNode) {
    const { priority } = at.parentNode.values;
    if (priority !== undefined) return priority;
  }
  return undefined;
}

function priorityOf(node: SceneNode, name: string): PriorityRule | null {
  const { scene } = node;
  const priority = scene.priorityByName.get(name);
  if (!priority && scene.firstWarning(`priority ${name}`)) {
    warn(node.propError('priority', name, 'That is no longer in priorities, so it is not drawn.').message);
  }
  return priority ?? null;
}
