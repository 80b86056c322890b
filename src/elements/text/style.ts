import { Font } from '../../assets/font.js';
import { alphaOf, type Color } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { aPaint, colorOf, number, optional, type Prop, prop, type ValuesOf } from '../../scene/prop.js';
import { aNumber, oneOf, rule } from '../../validate/rules.js';
import { type Gradient, isGradient } from '../paints/gradient.js';

export type Align = 'left' | 'center' | 'right';

export interface TextStyleProps {
  /** A CSS font family, or a font from `loadFont` or `useFont`. @default 'sans-serif' */
  font?: string | Font | undefined;
  /** In logical pixels. @default 16, or a loaded font's own */
  fontSize?: number | undefined;
  /** As in CSS. A loaded font has only its own. @default 'normal' */
  fontWeight?: number | 'normal' | 'bold' | undefined;
  /** As in CSS. A loaded font has only its own. @default 'normal' */
  fontStyle?: 'normal' | 'italic' | undefined;
  /** A multiple of `fontSize`. @default 1.2, or a loaded font's own */
  lineHeight?: number | undefined;
  /** In pixels, after each character. @default 0 */
  letterSpacing?: number | undefined;
  /** Of the lines, within the widest or within `width`. @default the side that each line is read from */
  align?: Align | undefined;
  /** Wraps lines that would be wider. */
  maxWidth?: number | undefined;
  /** The colour of an outline around the letters. */
  stroke?: Color | undefined;
  /** The outline is centred on the edge, and only its outer half is drawn. @default 2 */
  strokeWidth?: number | undefined;
}

const font: Prop<string | Font> = {
  rule: /* @__PURE__ */ rule(
    'a CSS font family, or a font from loadFont() or useFont()',
    (value) => (typeof value === 'string' && value.trim() !== '') || value instanceof Font,
  ),
  initial: 'sans-serif',
  change: Dirty.Description,
  veto: (value) =>
    typeof value === 'string' && /\.(fnt|xml|json|woff2?|[ot]tf)(\?|$)/i.test(value)
      ? 'That is a file. Load a bitmap font with useFont(), or a web font with @font-face.'
      : undefined,
};

export const styleProps = () => ({
  font,
  fontSize: optional(aNumber, Dirty.Description),
  fontWeight: prop(
    rule<number | 'normal' | 'bold'>('"normal", "bold" or a number from 1 to 1000', (value) =>
      typeof value === 'number' ? value >= 1 && value <= 1000 : value === 'normal' || value === 'bold',
    ),
    'normal',
    Dirty.Description,
  ),
  fontStyle: prop(oneOf(['normal', 'italic']), 'normal', Dirty.Description),
  lineHeight: optional(aNumber, Dirty.Description),
  letterSpacing: number(0, Dirty.Description),
  align: optional(oneOf(['left', 'center', 'right']), Dirty.Description),
  maxWidth: optional(aNumber, Dirty.Description),
  stroke: optional(aPaint, Dirty.Description),
  strokeWidth: number(2, Dirty.Description),
});

export type TextStyle = ValuesOf<ReturnType<typeof styleProps>>;

export const sizeOf = (style: TextStyle): number =>
  Math.max(style.fontSize ?? (typeof style.font === 'string' ? 16 : style.font.size), 0);

/** As a multiple of the size. */
export const lineHeightOf = ({ lineHeight, font }: TextStyle): number =>
  lineHeight ?? (typeof font === 'string' ? 1.2 : font.lineHeight / font.size);

/** How far the outline shows beyond the letters. */
export const outlineOf = ({ stroke, strokeWidth }: TextStyle): number =>
  colorOf(stroke) === undefined ? 0 : Math.max(strokeWidth / 2, 0);

/** The alpha that letters have apart from their outline. With none, the alpha of their colour is that of their quads. */
export const letterAlphaOf = (style: TextStyle & { readonly color: Color | Gradient }): number =>
  outlineOf(style) > 0 && !isGradient(style.color) ? alphaOf(style.color) : 1;

export const STYLE_NAMES = /* @__PURE__ */ Object.keys(/* @__PURE__ */ styleProps());

export const someText = /* @__PURE__ */ rule<string | number>(
  'a string or a number',
  (value) => typeof value === 'string' || typeof value === 'number',
);
