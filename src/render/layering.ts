import type { Box } from '../math/box.js';
import { IntList, List } from '../math/pool.js';

/** Cells on each side of the grid that finds overlaps. */
const CELLS = 32;
/** A box is compared with this many others in a cell. If there are more, it is taken to overlap them. */
const COMPARED = 64;
const END = -1;

const cellAt = (share: number) => Math.min(Math.max(Math.floor(share * CELLS), 0), CELLS - 1);

/**
 * Sorts boxes into layers, which can be drawn one after another with no pixel seeing another order. Each goes into the
 * first layer of its kind that is not under one that it overlaps. So cards that alternate between two kinds make two layers.
 */
export class Layering<Kind> {
  /** By layer. */
  private readonly kinds = new List<Kind>();
  /** By cell: the first link of a list of the boxes that touch it, newest first, and the highest of their layers. */
  private readonly heads = new Int32Array(CELLS * CELLS);
  private readonly tops = new Int32Array(CELLS * CELLS);
  /** By link. */
  private readonly nexts = new IntList();
  private readonly layers = new IntList();
  private readonly boxes = new List<Box>();
  private width = 0;
  private height = 0;

  constructor(private readonly alike: (a: Kind, b: Kind) => boolean) {}

  /** The size is that of the area that most boxes are in. */
  start(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.heads.fill(END);
    this.tops.fill(0);
    this.kinds.length = this.nexts.length = this.layers.length = this.boxes.length = 0;
  }

  /** Returns the layer of the next box, which must stay as it is. That is at most one more than the highest so far. */
  place(box: Box, kind: Kind): number {
    const { kinds, heads, tops, width, height } = this;
    // prettier-ignore
    const left = cellAt(box.left / width), right = cellAt(box.right / width),
      top = cellAt(box.top / height) * CELLS, bottom = cellAt(box.bottom / height) * CELLS;

    let layer = 0;
    for (let row = top; row <= bottom; row += CELLS)
      for (let cell = row + left; cell <= row + right; cell++) layer = this.highestUnder(box, cell, layer);
    while (layer < kinds.length && !this.alike(kinds.at(layer), kind)) layer++;
    if (layer === kinds.length) kinds.push(kind);

    // Nothing can go under the first layer.
    for (let row = top; layer > 0 && row <= bottom; row += CELLS) {
      for (let cell = row + left; cell <= row + right; cell++) {
        this.nexts.push(heads[cell]!);
        this.layers.push(layer);
        this.boxes.push(box);
        heads[cell] = this.boxes.length - 1;
        tops[cell] = Math.max(tops[cell]!, layer);
      }
    }
    return layer;
  }

  /** The highest layer of what a box overlaps in a cell, or `layer` if that is higher. */
  private highestUnder(box: Box, cell: number, layer: number): number {
    const top = this.tops[cell]!;
    for (let link = this.heads[cell]!, i = 0; link !== END && layer < top; link = this.nexts.items[link]!) {
      if (++i > COMPARED) return top;
      if (this.boxes.at(link).overlaps(box)) layer = Math.max(layer, this.layers.items[link]!);
    }
    return layer;
  }
}
