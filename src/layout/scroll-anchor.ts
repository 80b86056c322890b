import { Box } from '../math/box.js';
import { holds } from '../math/clip.js';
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

/** Those of a box's items that were in `view` and are still there, unless they have been sorted to other places. */
function itemsThatStay({ placedChildren: before, children: after }: BoxSlot, view: Box): Slot[] {
  const isSeen = ({ box, style }: Slot) => style.position !== 'absolute' && box.overlaps(view);
  if (before === after) return before.filter(isSeen);
  const stayed = new Set(before);
  const ranks = new Map(after.filter((slot) => stayed.has(slot)).map((slot, i) => [slot, i]));
  const seen = before
    .filter((slot) => ranks.has(slot))
    .flatMap((slot, i) => (isSeen(slot) ? { slot, passedBy: ranks.get(slot)! - i } : []));
  // A few may have passed them from out of view, as when one is brought to the top.
  const isInOrder = seen.every(({ passedBy }) => passedBy === seen[0]!.passedBy && Math.abs(passedBy) <= seen.length);
  return isInOrder ? seen.map(({ slot }) => slot) : [];
}

/**
 * The first item in `view`. Of a box that is only partly there, it is the first of its own. As in CSS, there is none if
 * that or a box around it has been given another size or place. Call before they move.
 */
export function findAnchor(scroll: BoxSlot, view: Box): ScrollAnchor | undefined {
  const path = pathInto(scroll, view);
  const isReshaped = [scroll, ...path].some((slot) => slot instanceof BoxSlot && slot.reshaped);
  return path.length > 0 && !isReshaped ? { path, ...placeOf(path) } : undefined;
}

/** `view` is in the space of `box`. */
function pathInto(box: BoxSlot, view: Box): Slot[] {
  const [item] = itemsThatStay(box, view);
  if (!item) return [];
  if (!(item instanceof BoxSlot) || item.scrolls || holds(view, item.box)) return [item];
  const { left, top } = item.box;
  return [
    item,
    ...pathInto(item, new Box().set(view.left - left, view.top - top, view.right - left, view.bottom - top)),
  ];
}

/** Whether an item of the scroll, or of a box around its anchor, has just changed its size. */
export const hasResizedItem = (scroll: BoxSlot, { path }: ScrollAnchor): boolean =>
  [scroll, ...path.slice(0, -1)].some((box) => (box as BoxSlot).children.some(({ resized }) => resized));

/** How far it has moved since it was found. */
export function driftOf({ path, x, y }: ScrollAnchor): Point {
  const now = placeOf(path);
  return { x: now.x - x, y: now.y - y };
}
