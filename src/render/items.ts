import { BLEND_MODES, type Pass } from '../frame/blend-modes.js';
import type { List } from '../math/pool.js';
import type { Grouping } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import type { OrderRule } from '../scene/priorities.js';
import type { Instance, Space } from './instance.js';
import type { Primitive } from './primitive.js';

/** A unit or a capture, as one item of one priority. */
export class GroupItem {
  readonly items: Item[];
  readonly pass: Pass;
  bucket = 0;
  sortKey = 0;
  /** For the shape of a mask, how many items the mask makes. */
  uses = 0;

  constructor(
    readonly node: SceneNode,
    readonly grouping: Grouping,
    readonly transform: Space,
    readonly priority: number,
    /** How its contents are ordered. */
    readonly rule: OrderRule,
    /** What `items` is filled through. The next sort takes it back. */
    readonly list: List<Item>,
  ) {
    list.length = 0;
    this.items = list.items;
    this.pass = BLEND_MODES[grouping.blend].pass;
  }

  get instance(): Instance {
    return this.transform.instance;
  }
}

/** One thing in the draw order. */
export type Item = Primitive | GroupItem;

/** The primitives of one node count as one item where they follow each other in one pass, with one key. */
export function continues(item: Item, previous: Item | null | undefined): boolean {
  return (
    previous?.node === item.node &&
    previous.pass === item.pass &&
    previous.sortKey === item.sortKey &&
    !(item instanceof GroupItem || previous instanceof GroupItem)
  );
}

/** Its own, times what it inherits and the alpha of its colour. */
export function opacityOf(item: Item): number {
  return item instanceof GroupItem ? item.transform.wholeOpacity : item.wholeOpacity;
}

/** The primitives of a view in drawing order. Those in the shapes of masks are not among them. */
export function primitivesIn({ priorities }: { readonly priorities: readonly (readonly Item[])[] }): Primitive[] {
  const primitives: Primitive[] = [];
  function addAll(items: readonly Item[]): void {
    for (const item of items) {
      if (item instanceof GroupItem) addAll(item.items);
      else primitives.push(item);
    }
  }
  priorities.forEach(addAll);
  return primitives;
}

/** For each of those, how many items are drawn before it. */
export function ranksIn(sorter: Parameters<typeof primitivesIn>[0]): Map<Primitive, number> {
  let rank = -1;
  return new Map(primitivesIn(sorter).map((each, i, all) => [each, continues(each, all[i - 1]) ? rank : ++rank]));
}
