import { isDrawable } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import { optional, prop, type ValuesOf } from '../scene/prop.js';
import { aSize, oneOf, rule } from '../validate/rules.js';

/** Logical pixels, or a percentage of the box around. For the outermost box, that is the canvas. */
export type Length = number | `${number}%`;

/** One value for all sides, or two to four in CSS order. */
export type Sides<Value> = Value | readonly Value[];

export type Alignment = 'flex-start' | 'center' | 'flex-end' | 'stretch' | 'baseline';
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

const ALIGNMENTS = ['flex-start', 'center', 'flex-end', 'stretch', 'baseline'] as const;
const DISTRIBUTIONS = ['flex-start', 'center', 'flex-end', 'space-between', 'space-around', 'space-evenly'] as const;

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
  const keyword = <const Name extends string>(names: readonly Name[], initial: NoInfer<Name>) =>
    prop(oneOf(names), initial, Dirty.Picture);
  const length = <T = Length>(what: string, accepts: (value: unknown) => boolean) =>
    optional(rule<T>(what, accepts), Dirty.Picture);
  const size = length<Length | 'auto'>(`${SIZE}, or "auto"`, orAuto(isSize));
  const limit = length(SIZE, isSize);
  const inset = length('a finite number, or a percentage such as "50%"', isOffset);
  return {
    flexDirection: keyword(['row', 'column', 'row-reverse', 'column-reverse'], 'row'),
    flexWrap: keyword(['nowrap', 'wrap', 'wrap-reverse'], 'nowrap'),
    justifyContent: keyword(DISTRIBUTIONS, 'flex-start'),
    alignItems: keyword(ALIGNMENTS, 'stretch'),
    alignContent: keyword([...DISTRIBUTIONS, 'stretch'], 'stretch'),
    alignSelf: keyword(['auto', ...ALIGNMENTS], 'auto'),
    position: keyword(['static', 'relative', 'absolute'], 'static'),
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
export type Four<Value> = readonly [top: Value, right: Value, bottom: Value, left: Value];

export function sidesOf<Value>(given: Sides<Value> | undefined): Four<Value | undefined> {
  const [top, right = top, bottom = top, left = right] = (Array.isArray(given) ? given : [given]) as Value[];
  return [top, right, bottom, left];
}

export const isRow = ({ flexDirection }: FlexStyle): boolean => flexDirection.startsWith('row');

/** A length in pixels. There is none for `'auto'`, or for a percentage of a `whole` that is not known. */
export function pixelsOf(length: Length | 'auto' | undefined, whole: number | undefined): number | undefined {
  if (typeof length !== 'string') return length;
  return length === 'auto' || whole === undefined ? undefined : (parseFloat(length) * whole) / 100;
}

/** How much of the spare room goes before an item that is alone. With any other keyword, none does. */
// prettier-ignore
export const SHARES: Readonly<Record<string, number>> = { center: 0.5, 'space-around': 0.5, 'space-evenly': 0.5, 'flex-end': 1 };
