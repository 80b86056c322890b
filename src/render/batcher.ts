import { batchStateOf, BLEND_MODES, FILTERED, OVER } from '../frame/blend-modes.js';
import { pageLimit } from '../frame/commands.js';
import type { Mutable } from '../frame/frame.js';
import { Z_LIMIT } from '../math/box.js';
import { QUADS } from '../scene/primitives.js';
import { Batch, BatchGroup, CLEAR_DEPTH, type Entry, type Pipeline, samePipeline } from './batch.js';
import type { DrawSorter } from './draw-sorter.js';
import type { IndexBuffer } from './index-buffer.js';
import { continues, GroupItem, type Item } from './items.js';
import type { CustomPrimitive, Primitive } from './primitive.js';
import { QuadPrimitive } from './quad-primitive.js';
import { NO_SLOT, type QuadStore } from './quad-store.js';
import type { Splicer } from './splicer.js';
import type { AtlasRegion } from './texture-page.js';

/** 1 if a batch has yet to read the page of a region. */
const lacks = ({ pages }: Batch, region: AtlasRegion | null | undefined) =>
  region && !pages.includes(region.page.id) ? 1 : 0;

/** The fourth phase. It cuts a view's sorted items into batches, and writes the index buffer. */
export class Batcher {
  /** A new list after each `rebuild`. */
  entries: Entry[] = [];
  /** At any depth, as they lie in the index buffer. */
  batches: Batch[] = [];
  /** How many quads of the index buffer they take. */
  quadCount = 0;
  groupCount = 0;
  usesDepth = false;
  /** Whether something takes alpha away, so that an opaque background may not stay so. */
  erases = false;
  /** Only this many items are drawn, for stepping through a frame. */
  itemLimit = Infinity;

  // The state of a rebuild.
  private itemCount = 0;
  private previous: Primitive | null = null;
  /** Whether the priorities being walked need the depth buffer. */
  private depth = false;
  private nearestWall = 0;
  // prettier-ignore
  private readonly wanted: Mutable<Pipeline> = {
    type: QUADS, shader: undefined, blend: OVER, depthTest: false, depthWrite: false, camera: undefined, fog: undefined,
  };

  constructor(
    private readonly sorter: DrawSorter,
    private readonly quads: QuadStore,
    private readonly indices: IndexBuffer,
  ) {}

  /** Whether something in it may draw something else in each frame, with no change to its node. */
  get live(): boolean {
    return this.batches.some(({ customs }) => customs.some(({ live }) => live));
  }

  /** Takes in the nodes that came and went with no sort, if it can. If not, call `rebuild`. */
  trySplice(splicer: Splicer): boolean {
    if (this.itemLimit < Infinity) return false;
    const quadCount = splicer.splice(this.batches, this.quadCount);
    if (quadCount === undefined) return false;
    this.quadCount = quadCount;
    return true;
  }

  rebuild(): void {
    const { sorter } = this;
    const { rules } = sorter;
    this.entries = [];
    this.batches = [];
    this.quadCount = this.itemCount = this.groupCount = 0;
    this.usesDepth = this.erases = false;
    this.indices.reserve(sorter.size);
    for (let from = 0, to = 1; from < rules.length; from = to++) {
      while (rules[to]?.keepDepth) to++;
      const sharingDepth = sorter.priorities.slice(from, to);
      this.nearestWall = -Infinity;
      this.depth = sorter.testsDepth && sharingDepth.some((items) => this.canFailDepthTest(items));
      this.usesDepth ||= this.depth;
      if (this.depth) this.entries.push(CLEAR_DEPTH);
      for (const items of sharingDepth) this.addItems(items, null, false);
    }
    this.previous = null;
  }

  /** Items that face the screen and come far to near pass every test, so most scenes need no depth buffer. */
  private canFailDepthTest(items: readonly Item[]): boolean {
    for (const item of items) {
      if (item instanceof GroupItem) {
        if (this.canFailDepthTest(item.items)) return true;
        continue;
      }
      const { level, writesDepth, key } = item;
      // A mesh can hide parts of itself.
      if (key.type !== QUADS && key.depthTest && writesDepth) return true;
      if (key.depthTest && this.nearestWall > -Infinity && !(level >= this.nearestWall)) return true;
      if (writesDepth && !(level <= this.nearestWall)) this.nearestWall = Number.isNaN(level) ? Infinity : level;
    }
    return false;
  }

