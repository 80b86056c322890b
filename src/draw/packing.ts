import type { Box } from '../math/box.js';
import { Sheet, type Sheets } from './sheets.js';

/** A sheet is this wide, and at most twice as high, unless the canvas is larger. */
const SHEET_SIZE = 1024;

/** Whether a picture and its mask fit side by side. */
export const fitsTwice = ({ left, right }: Box, canvasWidth: number): boolean =>
  2 * (right - left) <= Math.max(SHEET_SIZE, canvasWidth);

/**
 * Finds room on the sheet after `parent` for `columns` pictures of an area side by side, and aims it at the first. If
 * it is full, what it holds is drawn first.
 */
export function pack(sheets: Sheets, parent: Sheet, area: Box, columns: number): Sheet {
  const sheet = (sheets.list[parent.index + 1] ??= new Sheet(parent.index + 1));
  if (sheet.open && takeRoom(sheet, sheets.canvas, area, columns)) return sheet;
  if (sheet.open) sheets.flush(sheet.index);
  sheet.open = true;
  sheet.x = sheet.y = sheet.rowHeight = 0;
  sheets.clear(sheet, true, true, null);
  takeRoom(sheet, sheets.canvas, area, columns);
  return sheet;
}

/** Fills rows from left to right. Returns false if the sheet is full. An empty one takes any size. */
export function takeRoom(sheet: Sheet, canvas: Sheet, area: Box, columns: number): boolean {
  const width = (area.right - area.left) * columns;
  const height = area.bottom - area.top;
  if (sheet.rowHeight > 0) {
    if (sheet.x + width > Math.max(SHEET_SIZE, canvas.width)) {
      sheet.y += sheet.rowHeight;
      sheet.x = sheet.rowHeight = 0;
    }
    if (sheet.y + height > Math.max(SHEET_SIZE * 2, canvas.height)) return false;
  }
  sheet.offsetX = sheet.x - area.left;
  sheet.offsetY = sheet.y - area.top;
  sheet.x += width;
  sheet.rowHeight = Math.max(sheet.rowHeight, height);
  sheet.width = Math.max(sheet.width, sheet.x);
  sheet.height = Math.max(sheet.height, sheet.y + height);
  return true;
}
