import type { Point } from './matrix.js';

/** `[x, y, x, y]`, `[[x, y], [x, y]]` or `[{ x, y }, { x, y }]`. */
export type Points =
  readonly number[] | Float32Array | Float64Array | readonly (readonly number[])[] | readonly Point[];

/** As x, y, x, y. */
export function flatten(points: Points): number[] {
  const flat: number[] = [];
  for (let i = 0; i < points.length; i++) {
    const item = points[i]!;
    if (typeof item === 'number') flat.push(item);
    else if ('x' in item) flat.push(item.x, item.y);
    else flat.push(item[0]!, item[1]!);
  }
  return flat;
}

/** Whether a point is inside a polygon, by the non-zero rule. */
export function encloses(flat: readonly number[], x: number, y: number): boolean {
  let winding = 0;
  for (let b = 0, a = flat.length - 2; b < flat.length; a = b, b += 2) {
    // prettier-ignore
    const ax = flat[a]!, ay = flat[a + 1]!, bx = flat[b]!, by = flat[b + 1]!;
    if (ay > y !== by > y && ax + ((bx - ax) * (y - ay)) / (by - ay) > x) winding += by > ay ? 1 : -1;
  }
  return winding !== 0;
}
