import { Box } from '../math/box.js';
import type { Grouping, Primitive } from '../scene/primitives.js';
import type { Space } from '../scene/space.js';
import type { Entry } from './entries.js';
import type { GroupItem } from './order.js';

/** How a translucent is drawn. `culled` is off screen. The rest are in `paths.ts`. */
export type Path = 'culled' | 'direct' | 'packed' | 'in-place';

/** One item of a translucent, a mask or an effect, or the shape of such an item of a mask. */
export class Capture {
  readonly kind = 'capture';
  readonly entries: Entry[] = [];
  /** Those of its item, kept at hand since each frame reads them. */
  readonly grouping: Grouping;
  readonly space: Space;
  shape: Capture | null = null;
  /** Whether it is a mask's shape, or is inside one. */
  readonly stencil: boolean;

  /** Whether all in it blends `normal`, so that it looks the same over any backdrop. */
  normalOnly = true;
  /** How many items there are in it, at any depth. */
  size = 0;
  /** How many times a pixel of it may be covered. */
  layers = 0;
  /** Whether it is one item that can be faded by its own opacity. */
  single = false;
  testsDepth = false;
  writesDepth = false;
  /** Whether a later item tests the depth that it may leave. */
  testedLater = false;

  // Decided for each frame. Boxes are in device pixels of the canvas.
  /** Where its contents are drawn, and their range of z. */
  readonly ink = new Box();
  /** What it may change: the very same box, but for an effect, which may spread. */
  readonly pixels: Box;
  /** What a mask or an effect lets its contents reach. A translucent has no use for one. */
  readonly window: Box;
  /** For an effect, the device pixels to one of its own. */
  density = 1;
  /** Whether its own runs reach past `ink`. */
  cropped = false;
  /** Whether it is a mask or is inside one, so that the edge of the target is not all that crops it. */
  clipped = false;
  /** Whether its shape must be drawn and read. */
  masked = false;
  path: Path = 'culled';
  opacity = 1;
  keepsDepth = false;
  /** Whether a wall may hide some of it. */
  cut = false;
  /** Whether the frame has moved past it, and its depth is not to be drawn again. */
  expired = false;
  /** Whether all of it has been drawn, so that its shape limits its depth. */
  finished = false;
  /** The record that says where its contents go now. A shape that is drawn again in one frame takes a new one. */
  currentPlacement = -1;

  constructor(
    /** The translucent that it is directly in. */
    readonly owner: Capture | null,
    readonly item: GroupItem,
    /** Its record in the placement table. */
    readonly placement: number,
  ) {
    const grouping = (this.grouping = item.grouping);
    this.space = item.node.space!;
    // An effect's filters come and go with no reordering.
    const effect = 'filters' in grouping;
    this.stencil = grouping.stencil ?? owner?.stencil ?? false;
    this.pixels = effect ? new Box() : this.ink;
    this.window = effect || grouping.mask ? new Box() : this.ink;
  }

  /** Whether some of what was under it must still show where it covers that. */
  get fades(): boolean {
    return this.opacity < 1 || this.masked;
  }

  count(leaf: Primitive, testsDepth: boolean, writesDepth: boolean): void {
    const known = leaf.kind === 'flat' || !leaf.drawing;
    this.normalOnly &&= known && leaf.blend === 'normal';
    this.single =
      this.size++ === 0 && known && leaf.layers === 1 && (leaf.blend === 'normal' || leaf.blend === 'multiply');
    // A solid item replaces what is under it, so it adds no rounding error.
    this.layers += leaf.pass === 'solid' ? 0 : leaf.layers;
    this.testsDepth ||= testsDepth;
    this.writesDepth ||= writesDepth;
  }

  /** Call once all its entries are in. It counts toward its owner. */
  close(): void {
    const { owner } = this;
    const { blend, stencil, filters } = this.grouping;
    if (!owner || stencil) return;
    owner.normalOnly &&= this.normalOnly && blend === 'normal' && !filters?.shader && !filters?.glow;
    owner.size += this.size;
    owner.layers += this.layers;
    owner.single = false;
    owner.testsDepth ||= this.testsDepth;
    owner.writesDepth ||= this.writesDepth;
  }
}
