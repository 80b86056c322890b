import { Box } from '../../math/box.js';

// A cell holds what Tiled calls a gid: the index of its tile plus one, or 0, with these bits for its flips.
export const FLIP_X = 1 << 31;
export const FLIP_Y = 1 << 30;
export const DIAGONAL = 1 << 29;
/** On a hexagonal map, a third of a turn. */
export const THIRD_TURN = 1 << 28;

/** The index of the tile, or -1. */
export const indexOf = (gid: number): number => (gid & (THIRD_TURN - 1)) - 1;

/** No column or row is further from 0 than this. */
export const FURTHEST = 2 ** 20;

const BITS = 5;
const SIDE = 1 << BITS;

/** One number for a cell. */
export const keyOf = (column: number, row: number): number => row * FURTHEST * 4 + column;

/** The numbers of a grid, in chunks, so that what is empty takes no memory. */
export class Cells {
  /** Around all that have been filled. Its right and bottom are one past the last. */
  readonly range = new Box();
  private readonly chunks = new Map<number, Int32Array>();

  get(column: number, row: number): number {
    return (
      this.chunks.get(keyOf(column >> BITS, row >> BITS))?.[((row & (SIDE - 1)) << BITS) | (column & (SIDE - 1))] ?? 0
    );
  }

  set(column: number, row: number, value: number): void {
    this.fill(column, row, 1, [value]);
  }

  /** Sets a rectangle that is `columns` wide, from its rows one after another. `bias` is added to each number. */
  fill(left: number, top: number, columns: number, values: ArrayLike<number>, bias = 0): void {
    const rows = values.length / columns;
    if (!(rows > 0)) return;
    this.range.addPoint(left, top, 0);
    this.range.addPoint(left + columns, top + rows, 0);
    for (let row = top, from = 0; row < top + rows; row++) {
      for (let column = left; column < left + columns;) {
        const key = keyOf(column >> BITS, row >> BITS);
        const end = Math.min((column | (SIDE - 1)) + 1, left + columns);
        let chunk = this.chunks.get(key);
        for (let to = ((row & (SIDE - 1)) << BITS) | (column & (SIDE - 1)); column < end; column++, to++) {
          const value = values[from++]! + bias;
          if (!chunk && value !== 0) this.chunks.set(key, (chunk = new Int32Array(SIDE * SIDE)));
          if (chunk) chunk[to] = value;
        }
      }
    }
  }
}
