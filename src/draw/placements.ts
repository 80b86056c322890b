import type { Box } from '../math/box.js';
import type { Table } from '../scene/table.js';
import type { Sheet } from './sheets.js';

/** Sends contents to where `sheet` is aimed. With no `bounds`, they get those of the first record, the canvas's. */
export function writePlacement(table: Table, index: number, sheet: Sheet, opacity: number, bounds: Box | null): void {
  const { offsetX, offsetY } = sheet;
  const at = table.edit(index);
  const { data } = table;
  data[at] = offsetX;
  data[at + 1] = offsetY;
  data[at + 2] = opacity;
  data[at + 4] = bounds ? bounds.left + offsetX : data[4]!;
  data[at + 5] = bounds ? bounds.top + offsetY : data[5]!;
  data[at + 6] = bounds ? bounds.right + offsetX : data[6]!;
  data[at + 7] = bounds ? bounds.bottom + offsetY : data[7]!;
}
