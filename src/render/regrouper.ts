import { Box } from '../math/box.js';
import { List, Pool } from '../math/pool.js';
import type { View } from '../scene/view.js';
import { type Batch, samePipeline } from './batch.js';
import type { BatchBounds } from './batch-bounds.js';
import { Layering } from './layering.js';
import type { Primitive } from './primitive.js';

/** Fewer batches in a row than this are not worth measuring, and nor is one of more quads or meshes than this. */
const SHORTEST_RUN = 6;
const LONGEST_BATCH = 256;

const isPredictable = ({ predictable }: Primitive) => predictable;

/** Brings like batches together where they do not overlap, so that they share a draw. */
export class Regrouper<Entry> {
  private readonly results = new Pool(() => new List<Entry>());
  private readonly run = new List<Entry>();
  private readonly layers = new Pool(() => new List<Entry>());
  private readonly canvas = new Box();
  private readonly layering = new Layering(samePipeline);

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
      if (batch && batch.count + batch.customs.length <= LONGEST_BATCH && batch.customs.every(isPredictable))
        this.run.push(entries[i]!);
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
      this.layering.start(this.canvas.right, this.canvas.bottom);
      layers.length = 0;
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
    const layer = this.layering.place(box, batch.pipeline);
    if (layer === layers.length) layers.take().length = 0;
    layers.at(layer).push(entry);
  }
}
