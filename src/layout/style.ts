import {
  Align,
  Edge,
  FlexDirection,
  Gutter,
  Justify,
  PositionType,
  Wrap,
  type Node as YogaNode,
} from 'yoga-layout/load';
import { isDrawable } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import { optional, prop, type ValuesOf } from '../scene/prop.js';
import { aSize, oneOf, rule } from '../validate/rules.js';

/** Logical pixels, or a percentage of the box around. For the outermost box, that is the canvas. */
export type Length = number | `${number}%`;

/** One value for all sides, or two to four in CSS order. */
export type Sides<Value> = Value | readonly Value[];

type Alignment = 'flex-start' | 'center' | 'flex-end' | 'stretch';
type Distribution = 'flex-start' | 'center' | 'flex-end' | 'space-between' | 'space-around' | 'space-evenly';

/** The props of a box that CSS has too. They have its defaults, and sizes include padding. */
export interface FlexStyleProps {
  /** The way that its items run. @default 'row' */
  flexDirection?: 'row' | 'column' | 'row-reverse' | 'column-reverse' | undefined;
  /** Whether items that do not fit start another line. @default 'nowrap' */
  flexWrap?: 'nowrap' | 'wrap' | 'wrap-reverse' | undefined;
  /** Where items go along the direction. @default 'flex-start' */
  justifyContent?: Distribution | undefined;
  /** Where items go across the direction. @default 'stretch' */
  alignItems?: Alignment | undefined;
  /** Where wrapped lines go. @default 'stretch' */
  alignContent?: Distribution | 'stretch' | undefined;
  /** Takes the place of its parent's `alignItems`. @default 'auto' */
  alignSelf?: Alignment | 'auto' | undefined;
  /** Its share of its parent's spare room. @default 0 */
  flexGrow?: number | undefined;
  /** Its share of what its parent lacks. @default 1, or 0 in a Scroll */
  flexShrink?: number | undefined;
  /** Its size along its parent's direction, before it grows or shrinks. @default auto */
  flexBasis?: Length | 'auto' | undefined;
  /** Between items: one for both ways, or `[between rows, between columns]`. @default 0 */
  gap?: Length | readonly [rows: Length, columns: Length] | undefined;
  /** Inside its edges: one value, or two to four in CSS order. @default 0 */
  padding?: Sides<Length> | undefined;
  /** Outside its edges: one value, or two to four in CSS order. `'auto'` takes the spare room. @default 0 */
  margin?: Sides<Length | 'auto'> | undefined;
  /** Its width, with its padding. @default as its contents or its parent make it */
  width?: Length | 'auto' | undefined;
  /** Its height, with its padding. @default as its contents or its parent make it */
  height?: Length | 'auto' | undefined;
  /** It is never narrower than this. */
  minWidth?: Length | undefined;
  /** It is never lower than this. */
  minHeight?: Length | undefined;
  /** It is never wider than this. */
  maxWidth?: Length | undefined;
  /** It is never higher than this. */
  maxHeight?: Length | undefined;
  /** An absolute box is placed in the nearest that is not static, or else in the outermost. @default 'static' */
  position?: 'static' | 'relative' | 'absolute' | undefined;
  /** How far it is from the top if it is absolute, and how far it is moved down if it is relative. */
  top?: Length | undefined;
  /** The same as `top`, from the right. */
  right?: Length | undefined;
  /** The same as `top`, from the bottom. */
  bottom?: Length | undefined;
  /** The same as `top`, from the left. */
  left?: Length | undefined;
}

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
const ALIGNMENTS = {
  'flex-start': Align.FlexStart,
  center: Align.Center,
  'flex-end': Align.FlexEnd,
  stretch: Align.Stretch,
};
const OWN_ALIGNMENTS = { auto: Align.Auto, ...ALIGNMENTS };
const SPREADS = {
  ...ALIGNMENTS,
  'space-between': Align.SpaceBetween,
  'space-around': Align.SpaceAround,
  'space-evenly': Align.SpaceEvenly,
};
const POSITIONS = { static: PositionType.Static, relative: PositionType.Relative, absolute: PositionType.Absolute };
const EDGES = { top: Edge.Top, right: Edge.Right, bottom: Edge.Bottom, left: Edge.Left };

const isOffset = (value: unknown) =>
  typeof value === 'number'
    ? isDrawable(value)
    : typeof value === 'string' && /^-?(\d+\.?\d*|\.\d+)(e-\d+)?%$/.test(value);
