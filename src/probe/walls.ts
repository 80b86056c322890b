import { opacityOf } from '../draw/draw-list.js';
import { writesDepth } from '../draw/entries.js';
import type { GroupItem, Item, Order } from '../draw/order.js';
import type { Primitive, Scene } from '../draw/pierce.js';
import type { Point } from '../math/matrix.js';
import { fragmentsOf } from './fragments.js';
import { kit } from './kit.js';

/** Two ways to work out one depth may differ by this much. */
export const SAME_DEPTH = 1e-4;

/** `share` is what its mask lets through at the point in question. */
export const keepsDepth = (group: GroupItem, share: number): boolean =>
  !group.grouping.translucent || (share > 0 && (group.grouping.depthWrite ?? opacityOf(group) * share === 1));

/** For each of some items, the depth that is at a point when its turn comes. */
export function wallsAt(
  scene: Scene,
  order: Order,
  point: Point,
  wanted: readonly Primitive[],
): Map<Primitive, number> {
  const walls = new Map<Primitive, number>(wanted.map((leaf) => [leaf, -Infinity]));
  let left = walls.size;
  let depth = -Infinity;
  function visit(item: Item): void {
    if (left === 0) return;
    if (item.kind === 'group') {
      const before = depth;
      item.items.forEach(visit);
      if (!keepsDepth(item, kit.masks?.shareAt(order, item.node, point) ?? 1)) depth = before;
      return;
    }
    if (walls.has(item)) {
      walls.set(item, depth);
      left--;
    }
    if (!writesDepth(item)) return;
    for (const { z, kept } of fragmentsOf(
      item,
      point,
      item.alpha || item.kind === 'mesh' || item.paint.alphaTest !== undefined,
    )) {
      if (kept && (!item.depthTest || z >= depth)) depth = z;
    }
  }
  for (const { index, keepDepth } of scene.priorities) {
    if (!keepDepth) depth = -Infinity;
    order.priorities[index]!.forEach(visit);
  }
  return walls;
}
