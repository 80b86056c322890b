import type { Bounds } from '../math/box.js';
import { pixelsOf, sidesOf, type FlexStyle, type Four, type Length } from './style.js';

/** What of a style bears on an item's own size and place. Anything but a box has at most a size. */
export type ItemStyle = Partial<FlexStyle>;

/** Where an item goes, before rounding. */
export interface Placement extends Bounds {
  /** Whether its height is one that percentages can be of. */
  readonly definite: boolean;
}

/** What an item holds, as far as sizing goes. Every length is without the item's padding. */
export interface Contents {
  readonly style: ItemStyle;
  /** CSS's min-content and max-content widths: with every line broken that can be, and with none. */
  readonly leastWidth: number;
  readonly fullWidth: number;
  /** Whether it is a text, whose words may be broken if nothing else can give way. */
  readonly breaks: boolean;
  /** Whether it can be lower than its contents, because a `Scroll` takes up the difference. */
  readonly scrollsDown: boolean;
  /** How low it can be then. */
  leastHeightAt(width: number): number;
  /** `limit` is the height at which a column wraps. */
  heightAt(width: number, limit: number): number;
  /** How far down its first line of text stands, if it has one. */
  baselineAt(width: number, height: number): number | undefined;
}

/** An item's lengths along x or y, in pixels. Its sizes include its padding. */
export class Axis {
  /** Each is `undefined` where it is `'auto'`. */
  readonly size: number | undefined;
  readonly min: number | undefined;
  readonly max: number;
  /** Both margins together, with `'auto'` as 0. */
  readonly margins: number;

  constructor(
    [size, min, max]: readonly (Length | 'auto' | undefined)[],
    /** What percentages are of. */
    readonly whole: number | undefined,
    /** Both sides together. */
    readonly padding: number,
    readonly before: number | 'auto',
    readonly after: number | 'auto',
  ) {
    this.size = pixelsOf(size, whole);
    this.min = min === undefined ? undefined : (pixelsOf(min, whole) ?? 0);
    this.max = pixelsOf(max, whole) ?? Infinity;
    this.margins = (pixelsOf(before, 0) ?? 0) + (pixelsOf(after, 0) ?? 0);
  }

  get hasAutoMargin(): boolean {
    return this.before === 'auto' || this.after === 'auto';
  }

  /** The most that it can have inside its padding. A column wraps at that. */
  get innerLimit(): number {
    return this.clamp(this.size ?? Infinity) - this.padding;
  }

  clamp(size: number): number {
    return Math.max(Math.min(size, this.max), this.min ?? 0, this.padding);
  }
}

/** Some contents with their style worked out for a box of this inner size. A side that is not definite is `undefined`. */
export class Item {
  readonly x: Axis;
  readonly y: Axis;
  readonly padding: Four<number>;

  constructor(
    readonly contents: Contents,
    width: number | undefined,
    height: number | undefined,
  ) {
    const { style } = contents;
    // On all four sides, a percentage is of the width.
    const padding = sidesOf(style.padding).map((side) => pixelsOf(side, width) ?? 0);
    const margin = sidesOf(style.margin).map((side) => (side === 'auto' ? side : (pixelsOf(side, width) ?? 0)));
    const [top, right, bottom, left] = (this.padding = padding as unknown as Four<number>);
    this.x = new Axis([style.width, style.minWidth, style.maxWidth], width, left + right, margin[3]!, margin[1]!);
    this.y = new Axis([style.height, style.minHeight, style.maxHeight], height, top + bottom, margin[0]!, margin[2]!);
  }

  /** Its own width, or else that of its contents, as far as they can be wrapped to fit `room` with its margins. */
  widthIn(room: number): number {
    const { x, contents } = this;
    if (x.size !== undefined) return x.clamp(x.size);
    const inner = room - x.margins - x.padding;
    const { fullWidth } = contents;
    return x.clamp((fullWidth <= inner ? fullWidth : Math.max(inner, contents.leastWidth)) + x.padding);
  }

  /** That of its contents with its padding, whatever height it is given. */
  contentHeightAt(width: number): number {
    const { x, y } = this;
    return this.contents.heightAt(width - x.padding, y.innerLimit) + y.padding;
  }

  /** The same with no room for what a `Scroll` in it holds. */
  leastHeightAt(width: number): number {
    const { contents, x, y } = this;
    return contents.scrollsDown ? contents.leastHeightAt(width - x.padding) + y.padding : this.contentHeightAt(width);
  }

  /** Its own height, or else that of its contents. */
  heightAt(width: number): number {
    return this.y.clamp(this.y.size ?? this.contentHeightAt(width));
  }

  /** From its top edge. With no text, it stands on its bottom edge. */
  baselineAt(width: number, height: number): number {
    const inner = this.contents.baselineAt(width - this.x.padding, height - this.y.padding);
    return inner === undefined ? height : inner + this.padding[0];
  }
}