const isSize = (value: unknown) => isOffset(value) && parseFloat(value as string) >= 0;
const orAuto = (accepts: (value: unknown) => boolean) => (value: unknown) => value === 'auto' || accepts(value);
const upTo = (most: number, accepts: (value: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) ? value.length > 0 && value.length <= most && value.every(accepts) : accepts(value);

const SIZE = 'a number or a percentage such as "50%", 0 or more';

export function flexStyleProps() {
  const keyword = <Name extends string>(table: Record<Name, unknown>, initial: NoInfer<Name>) =>
    prop(oneOf(Object.keys(table) as Name[]), initial, Dirty.Picture);
  const length = <T = Length>(what: string, accepts: (value: unknown) => boolean) =>
    optional(rule<T>(what, accepts), Dirty.Picture);
  const size = length<Length | 'auto'>(`${SIZE}, or "auto"`, orAuto(isSize));
  const limit = length(SIZE, isSize);
  const inset = length('a finite number, or a percentage such as "50%"', isOffset);
  return {
    flexDirection: keyword(DIRECTIONS, 'row'),
    flexWrap: keyword(WRAPS, 'nowrap'),
    justifyContent: keyword(JUSTIFICATIONS, 'flex-start'),
    alignItems: keyword(ALIGNMENTS, 'stretch'),
    alignContent: keyword(SPREADS, 'stretch'),
    alignSelf: keyword(OWN_ALIGNMENTS, 'auto'),
    position: keyword(POSITIONS, 'static'),
    flexGrow: prop(aSize, 0, Dirty.Picture),
    flexShrink: optional(aSize, Dirty.Picture),
    flexBasis: size,
    gap: length<Sides<Length>>(`${SIZE}, or two of those`, upTo(2, isSize)),
    padding: length<Sides<Length>>(`${SIZE}, or up to four of those`, upTo(4, isSize)),
    margin: length<Sides<Length | 'auto'>>(
      'a finite number, a percentage or "auto", or up to four of those',
      upTo(4, orAuto(isOffset)),
    ),
    width: size,
    height: size,
    minWidth: limit,
    minHeight: limit,
    maxWidth: limit,
    maxHeight: limit,
    top: inset,
    right: inset,
    bottom: inset,
    left: inset,
  };
}

export type FlexStyle = ValuesOf<ReturnType<typeof flexStyleProps>>;

/** Top, right, bottom and left. */
export function sidesOf<Value>(given: Sides<Value> | undefined): (Value | undefined)[] {
  const [top, right = top, bottom = top, left = right] = [given].flat() as Value[];
  return [top, right, bottom, left];
}

export const isRow = ({ flexDirection }: FlexStyle): boolean => flexDirection.startsWith('row');

/** Gives a node of Yoga's all of a style but `flexShrink`. Yoga takes no notice of what is as it was. */
export function applyStyle(node: YogaNode, style: FlexStyle): void {
  node.setFlexDirection(DIRECTIONS[style.flexDirection]);
  node.setFlexWrap(WRAPS[style.flexWrap]);
  node.setJustifyContent(JUSTIFICATIONS[style.justifyContent]);
  node.setAlignItems(ALIGNMENTS[style.alignItems]);
  node.setAlignContent(SPREADS[style.alignContent]);
  node.setAlignSelf(OWN_ALIGNMENTS[style.alignSelf]);
  node.setPositionType(POSITIONS[style.position]);
  node.setFlexGrow(style.flexGrow);
  node.setFlexBasis(style.flexBasis ?? 'auto');
  node.setWidth(style.width ?? 'auto');
  node.setHeight(style.height ?? 'auto');
  node.setMinWidth(style.minWidth);
  node.setMinHeight(style.minHeight);
  node.setMaxWidth(style.maxWidth);
  node.setMaxHeight(style.maxHeight);
  const [gaps, paddings, margins] = [sidesOf(style.gap), sidesOf(style.padding), sidesOf(style.margin)];
  node.setGap(Gutter.Row, gaps[0]);
  node.setGap(Gutter.Column, gaps[1]);
  for (const [i, [name, edge]] of Object.entries(EDGES).entries()) {
    node.setPadding(edge, paddings[i]);
    node.setMargin(edge, margins[i]);
    node.setPosition(edge, style[name as keyof typeof EDGES]);
  }
}
