import { browserDecoder } from '../../assets/decoder.js';
import { sharedLibrary } from '../../assets/library.js';
import * as Dirty from '../../scene/dirty.js';
import { isFinite, optional } from '../../scene/prop.js';
import { aNumber, badValue, isRecord, rule } from '../../validate/rules.js';
import { Flow } from './flow.js';
import { layOut, type TextBox } from './layout.js';
import { someText, styleProps, type TextStyle, type TextStyleProps } from './style.js';
import { pollFonts } from './web-fonts.js';

const LONGEST_TEXT = 100_000;

export const vetoLength = ({ length }: string): string | undefined =>
  length > LONGEST_TEXT ? `It has ${length} characters, and the limit is ${LONGEST_TEXT}.` : undefined;

/** The props of a `Text` that decide its lines. */
export interface MeasureTextStyle extends TextStyleProps {
  /** A box that the text wraps and aligns in. */
  width?: number | undefined;
  /** Past this many lines, the last ends in an ellipsis. */
  maxLines?: number | undefined;
}

/** What `measureText` gives. */
export interface TextMeasure {
  /** Of the widest line, or of the box if a `width` was given. */
  width: number;
  /** Of all its lines. */
  height: number;
  /** After wrapping. */
  lines: string[];
}

const aLineCount = /* @__PURE__ */ rule<number>(
  'a whole number, 1 or more',
  (value) => Number.isInteger(value) && (value as number) >= 1,
);

export const boxProps = () => ({
  width: optional(aNumber, Dirty.Description),
  maxLines: optional(aLineCount, Dirty.Description),
});

/** Headless, it is as the latest scene measures. Before there is one, or on a server, a CSS font is estimated. */
function canPaint(): boolean {
  const { decoder } = sharedLibrary();
  return decoder === browserDecoder ? 'CanvasGradient' in globalThis : decoder.paintsText;
}

/** The size and the lines that a `Text` with these props would have. Props that play no part in those are ignored. */
export function measureText(text: string | number, style: MeasureTextStyle = {}): TextMeasure {
  const refuse = (name: string, value: unknown, expected: string) => badValue('measureText()', name, value, expected);
  if (!someText.accepts(text)) throw refuse('text', text, someText.expected);
  const whole = String(text);
  const objection = vetoLength(whole);
  if (objection) throw refuse('text', text, objection);
  if (!isRecord(style)) throw refuse('style', style, 'Expected an object.');
  const { stroke: _, ...props } = { ...styleProps(), ...boxProps() };
  const entries = Object.entries(props).map(([name, { rule: own, initial }]) => {
    const value = style[name] ?? undefined;
    if (value !== undefined && !own.accepts(value)) throw refuse(name, value, own.expected);
    if (!isFinite(value)) throw refuse(name, value, 'That is not finite.');
    return [name, value ?? initial];
  });
  pollFonts();
  const resolved = Object.fromEntries(entries) as TextStyle & TextBox;
  const { width, height, lines } = layOut(
    new Flow(whole, [{ from: 0, to: whole.length, style: resolved }], resolved, canPaint()),
    resolved,
  );
  return { width, height, lines: lines.map((line) => line.text) };
}
