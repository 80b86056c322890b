import type { Box } from '../../math/box.js';

/** One cell of a grid over a path. */
export interface Cell {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** A point inside it, and the path's winding number there. */
  readonly x: number;
  readonly y: number;
  readonly winding: number;
  /** Where each segment that comes near it starts in the list of points. */
  readonly segments: readonly number[];
}

const MAX_ACROSS = 128;
/** How far into a cell its point is. Round numbers would put it on the edges of round shapes. */
const [ACROSS, DOWN] = [0.4871, 0.5293];

/**
 * Cuts `area` into cells of about `side`, and gives those that have a segment within `near`, or are inside a filled
 * path. They never overlap, so no pixel is blended twice. `points` is x, y, x, y, with the first again if it is closed.
 */
export function cellsOf(points: ArrayLike<number>, area: Box, side: number, near: number, filled: boolean): Cell[] {
  const columns = Math.min(Math.ceil((area.right - area.left) / side), MAX_ACROSS);
  const rows = Math.min(Math.ceil((area.bottom - area.top) / side), MAX_ACROSS);
  const width = (area.right - area.left) / columns;
  const height = (area.bottom - area.top) / rows;
  const columnAt = (x: number) => Math.min(Math.max(Math.floor((x - area.left) / width), 0), columns - 1);
  const rowAt = (y: number) => Math.min(Math.max(Math.floor((y - area.top) / height), 0), rows - 1);
  const lists = Array.from<number[] | undefined>({ length: columns * rows });
  /** How the winding number changes from the cell on the left. */
  const changes = new Int32Array(columns * rows);

  for (let i = 0; i + 3 < points.length; i += 2) {
    // prettier-ignore
    const ax = points[i]!, ay = points[i + 1]!, bx = points[i + 2]!, by = points[i + 3]!;
    const xAt = (y: number) => ax + (bx - ax) * Math.min(Math.max((y - ay) / (by - ay), 0), 1);
    for (let row = rowAt(Math.min(ay, by) - near); row <= rowAt(Math.max(ay, by) + near); row++) {
      const top = area.top + row * height;
      const from = ay === by ? ax : xAt(top - near);
      const to = ay === by ? bx : xAt(top + height + near);
      const last = columnAt(Math.max(from, to) + near);
      for (let column = columnAt(Math.min(from, to) - near); column <= last; column++)
        (lists[row * columns + column] ??= []).push(i);
      const y = top + height * DOWN;
      if (!filled || ay > y === by > y) continue;
      const column = Math.max(Math.ceil((xAt(y) - area.left) / width - ACROSS), 0);
      if (column < columns) changes[row * columns + column]! += by > ay ? -1 : 1;
    }
  }

  const cells: Cell[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0, winding = 0; column < columns; column++) {
      const segments = lists[row * columns + column];
      winding += changes[row * columns + column]!;
      if (!segments && winding === 0) continue;
      const [left, right] = [area.left + column * width, area.left + (column + 1) * width];
      const [top, bottom] = [area.top + row * height, area.top + (row + 1) * height];
      cells.push({
        left,
        top,
        right,
        bottom,
        x: left + width * ACROSS,
        y: top + height * DOWN,
        winding,
        segments: segments ?? [],
      });
    }
  }
  return cells;
}