  /** What is in a mask's shape has no depth, and is not counted as an item. */
  private addItems(items: readonly Item[], owner: BatchGroup | null, inMaskSource: boolean): void {
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      if (!(item instanceof GroupItem)) this.addPrimitive(item, owner, inMaskSource);
      else if (item.grouping.translucent) (owner?.entries ?? this.entries).push(this.groupOf(item, inMaskSource));
      else this.addItems(item.items, owner, inMaskSource);
    }
  }

  private groupOf(item: GroupItem, inMaskSource: boolean): BatchGroup {
    const group = new BatchGroup(item, ++this.groupCount);
    this.erases ||= item.grouping.blend === 'erase';
    const source = this.sorter.maskSources.get(item.node);
    if (source) group.maskSource = this.groupOf(source, true);
    this.addItems(item.items, group, inMaskSource);
    return group;
  }

  private addPrimitive(primitive: Primitive, owner: BatchGroup | null, inMaskSource: boolean): void {
    if (!inMaskSource && !continues(primitive, this.previous)) this.itemCount++;
    this.previous = primitive;
    if (primitive.layers === 0 || Math.abs(primitive.level) > Z_LIMIT || this.itemCount > this.itemLimit) return;

    const { key, layers, backdropFilters } = primitive;
    const predictable = primitive.predictable && !backdropFilters;
    const entries = owner ? owner.entries : this.entries;
    const batch = this.batchFor(primitive, entries, owner?.placement ?? 0, this.depth && !inMaskSource);
    if (batch.size++ === 0) batch.fadesLinearly = predictable && layers === 1 && !!BLEND_MODES[key.blend].fadesLinearly;
    if (backdropFilters) batch.backdrop = primitive;
    this.erases ||= key.blend === 'erase';
    batch.normalOnly &&= predictable && key.blend === 'normal';
    if (primitive.pass !== 'solid') batch.layers += layers;
    if (primitive instanceof QuadPrimitive) this.addQuads(primitive, batch, entries);
    else batch.customs.push(primitive as CustomPrimitive);
  }

  /** The last batch of a list if the primitive can join it, or else a new one. One that reads the backdrop joins none. */
  private batchFor(primitive: Primitive, entries: Entry[], placement: number, depth: boolean): Batch {
    const { key, pass } = primitive;
    const { wanted } = this;
    wanted.type = key.type;
    wanted.shader = key.shader;
    wanted.blend = primitive.backdropFilters ? FILTERED : batchStateOf(key.blend);
    wanted.depthTest = depth && key.depthTest;
    wanted.depthWrite = depth && primitive.writesDepth;
    wanted.camera = key.needsCamera ? primitive.transform.camera : undefined;
    wanted.fog = primitive.transform.camera?.fogFor(wanted.blend);
    const last = entries.length > 0 ? entries[entries.length - 1] : undefined;
    const isAlike = last instanceof Batch && samePipeline(last.pipeline, wanted);
    if (isAlike && !wanted.blend.mix && (key.type === QUADS || last.pass === pass)) return last;
    return this.open(entries, new Batch({ ...wanted }, pass, placement, this.quadCount));
  }

  private open(entries: Entry[], batch: Batch): Batch {
    entries.push(batch);
    this.batches.push(batch);
    return batch;
  }

  /** A quad from one page too many starts a new batch. */
  private addQuads(primitive: QuadPrimitive, batch: Batch, entries: Entry[]): void {
    const { quads } = this;
    const { pipeline, pass, placement } = batch;
    const replaced = primitive.placement !== placement;
    primitive.placement = placement;
    for (let slot = primitive.firstSlot; slot !== NO_SLOT; slot = quads.next[slot]!) {
      if (replaced) quads.setPlacement(slot, placement);
      const region = quads.regions[slot];
      if (region?.width === 0) continue;
      const normals = quads.details?.normalsOf(slot);
      if (batch.pages.length + lacks(batch, region) + lacks(batch, normals) > pageLimit(!!pipeline.shader))
        batch = this.open(entries, new Batch(pipeline, pass, placement, this.quadCount));
      if (lacks(batch, region)) batch.pages.push(region!.page.id);
      if (lacks(batch, normals)) batch.pages.push(normals!.page.id);
      batch.classes |= primitive.classes;
      batch.count++;
      this.indices.write(this.quadCount++, slot);
    }
  }
}
