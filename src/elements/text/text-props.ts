import type { Font } from '../../assets/font.js';
import { type Color, isColor } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import { colorOf, optional, type Prop, prop, type ValuesOf } from '../../scene/prop.js';
import { aNumber, rule } from '../../validate/rules.js';
import { commonProps, type NodeOf, type TreeProps } from '../common.js';
import { type PaintDefaults, type PaintProps, paintProps } from '../paint.js';
import { type Gradient, isGradient, vetoGradient } from '../paints/gradient.js';
import { type Shadow, shadowProp } from '../paints/shadow.js';
import { anAnchor, type Anchor } from '../quad-node.js';
import type { GlyphBox } from './glyph-boxes.js';
import { boxProps, type MeasureTextStyle } from './measure.js';
import { hasSpans } from './span-nodes.js';
import { someText, styleProps } from './style.js';

export interface TextProps extends Omit<PaintProps, 'color'>, MeasureTextStyle, TreeProps<TextNode> {
  /** That of the letters: a colour, or a gradient over the box of its lines. @default 0xffffff */
  color?: Color | Gradient | undefined;
  /** Drawn behind the letters and their outline. */
  shadow?: Shadow | undefined;
  /** Shown in place of the strings among its children. Through a ref, it changes the text without React. */
  text?: string | number | undefined;
  /** Shows only this many graphemes, where they are in the whole text: for a typewriter. @default all */
  reveal?: number | undefined;
  /** The point of its box that sits at its position: 0 is the top left, and 1 the bottom right. @default 0.5 */
  anchor?: Anchor | undefined;
}

type TextDefaults =
  | 'alpha'
  | 'anchor'
  | 'font'
  | 'fontSize'
  | 'lineHeight'
  | 'fontWeight'
  | 'fontStyle'
  | 'letterSpacing'
  | 'strokeWidth';

export interface TextNode extends NodeOf<TextProps, PaintDefaults | TextDefaults> {
  /** The lines that are drawn, after wrapping. A span has its own parts of them. */
  readonly lines: readonly string[];
  /** Each grapheme in reading order, with its box in the text's own space. */
  glyphs(): GlyphBox[];
}

/** What a span takes from the text around it, unless it has its own, and what the outermost text starts from. */
// prettier-ignore
export const INHERITED = {
  color: 0xffffff as Color | Gradient, font: 'sans-serif' as string | Font, fontSize: undefined, fontWeight: 'normal', fontStyle: 'normal',
  letterSpacing: 0, stroke: undefined, strokeWidth: 2,
} as const;

const inherited = <T>(own: Prop<T>): Prop<T | undefined> => ({ ...own, initial: undefined }) as Prop<T | undefined>;

/** One plain colour is the item's, and is applied as the text is drawn. Any other is in its runs. */
function recoloring(color: Color | Gradient | undefined, old: Color | Gradient | undefined, node: SceneNode): number {
  if (isGradient(color) || isGradient(old) || hasSpans(node)) return Dirty.Description;
  return colorOf((node.values as { stroke?: Color }).stroke) === undefined ? Dirty.None : Dirty.Geometry;
}

/** A text is cut into slices only if it is revealed bit by bit. */
const reslicing = (count: number | undefined, old: number | undefined) =>
  count === undefined || old === undefined ? Dirty.Description : Dirty.None;

export function textProps() {
  const style = styleProps();
  const aColor = rule<Color | Gradient>(
    'a CSS colour, a number from 0x000000 to 0xffffff, or a gradient',
    (value) => isColor(value) || isGradient(value),
  );
  return {
    ...commonProps(),
    ...paintProps(),
    ...style,
    ...boxProps(),
    font: inherited(style.font),
    fontWeight: inherited(style.fontWeight),
    fontStyle: inherited(style.fontStyle),
    letterSpacing: inherited(style.letterSpacing),
    strokeWidth: inherited(style.strokeWidth),
    color: { ...optional(aColor, Dirty.Paint), veto: vetoGradient, alsoChanges: recoloring },
    shadow: { ...shadowProp(), change: Dirty.Description },
    text: optional(someText, Dirty.Description),
    reveal: {
      ...optional(aNumber, Dirty.Geometry),
      isFinite: (value: number | undefined) => !Number.isNaN(value),
      alsoChanges: reslicing,
    },
    anchor: prop(anAnchor, 0.5, Dirty.Description),
  };
}

export type TextValues = ValuesOf<ReturnType<typeof textProps>>;
