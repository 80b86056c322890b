import type { Pass } from '../frame/blend-modes.js';
import { type Bounds, Box } from '../math/box.js';
import { identity } from '../math/matrix.js';
import { rolesOf } from '../scene/roles.js';
import type { FrameBuilder } from './frame-builder.js';
import { continues, GroupItem, type Item, opacityOf } from './items.js';

/** One thing that is drawn. */
export interface DrawItem {
  /** The name of its element, in lower case. */
  kind: string;
  /** Its `name` prop. */
  name: string | undefined;
  /** The priority that it is drawn in. */
  priority: string;
  /** The pass that it is drawn in. */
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

/** Leaves out the primitives that are not items of their own. */
const distinct = (items: readonly Item[]): Item[] => items.filter((item, i) => !continues(item, items[i - 1]));

export function listItems(builder: FrameBuilder): DrawItem[] {
  const { scene } = builder;
  const scratch = identity();
  const describe = (item: Item, outer: Box): DrawItem => {
    const box = new Box();
    const children = item instanceof GroupItem && distinct(item.items).map((child) => describe(child, box));
    if (!children) item.node.addOwnBounds(box, item.instance.matrixIn(scratch));
    outer.add(box);
    return {
      kind: item.node.element.toLowerCase(),
      name: item.node.values.name,
      priority: scene.priorities[item.priority]!.name,
      pass: item.pass,
      opacity: opacityOf(item),
      bounds: box.toBounds(),
      ...(!children && rolesOf(item.node).caption !== undefined && { text: rolesOf(item.node).caption }),
      ...(children && { children }),
    };
  };
  const all = new Box();
  return distinct(builder.survey().priorities.flat()).map((item) => describe(item, all));
}
