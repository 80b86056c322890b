import type { Box } from '../../math/box.js';
import type { Matrix, Point } from '../../math/matrix.js';
import { isFlat } from '../../math/pixel-grid.js';
import { narrowToView } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';

/** Cuts a polygon down to where `height` is not below 0. */
function clip(polygon: readonly Point[], height: (point: Point) => number): Point[] {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length]!;
    const share = height(from) / (height(from) - height(to));
    const crossing = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    return [...(height(from) >= 0 ? [from] : []), ...(share > 0 && share < 1 ? [crossing] : [])];
  });
}

const rowOf = (m: Readonly<Matrix>, row: number, { x, y }: Point) => m[row]! * x + m[4 + row]! * y + m[12 + row]!;

/** Cuts a box of a node's plane down to what the view shows, under perspective too. Returns the point that is seen largest. */
export function narrowToSeen(box: Box, footprint: Footprint): Point {
  const { matrix: m, window } = footprint;
  const { left, top, right, bottom } = narrowToView(box, footprint);
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  if (box.empty || isFlat(m)) return middle;
  let polygon = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  for (const row of [0, 1]) {
    const [least, most] = row === 0 ? [window.left, window.right] : [window.top, window.bottom];
    polygon = clip(polygon, (point) => rowOf(m, row, point) - least * rowOf(m, 3, point));
    polygon = clip(polygon, (point) => most * rowOf(m, 3, point) - rowOf(m, row, point));
  }
  box.clear();
  for (const { x, y } of polygon) box.addPoint(x, y, 0);
  const [first = middle, second = first] = polygon.sort((a, b) => rowOf(m, 3, a) - rowOf(m, 3, b));
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
}
