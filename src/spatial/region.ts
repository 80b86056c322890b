// What part of a space a rectangle of the canvas shows.
import type { Box } from '../math/box.js';
import { shift } from '../math/clip.js';
import { keepsShape, type Matrix, type Point } from '../math/matrix.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import type { Transform } from '../scene/transform.js';
import type { SpatialTree } from './spatial-tree.js';
import { TURNS } from './traits.js';

const NOT_SCROLLED = { x: 0, y: 0 };

/** Sets `out` to the region in which to search a node's children for those that may be in `window`. */
export function regionIn(
  node: SceneNode,
  { matrix, world, flat }: Transform,
  window: Box,
  tree: SpatialTree,
  out: Box,
): Box {
  const { x, y } = rolesOf(node).scrollOffset ?? NOT_SCROLLED;
  // Boxes say nothing of a billboard in a space that is stretched.
  if (tree.traits[node.handle]! & TURNS && !keepsShape(world)) return out.setEverywhere();
  if (flat) return shift(regionOfFlat(out, matrix, window), x, y);
  return shift(narrowToFrustum(shift(tree.addChildBounds(node, out.clear()), -x, -y), matrix, window), x, y);
}

/** Sets `out` to a box around all that a flat `m` takes into `window`. A space with no area is not narrowed at all. */
export function regionOfFlat(out: Box, m: Readonly<Matrix>, { left, top, right, bottom }: Box): Box {
  const determinant = m[0] * m[5] - m[1] * m[4];
  const x = (left + right) / 2 - m[12];
  const y = (top + bottom) / 2 - m[13];
  const middleX = (m[5] * x - m[4] * y) / determinant;
  const middleY = (m[0] * y - m[1] * x) / determinant;
  const halfX = (Math.abs(m[5]) * (right - left) + Math.abs(m[4]) * (bottom - top)) / Math.abs(2 * determinant);
  const halfY = (Math.abs(m[1]) * (right - left) + Math.abs(m[0]) * (bottom - top)) / Math.abs(2 * determinant);
  if (!Number.isFinite(middleX + middleY + halfX + halfY)) return out.setEverywhere();
  return out.set(middleX - halfX, middleY - halfY, middleX + halfX, middleY + halfY);
}

/** Cuts a polygon down to where `height` is not below 0. */
function clip(polygon: readonly Point[], height: (point: Point) => number): Point[] {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length]!;
    const share = height(from) / (height(from) - height(to));
    const crossing = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    return [...(height(from) >= 0 ? [from] : []), ...(share > 0 && share < 1 ? [crossing] : [])];
  });
}

/** The corners of the part of a box's x and y that `m` may take into `window`, at some z of the box. */
export function seenPolygonOf({ left, top, right, bottom, far, near }: Box, m: Readonly<Matrix>, window: Box): Point[] {
  let polygon: Point[] = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  // Each side of the window is a plane through the eye: a row of the matrix, less so many times its w row.
  const sides = [window.left, window.top, window.right, window.bottom];
  for (const [side, edge] of sides.entries()) {
    const along = (column: number) => (m[column * 4 + (side & 1)]! - edge * m[column * 4 + 3]!) * (side < 2 ? 1 : -1);
    const [a, b, rest] = [along(0), along(1), Math.max(along(2) * far, along(2) * near) + along(3)];
    polygon = clip(polygon, ({ x, y }) => a * x + b * y + rest);
  }
  return polygon;
}

/** Cuts a box down to what any `m` may take into `window`. */
export function narrowToFrustum(box: Box, m: Readonly<Matrix>, window: Box): Box {
  if (box.empty || box.isEverywhere) return box;
  const polygon = seenPolygonOf(box, m, window);
  box.clear();
  for (const { x, y } of polygon) box.addPoint(x, y, 0);
  return box;
}
