import type { Box } from '../math/box.js';
import type { Point } from '../math/matrix.js';
import { BoxSlot } from './box-slot.js';
import type { Slot } from './slot.js';

// As CSS's scroll anchoring: what is being read holds still as items come, go and grow out of view.

/** An item that was in view, as the slots down to it, and where it was. */
export interface ScrollAnchor extends Point {
  readonly path: readonly Slot[];
}

const placeOf = (path: readonly Slot[]): Point => ({
  x: path.reduce((sum, { box }) => sum + box.left, 0),
  y: path.reduce((sum, { box }) => sum + box.top, 0),
});

/** The items of a box as they were last placed, and as they are about to be. */
export interface Items {
  readonly placedChildren: readonly Slot[];
  readonly children: readonly Slot[];
}

/** Whether an item is still there, and has not been sorted to another place: it keeps a neighbour or an end. */
function keepsItsPlace({ placedChildren: before, children: after }: Items, index: number): boolean {
  const now = after.indexOf(before[index]!);
  if (now < 0) return false;
  const [stays, stayed] = [new Set(after), new Set(before)];
  const nearest = (list: readonly Slot[], from: number, step: number, among: Set<Slot>) => {
    let at = from + step;
    while (list[at] && !among.has(list[at]!)) at += step;
    return list[at];
  };
  return [-1, 1].some((step) => nearest(before, index, step, stays) === nearest(after, now, step, stayed));
}

/** The first item in `view`. Of a box that is only partly there, it is the first of its own. Call before they move. */
export function findAnchor(items: Items, view: Box, around: readonly Slot[] = []): ScrollAnchor | undefined {
  const origin = placeOf(around);
  for (const [i, slot] of items.placedChildren.entries()) {
    const { left, top, right, bottom } = slot.box;
    const [x, y] = [origin.x + left, origin.y + top];
    const isSeen = x < view.right && y < view.bottom && origin.x + right > view.left && origin.y + bottom > view.top;
    if (!isSeen || slot.style.position === 'absolute' || !keepsItsPlace(items, i)) continue;
    const path = [...around, slot];
    const isCut = x < view.left || y < view.top || origin.x + right > view.right || origin.y + bottom > view.bottom;
    return (isCut && slot instanceof BoxSlot && !slot.scrolls && findAnchor(slot, view, path)) || { path, x, y };
  }
  return undefined;
}

/** How far it has moved since it was found. */
export function driftOf({ path, x, y }: ScrollAnchor): Point {
  const now = placeOf(path);
  return { x: now.x - x, y: now.y - y };
}
