import type { Bitmap } from '../assets/bitmap.js';
import * as record from '../frame/quad-record.js';
import type { Filters } from '../scene/filters.js';
import { Batch, CLEAR_DEPTH, type Entry } from './batch.js';
import type { PassContext } from './pass-builder.js';
import type { AtlasRegion } from './texture-page.js';

/** What the picture of some batches depends on, beyond their nodes. */
export class BatchInputs {
  readonly bitmaps = new Set<Bitmap>();
  /** Whether something in it may draw differently in each frame, as a user's own commands may. */
  unpredictable = false;

  constructor(private readonly context: PassContext) {}

  addAll(entries: readonly Entry[]): this {
    for (const entry of entries) {
      if (entry === CLEAR_DEPTH) continue;
      if (entry instanceof Batch) this.addBatch(entry);
      else
        this.addFilters(entry.item.grouping.filters).addAll([...entry.entries, ...(entry.maskSource?.entries ?? [])]);
    }
    return this;
  }

  addFilters(filters: Filters = []): this {
    for (const { bitmaps = [] } of filters) for (const bitmap of bitmaps) this.bitmaps.add(bitmap);
    return this;
  }

  addBatch({ first, count, customs, pipeline, backdrop }: Batch): void {
    const { indices, quads } = this.context;
    const { data, stride } = quads.records;
    this.addFilters(backdrop?.backdropFilters);
    for (const bitmap of pipeline.shader?.bitmaps ?? []) this.bitmaps.add(bitmap);
    for (let i = first; i < first + count; i++) {
      const slot = indices.slotAt(i);
      const region = quads.regions[slot];
      const normals = quads.details?.normalsOf(slot);
      if (normals) this.bitmaps.add(normals.bitmap);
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
