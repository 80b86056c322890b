import { GroupItem, opacityOf, type Item } from '../render/items.js';
import type { Primitive } from '../render/primitive.js';
import { QUADS } from '../scene/primitives.js';
import { fragmentsOf } from './fragments.js';
import type { Probe } from './picker.js';

/** Two ways to work out one depth may differ by this much. */
export const SAME_DEPTH = 1e-4;

/** `share` is what its mask lets through at the point in question. */
export const keepsDepth = (group: GroupItem, share: number): boolean =>
  !group.grouping.translucent || (share > 0 && (group.grouping.depthWrite ?? opacityOf(group) * share === 1));

/** For each of some primitives, the depth that is at a point when its turn comes. The view must be sorted. */
export function wallsAt(probe: Probe, wanted: readonly Primitive[]): Map<Primitive, number> {
  const { picker, sorter } = probe;
  const walls = new Map<Primitive, number>(wanted.map((primitive) => [primitive, -Infinity]));
  let left = walls.size;
  let depth = -Infinity;

  function visit(item: Item): void {
    if (left === 0) return;
    if (item instanceof GroupItem) {
      const before = depth;
      item.items.forEach(visit);
      if (!keepsDepth(item, picker.shareAt(item.node, probe))) depth = before;
      return;
    }
    if (walls.has(item)) {
      walls.set(item, depth);
      left--;
    }
    if (!item.writesDepth) return;
    const mayDiscard = item.alpha || item.key.type !== QUADS || item.paint.alphaTest !== undefined;
    for (const { z, kept } of fragmentsOf(item, probe, mayDiscard))
      if (kept && (!item.key.depthTest || z >= depth)) depth = z;
  }

  for (const { index, keepDepth } of picker.builder.scene.priorities) {
    if (!keepDepth) depth = -Infinity;
    sorter.priorities[index]!.forEach(visit);
  }
  return walls;
}
