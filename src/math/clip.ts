import type { Box } from './box.js';

/** Cuts a box down to what is inside `clip` on the canvas. With no area left, it is empty. */
export function narrow(box: Box, clip: Box): Box {
  box.left = Math.max(box.left, clip.left);
  box.top = Math.max(box.top, clip.top);
  box.right = Math.min(box.right, clip.right);
  box.bottom = Math.min(box.bottom, clip.bottom);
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
