import { type Flow, HYPHEN, type Run } from './flow.js';
import { ellipsisOf } from './fonts.js';
import { breakLines, type BrokenLine, graphemeCuts, lastFitting, trimmedEnd } from './lines.js';
import type { Align } from './style.js';

export interface Line extends BrokenLine {
  readonly text: string;
  /** Whether its paragraph runs right to left. */
  readonly rtl: boolean;
  readonly x: number;
  readonly width: number;
  readonly top: number;
  readonly height: number;
  /** The y of the middle of the base font. */
  readonly middle: number;
}

/** Lines, and the size of their box. */
export interface TextLayout<Own extends Run = Run> {
  /** What is shown, which ends in an ellipsis if it was cut off. */
  readonly flow: Flow<Own>;
  readonly lines: readonly Line[];
  readonly width: number;
  readonly height: number;
}

export interface TextBox {
  readonly width?: number | undefined;
  readonly maxWidth?: number | undefined;
  readonly maxLines?: number | undefined;
  readonly align?: Align | undefined;
}

/** So that text fits a box that is as wide as the text was measured to be. */
const SLACK = 1 + 1e-9;

/** How much of its spare room lies before a line. With no `align`, it goes to the side that it is read from. */
export const shareBefore = (align: Align | undefined, rtl: boolean): number =>
  align === 'center' ? 0.5 : Number(align === 'right' || (!align && rtl));

/** Ends the text within its last line, with as much as fits before an ellipsis. */
function cutOff<Own extends Run>(flow: Flow<Own>, last: BrokenLine, room: number): Flow<Own> {
  const { text } = flow;
  const faceBefore = (offset: number) => flow.faceAt(offset - 1);
  const fits = (from: number, to: number) => {
    const { metrics, style } = faceBefore(to);
    return flow.widthOf(from, trimmedEnd(text, from, to)) + metrics.widthOf(ellipsisOf(style)) <= room * SLACK;
  };
  const cuts = graphemeCuts(text, last.from, last.end);
  const end = trimmedEnd(text, last.from, cuts[lastFitting(cuts, 0, 0, fits)]!);
  return flow.cutAt(end, ellipsisOf(faceBefore(end).style));
}

export function layOut<Own extends Run>(flow: Flow<Own>, box: TextBox): TextLayout<Own> {
  const { maxLines = Infinity, align } = box;
  const room = Math.min(box.width ?? Infinity, box.maxWidth ?? Infinity);
  const broken = breakLines(
    flow.text,
    room < Infinity ? (from, to, hyphenated) => flow.widthOf(from, to, hyphenated) <= room * SLACK : undefined,
  );
  if (broken.length > maxLines) {
    const last = broken[maxLines - 1]!;
    flow = cutOff(flow, last, room);
    const { length } = flow.text;
    broken.splice(maxLines - 1, Infinity, { ...last, to: length, hangsTo: length, hyphenated: false });
  }
  const widths = broken.map(({ from, to, hyphenated }) => flow.widthOf(from, to, hyphenated));
  // As in CSS, the spaces that end a paragraph take room for as long as there is any.
  const spans = broken.map(({ from, to, hangsTo, end }, i) =>
    hangsTo === end && to < end ? Math.max(Math.min(flow.widthOf(from, end), room), widths[i]!) : widths[i]!,
  );
  const width = Math.max(box.width ?? spans.reduce((most, each) => Math.max(most, each), 0), 0);
  let bottom = 0;
  const lines = broken.map((line, i): Line => {
    const [above, below] = flow.reachOf(line);
    const rtl = flow.isRtlAt(line.from);
    const [top, x] = [bottom, (width - spans[i]!) * shareBefore(align, rtl) + (rtl ? spans[i]! - widths[i]! : 0)];
    bottom += above + below;
    return {
      ...line,
      text: line.hyphenated ? flow.text.slice(line.from, line.to - 1) + HYPHEN : flow.text.slice(line.from, line.to),
      rtl,
      x,
      width: widths[i]!,
      top,
      height: above + below,
      middle: top + above,
    };
  });
  return { flow, lines, width, height: bottom };
}
