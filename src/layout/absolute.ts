import type { Bounds } from '../math/box.js';
import type { Axis, Item, Placement } from './item.js';
import { isRow, pixelsOf, SHARES, type FlexStyle, type Length } from './style.js';

// Boxes that are out of the flow, by CSS Positioned Layout. They are placed in a box that may be several levels up.

/** A stretch of one axis. */
type Span = readonly [start: number, length: number];

/** The stretch that an item has to itself, and how much of what it leaves of that goes before it. */
interface Room {
  readonly start: number;
  readonly length: number;
  readonly share: number;
  /** Whether it is held at both ends. */
  readonly pinned: boolean;
}

/** With neither inset, it is `share` of the way along `inner`, and has as much of `block` as it can reach from there. */
function roomOf(insets: readonly (Length | undefined)[], [start, length]: Span, inner: Span, share: number): Room {
  const [before, after] = insets.map((inset) => pixelsOf(inset, length));
  if (before !== undefined || after !== undefined) {
    const pinned = before !== undefined && after !== undefined;
    const rest = length - (before ?? 0) - (after ?? 0);
    return { start: start + (before ?? 0), length: rest, share: Number(before === undefined), pinned };
  }
  const at = inner[0] + inner[1] * share;
  const reach = Math.min(
    share > 0 ? (at - start) / share : Infinity,
    share < 1 ? (start + length - at) / (1 - share) : Infinity,
  );
  return { start: at - reach * share, length: reach, share, pinned: false };
}

function startIn({ start, length, share, pinned }: Room, { before, after, margins }: Axis, size: number): number {
  if (pinned && before === 'auto') share = after === 'auto' ? 0.5 : 1;
  return start + (before === 'auto' ? 0 : before) + (length - margins - size) * share;
}

/** `block` is the box that it is placed in, and `inner` is within the padding of its parent, which has the style `parent`. */
export function placeAbsolute(item: Item, parent: FlexStyle, block: Bounds, inner: Bounds): Placement {
  const { top, right, bottom, left, alignSelf = 'auto' } = item.contents.style;
  const shareOf = (keyword: string, reversed: boolean) => Math.abs(Number(reversed) - (SHARES[keyword] ?? 0));
  const along = shareOf(parent.justifyContent, parent.flexDirection.endsWith('reverse'));
  const across = shareOf(alignSelf === 'auto' ? parent.alignItems : alignSelf, parent.flexWrap === 'wrap-reverse');
  const [shareX, shareY] = isRow(parent) ? [along, across] : [across, along];
  const roomX = roomOf([left, right], [block.x, block.width], [inner.x, inner.width], shareX);
  const roomY = roomOf([top, bottom], [block.y, block.height], [inner.y, inner.height], shareY);
  return placeIn(item, roomX, roomY, roomX.length);
}

/** The outermost box is sized as an absolute one in the canvas, but does not wrap to that, and stays at its origin. */
export function placeOutermost(item: Item, width: number, height: number): Placement {
  const { top, right, bottom, left } = item.contents.style;
  const [roomX, roomY] = [roomOf([left, right], [0, width], [0, 0], 0), roomOf([top, bottom], [0, height], [0, 0], 0)];
  return { ...placeIn(item, roomX, roomY, Infinity), x: 0, y: 0 };
}

function placeIn(item: Item, roomX: Room, roomY: Room, wrapsAt: number): Placement {
  const { x, y } = item;
  const width = roomX.pinned ? x.clamp(x.size ?? roomX.length - x.margins) : item.widthIn(wrapsAt);
  const height = roomY.pinned ? y.clamp(y.size ?? roomY.length - y.margins) : item.heightAt(width);
  const definite = roomY.pinned || y.size !== undefined;
  return { x: startIn(roomX, x, width), y: startIn(roomY, y, height), width, height, definite };
}

/** How far a relative item is moved from its place in a box of this inner size. */
export function offsetOf({ contents, x, y }: Item): [x: number, y: number] {
  const { position, top, right, bottom, left } = contents.style;
  if (position !== 'relative') return [0, 0];
  return [
    pixelsOf(left, x.whole) ?? -(pixelsOf(right, x.whole) ?? 0),
    pixelsOf(top, y.whole) ?? -(pixelsOf(bottom, y.whole) ?? 0),
  ];
}
