import { NO_COLOR } from '../../frame/blend-modes.js';
import type { CopyCommand } from '../../frame/commands.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import { List, Pool } from '../../math/pool.js';
import { CLEAR_DEPTH, type Entry } from '../../render/batch.js';
import type { BatchBounds } from '../../render/batch-bounds.js';
import type { Lighting } from '../../render/lighting.js';
import type { CaptureReport, GroupEncoder, PassBuilder, PassContext } from '../../render/pass-builder.js';
import { newScissor } from '../../render/pipeline-state.js';
import { Regrouper } from '../../render/regrouper.js';
import type { RenderTarget } from '../../render/render-target.js';
import { readsBackdrop } from '../../scene/filters.js';
import type { Grouping } from '../../scene/grouping.js';
import { Capture, type CaptureEntry, CaptureTree, OwnedBatch } from './capture.js';
import { type CaptureHost, CaptureKind, CaptureKinds } from './capture-kind.js';
import { CompositeQuads } from './composite-quads.js';
import { ScratchPacker } from './packing.js';
import { Rounds } from './rounds.js';
import { CaptureStrategies } from './strategies.js';

/** Measuring a longer batch costs more than it could save, so it ends the rounds before it. */
const SHORT_BATCH = 32;

/** Encodes a view that has captures. */
export class CaptureEncoder implements GroupEncoder, CaptureHost {
  readonly context: PassContext;
  readonly bounds: BatchBounds;
  readonly lighting: Lighting;
  readonly packer: ScratchPacker;
  readonly compositeQuads: CompositeQuads;
  private readonly strategies: CaptureStrategies;
  private readonly batches: Regrouper<CaptureEntry>;
  private readonly known: CaptureKinds;
  private readonly kinds = new Map<typeof CaptureKind, CaptureKind>();
  private tree: CaptureTree | undefined;
  /** The batches whose depth is in the buffer at this point of the frame. */
  private readonly walls = new List<OwnedBatch>();
  private readonly copies = new Pool((): Mutable<CopyCommand> => ({ kind: 'copy', ...newScissor(), backdrop: 0 }));
  // These are used as stacks, with one entry for each level of nesting.
  private readonly rounds = new Pool(() => new Rounds());
  private readonly lists = new Pool(() => new List<readonly CaptureEntry[]>());
  private readonly boxes = new Pool(() => new Box());
  /** The first record of the placement table that no capture has. */
  private sparePlacement = 0;

  constructor(private readonly passes: PassBuilder) {
    const { context, bounds } = passes;
    this.context = context;
    this.bounds = bounds;
    this.lighting = passes.lighting;
    this.known = context.extensions.instanceOf(CaptureKinds);
    this.packer = new ScratchPacker(context);
    this.compositeQuads = new CompositeQuads(context);
    this.strategies = new CaptureStrategies(bounds, (grouping) => this.kindOf(grouping));
    this.batches = new Regrouper(context.view, bounds, (entry) => (entry instanceof OwnedBatch ? entry.batch : null));
  }

  get captureCount(): number {
    return this.strategies.captureCount;
  }

  get captureReports(): readonly CaptureReport[] {
    return this.tree?.captures ?? [];
  }

  release(): void {
    this.compositeQuads.release();
    for (const kind of this.kinds.values()) kind.release();
  }

  measure(capture: Capture, outer: Box): void {
    this.strategies.measure(capture, outer);
  }

  drawContents(capture: Capture, target: RenderTarget): void {
    target.placement = this.place(capture, target);
    if (capture.occluded) this.redrawWalls(0, this.walls.length, target, capture.contentBounds);
    this.drawList(capture.entries, target);
  }

  copyBackdrop(target: RenderTarget, backdrop: number, area: Box): void {
    this.context.encoder.push(target, this.copies.take(), area).backdrop = backdrop;
  }

  encode(entries: readonly Entry[], target: RenderTarget): void {
    if (this.tree?.source !== entries) this.tree = new CaptureTree(entries);
    // Such a shader may read any pixel under it.
    if (target.info.damage && this.tree.captures.some(hasBackdropShader)) target.info.damage = null;
    this.walls.length = this.copies.length = 0;
    this.sparePlacement = this.context.batcher.groupCount + 1;
    this.batches.beginFrame();
    this.compositeQuads.beginFrame();
    for (const kind of this.kinds.values()) kind.beginFrame();
    this.strategies.decideAll(this.tree.entries, this.context.view.viewport, target.info.damage);
    this.drawList(this.tree.entries, target);
    for (const kind of this.kinds.values()) kind.endFrame();
  }

