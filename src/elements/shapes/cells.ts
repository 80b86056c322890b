import { Box } from '../../math/box.js';
import { clamp01 } from '../../math/color.js';
import { IntList, withRoom } from '../../math/pool.js';
import { LAST, SEGMENT, SMOOTH, STROKED } from './outline.js';
import type { StrokeStyle } from './style.js';

const MAX_ACROSS = 128;
/** A large fill has at least this many cells along it, so that most of it is inside and far from any segment. */
const LEAST_ACROSS = 48;
/** A stroke of more segments than this has cells that are long in the way that those mostly run. */
const DENSE = 250;
/** How far into a cell its point is. Round numbers would put it on the edges of round shapes. */
const [ACROSS, DOWN] = [0.4871, 0.5293];

const touched = /* @__PURE__ */ new Box();

/** How far from its segments the parts of a stroke may be. */
export interface Reach {
  /** For a smooth edge, on every side. */
  readonly margin: number;
  readonly strokeStyle: StrokeStyle;
}

/**
 * The side of a path's cells, where `pixel` is about a device pixel. A pixel pays for each segment of its cell, so a path
 * of many gets small cells. Their number is bounded, however large it is drawn.
 */
export function cellSideOf(segments: number, area: Box, pixel: number, reach: number, filled: boolean): number {
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const least = pixel * Math.max((filled ? 32 : 16) / Math.sqrt(1 + segments / DENSE), 4);
  // An open path has cells only along itself, and they keep a long diagonal from shading all of its box.
  return Math.max(
    least,
    reach / 2,
    filled
      ? Math.min(Math.sqrt((width * height) / Math.max(segments, 4)), Math.max(width, height) / LEAST_ACROSS)
      : (width + height) / Math.max(segments, 32),
  );
}

/** How many times the stroke's reach the corner after a segment may stand out from it. */
export function miterOf(segments: readonly number[], at: number, { join, miterLimit }: StrokeStyle): number {
  const ratio = Math.sqrt(1 + segments[at + SEGMENT.turn]! ** 2);
  return join === 'miter' && !(segments[at + SEGMENT.flags]! & SMOOTH) && ratio <= miterLimit ? ratio : 1;
}

/**
 * A grid over a path, and a cursor over the cells that have a segment near or are inside it. They never overlap, so no
 * pixel is blended twice.
 */
export class Cells {
  // The present cell.
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** A point inside it, and the path's winding number there. */
  x = 0;
  y = 0;
  winding = 0;
  /** Its stretch of `segments`, which says where each starts in the outline. */
  from = 0;
  to = 0;
  segments = new Int32Array(0);

  private readonly area = new Box();
  private columns = 0;
  private rows = 0;
  private width = 0;
  private height = 0;
  private index = -1;
  /** By cell: where its segments end, and how the winding number differs from that of the cell on its left. */
  private ends = new Int32Array(0);
  private changes = new Int32Array(0);
  /** Pairs of a cell and a segment near it. */
  private readonly pairs = new IntList();

  /** Cuts `area` into cells of about `side`, and returns how many segments they hold in all. */
  cut(outline: readonly number[], area: Box, side: number, reach: Reach, filled: boolean): number {
    const { pairs } = this;
    this.area.clear().add(area);
    const slimness = filled || outline.length < DENSE * SEGMENT.size ? 1 : slimnessOf(outline);
    const countOf = (length: number, times: number) =>
      Math.ceil(Math.min(length / Math.max(side / times, reach.margin), MAX_ACROSS * times));
    this.columns = countOf(area.right - area.left, slimness);
    this.rows = countOf(area.bottom - area.top, 1 / slimness);
    this.width = (area.right - area.left) / this.columns;
    this.height = (area.bottom - area.top) / this.rows;
    const count = this.columns * this.rows;
    const ends = (this.ends = withRoom(this.ends, count).fill(0, 0, count));
    this.changes = withRoom(this.changes, count).fill(0, 0, count);
    pairs.length = 0;
    for (let at = 0; at < outline.length; at += SEGMENT.size)
      if (filled || outline[at + SEGMENT.flags]! & STROKED) this.addSegment(outline, at, reach, filled);

    // A counting sort by cell.
    for (let cell = 0, sum = 0; cell < count; cell++) {
      sum += ends[cell]!;
      ends[cell] = sum - ends[cell]!;
    }
    const segments = (this.segments = withRoom(this.segments, pairs.length / 2));
    for (let i = 0; i < pairs.length; i += 2) segments[ends[pairs.items[i]!]!++] = pairs.items[i + 1]!;
    return pairs.length / 2;
  }

  /** Puts the cursor before the first cell. */
  rewind(): void {
    this.index = -1;
  }

  /** That of the cells that are inside, and have no segment near. */
  insideArea(): number {
    let count = 0;
    for (this.rewind(); this.next(false);) if (this.from === this.to) count++;
    return count * this.width * this.height;
  }

