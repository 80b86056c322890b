import { breakIntoLines, lengthOf, resolveLengths, type Flexible } from './flex-lines.js';
import type { Axis, Contents, Item } from './item.js';
import { isRow, pixelsOf, sidesOf, type Alignment, type FlexStyle } from './style.js';

// How large the items of one box are. Yoga knows neither min-content nor max-content, shares room out only twice, and
// takes time that doubles with each level of nesting. So sizes are worked out here, and it is given only those.

/** A box, as its items see it. */
export interface FlexBox {
  readonly style: FlexStyle;
  readonly scrolls: boolean;
  /** Those that are in its flow, for an inner size of which a side may not be definite. */
  itemsFor(width: number | undefined, height: number | undefined): readonly Item[];
}

/** An item with its size in one box. */
export class Sized implements Flexible {
  readonly main: Axis;
  readonly cross: Axis;
  readonly align: Alignment;
  readonly stretches: boolean;
  readonly base: number;
  readonly hypothetical: number;
  readonly grow: number;
  readonly shrink: number;
  size = 0;
  /** Across the direction, before it is stretched. */
  crossSize = 0;
  /** How far it is moved from the start of its line, to stand on the baseline. */
  shift = 0;
  /** Whether its size along the direction is one that percentages can be of, even if its box's is not. */
  readonly definite: boolean;
  private knownMin: number | undefined;

  constructor(
    readonly item: Item,
    box: FlexBox,
    private readonly row: boolean,
    /** Whether it has no neighbour. */
    private readonly alone: boolean,
    /** The box's inner width. */
    width: number,
  ) {
    const { contents, x, y } = item;
    const { alignSelf = 'auto', flexGrow = 0, flexShrink, flexBasis = 'auto' } = contents.style;
    const main = (this.main = row ? x : y);
    this.cross = row ? y : x;
    this.align = alignSelf === 'auto' ? box.style.alignItems : alignSelf;
    const crossSize = (row ? contents.style.height : contents.style.width) ?? 'auto';
    this.stretches = this.align === 'stretch' && crossSize === 'auto' && !this.cross.hasAutoMargin;
    this.grow = flexGrow;
    this.shrink = flexShrink ?? Number(!box.scrolls || (row && alone && contents.breaks));
    if (!row) {
      const fills = this.stretches && box.style.flexWrap === 'nowrap' && width < Infinity;
      this.crossSize = fills ? x.clamp(width - x.margins) : item.widthIn(width);
      if (contents.breaks && x.size === undefined) this.crossSize = Math.min(this.crossSize, width);
    }
    const given = flexBasis === 'auto' ? main.size : pixelsOf(flexBasis, main.whole);
    this.definite = given !== undefined;
    this.base = Math.max(
      given ?? (row ? contents.fullWidth + x.padding : item.contentHeightAt(this.crossSize)),
      main.padding,
    );
    // Only a basis can be less than the automatic minimum, and that is slow to find.
    this.hypothetical = flexBasis === 'auto' ? main.clamp(this.base) : this.clamp(this.base);
  }

  get padding(): number {
    return this.main.padding;
  }

  get margins(): number {
    return this.main.margins;
  }

  get isOnBaseline(): boolean {
    return this.row && this.align === 'baseline' && !this.cross.hasAutoMargin;
  }

  clamp(size: number): number {
    return Math.max(this.main.clamp(size), (this.knownMin ??= this.main.min ?? this.automaticMin));
  }

  /** As in CSS, it is no smaller than its contents need, unless it is given a size that is. */
  private get automaticMin(): number {
    const { item, main, row } = this;
    const { contents } = item;
    if (row && contents.breaks && this.alone) return 0;
    const needed = row ? contents.leastWidth + main.padding : item.leastHeightAt(this.crossSize);
    return Math.min(needed, main.size ?? Infinity, main.max);
  }
}

/** The items of a box in their lines, and the gaps along and between those. */
export interface Sizing {
  readonly lines: readonly (readonly Sized[])[];
  readonly gap: number;
  readonly lineGap: number;
}

/**
 * Sizes the items for an inner width. `height` is the inner height if that is definite. A column wraps at `limit`, and
 * is left to the caller to flex, since its height may follow from its items.
 */
function toLines(box: FlexBox, width: number, height: number | undefined, limit: number): Sizing {
  const { style } = box;
  const row = isRow(style);
  const whole = width < Infinity ? width : undefined;
  const gaps = sidesOf(style.gap);
  const [down, across] = [pixelsOf(gaps[0], height) ?? 0, pixelsOf(gaps[1], whole) ?? 0];
  const [gap, lineGap] = row ? [across, down] : [down, across];
  const items = box.itemsFor(whole, height);
  const sized = items.map((item) => new Sized(item, box, row, items.length === 1, width));
  const lines = breakIntoLines(sized, style.flexWrap === 'nowrap' ? Infinity : row ? width : limit, gap);
  for (const line of row ? lines : []) {
    resolveLengths(line, width, gap);
    for (const each of line) each.crossSize = each.item.heightAt(each.size);
    shiftToBaseline(line, style.flexWrap === 'wrap-reverse');
  }
  return { lines, gap, lineGap };
}

