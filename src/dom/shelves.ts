// A browser lays out all the children of an element when one of them moves. So where a parent has many, they are put on
// shelves: plain elements with no size and no role. These functions see through those, as if the children were one list.
import { block, move } from './blocks.js';

const CAPACITY = 128;

const shelves = /* @__PURE__ */ new WeakSet<Element>();

/** The child of `parent` that comes after `last`, or with `null`, its first. */
export function childAfter(parent: Element, last: Element | null): Element | null {
  let [around, next] = last ? [last.parentElement!, last.nextElementSibling] : [parent, parent.firstElementChild];
  while (next ? shelves.has(next) : around !== parent)
    [around, next] = next ? [next, next.firstElementChild] : [around.parentElement!, around.nextElementSibling];
  return next;
}

export function parentOf({ parentElement }: Element): Element | null {
  return parentElement && shelves.has(parentElement) ? parentOf(parentElement) : parentElement;
}

/** Makes an element the child of `parent` that comes after `last`. */
export function putAfter(element: Element, parent: Element, last: Element | null): void {
  const old = element.parentElement;
  let [around, next] = last ? [last.parentElement!, last.nextElementSibling] : [parent, parent.firstElementChild];
  if (around.childElementCount >= CAPACITY) {
    if (!next && around !== parent) [around, next] = [around.parentElement!, around.nextElementSibling];
    const isAtHand = next && shelves.has(next) && next.childElementCount < CAPACITY;
    around = isAtHand ? next! : around.insertBefore(block('left:0;top:0'), next);
    shelves.add(around);
    next = around.firstElementChild;
  }
  if (next !== element) move(element, around, next);
  tidy(old);
}

export function takeOut(element: Element): void {
  const old = element.parentElement;
  element.remove();
  tidy(old);
}

function tidy(around: Element | null): void {
  if (around && shelves.has(around) && !around.firstElementChild) takeOut(around);
}
