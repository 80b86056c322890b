import type { Bitmap } from '../../assets/bitmap.js';
import * as record from '../../frame/quad-record.js';
import { Batch, CLEAR_DEPTH, type Entry } from '../../render/batch.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { AtlasRegion } from '../../render/texture-page.js';

/** What the picture of a view depends on, beyond its nodes. */
export class ViewInputs {
  readonly bitmaps = new Set<Bitmap>();
  /** Whether something in it may draw differently in each frame, as a user's own commands may. */
  unpredictable = false;

  constructor(
    private readonly context: PassContext,
    /** That of the view's builder. */ readonly version: number,
  ) {
    this.addAll(context.batcher.entries);
  }

  private addAll(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if (entry === CLEAR_DEPTH) continue;
      const shader = entry instanceof Batch ? entry.pipeline.shader : entry.item.grouping.filters?.shader?.variant;
      for (const bitmap of shader?.bitmaps ?? []) this.bitmaps.add(bitmap);
      if (entry instanceof Batch) this.addBatch(entry);
      else this.addAll([...entry.entries, ...(entry.maskSource?.entries ?? [])]);
    }
  }

  private addBatch({ first, count, customs }: Batch): void {
    const { indices, quads } = this.context;
    const { data, stride } = quads.records;
    for (let i = first; i < first + count; i++) {
      const slot = indices.slotAt(i);
      const region = quads.regions[slot];
      // The only cover with a picture is what an accumulating texture held before.
      if (region && !(data[slot * stride + record.FLAGS]! & record.COVERS)) this.bitmaps.add(region.bitmap);
    }
    for (const primitive of customs) {
      this.unpredictable ||= primitive.live;
      if ('pictures' in primitive)
        for (const { bitmap } of primitive.pictures as AtlasRegion[]) this.bitmaps.add(bitmap);
    }
  }
}
