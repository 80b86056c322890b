import { NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { Batch, type BatchGroup, CLEAR_DEPTH, type Entry } from '../../render/batch.js';
import type { GroupItem } from '../../render/items.js';
import type { Grouping } from '../../scene/grouping.js';
import type { CaptureKind } from './capture-kind.js';

/** How a capture is drawn in one frame. `culled` is off screen, and `strategyOf` describes the rest. */
export type CompositeStrategy = 'culled' | 'direct' | 'packed' | 'in-place';

/** A batch, with the capture that it is directly in. */
export class OwnedBatch {
  constructor(
    readonly batch: Batch,
    readonly owner: Capture | null,
  ) {}
}

export type CaptureEntry = OwnedBatch | Capture | typeof CLEAR_DEPTH;

/** One item of a translucent, a mask or an effect, or the shape of such an item of a mask. */
export class Capture {
  readonly entries: CaptureEntry[] = [];
  readonly item: GroupItem;
  readonly grouping: Grouping;
  /** The record of the placement table that its quads name. */
  readonly placement: number;
  maskSource: Capture | null = null;
  /** Whether it is a mask's shape, or is inside one. */
  readonly inMaskSource: boolean;

  /** Whether it is so large that the view may lack some of its contents. Nothing that shows may then depend on which. */
  readonly partial: boolean;

  // Of its contents, at any depth.
  /** Whether all blend `normal`, so that they look the same over any backdrop. */
  normalOnly: boolean;
  /** Whether it or any has filters. */
  filtered: boolean;
  size = 0;
  /** How many times a pixel of it may be covered. A solid item replaces what is under it, and so does not count. */
  layers = 0;
  /** Whether it is one item that can be faded by its own opacity. */
  single = false;
  testsDepth = false;
  writesDepth = false;
  /** Whether a later item tests the depth that it may leave. */
  testedLater = false;

  // Decided for each frame. Boxes are in device pixels of the canvas.
  /** An effect that has no filter at present is a plain translucent. */
  kind!: CaptureKind;
  /** Where its contents are drawn, and their range of z. */
  readonly contentBounds = new Box();
  /** What it may change. Only an effect's differ from its `contentBounds`, since it may spread them. */
  readonly pixels = new Box();
  /** What a mask or an effect lets its contents reach. */
  readonly clipRect = new Box();
  /** For an effect: how far its filters spread a point at the origin. */
  spread: Box | undefined;
  /** Whether its own batches reach past `contentBounds`. */
  cropped = false;
  /** Whether it is a mask or is inside one, so that the edge of the target is not all that crops it. */
  clipped = false;
  /** Whether its shape must be drawn and read. */
  masked = false;
  /** For a mask's shape, the last frame in which its outer bounds were found. */
  outlinedIn = -1;
  strategy: CompositeStrategy = 'culled';
  opacity = 1;
  keepsDepth = false;
  /** Whether a wall may hide some of it. */
  occluded = false;
  /** Whether all of it has been drawn in place. */
  finished = false;
  /** The record that says where its contents go now. A shape that is drawn again in one frame takes a new one. */
  currentPlacement = NONE;

  constructor(
    { item, placement }: BatchGroup,
    /** The capture that it is directly in. */
    readonly owner: Capture | null,
  ) {
    this.item = item;
    this.grouping = item.grouping;
    this.placement = placement;
    this.partial = !item.transform.whole;
    this.normalOnly = !this.partial;
    this.filtered = !!item.grouping.filters;
    this.inMaskSource = item.grouping.maskSource ?? owner?.inMaskSource ?? false;
  }

  /** Whether some of what was under it must still show where it covers that. */
  get fades(): boolean {
    return this.opacity < 1 || this.masked;
  }

  addBatch(batch: Batch): void {
    this.single =
      !this.partial && this.size + batch.size === 1 && (batch.size === 0 ? this.single : batch.fadesLinearly);
    this.normalOnly &&= batch.normalOnly;
    this.size += batch.size;
    this.layers += batch.layers;
    this.testsDepth ||= batch.pipeline.depthTest;
    this.writesDepth ||= batch.pipeline.depthWrite;
  }

  addCapture(inner: Capture): void {
    const { blend, filters } = inner.grouping;
    this.single = false;
    this.normalOnly &&= inner.normalOnly && blend === 'normal' && !filters?.some(({ addsLight }) => addsLight);
    this.filtered ||= inner.filtered;
    this.size += inner.size;
    this.layers += inner.layers;
    this.testsDepth ||= inner.testsDepth;
    this.writesDepth ||= inner.writesDepth;
  }
}

/** A view's batches as a tree of captures. It lasts until they are made again. */
export class CaptureTree {
  readonly entries: CaptureEntry[] = [];
  /** At any depth. */
  readonly captures: Capture[] = [];
  /** The captures that write depth, and have ended since the last batch that tests it. */
  private untested: Capture[] = [];

  constructor(readonly source: readonly Entry[]) {
    this.addAll(source, null);
  }

  private addAll(entries: readonly Entry[], owner: Capture | null): void {
    const list = owner?.entries ?? this.entries;
    for (const entry of entries) {
      if (entry === CLEAR_DEPTH) {
        this.untested = [];
        list.push(entry);
      } else if (entry instanceof Batch) {
        while (entry.pipeline.depthTest && this.untested.length > 0) this.untested.pop()!.testedLater = true;
        owner?.addBatch(entry);
        list.push(new OwnedBatch(entry, owner));
      } else {
        const capture = this.captureOf(entry, owner);
        owner?.addCapture(capture);
        list.push(capture);
      }
    }
  }

  private captureOf(group: BatchGroup, owner: Capture | null): Capture {
    const capture = new Capture(group, owner);
    this.captures.push(capture);
    if (group.maskSource) capture.maskSource = this.captureOf(group.maskSource, capture);
    capture.filtered ||= !!capture.maskSource?.filtered;
    this.addAll(group.entries, capture);
    if (capture.writesDepth) this.untested.push(capture);
    return capture;
  }
}
