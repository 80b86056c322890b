import { Box, type Bounds } from '../math/box.js';
import type { Pass, PriorityRule } from '../scene/priorities.js';
import { continues, type Item, type Order } from './order.js';

/** One thing that is drawn. */
export interface DrawItem {
  /** The name of its element, in lower case. */
  kind: string;
  name: string | undefined;
  priority: string;
  pass: Pass;
  /** Its own, times what it inherits and the alpha of its colour. The contents of a translucent inherit 1. */
  opacity: number;
  /** On the canvas, in logical pixels, and not clipped to it. */
  bounds: Bounds;
  /** What a `Text` says. */
  text?: string;
  /** The contents of a unit or a translucent, in order. */
  children?: DrawItem[];
}

export function opacityOf(item: Item): number {
  const { node } = item;
  return node.ownOpacity * node.up!.space!.opacity * (item.kind === 'group' ? 1 : item.opacity);
}

/** Leaves out the meshes that are not items of their own. */
export const distinct = (items: readonly Item[]): Item[] => items.filter((item, i) => !continues(item, items[i - 1]));

export function listItems(order: Order, priorities: readonly PriorityRule[]): DrawItem[] {
  const describe = (item: Item, outer: Box): DrawItem => {
    const box = new Box();
    const children = item.kind === 'group' && distinct(item.items).map((child) => describe(child, box));
    if (!children) item.node.addOwnBounds(box);
    outer.add(box);
    return {
      kind: item.node.element.toLowerCase(),
      name: item.node.values.name,
      priority: priorities[item.priority]!.name,
      pass: item.pass,
      opacity: opacityOf(item),
      bounds: box.toBounds(),
      ...(!children && item.node.caption !== undefined && { text: item.node.caption }),
      ...(children && { children }),
    };
  };
  const all = new Box();
  return distinct(order.priorities.flat()).map((item) => describe(item, all));
}
