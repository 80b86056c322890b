import { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import type { Cell } from './types.js';

/** Where a cell comes in the drawing order. */
export interface Slot {
  line: number;
  step: number;
}

/**
 * The layout of cells. In every orientation they lie in level lines, top to bottom, and at equal steps along each line.
 * That is the order in which they are drawn, and what a view's window is cut from.
 */
export abstract class Grid {
  abstract readonly stepWidth: number;
  abstract readonly lineHeight: number;
  /** How far in from its sides a cell's top is at its corners, along x and y. Both are 0 for a rectangle. */
  protected abstract readonly bevel: Point;
  /** Whether the diagonal flip of a tile is a sixth of a turn. */
  hexagonal = false;

  constructor(
    /** Of the box around one cell. */
    readonly width: number,
    readonly height: number,
  ) {}

  /** The x of a line's step 0. */
  abstract startOf(line: number): number;
  abstract cellOf(line: number, step: number): Cell;
  abstract slotOf(column: number, row: number): Slot;

  /** The box around a cell. */
  boxOf(column: number, row: number): Box {
    const { line, step } = this.slotOf(column, row);
    const [left, top] = [this.startOf(line) + step * this.stepWidth, line * this.lineHeight];
    return new Box().set(left, top, left + this.width, top + this.height);
  }

  /** The box around a range of cells, whose right and bottom are one past its last. */
  boxAround({ left, top, right, bottom }: Box): Box {
    const box = new Box();
    // Where every other line is shifted, one of the outer two reaches furthest.
    const ends = (from: number, to: number) => [from, from + 1, to - 2, to - 1].filter((at) => at >= from && at < to);
    for (const column of ends(left, right)) for (const row of ends(top, bottom)) box.add(this.boxOf(column, row));
    return box;
  }

  cellAt(x: number, y: number): Cell {
    const { width, height, bevel } = this;
    const stepIn = (line: number) => Math.floor((x - this.startOf(line)) / this.stepWidth);
    const line = Math.floor(y / this.lineHeight);
    const fromSide = width / 2 - Math.abs(x - this.startOf(line) - stepIn(line) * this.stepWidth - width / 2);
    const fromTop = Math.min(y - line * this.lineHeight, height);
    // The corners that are cut off a cell's top belong to the line above.
    const isOwn = fromSide >= 0 && fromSide * bevel.y + fromTop * bevel.x >= bevel.x * bevel.y;
    return isOwn ? this.cellOf(line, stepIn(line)) : this.cellOf(line - 1, stepIn(line - 1));
  }
}

export class SquareGrid extends Grid {
  readonly stepWidth = this.width;
  readonly lineHeight = this.height;
  protected readonly bevel = { x: 0, y: 0 };

  startOf(): number {
    return 0;
  }

  cellOf(line: number, step: number): Cell {
    return { column: step, row: line };
  }

  slotOf(column: number, row: number): Slot {
    return { line: row, step: column };
  }

  override cellAt(x: number, y: number): Cell {
    return this.cellOf(Math.floor(y / this.height), Math.floor(x / this.width));
  }
}

/** Columns run down to the right, and rows down to the left. */
export class IsometricGrid extends Grid {
  readonly stepWidth = this.width;
  readonly lineHeight = this.height / 2;
  protected readonly bevel = { x: this.width / 2, y: this.height / 2 };
  /** The x of the top corner of cell (0, 0). */
  readonly originX: number;

  constructor(width: number, height: number, rows: number) {
    super(width, height);
    this.originX = Math.floor((rows * width) / 2);
  }

  startOf(line: number): number {
    return this.originX - (line & 1 ? 0 : Math.floor(this.width / 2));
  }

  cellOf(line: number, step: number): Cell {
    return { column: Math.ceil(line / 2) + step + 0, row: Math.floor(line / 2) - step };
  }

  slotOf(column: number, row: number): Slot {
    return { line: column + row, step: Math.floor((column - row) / 2) };
  }
}

export interface Stagger {
  /** Whether columns are shifted down, and not rows to the right. */
  readonly columns: boolean;
  /** Whether the even ones are, and not the odd. */
  readonly even: boolean;
  /** The length of a hexagon's two sides that lie along that shift's other axis. At 0, cells are diamonds. */
  readonly side: number;
}

export class StaggeredGrid extends Grid {
  readonly stepWidth: number;
  readonly lineHeight: number;
  protected readonly bevel: Point;

  /** As in Tiled, a cell's bevels are rounded down to whole pixels, and its size follows from them. */
  constructor(
    width: number,
    height: number,
    private readonly stagger: Stagger,
  ) {
    const [sideX, sideY] = stagger.columns ? [stagger.side, 0] : [0, stagger.side];
    const bevelOf = (length: number, side: number) => Math.max(Math.trunc((length - side) / 2), side ? 0 : 1);
    const bevel = { x: bevelOf(width, sideX), y: bevelOf(height, sideY) };
    super(2 * bevel.x + sideX, 2 * bevel.y + sideY);
    this.bevel = bevel;
    this.stepWidth = 2 * (this.bevel.x + sideX);
    this.lineHeight = this.bevel.y + sideY;
  }

  startOf(line: number): number {
    return (this.parityOf(line) * this.stepWidth) / 2;
  }

  cellOf(line: number, step: number): Cell {
    return this.stagger.columns
      ? { column: step * 2 + this.parityOf(line), row: line >> 1 }
      : { column: step, row: line };
  }

  slotOf(column: number, row: number): Slot {
    return this.stagger.columns
      ? { line: row * 2 + this.parityOf(column), step: column >> 1 }
      : { line: row, step: column };
  }

  private parityOf(index: number): number {
    return (index & 1) ^ Number(this.stagger.even);
  }
}