  /**
   * Moves to the next cell that has something to draw, and returns whether there is one. With `spans`, one that is inside
   * takes in those like it that follow in its row.
   */
  next(spans: boolean): boolean {
    const { area, columns, width, height } = this;
    while (++this.index < columns * this.rows) {
      const { index } = this;
      const column = index % columns;
      this.winding = (column === 0 ? 0 : this.winding) + this.changes[index]!;
      this.from = index === 0 ? 0 : this.to;
      this.to = this.ends[index]!;
      if (this.from === this.to && this.winding === 0) continue;
      const row = (index - column) / columns;
      this.left = area.left + column * width;
      const rowEnd = spans && this.from === this.to ? (row + 1) * columns - 1 : index;
      while (this.index < rowEnd && this.ends[this.index + 1] === this.to && this.changes[this.index + 1] === 0)
        this.index++;
      this.right = area.left + (column + this.index - index + 1) * width;
      this.top = area.top + row * height;
      this.bottom = area.top + (row + 1) * height;
      this.x = this.left + width * ACROSS;
      this.y = this.top + height * DOWN;
      return true;
    }
    return false;
  }

  /** Cuts the present cell down to what its segments' strokes may touch. */
  tighten(outline: readonly number[], { margin, strokeStyle }: Reach): void {
    touched.clear();
    let miter = strokeStyle.cap === 'square' ? Math.SQRT2 : 1;
    for (let entry = this.from; entry < this.to; entry++) {
      const at = this.segments[entry]!;
      touched.addPoint(outline[at]!, outline[at + 1]!, 0);
      touched.addPoint(outline[at + 2]!, outline[at + 3]!, 0);
      if (strokeStyle.join === 'miter') miter = Math.max(miter, miterOf(outline, at, strokeStyle));
    }
    const near = margin + strokeStyle.reach * miter;
    this.left = Math.max(this.left, touched.left - near);
    this.top = Math.max(this.top, touched.top - near);
    this.right = Math.min(this.right, touched.right + near);
    this.bottom = Math.min(this.bottom, touched.bottom + near);
  }

  private addSegment(points: readonly number[], i: number, { margin, strokeStyle }: Reach, filled: boolean): void {
    const { area, columns, rows, width, height, pairs } = this;
    // prettier-ignore
    const ax = points[i]! - area.left, ay = points[i + 1]! - area.top, bx = points[i + 2]! - area.left, by = points[i + 3]! - area.top;
    const flags = points[i + SEGMENT.flags]!;
    const reach = flags & STROKED ? strokeStyle.reach : 0;
    const capped = strokeStyle.dash.length > 0 || flags & LAST || points[i + SEGMENT.distance] === 0;
    const near =
      margin +
      reach * Math.max(miterOf(points, i, strokeStyle), capped && strokeStyle.cap === 'square' ? Math.SQRT2 : 1);
    // Inside a curve a wide stroke's part is a thin strip, which most of the cells that are near do not meet.
    const overhang =
      capped || !(flags & SMOOTH) ? Infinity : margin + reach * Math.min(2 * Math.abs(points[i + SEGMENT.turn]!), 1);
    const dx = bx - ax;
    const dy = by - ay;
    const length = Math.sqrt(dx * dx + dy * dy);
    const slack = (overhang + length / 2) * length + (Math.abs(dx) * width + Math.abs(dy) * height) / 2;
    const lastRow = indexAt((Math.max(ay, by) + near) / height, rows);
    for (let row = indexAt((Math.min(ay, by) - near) / height, rows); row <= lastRow; row++) {
      const top = row * height;
      const from = ay === by ? ax : ax + (bx - ax) * clamp01((top - near - ay) / (by - ay));
      const to = ay === by ? bx : ax + (bx - ax) * clamp01((top + height + near - ay) / (by - ay));
      const last = indexAt((Math.max(from, to) + near) / width, columns);
      for (let column = indexAt((Math.min(from, to) - near) / width, columns); column <= last; column++) {
        if (Math.abs(((column + 0.5) * width - (ax + bx) / 2) * dx + (top + height / 2 - (ay + by) / 2) * dy) > slack)
          continue;
        this.ends[row * columns + column]!++;
        pairs.push(row * columns + column);
        pairs.push(i);
      }
      const y = top + height * DOWN;
      if (!filled || ay > y === by > y) continue;
      const column = Math.max(Math.ceil((ax + ((bx - ax) * (y - ay)) / (by - ay)) / width - ACROSS), 0);
      if (column < columns) this.changes[row * columns + column]! += by > ay ? -1 : 1;
    }
  }
}

/** How many times as narrow as a square, and as high, the cells of an outline should be. */
function slimnessOf(segments: readonly number[]): number {
  let [across, down] = [1e-30, 1e-30];
  for (let at = 0; at < segments.length; at += SEGMENT.size) {
    across += Math.abs(segments[at + 2]! - segments[at]!);
    down += Math.abs(segments[at + 3]! - segments[at + 1]!);
  }
  return Math.min(Math.max(Math.sqrt(down / across), 1 / 4), 4);
}

const indexAt = (at: number, count: number) => Math.min(Math.max(Math.floor(at), 0), count - 1);
