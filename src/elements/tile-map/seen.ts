import type { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { isFlat } from '../../math/pixel-grid.js';
import { narrowToView } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import { seenPolygonOf } from '../../spatial/region.js';

/** Cuts a box of a node's plane down to what the view shows, under perspective too. Returns the point that is seen largest. */
export function narrowToSeen(box: Box, footprint: Footprint): Point {
  const { matrix: m, window } = footprint;
  const { left, top, right, bottom } = narrowToView(box, footprint);
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  if (box.empty || isFlat(m)) return middle;
  const polygon = seenPolygonOf(box, m, window);
  box.clear();
  for (const { x, y } of polygon) box.addPoint(x, y, 0);
  const distanceOf = ({ x, y }: Point) => m[3] * x + m[7] * y;
  const [first = middle, second = first] = polygon.sort((a, b) => distanceOf(a) - distanceOf(b));
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
}
