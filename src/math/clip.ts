import type { Box } from './box.js';

/** Cuts a box down to what is inside `window` on the canvas. With no area left, it is empty. */
export function narrow(box: Box, window: Box): Box {
  box.left = Math.max(box.left, window.left);
  box.top = Math.max(box.top, window.top);
  box.right = Math.min(box.right, window.right);
  box.bottom = Math.min(box.bottom, window.bottom);
  return box.left < box.right && box.top < box.bottom ? box : box.clear();
}

export function holds(outer: Box, { left, top, right, bottom }: Box): boolean {
  return left >= outer.left && top >= outer.top && right <= outer.right && bottom <= outer.bottom;
}

export function grow(box: Box, margin: number): Box {
  box.left -= margin;
  box.top -= margin;
  box.right += margin;
  box.bottom += margin;
  return box;
}
