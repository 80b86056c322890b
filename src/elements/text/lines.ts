import { LineBreaker } from 'linebreak';

export type Align = 'left' | 'center' | 'right';

export interface TextLine {
  readonly text: string;
  readonly width: number;
  /** Whether its paragraph runs right to left. */
  readonly rtl: boolean;
}

/** Lines, and the size of their box. */
export interface Block {
  readonly lines: readonly TextLine[];
  readonly width: number;
  readonly height: number;
  readonly lineHeight: number;
}

const STARTS_RTL = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Scripts with no spaces, whose words only a dictionary can tell apart. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** So that text fits a box that is as wide as the text was measured to be. */
const SLACK = 1e-6;

const segmenters: Partial<Record<'word' | 'grapheme', Intl.Segmenter>> = {};

export function segment(text: string, granularity: 'word' | 'grapheme'): string[] {
  return Array.from(
    (segmenters[granularity] ??= new Intl.Segmenter('en', { granularity })).segment(text),
    (part) => part.segment,
  );
}

/** The stretches between the places where a line may break. */
function piecesOf(paragraph: string): string[] {
  const pieces: string[] = [];
  for (const { substring } of new LineBreaker(paragraph)) {
    if (!UNSPACED.test(substring)) pieces.push(substring);
    else {
      for (const [i, word] of segment(substring, 'word').entries()) {
        pieces.push(i === 0 || UNSPACED.test(word) ? word : pieces.pop()! + word);
      }
    }
  }
  return pieces;
}

function wrap(paragraph: string, maxWidth: number, measure: (text: string) => number): string[] {
  const fits = (text: string) => measure(text.trimEnd()) <= maxWidth + SLACK;
  // A word that is wider than a line starts on a new one, and is cut between characters.
  const stretches: string[][] = [[]];
  for (const piece of piecesOf(paragraph)) {
    if (fits(piece)) stretches.at(-1)!.push(piece);
    else stretches.push(segment(piece, 'grapheme'));
  }
  const lines = stretches.flatMap((pieces) => fill(pieces, fits));
  // Leading spaces that leave no room for the first word are dropped.
  return [...lines.slice(0, -1).filter((line) => line !== ''), lines.at(-1) ?? ''];
}

/** Puts as many pieces on each line as fit, and at least one. It doubles its guess and then bisects, so long lines are cheap. */
function fill(pieces: readonly string[], fits: (text: string) => boolean): string[] {
  const lines: string[] = [];
  for (let from = 0; from < pieces.length;) {
    const first = (count: number) => pieces.slice(from, from + count).join('');
    const left = pieces.length - from;
    let [fitting, excess] = [1, left + 1];
    while (excess - fitting > 1) {
      const count = excess > left ? Math.min(fitting * 2, left) : (fitting + excess) >> 1;
      if (fits(first(count))) fitting = count;
      else excess = count;
    }
    lines.push(first(fitting).trimEnd());
    from += fitting;
  }
  return lines;
}

export function setLines(
  text: string,
  maxWidth: number | undefined,
  lineHeight: number,
  measure: (text: string) => number,
): Block {
  const lines = text.split(/\r\n?|[\n\u2028\u2029]/).flatMap((paragraph) => {
    const rtl = STARTS_RTL.test(paragraph);
    const texts = maxWidth === undefined ? [paragraph] : wrap(paragraph, maxWidth, measure);
    return texts.map((own) => ({ text: own, width: measure(own), rtl }));
  });
  const width = lines.reduce((most, line) => Math.max(most, line.width), 0);
  return { lines, width, height: lines.length * lineHeight, lineHeight };
}

/** How far a line starts from the left of its block. With no `align`, it goes to the side that it is read from. */
export function indentOf(line: TextLine, block: Block, align: Align | undefined): number {
  return (block.width - line.width) * (align === 'center' ? 0.5 : align === 'right' || (!align && line.rtl) ? 1 : 0);
}
