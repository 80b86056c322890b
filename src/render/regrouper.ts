import { Box } from '../math/box.js';
import { IntList, List, Pool } from '../math/pool.js';
import { QUADS } from '../scene/primitives.js';
import type { View } from '../scene/view.js';
import { type Batch, samePipeline } from './batch.js';
import type { BatchBounds } from './batch-bounds.js';

/** Fewer batches in a row than this are not worth measuring, and nor is one of more quads than this. */
const SHORTEST_RUN = 6;
const LONGEST_BATCH = 256;
/** Cells on each side of the grid that finds overlaps. */
const CELLS = 32;
/** A batch is compared with this many others in a cell. If there are more, it is taken to overlap them. */
const COMPARED = 64;
const END = -1;

/** By cell: the first link of a list of the batches that touch it, newest first, and the highest of their layers. */
const heads = /* @__PURE__ */ new Int32Array(CELLS * CELLS);
const tops = /* @__PURE__ */ new Int32Array(CELLS * CELLS);

const cellAt = (share: number) => Math.min(Math.max(Math.floor(share * CELLS), 0), CELLS - 1);

/**
 * Brings like batches together, so that they share a draw. Each goes into the first layer of its kind that is not under
 * one that it overlaps. So no pixel sees another order, and cards that alternate between two shaders take two draws.
 */
export class Regrouper<Entry> {
  private readonly results = new Pool(() => new List<Entry>());
  private readonly run = new List<Entry>();
  private readonly layers = new Pool(() => new List<Entry>());
  private readonly canvas = new Box();
  /** By link. */
  private readonly nextLinks = new IntList();
  private readonly linkLayers = new IntList();
  private readonly linkBoxes = new List<Box>();

  constructor(
    private readonly view: View,
    private readonly bounds: BatchBounds,
    /** Gives `null` for an entry that is not a batch. Nothing moves past one. */
    private readonly batchOf: (entry: Entry) => Batch | null,
  ) {}

  beginFrame(): void {
    this.results.length = 0;
    this.canvas.set(0, 0, this.view.viewport.deviceWidth, this.view.viewport.deviceHeight);
  }

  /** The result holds for this frame. With `culls`, it may leave out what is off the canvas. */
  regroup(entries: readonly Entry[], culls: boolean): readonly Entry[] {
    if (entries.length < SHORTEST_RUN) return entries;
    const result = this.results.take();
    result.length = 0;
    for (let i = 0; i < entries.length; i++) {
      const batch = this.batchOf(entries[i]!);
      if (batch?.pipeline.type === QUADS && batch.count <= LONGEST_BATCH) this.run.push(entries[i]!);
      else {
        this.endRun(result, culls);
        result.push(entries[i]!);
      }
    }
    this.endRun(result, culls);
    return result.trim();
  }

  private endRun(result: List<Entry>, culls: boolean): void {
    const { run, layers } = this;
    if (run.length < SHORTEST_RUN) for (let i = 0; i < run.length; i++) result.push(run.at(i));
    else {
      heads.fill(END);
      tops.fill(0);
      layers.length = this.nextLinks.length = this.linkLayers.length = this.linkBoxes.length = 0;
      for (let i = 0; i < run.length; i++) this.place(run.at(i), culls);
      for (let i = 0; i < layers.length; i++)
        for (let j = 0; j < layers.at(i).length; j++) result.push(layers.at(i).at(j));
    }
    run.clear();
  }

  private place(entry: Entry, culls: boolean): void {
    const { layers, canvas } = this;
    const batch = this.batchOf(entry)!;
    const box = this.bounds.of(batch);
    if (box.empty || (culls && !box.overlaps(canvas))) return;
    // prettier-ignore
    const left = cellAt(box.left / canvas.right), right = cellAt(box.right / canvas.right),
      top = cellAt(box.top / canvas.bottom) * CELLS, bottom = cellAt(box.bottom / canvas.bottom) * CELLS;

    let layer = 0;
    for (let row = top; row <= bottom; row += CELLS)
      for (let cell = row + left; cell <= row + right; cell++) layer = this.highestUnder(box, cell, layer);
    while (layer < layers.length && !samePipeline(this.batchOf(layers.at(layer).at(0))!.pipeline, batch.pipeline))
      layer++;
    if (layer === layers.length) layers.take().length = 0;
    layers.at(layer).push(entry);

    // Nothing can go under the first layer.
    for (let row = top; layer > 0 && row <= bottom; row += CELLS) {
      for (let cell = row + left; cell <= row + right; cell++) {
        this.nextLinks.push(heads[cell]!);
        this.linkLayers.push(layer);
        this.linkBoxes.push(box);
        heads[cell] = this.linkBoxes.length - 1;
        tops[cell] = Math.max(tops[cell]!, layer);
      }
    }
  }

  /** The highest layer of what a box overlaps in a cell, or `layer` if that is higher. */
  private highestUnder(box: Box, cell: number, layer: number): number {
    const top = tops[cell]!;
    for (let link = heads[cell]!, i = 0; link !== END && layer < top; link = this.nextLinks.items[link]!) {
      if (++i > COMPARED) return top;
      if (this.linkBoxes.at(link).overlaps(box)) layer = Math.max(layer, this.linkLayers.items[link]!);
    }
    return layer;
  }
}
