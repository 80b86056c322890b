import { Align, Edge, FlexDirection, Gutter, Justify, Wrap } from 'yoga-layout/load';
import type { Bounds } from '../math/box.js';
import { breadthOf, lineBreadthOf, type Sized, type Sizing } from './sizing.js';
import { isRow, SHARES, type FlexStyle } from './style.js';
import { createYogaNode } from './yoga.js';

// prettier-ignore
const DIRECTIONS = {
  row: FlexDirection.Row, column: FlexDirection.Column, 'row-reverse': FlexDirection.RowReverse, 'column-reverse': FlexDirection.ColumnReverse,
};
const WRAPS = { nowrap: Wrap.NoWrap, wrap: Wrap.Wrap, 'wrap-reverse': Wrap.WrapReverse };
// prettier-ignore
const JUSTIFICATIONS = {
  'flex-start': Justify.FlexStart, center: Justify.Center, 'flex-end': Justify.FlexEnd,
  'space-between': Justify.SpaceBetween, 'space-around': Justify.SpaceAround, 'space-evenly': Justify.SpaceEvenly,
};
// prettier-ignore
const ALIGNMENTS = {
  'flex-start': Align.FlexStart, center: Align.Center, 'flex-end': Align.FlexEnd, stretch: Align.FlexStart,
  'space-between': Align.SpaceBetween, 'space-around': Align.SpaceAround, 'space-evenly': Align.SpaceEvenly,
};

/** In pixels. Yoga's numbers have 24 bits, so a line that fits exactly gets this much more, and is not broken. */
const HAIR = 0.01;

/** An item's part of its line. Yoga is given these, since across a box that wraps it forgets an item's margins. */
interface Cell {
  readonly sized: Sized;
  /** That of the line, across the direction. */
  readonly breadth: number;
  /** How much too long the line is. */
  readonly excess: number;
}

function cellsOf({ flexWrap, alignContent }: FlexStyle, sizing: Sizing, length: number, breadth: number): Cell[] {
  const { lines, gap } = sizing;
  const extra = alignContent === 'stretch' ? Math.max(breadth - breadthOf(sizing), 0) / lines.length : 0;
  return lines.flatMap((line) => {
    const excess = line.reduce((sum, { size, margins }, i) => sum + size + margins + (i && gap), -length);
    const own = flexWrap === 'nowrap' ? breadth : lineBreadthOf(line) + extra;
    return line.map((sized) => ({ sized, breadth: own, excess: Math.max(excess, 0) }));
  });
}

/** Where an item starts across its cell, and its size that way. With `isTurned`, the line starts at its far side. */
function acrossCell({ sized, breadth }: Cell, isTurned: boolean): [start: number, size: number] {
  const { cross, crossSize, shift, stretches, align } = sized;
  const size = stretches ? cross.clamp(breadth - cross.margins) : crossSize;
  const spare = breadth - size - cross.margins;
  if (cross.before === 'auto') return [Math.max(spare, 0) / (cross.after === 'auto' ? 2 : 1), size];
  if (cross.after === 'auto') return [cross.before, size];
  const lead = shift + spare * (SHARES[align] ?? 0);
  return [cross.before + (isTurned ? spare - lead : lead), size];
}

/** One cell, as Yoga has it. */
class YogaCell {
  readonly node = createYogaNode();
  private given: readonly (number | 'auto')[] = [];

  /** Each call into Yoga is slow, so a cell that is as it was makes none. */
  update({ sized: { size, main }, breadth, excess }: Cell, row: boolean): void {
    // Yoga does not justify a line that has an 'auto' margin, even if there is no room for that.
    const [before, after] = [main.before, main.after].map((margin) => (margin === 'auto' && excess > 0 ? 0 : margin));
    const given = row ? [size, breadth, 0, after!, 0, before!] : [breadth, size, before!, 0, after!, 0];
    if (given.every((value, i) => value === this.given[i])) return;
    const [width, height, ...margins] = (this.given = given);
    this.node.setWidth(width);
    this.node.setHeight(height);
    for (const [i, edge] of [Edge.Top, Edge.Right, Edge.Bottom, Edge.Left].entries())
      this.node.setMargin(edge, margins[i]);
  }
}

/** With too little room, these leave what sticks out at the right or the bottom, even if the direction is reversed. */
const isSafe = (keyword: string) => keyword === 'space-around' || keyword === 'space-evenly';

/** Puts the sized items of one box in their places. It has a tree of Yoga's that is one level deep. */
export class Aligner {
  private readonly node = createYogaNode();
  private readonly items: YogaCell[] = [];

  /** The place of each item, line after line, within the box's padding. */
  align(style: FlexStyle, sizing: Sizing, width: number, height: number): Bounds[] {
    const { node, items } = this;
    const [row, isTurned] = [isRow(style), style.flexWrap === 'wrap-reverse'];
    const [length, breadth] = row ? [width, height] : [height, width];
    const cells = cellsOf(style, sizing, length, breadth);
    node.setFlexDirection(DIRECTIONS[style.flexDirection]);
    node.setFlexWrap(WRAPS[style.flexWrap]);
    node.setJustifyContent(JUSTIFICATIONS[style.justifyContent]);
    node.setAlignContent(ALIGNMENTS[style.alignContent]);
    node.setGap(row ? Gutter.Column : Gutter.Row, sizing.gap);
    node.setGap(row ? Gutter.Row : Gutter.Column, sizing.lineGap);
    this.setCount(cells.length);
    for (const [i, cell] of cells.entries()) items[i]!.update(cell, row);
    const slack = style.flexWrap === 'nowrap' ? 0 : HAIR;
    node.calculateLayout(width + (row ? slack : 0), height + (row ? 0 : slack));

    const isPushed = style.flexDirection.endsWith('reverse') && isSafe(style.justifyContent);
    const pushAcross = isTurned && isSafe(style.alignContent) ? Math.max(breadthOf(sizing) - breadth, 0) : 0;
    return cells.map((cell, i) => {
      const [x, y] = [items[i]!.node.getComputedLeft(), items[i]!.node.getComputedTop()];
      const [start, size] = acrossCell(cell, isTurned);
      const [along, across] = [isPushed ? cell.excess : 0, start + pushAcross];
      return row
        ? { x: x + along, y: y + across, width: cell.sized.size, height: size }
        : { x: x + across, y: y + along, width: size, height: cell.sized.size };
    });
  }

  free(): void {
    // It goes first, or each item would be looked for among all the others.
    this.node.free();
    for (const { node } of this.items) node.free();
  }

  private setCount(count: number): void {
    const { node, items } = this;
    for (const spare of items.splice(count).reverse()) {
      node.removeChild(spare.node);
      spare.node.free();
    }
    for (let i = items.length; i < count; i++) node.insertChild((items[i] = new YogaCell()).node, i);
  }
}
