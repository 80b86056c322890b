import { MeasureMode, type Node as YogaNode } from 'yoga-layout/load';
import type { Wrappable } from '../elements/text/wrappable.js';
import { Box } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { createYogaNode } from './yoga.js';

/** What a box holds one of its children in: a node of Yoga's, and the place that it was given. */
export abstract class Slot {
  readonly yoga: YogaNode = createYogaNode();
  /** In its parent's space, in whole pixels. */
  readonly box = new Box().set(0, 0, 0, 0);
  /** Where the origin of its node goes. */
  x = 0;
  y = 0;
  /** Whether its node has changed since Yoga was told. */
  stale = true;
  /** Whether it has been in Yoga's tree since it was last placed. */
  private placed = false;

  constructor(readonly node: SceneNode) {}

  /** Tells Yoga of its node. */
  abstract sync(): void;

  /** CSS's min-content contribution: the least width that it takes of its parent, with its margins. */
  abstract get leastWidth(): number;

  /** Keeps it from shrinking to less than its contents, as CSS does in a row. It is `alone` if that holds no other. */
  abstract holdOpen(row: boolean, alone: boolean): void;

  /** How much it gives way in a parent that goes along a row or a column, and that may scroll. */
  abstract shrinkIn(row: boolean, scrolls: boolean): number;

  /** Its box has been set. `width` is that before rounding, and `x` and `y` are where it is in the outermost box. */
  protected abstract settle(width: number, x: number, y: number): void;

  /** Takes Yoga's result, if that is new. Its parent's top left is at (`x`, `y`) in the outermost box. */
  place(x: number, y: number, isRoot = false): void {
    const { yoga, box, x: oldX, y: oldY } = this;
    if (!yoga.hasNewLayout()) return;
    yoga.markLayoutSeen();
    const { left, top, width, height } = { ...yoga.getComputedLayout(), ...(isRoot && { left: 0, top: 0 }) };
    // Edges are rounded where they are in the outermost box, so that neighbours meet and errors do not add up.
    const round = (at: number, from: number) => Math.round(from + at) - Math.round(from) || 0;
    box.set(round(left, x), round(top, y), round(left + width, x), round(top + height, y));
    this.settle(width, x + left, y + top);
    if (!this.placed || this.x !== oldX || this.y !== oldY) this.node.markDirty(Dirty.Transform);
    this.placed = true;
  }

  free(): void {
    // Freeing alone would not tell its parent to lay out again.
    this.yoga.getParent()?.removeChild(this.yoga);
    this.yoga.free();
  }
}

/** Holds any element, at the size of its local bounds. */
export class FixedSlot extends Slot {
  private bounds = { x: 0, y: 0, width: 0 };

  sync(): void {
    const { width, height } = (this.bounds = this.node.getLocalBounds());
    this.yoga.setWidth(width);
    this.yoga.setHeight(height);
    // Its bounds may have moved with no change of size, which Yoga would not tell.
    if (this.box.left - this.bounds.x === this.x && this.box.top - this.bounds.y === this.y) return;
    this.settle();
    this.node.markDirty(Dirty.Transform);
  }

  get leastWidth(): number {
    return this.bounds.width;
  }

  holdOpen(): void {}

  shrinkIn(): number {
    return 0;
  }

  protected settle(): void {
    this.x = this.box.left - this.bounds.x;
    this.y = this.box.top - this.bounds.y;
  }
}

/** Yoga's numbers have 24 bits, so a text that was measured to fit may be given a hair less. */
const HAIR = 0.01;

/** Holds a text, which wraps to the room that it gets. */
export class TextSlot extends Slot {
  declare readonly node: SceneNode<SceneNode['values'] & { width?: number }> & Wrappable;
  private content: object | undefined;
  /** Its size with no wrapping. */
  private natural = { width: 0, height: 0 };
  private least: number | undefined;

  constructor(node: SceneNode & Wrappable) {
    super(node);
    this.yoga.setMeasureFunc((room, mode) => {
      if (mode === MeasureMode.Undefined || room + HAIR >= this.natural.width) return this.natural;
      const { width, height } = node.sizeIn(room + HAIR);
      // As in CSS, a text that wraps takes all of its room.
      return { width: Math.max(width, room), height };
    });
  }

  sync(): void {
    const { node, yoga } = this;
    if (this.content === node.content) return;
    this.content = node.content;
    this.least = undefined;
    const { width, height } = node.sizeIn(Infinity);
    this.natural = { width, height };
    yoga.setWidth(node.values.width === undefined ? 'auto' : width);
    yoga.markDirty();
  }

  get leastWidth(): number {
    return (this.least ??= this.node.leastRoom());
  }

  /** With no neighbour to take room from, a long word is better broken than left to stick out. */
  holdOpen(row: boolean, alone: boolean): void {
    this.yoga.setMinWidth(row && !alone ? this.leastWidth : undefined);
  }

  shrinkIn(row: boolean): number {
    return Number(row && this.node.values.width === undefined);
  }

  protected settle(room: number): void {
    const { area, share } = this.node.wrapTo(room + HAIR >= this.natural.width ? Infinity : room + HAIR);
    this.x = this.box.left - area.left + (room - (area.right - area.left)) * share;
    this.y = this.box.top - area.top;
  }
}