  private kindOf(grouping: Grouping): CaptureKind {
    let Kind = CaptureKind;
    for (const each of this.known.list) if (each.takes(grouping)) Kind = each.Kind;
    if (!this.kinds.has(Kind)) this.kinds.set(Kind, new Kind(this));
    return this.kinds.get(Kind)!;
  }

  private drawList(entries: readonly CaptureEntry[], target: RenderTarget): void {
    const rounds = this.rounds.take();
    this.scheduleAll(entries, rounds, target);
    this.drain(rounds, target);
    this.rounds.length--;
  }

  private scheduleAll(entries: readonly CaptureEntry[], rounds: Rounds, target: RenderTarget): void {
    // In a scratch target, what is off the canvas may be about to be blurred onto it.
    const regrouped = this.batches.regroup(entries, !target.isScratch);
    for (let i = 0; i < regrouped.length; i++) this.schedule(regrouped[i]!, rounds, target);
  }

  /** Draws an entry now, or puts it in a round if in-place captures are waiting. */
  private schedule(entry: CaptureEntry, rounds: Rounds, target: RenderTarget): void {
    if (entry instanceof Capture && entry.strategy !== 'packed') {
      if (entry.strategy === 'culled') return;
      this.place(entry, target);
      if (entry.strategy === 'direct') return this.scheduleAll(entry.entries, rounds, target);
      const { deviceWidth, deviceHeight } = this.context.view.viewport;
      if (rounds.empty) rounds.start(deviceWidth, deviceHeight);
      rounds.addCapture(entry);
    } else if (
      rounds.empty ||
      entry === CLEAR_DEPTH ||
      (entry instanceof OwnedBatch && entry.batch.size > SHORT_BATCH)
    ) {
      this.drain(rounds, target);
      this.draw(entry, target);
    } else {
      const pixels = entry instanceof Capture ? entry.pixels : this.bounds.of(entry.batch);
      if (!pixels.empty) rounds.addPlain(entry, pixels);
    }
  }

  private drain({ list }: Rounds, target: RenderTarget): void {
    for (let r = 0; r < list.length; r++) {
      const { before, captures } = list.at(r);
      for (let i = 0; i < before.length; i++) this.draw(before.at(i), target);
      if (captures.length > 0) this.drawInPlace(captures, target);
    }
    list.length = 0;
  }

  private draw(entry: CaptureEntry, target: RenderTarget): void {
    if (entry instanceof Capture) return this.drawPacked(entry, target);
    if (entry === CLEAR_DEPTH) {
      this.walls.length = 0;
      this.context.encoder.clear(target, null).depth = true;
      return;
    }
    const { batch, owner } = entry;
    const state = this.passes.prepare(batch, target);
    if (owner) {
      state.clipRect = owner.contentBounds;
      state.cropped = owner.cropped && (target.isScratch || owner.clipped);
      state.placed ||= state.cropped || (owner.strategy === 'direct' && owner.opacity < 1);
      if (owner.inMaskSource && (owner.currentPlacement !== owner.placement || isShared(owner)))
        state.placement = owner.currentPlacement;
      // A lone item whose depth must not stay simply does not write it.
      if (owner.strategy === 'direct' && owner.single && !owner.keepsDepth) state.depthWrite = false;
    }
    if (state.depthWrite) this.walls.push(entry);
    this.passes.drawBatch(batch, target, null);
  }

  private drawPacked(capture: Capture, onto: RenderTarget): void {
    const { walls } = this;
    const firstWall = walls.length;
    capture.kind.draw(capture, onto);
    if (!capture.keepsDepth || !capture.testedLater) walls.length = firstWall;
    else this.redrawWalls(firstWall, walls.length, onto, capture.pixels);
  }

