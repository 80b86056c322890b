import { Box } from '../math/box.js';
import { narrow, holds } from '../math/clip.js';
import type { Capture, Path } from './capture.js';
import type { CapturePlan } from './capture-plan.js';
import type { Entry, Run } from './entries.js';
import { fitsTwice } from './packing.js';
import { List } from './pool.js';

/** A translucent up to this size, in device pixels, is packed whole, even if some is off the canvas. */
export const isSmall = ({ left, top, right, bottom }: Box): boolean => right - left <= 256 && bottom - top <= 256;

/** Gives each translucent the cheapest path that keeps its law in this frame. */
export class Paths {
  /** How many need a capture. */
  captures = 0;
  /** The runs whose depth is in the buffer at this point of the order. */
  private readonly walls = new List<Run>();

  readonly canvas = new Box();
  /** The ink of the last capture that was cropped, before it was. */
  private readonly uncropped = new Box();

  constructor(private readonly plan: CapturePlan) {}

  update(entries: readonly Entry[]): void {
    const { deviceWidth, deviceHeight } = this.plan.planner.scene.viewport;
    this.canvas.set(0, 0, deviceWidth, deviceHeight);
    this.captures = this.walls.length = 0;
    this.visit(entries);
  }

  /** Finds the pixels of `outer` that a capture may touch, and the same for those inside it. */
  measure(capture: Capture, outer: Box): void {
    const { plan } = this;
    const { entries, ink, pixels, grouping } = capture;
    const { mask, filters } = grouping;
    capture.clipped = capture.owner !== null && capture.owner.clipped;
    const window = mask ? plan.masks.windowOf(capture, outer) : filters ? plan.effects.windowOf(capture, outer) : outer;
    ink.clear();
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry.kind === 'capture') this.measure(entry, window);
      if (entry.kind !== 'clear-depth') ink.add(entry.kind === 'run' ? plan.measure.run(entry) : entry.pixels);
    }
    capture.cropped = !holds(window, ink);
    if (capture.cropped) this.uncropped.clear().add(ink);
    narrow(ink, window);
    if (filters) plan.effects.spread(capture, outer);
    else if (pixels !== ink) pixels.clear().add(ink);
    if (mask) plan.masks.fit(capture);
  }

  private visit(entries: readonly Entry[]): void {
    const { walls } = this;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry.kind === 'clear-depth') walls.length = 0;
      else if (entry.kind === 'capture') this.decide(entry);
      else if (entry.depthWrite) walls.push(entry);
    }
  }

  private decide(capture: Capture): void {
    const { space, grouping } = capture;
    if (!capture.owner) this.measure(capture, this.canvas);
    if (capture.pixels.empty) {
      capture.path = 'culled';
      return;
    }
    capture.opacity = space.wholeOpacity;
    capture.keepsDepth = grouping.depthWrite ?? capture.opacity === 1;
    capture.cut = capture.testsDepth && this.isCut(capture);
    capture.expired = capture.finished = false;
    capture.currentPlacement = -1;
    if (capture.shape) capture.shape.currentPlacement = -1;
    capture.path = pathOf(capture, this.canvas);
    if (capture.cropped && capture.path === 'packed' && !capture.owner) this.uncrop(capture);
    if (capture.path === 'packed' || (capture.path === 'in-place' && capture.fades)) this.captures++;
    if (capture.masked) this.visit(capture.shape!.entries);

    const before = this.walls.length;
    this.visit(capture.entries);
    if (!capture.keepsDepth) this.walls.length = before;
  }

  /** One cropped capture makes every pixel of its sheet pay for the test. */
  private uncrop(capture: Capture): void {
    const { uncropped } = this;
    // A mask or an effect has a window of its own, and must stay cropped to it.
    if (capture.window !== capture.ink || !isSmall(uncropped)) return;
    capture.ink.add(uncropped);
    capture.cropped = false;
  }

  private isCut({ ink }: Capture): boolean {
    for (let i = 0; i < this.walls.length; i++) {
      const wall = this.plan.measure.run(this.walls.at(i));
      if (wall.near > ink.far && wall.overlaps(ink)) return true;
    }
    return false;
  }
}

/**
 * - `direct`: the contents are drawn as if the group were not there. A lone item takes the group's opacity.
 * - `packed`: they are drawn into a rectangle of a shared sheet, which comes back as one quad.
 * - `in-place`: the backdrop is copied, they are drawn over it, and the copy is laid back with alpha `1 - opacity`.
 */
export function pathOf(capture: Capture, canvas: Box): Path {
  const { opacity, normalOnly, keepsDepth, masked } = capture;
  const { isolate, blend, filters } = capture.grouping;
  // Isolating contents that all blend `normal` changes no pixel.
  if (filters || (isolate && !(normalOnly && blend === 'normal'))) return 'packed';
  const depthMatters = capture.writesDepth && capture.testedLater;
  if (!masked && (capture.single || (opacity === 1 && (keepsDepth || !depthMatters)))) return 'direct';
  if (masked && !fitsTwice(capture.ink, canvas.right)) return 'in-place';
  if (normalOnly && !capture.cut && !(keepsDepth && depthMatters) && packsExactly(capture)) return 'packed';
  return 'in-place';
}

/**
 * A sheet rounds both colour and alpha for each layer, where drawing in place rounds only colour. The extra error
 * is scaled by the opacity, and must stay within the law's tolerance of half a step for each layer.
 */
function packsExactly({ layers, opacity }: Capture): boolean {
  return layers <= 6 || opacity <= 0.5 || layers * (opacity - 0.5) <= 2;
}
