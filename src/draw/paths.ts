import type { Capture, Entry, Path, Run } from './entries.js';
import type { Measure } from './measure.js';
import { List } from './pool.js';

/** Gives each translucent the cheapest path that keeps its law in this frame. */
export class Paths {
  /** How many need a capture. */
  captures = 0;
  /** The runs whose depth is in the buffer at this point of the order. */
  private readonly walls = new List<Run>();

  constructor(private readonly measure: Measure) {}

  update(entries: readonly Entry[]): void {
    this.captures = this.walls.length = 0;
    this.visit(entries);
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
    const { node, grouping } = capture.item;
    if (!capture.owner) this.measure.capture(capture);
    if (capture.pixels.empty) {
      capture.path = 'culled';
      return;
    }
    capture.opacity = node.ownOpacity * node.up!.space!.opacity;
    capture.keepsDepth = grouping.depthWrite ?? capture.opacity === 1;
    capture.cut = capture.testsDepth && this.isCut(capture);
    capture.expired = false;
    capture.path = pathOf(capture);
    if (capture.path === 'packed' || (capture.path === 'in-place' && capture.opacity < 1)) this.captures++;

    const before = this.walls.length;
    this.visit(capture.entries);
    if (!capture.keepsDepth) this.walls.length = before;
  }

  private isCut({ pixels }: Capture): boolean {
    for (let i = 0; i < this.walls.length; i++) {
      const wall = this.measure.run(this.walls.at(i));
      if (wall.near > pixels.far && wall.overlaps(pixels)) return true;
    }
    return false;
  }
}

/**
 * - `direct`: the contents are drawn as if the group were not there. A lone item takes the group's opacity.
 * - `packed`: they are drawn into a rectangle of a shared sheet, which comes back as one quad.
 * - `in-place`: the backdrop is copied, they are drawn over it, and the copy is laid back with alpha `1 - opacity`.
 */
function pathOf(capture: Capture): Path {
  const { opacity, normalOnly, keepsDepth } = capture;
  const { isolate, blend } = capture.item.grouping;
  // Isolating contents that all blend `normal` changes no pixel.
  if (isolate && !(normalOnly && blend === 'normal')) return 'packed';
  const depthMatters = capture.writesDepth && capture.testedLater;
  if (capture.single || (opacity === 1 && (keepsDepth || !depthMatters))) return 'direct';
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
