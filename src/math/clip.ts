import type { Box } from './box.js';
import type { Matrix } from './matrix.js';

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

/** Grows a box by the image of a disc under `m`, which has no perspective. */
export function growByDisc(box: Box, radius: number, m: Readonly<Matrix>): Box {
  const across = radius * Math.sqrt(m[0] * m[0] + m[4] * m[4]);
  const down = radius * Math.sqrt(m[1] * m[1] + m[5] * m[5]);
  box.left -= across;
  box.top -= down;
  box.right += across;
  box.bottom += down;
  return box;
}

export function shift(box: Box, x: number, y: number): Box {
  box.left += x;
  box.top += y;
  box.right += x;
  box.bottom += y;
  return box;
}

export const sameBox = (a: Box, b: Box): boolean => holds(a, b) && holds(b, a);

/** Grows a box to whole numbers, but not for a rounding error. */
export function roundOut(box: Box): Box {
  box.left = Math.floor(box.left + 1e-6);
  box.top = Math.floor(box.top + 1e-6);
  box.right = Math.ceil(box.right - 1e-6);
  box.bottom = Math.ceil(box.bottom - 1e-6);
  return box;
}