/** With `fromBottom`, the line starts at its bottom. */
function shiftToBaseline(line: readonly Sized[], fromBottom: boolean): void {
  const standing = line.filter(({ isOnBaseline }) => isOnBaseline);
  const distances = standing.map(({ item, size, crossSize, cross }) => {
    const ascent = (cross.before as number) + item.baselineAt(size, crossSize);
    return fromBottom ? crossSize + cross.margins - ascent : ascent;
  });
  const furthest = distances.reduce((most, distance) => Math.max(most, distance), -Infinity);
  for (const [i, each] of standing.entries()) each.shift = furthest - distances[i]!;
}

/** How far a line reaches across the direction. */
export const lineBreadthOf = (line: readonly Sized[]): number =>
  line.reduce((most, { crossSize, cross, shift }) => Math.max(most, crossSize + cross.margins + shift), 0);

/** The same of all the lines together. */
export const breadthOf = ({ lines, lineGap }: Sizing): number =>
  lines.reduce((sum, line, i) => sum + (i && lineGap) + lineBreadthOf(line), 0);

/** The sizes of the items in a box of this inner size. */
export function sizeItems(box: FlexBox, width: number, height: number, definite: boolean): Sizing {
  const sizing = toLines(box, width, definite ? height : undefined, height);
  for (const line of isRow(box.style) ? [] : sizing.lines) {
    resolveLengths(line, height, sizing.gap);
    // An item that is wider than a column that wraps makes as much room for the rest of its line.
    const breadth = lineBreadthOf(line);
    if (box.style.flexWrap === 'nowrap' || breadth <= width) continue;
    for (const each of line) if (!each.item.contents.breaks) each.crossSize = each.item.widthIn(breadth);
  }
  return sizing;
}

/** The inner height that a box's items need at an inner width. A column wraps at `limit`. */
export function contentHeightOf(box: FlexBox, width: number, limit: number): number {
  const sizing = toLines(box, width, undefined, limit);
  if (isRow(box.style)) return breadthOf(sizing);
  return sizing.lines.reduce((most, line) => Math.max(most, lengthOf(line, sizing.gap)), 0);
}

/** Whether an item of a box can be lower than its contents, with no height of its own to stop that. */
export const givesWay = ({ scrollsDown, style }: Contents, row: boolean): boolean =>
  scrollsDown && typeof style.height !== 'number' && (row || style.flexShrink !== 0);

/** The inner height that a box's items need at an inner width, with no room for what a `Scroll` holds. */
export function leastHeightOf(box: FlexBox, width: number): number {
  const { lines, gap, lineGap } = toLines(box, width, undefined, Infinity);
  const row = isRow(box.style);
  const leastOf = ({ item, size, crossSize, hypothetical }: Sized) => {
    const whole = row ? crossSize : hypothetical;
    const least = givesWay(item.contents, row) ? item.y.clamp(item.leastHeightAt(row ? size : crossSize)) : whole;
    return Math.min(least, whole) + item.y.margins;
  };
  const heights = row
    ? lines.map((line) => line.reduce((most, each) => Math.max(most, leastOf(each)), 0))
    : lines.flat().map(leastOf);
  return heights.reduce((sum, height, i) => sum + height + (i && (row ? lineGap : gap)), 0);
}

/** What an item adds to the width of a row in a `room` of 0 or of `Infinity`. One that cannot flex to that keeps its basis. */
function contributionOf({ item, definite, base, hypothetical, grow, shrink }: Sized, room: number): number {
  const wanted = item.widthIn(room || -Infinity);
  const isStuck = definite && base !== wanted && (base < wanted ? grow : shrink) === 0;
  return (isStuck ? hypothetical : wanted) + item.x.margins;
}

/** The inner width that a box's items need in a `room` of 0 or of `Infinity`. A column wraps at `limit`. */
export function contentWidthOf(box: FlexBox, room: number, limit: number): number {
  const { style } = box;
  const [row, wraps] = [isRow(style), style.flexWrap !== 'nowrap'];
  if (!row && wraps && room > 0) return breadthOf(toLines(box, room, undefined, limit));
  const items = box.itemsFor(undefined, undefined);
  if (!row || (wraps && room === 0))
    return items.reduce((most, item) => Math.max(most, item.widthIn(room || -Infinity) + item.x.margins), 0);
  const gap = pixelsOf(sidesOf(style.gap)[1], undefined) ?? 0;
  const sized = items.map((item) => new Sized(item, box, row, items.length === 1, Infinity));
  return Math.max(
    sized.reduce((sum, each, i) => sum + contributionOf(each, room) + (i && gap), 0),
    0,
  );
}
