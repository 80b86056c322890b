import { Box } from '../../math/box.js';
import { copy, determinant, identity, IDENTITY, type Matrix, multiply, scale, translate } from '../../math/matrix.js';
import { GroupItem, type Item } from '../../render/items.js';
import { effectScaleOf, nearnessOf } from '../../scene/filters.js';
import type { Transform } from '../../scene/transform.js';

// How the lengths and the points of an effect lie on the canvas.

/** A plane that shows less than this share of its area is too near edge-on to measure in. */
const EDGE_ON = 0.02;

const scratch = /* @__PURE__ */ identity();
const product = /* @__PURE__ */ identity();
const extent = /* @__PURE__ */ new Box();

/** Sets `out` to take an effect's plane onto the canvas, whatever z is. Edge-on, a plane that faces the screen stands in. */
export function planeOf(transform: Transform, contents: Box, out: Matrix): Matrix {
  const m = copy(out, transform.matrix);
  m[2] = m[6] = m[8] = m[9] = m[11] = m[14] = 0;
  m[10] = 1;
  const size = effectScaleOf(transform, contents);
  // With w as its third row and column, the determinant is the plane's area on the canvas, times w cubed.
  const rows = copy(scratch, m);
  [rows[2], rows[6], rows[8], rows[9], rows[10]] = [m[3], m[7], m[12], m[13], m[15]];
  if (Math.abs(determinant(rows)) * nearnessOf(transform, contents) ** 3 > EDGE_ON * size * size) return m;
  translate(copy(m, IDENTITY), (contents.left + contents.right) / 2, (contents.top + contents.bottom) / 2, 0);
  scale(m, size, size, 1);
  return m;
}

/** Adds the box of an item, as `fromCanvas` sees it. */
export function addExtent(item: Item, fromCanvas: Readonly<Matrix>, box: Box): Box {
  if (item instanceof GroupItem) {
    for (let i = 0; i < item.items.length; i++) addExtent(item.items[i]!, fromCanvas, box);
    return box;
  }
  const m = item.instance.matrixIn(scratch);
  // What covers the canvas has no extent of its own.
  if (item.node.extent(extent).empty) return box.addProjected(item.node.addOwnBounds(extent, m), fromCanvas);
  return box.addProjected(extent, multiply(product, fromCanvas, m));
}