  /** Draws captures that do not overlap each other. */
  private drawInPlace(captures: List<Capture>, target: RenderTarget): void {
    const area = this.boxes.take().clear();
    const firstWall = this.walls.length;
    const backdrop = target.backdrops++;
    const lists = this.lists.take();
    let longest = (lists.length = 0);
    for (let i = 0; i < captures.length; i++) {
      const capture = captures.at(i);
      if (capture.fades) area.add(capture.pixels);
      lists.push(this.batches.regroup(capture.entries, !target.isScratch));
      longest = Math.max(longest, lists.last!.length);
    }
    if (!area.empty) this.copyBackdrop(target, backdrop, area);

    // Taking one entry from each in turn lets like entries share a draw.
    const rounds = this.rounds.take();
    for (let e = 0; e < longest; e++) {
      for (let i = 0; i < captures.length; i++) {
        const entries = lists.at(i);
        if (e < entries.length) this.schedule(entries[e]!, rounds, target);
      }
    }
    this.drain(rounds, target);
    this.rounds.length--;
    this.lists.length--;

    area.clear();
    for (let i = 0; i < captures.length; i++) {
      const capture = captures.at(i);
      if (capture.fades) capture.kind.restoreBackdrop(capture, target, backdrop);
      capture.finished = true;
      if (capture.writesDepth && capture.testedLater && (!capture.keepsDepth || capture.masked))
        area.add(capture.pixels);
    }
    // Depth that must not stay is taken back by clearing it, and drawing again what must.
    this.dropExpiredWalls(firstWall);
    if (!area.empty) {
      this.context.encoder.clear(target, area).depth = true;
      this.redrawWalls(0, this.walls.length, target, area);
    }
    target.backdrops--;
    this.boxes.length--;
  }

  private dropExpiredWalls(from: number): void {
    const { walls } = this;
    let kept = from;
    for (let i = from; i < walls.length; i++) {
      const wall = walls.at(i);
      let { owner } = wall;
      while (owner && !(owner.finished && !owner.keepsDepth)) owner = owner.owner;
      if (!owner) walls.items[kept++] = wall;
    }
    walls.length = kept;
  }

  /** Draws the depth alone of a stretch of the walls, within `area`. */
  private redrawWalls(from: number, to: number, target: RenderTarget, area: Box): void {
    const within = this.boxes.take();
    /** The innermost of the masks that the stencil buffer is marked for. */
    let marked: Capture | null = null;
    for (let i = from; i < to; i++) {
      const wall = this.walls.at(i);
      within.clear().add(area);
      if (wall.owner?.clipped) narrow(within, wall.owner.contentBounds);
      if (!this.bounds.of(wall.batch).overlaps(within)) continue;
      const mask = finishedMaskAround(wall.owner);
      if (mask && mask !== marked) {
        this.context.encoder.clear(target, area).stencil = true;
        for (let each: Capture | null = (marked = mask); each; each = finishedMaskAround(each.owner))
          each.kind.markHidden(each, target);
      }
      const state = this.passes.prepare(wall.batch, target);
      state.blend = NO_COLOR;
      state.stencil = mask ? 'avoid' : 'ignore';
      state.clipRect = wall.owner && wall.owner.contentBounds;
      // The wall may belong to another target than the one that needs its depth.
      state.placement = target.placement;
      this.passes.drawBatch(wall.batch, target, within);
    }
    this.boxes.length--;
  }

  /** Says where the contents of a capture go now, and returns that record of the placement table. */
  private place(capture: Capture, { offsetX, offsetY, isScratch }: RenderTarget): number {
    const { placements } = this.context;
    const index = (capture.currentPlacement =
      capture.currentPlacement === NONE ? capture.placement : this.sparePlacement++);
    const bounds = isScratch || capture.clipped ? capture.contentBounds : null;
    placements.reserve(index + 1);
    const at = placements.edit(index);
    const { data } = placements;
    data[at] = offsetX;
    data[at + 1] = offsetY;
    data[at + 2] = capture.strategy === 'direct' ? capture.opacity : 1;
    // With no bounds of its own, it has those of the first record.
    data[at + 4] = bounds ? bounds.left + offsetX : data[4]!;
    data[at + 5] = bounds ? bounds.top + offsetY : data[5]!;
    data[at + 6] = bounds ? bounds.right + offsetX : data[6]!;
    data[at + 7] = bounds ? bounds.bottom + offsetY : data[7]!;
    return index;
  }
}

const hasBackdropShader = ({ grouping: { filters } }: Capture) => filters && readsBackdrop(filters);

function finishedMaskAround(capture: Capture | null): Capture | null {
  while (capture && !(capture.masked && capture.finished)) capture = capture.owner;
  return capture;
}

/** Whether a capture is in a shape that is drawn for several priorities, so that its quads' own placement is another's. */
function isShared(capture: Capture | null): boolean {
  return capture !== null && (capture.item.uses > 1 || isShared(capture.owner));
}
