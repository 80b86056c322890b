import { Box } from '../../math/box.js';
import {
  axisLength,
  copy,
  determinant,
  identity,
  IDENTITY,
  invert,
  multiply,
  scale,
  translate,
  type Matrix,
} from '../../math/matrix.js';
import { GroupItem, type Item } from '../../render/items.js';
import type { Transforms } from '../../render/transforms.js';
import type { Transform } from '../../scene/transform.js';

// How the lengths and the points of an effect lie on the canvas.

/** A plane that shows less than this share of its area is too near edge-on to measure in. */
const EDGE_ON = 0.02;

const scratch = /* @__PURE__ */ identity();
const product = /* @__PURE__ */ identity();
const extent = /* @__PURE__ */ new Box();

/** How much perspective enlarges the middle of a box of the canvas, whose x and y are in logical pixels. */
function nearnessOf(transform: Transform, { left, top, right, bottom, far, near }: Box): number {
  const m = transform.camera?.projection;
  if (!m || (m[3] === 0 && m[7] === 0 && m[11] === 0)) return 1;
  const back = invert(scratch, m);
  const middle = (back[3] * (left + right) + back[7] * (top + bottom) + back[11] * (far + near)) / 2 + back[15];
  // Contents that may be anywhere, as a swarm's, have no middle.
  const nearness = right - left < 1e5 ? middle : 1 / transform.matrix[15];
  return nearness > 0 ? Math.min(nearness, 16) : 1;
}

/**
 * The logical pixels that one of an effect's own takes where its contents are. Filters are round and face the screen,
 * so turning it changes nothing, and a stretch counts by the mean of its axes.
 */
export function effectScaleOf(transform: Transform, contents: Box): number {
  const { world, camera } = transform;
  const view = camera?.view ?? IDENTITY;
  const zoom = Math.sqrt(Math.hypot(view[0], view[4], view[8]) * Math.hypot(view[1], view[5], view[9]));
  return Math.sqrt(axisLength(world, 0) * axisLength(world, 1)) * zoom * nearnessOf(transform, contents);
}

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
export function addExtent(item: Item, transforms: Transforms, fromCanvas: Readonly<Matrix>, box: Box): Box {
  if (item instanceof GroupItem) {
    for (let i = 0; i < item.items.length; i++) addExtent(item.items[i]!, transforms, fromCanvas, box);
    return box;
  }
  const m = transforms.matrixOf(item.node, scratch);
  // What covers the canvas has no extent of its own.
  if (item.node.extent(extent).empty) return box.addProjected(item.node.addOwnBounds(extent, m), fromCanvas);
  return box.addProjected(extent, multiply(product, fromCanvas, m));
}
