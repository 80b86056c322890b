import { FURTHEST } from './cells.js';

/** In bytes. */
export const LARGEST_MAP_FILE = 2 ** 28;
/** Of all the layers of a map. */
export const MAX_CELLS = 2 ** 27;

/** Counts the cells that a file claims, before any of them is allocated. */
export class CellBudget {
  private cells = 0;

  /** `owner` names the layer in the error. */
  spend(owner: string, left: number, top: number, columns: number, rows: number): void {
    const isWhole = [left, top, columns, rows].every(Number.isInteger) && Math.min(columns, rows) >= 0;
    const furthest = Math.max(-left, -top, left + columns, top + rows);
    if (!isWhole || furthest > FURTHEST)
      throw new Error(
        `${owner} has ${columns} x ${rows} cells from (${left}, ${top}), and must have whole ones within ${FURTHEST} of (0, 0)`,
      );
    this.cells += columns * rows;
    if (this.cells > MAX_CELLS)
      throw new Error(
        `${owner} has ${columns} x ${rows} cells, and the limit is ${MAX_CELLS} in all of a map's layers`,
      );
  }
}
