import type { Wrappable } from '../elements/text/wrappable.js';
import { Box, type Bounds } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { Item, type Contents, type ItemStyle, type Placement } from './item.js';

/** What a box holds one of its children in: what is known of its size, and the place that it was given. */
export abstract class Slot implements Contents {
  /** In its parent's space, in whole pixels. */
  readonly box = new Box().set(0, 0, 0, 0);
  /** Where the origin of its node goes. */
  x = 0;
  y = 0;
  /** Whether its node may have changed since it was last synced. */
  stale = true;
  /** Whether it got another size when it was last placed. */
  resized = false;
  private placed = false;
  /** The last few, since a box is measured and placed with different sizes. */
  private items: Item[] = [];

  abstract readonly style: ItemStyle;
  abstract readonly leastWidth: number;
  abstract readonly fullWidth: number;

  constructor(readonly node: SceneNode) {}

  get breaks(): boolean {
    return false;
  }

  get scrollsDown(): boolean {
    return false;
  }

  leastHeightAt(width: number): number {
    return this.heightAt(width, Infinity);
  }

  abstract heightAt(width: number, limit: number): number;

  baselineAt(_width: number, _height: number): number | undefined {
    return undefined;
  }

  /** Catches up with its node. Returns whether that may change any size or place. */
  sync(): boolean {
    const changed = this.stale && this.read();
    this.stale = false;
    if (changed) this.items = [];
    return changed;
  }

  /** It as an item of a box of this inner size. */
  itemFor(width: number | undefined, height: number | undefined): Item {
    let item = this.items.find(({ x, y }) => x.whole === width && y.whole === height);
    if (!item) this.items = [(item = new Item(this, width, height)), ...this.items.slice(0, 2)];
    return item;
  }

  /** Takes its place in its parent, whose top left is at (`x`, `y`) in the outermost box. Absolute boxes in it go in `block`. */
  place(at: Placement, item: Item, x: number, y: number, block: Bounds): void {
    const { x: oldX, y: oldY } = this;
    // Edges are rounded where they are in the outermost box, so that neighbours meet and errors do not add up.
    const round = (edge: number, from: number) => Math.round(from + edge) - Math.round(from) || 0;
    const { width, height } = this.box.toBounds();
    this.box.set(round(at.x, x), round(at.y, y), round(at.x + at.width, x), round(at.y + at.height, y));
    const { left, top, right, bottom } = this.box;
    this.resized = this.placed && (right - left !== width || bottom - top !== height);
    this.settle({ x: x + at.x, y: y + at.y, width: at.width, height: at.height, definite: at.definite }, item, block);
    if (!this.placed || this.x !== oldX || this.y !== oldY) this.node.markDirty(Dirty.Transform);
    this.placed = true;
  }

  /** Gives back what it holds of Yoga's. */
  free(): void {}

  /** Reads its node again, and returns whether anything that it goes by has changed. */
  protected abstract read(): boolean;

  /** Its `box` has been set. `at` is where that is in the outermost box. */
  protected abstract settle(at: Placement, item: Item, block: Bounds): void;
}

/** Holds any element, at the size of its local bounds. */
export class FixedSlot extends Slot {
  style: ItemStyle = {};
  private bounds: Bounds = { x: NaN, y: NaN, width: 0, height: 0 };

  get leastWidth(): number {
    return this.bounds.width;
  }

  get fullWidth(): number {
    return this.bounds.width;
  }

  heightAt(): number {
    return this.bounds.height;
  }

  protected read(): boolean {
    const old = this.bounds;
    const { x, y, width, height } = (this.bounds = this.node.getLocalBounds());
    this.style = { width, height, flexShrink: 0 };
    return x !== old.x || y !== old.y || width !== old.width || height !== old.height;
  }

  protected settle(): void {
    this.x = this.box.left - this.bounds.x;
    this.y = this.box.top - this.bounds.y;
  }
}

/** In pixels: a text that was measured to fit may be given this much less, by rounding. */
const HAIR = 0.01;

/** Holds a text, which wraps to the room that it gets. */
export class TextSlot extends Slot {
  declare readonly node: SceneNode<SceneNode['values'] & { width?: number }> & Wrappable;
  style: ItemStyle = {};
  private content: object | undefined;
  /** Its size with no wrapping, and in the room that it was last measured for. */
  private natural = { width: 0, height: 0, baseline: 0 };
  private wrapped = { room: NaN, height: 0, baseline: 0 };
  private least: number | undefined;
  /** The room that its node was last wrapped to. */
  private settledIn = NaN;
  private shift = { x: 0, y: 0 };

  get leastWidth(): number {
    return (this.least ??= this.node.leastRoom());
  }

  get fullWidth(): number {
    return this.natural.width;
  }

  override get breaks(): boolean {
    return true;
  }

  heightAt(width: number): number {
    return this.sizeAt(width).height;
  }

  override baselineAt(width: number): number {
    return this.sizeAt(width).baseline;
  }

  protected read(): boolean {
    const { node } = this;
    if (this.content === node.content) return false;
    this.content = node.content;
    this.least = undefined;
    this.wrapped.room = this.settledIn = NaN;
    this.natural = node.sizeIn(Infinity);
    this.style = node.values.width === undefined ? {} : { width: this.natural.width, flexShrink: 0 };
    return true;
  }

  protected settle({ width }: Placement): void {
    if (width !== this.settledIn) {
      const { area, share } = this.node.wrapTo(this.roomIn(width));
      this.shift = { x: (width - (area.right - area.left)) * share - area.left, y: -area.top };
      this.settledIn = width;
    }
    this.x = this.box.left + this.shift.x;
    this.y = this.box.top + this.shift.y;
  }

  private roomIn(width: number): number {
    return width + HAIR >= this.natural.width ? Infinity : width + HAIR;
  }

  private sizeAt(width: number): { height: number; baseline: number } {
    const room = this.roomIn(width);
    if (room === Infinity) return this.natural;
    if (room !== this.wrapped.room) this.wrapped = { ...this.node.sizeIn(room), room };
    return this.wrapped;
  }
}
