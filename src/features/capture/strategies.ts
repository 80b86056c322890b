import { NONE, type PixelRect, type Viewport } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { holds, narrow } from '../../math/clip.js';
import { List } from '../../math/pool.js';
import { CLEAR_DEPTH } from '../../render/batch.js';
import type { BatchBounds } from '../../render/batch-bounds.js';
import type { Grouping } from '../../scene/grouping.js';
import { Capture, type CaptureEntry, type CompositeStrategy, OwnedBatch } from './capture.js';
import type { CaptureKind } from './capture-kind.js';
import { fitsTwice } from './packing.js';

/** A translucent up to this size, in device pixels, is packed whole, even if some is off the canvas. */
const isSmall = ({ left, top, right, bottom }: Box): boolean => right - left <= 256 && bottom - top <= 256;

/** Measures each capture, and gives it the cheapest strategy that keeps its law in this frame. */
export class CaptureStrategies {
  /** How many need a capture. */
  captureCount = 0;
  /** The batches whose depth is in the buffer at this point of the order. */
  private readonly walls = new List<OwnedBatch>();
  private readonly canvas = new Box();
  /** The part of that which this frame draws. */
  private readonly damage = new Box();
  /** The content bounds of the last capture that was cropped, before it was. */
  private readonly uncropped = new Box();

  constructor(
    private readonly bounds: BatchBounds,
    private readonly kindOf: (grouping: Grouping) => CaptureKind,
  ) {}

  decideAll(entries: readonly CaptureEntry[], { deviceWidth, deviceHeight }: Viewport, damage: PixelRect | null): void {
    this.canvas.set(0, 0, deviceWidth, deviceHeight);
    const { left, top, right, bottom } = damage ?? this.canvas;
    this.damage.set(left, top, right, bottom);
    this.captureCount = this.walls.length = 0;
    this.visit(entries);
  }

  /** Finds the pixels of `outer` that a capture may touch, and the same for those inside it. */
  measure(capture: Capture, outer: Box): void {
    const { entries, contentBounds } = capture;
    const kind = (capture.kind = this.kindOf(capture.grouping));
    capture.clipped = capture.owner !== null && capture.owner.clipped;
    const clipRect = kind.clip(capture, outer);
    const isFiltered = capture.partial && capture.item.transform.inEffect;
    contentBounds.clear();
    capture.cropped = false;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry === CLEAR_DEPTH) continue;
      if (entry instanceof Capture) this.measure(entry, clipRect);
      const box = entry instanceof Capture ? entry.pixels : this.bounds.of(entry.batch);
      capture.cropped ||= !holds(clipRect, box);
      // A filter goes by the box of its contents, so those that a view may or may not have must not count.
      contentBounds.add(isFiltered && entry instanceof OwnedBatch ? this.bounds.within(entry.batch, clipRect) : box);
    }
    if (capture.cropped) this.uncropped.clear().add(contentBounds);
    capture.pixels.clear().add(narrow(contentBounds, clipRect));
    kind.settleBounds(capture, outer);
  }

  private visit(entries: readonly CaptureEntry[]): void {
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry === CLEAR_DEPTH) this.walls.length = 0;
      else if (entry instanceof Capture) this.decide(entry);
      else if (entry.batch.pipeline.depthWrite) this.walls.push(entry);
    }
  }

  private decide(capture: Capture): void {
    // A large one is drawn the same whatever it has, so it can be cut down. A filter reads all that is in it.
    if (!capture.owner) this.measure(capture, capture.partial && !capture.filtered ? this.damage : this.canvas);
    if (capture.pixels.empty || (!capture.owner && !capture.pixels.overlaps(this.damage))) {
      capture.strategy = 'culled';
      return;
    }
    capture.opacity = capture.item.transform.wholeOpacity;
    capture.keepsDepth = capture.grouping.depthWrite ?? capture.opacity === 1;
    capture.occluded = capture.testsDepth && this.isOccluded(capture);
    capture.finished = false;
    capture.currentPlacement = NONE;
    if (capture.maskSource) capture.maskSource.currentPlacement = NONE;
    const strategy = (capture.strategy = strategyOf(capture, this.canvas));
    if (capture.cropped && strategy === 'packed' && !capture.owner) this.uncrop(capture);
    if (strategy === 'packed' || (strategy === 'in-place' && capture.fades)) this.captureCount++;

    if (capture.masked) this.visit(capture.maskSource!.entries);
    const before = this.walls.length;
    this.visit(capture.entries);
    if (!capture.keepsDepth) this.walls.length = before;
  }

  /** One cropped capture makes every pixel of its target pay for the test. A mask or an effect must stay cropped. */
  private uncrop(capture: Capture): void {
    const { mask, filters } = capture.grouping;
    if (mask || filters || !isSmall(this.uncropped)) return;
    capture.pixels.add(capture.contentBounds.add(this.uncropped));
    capture.cropped = false;
  }

  private isOccluded({ contentBounds }: Capture): boolean {
    for (let i = 0; i < this.walls.length; i++) {
      const wall = this.bounds.of(this.walls.at(i).batch);
      if (wall.near > contentBounds.far && wall.overlaps(contentBounds)) return true;
    }
    return false;
  }
}

/**
 * - `direct`: the contents are drawn as if the group were not there. A lone item takes the group's opacity.
 * - `packed`: they are drawn into a rectangle of a shared scratch target, which comes back as one quad.
 * - `in-place`: the backdrop is copied, they are drawn over it, and the copy is laid back with alpha `1 - opacity`.
 */
function strategyOf(capture: Capture, canvas: Box): CompositeStrategy {
  const { opacity, normalOnly, keepsDepth, masked } = capture;
  const { isolate, blend, filters } = capture.grouping;
  // Isolating contents that all blend `normal` changes no pixel.
  if (filters || (isolate && !(normalOnly && blend === 'normal'))) return 'packed';
  const depthMatters = capture.writesDepth && capture.testedLater;
  if (!masked && (capture.single || (opacity === 1 && (keepsDepth || !depthMatters)))) return 'direct';
  if (masked && !fitsTwice(capture.contentBounds, canvas.right)) return 'in-place';
  if (normalOnly && !capture.occluded && !(keepsDepth && depthMatters) && packsExactly(capture)) return 'packed';
  return 'in-place';
}

/**
 * A scratch target rounds both colour and alpha for each layer, where drawing in place rounds only colour. The extra
 * error is scaled by the opacity, and must stay within the law's tolerance of half a step for each layer.
 */
function packsExactly({ layers, opacity }: Capture): boolean {
  return layers <= 6 || opacity <= 0.5 || layers * (opacity - 0.5) <= 2;
}
