import type { Box } from '../../math/box.js';
import { List, Pool } from '../../math/pool.js';
import type { Capture, CaptureEntry } from './capture.js';

/** Cells on each side of the grid. */
const CELLS = 96;

/** What is off the canvas counts as being at its edge. */
const cellAt = (at: number) => Math.min(Math.max(Math.floor(at), 0), CELLS - 1);

/** In-place translucents that overlap nothing between them, so that they share one copy of the backdrop and one draw that restores it. */
class Round {
  /** What is drawn before the copy. */
  readonly before = new List<CaptureEntry>();
  readonly captures = new List<Capture>();
}

/** Puts each entry of a list in the earliest round that keeps it after all that it overlaps. */
export class Rounds {
  readonly list = new Pool(() => new Round());
  /** For each cell of the canvas, the first round that may still draw there. */
  private readonly grid = new Int32Array(CELLS * CELLS);
  private scaleX = 0;
  private scaleY = 0;

  get empty(): boolean {
    return this.list.length === 0;
  }

  /** Call before adding to empty rounds. The size is the canvas's, in device pixels. */
  start(width: number, height: number): void {
    this.grid.fill(0);
    this.scaleX = CELLS / width;
    this.scaleY = CELLS / height;
  }

  addCapture(capture: Capture): void {
    this.claim(capture.pixels, 1).captures.push(capture);
  }

  addPlain(entry: CaptureEntry, pixels: Box): void {
    this.claim(pixels, 0).before.push(entry);
  }

  private claim(pixels: Box, step: number): Round {
    const { grid, list } = this;
    const left = cellAt((pixels.left + 0.5) * this.scaleX);
    const right = cellAt((pixels.right - 0.5) * this.scaleX);
    const top = cellAt((pixels.top + 0.5) * this.scaleY) * CELLS;
    const bottom = cellAt((pixels.bottom - 0.5) * this.scaleY) * CELLS;
    let round = 0;
    for (let row = top; row <= bottom; row += CELLS) {
      for (let cell = row + left; cell <= row + right; cell++) if (grid[cell]! > round) round = grid[cell]!;
    }
    for (let row = top; row <= bottom; row += CELLS) {
      for (let cell = row + left; cell <= row + right; cell++) grid[cell] = round + step;
    }
    if (round === list.length) {
      const added = list.take();
      added.before.length = added.captures.length = 0;
    }
    return list.at(round);
  }
}
