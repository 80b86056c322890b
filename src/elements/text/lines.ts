import { LineBreaker } from 'linebreak';

/** A stretch of a text, in UTF-16 offsets. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export interface BrokenLine extends Stretch {
  /** Where the spaces that hang past it end. */
  readonly hangsTo: number;
  /** Whether it breaks at a soft hyphen, which then shows. */
  readonly hyphenated: boolean;
  /** Where its paragraph ends. */
  readonly end: number;
}

/** Whether a stretch is no wider than a line may be. */
export type Fits = (from: number, to: number, hyphenated?: boolean) => boolean;

export const SOFT_HYPHEN = '\u00ad';
/** White space but for the kinds that do not break, and the marks of no width that may lie among it. */
const HANGS = /[^\S\u00a0\u2007\u202f\ufeff]|[\u200b\u200e\u200f]/;
/** Scripts with no spaces, whose words only a dictionary can tell apart. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** A paragraph of up to this many characters is first tried as one line, as most labels are. */
const SHORT = 80;

const segmenters: Partial<Record<'word' | 'grapheme', Intl.Segmenter>> = {};

export function segment(text: string, granularity: 'word' | 'grapheme'): string[] {
  return Array.from(
    (segmenters[granularity] ??= new Intl.Segmenter('en', { granularity })).segment(text),
    (part) => part.segment,
  );
}

/** `from`, and then where each of the pieces that follow it ends. */
function cutsOf(from: number, pieces: readonly string[]): number[] {
  return [from, ...pieces.map((piece) => (from += piece.length))];
}

/** Where the graphemes of a stretch start, and where the last ends. */
export const graphemeCuts = (text: string, from = 0, to = text.length): number[] =>
  cutsOf(from, segment(text.slice(from, to), 'grapheme'));

/** Where a stretch ends without the spaces at its end. */
export function trimmedEnd(text: string, from: number, to: number): number {
  while (to > from && HANGS.test(text[to - 1]!)) to--;
  return to;
}

/** The line between two places where a paragraph that goes on to `end` is broken. */
function lineBetween(text: string, from: number, cut: number, end: number): BrokenLine {
  const hyphenated = cut < end && text[cut - 1] === SOFT_HYPHEN;
  return { from, to: trimmedEnd(text, from, cut), hangsTo: cut, hyphenated, end };
}

/** The stretches between the places where a line may break. */
function unbreakablesOf(paragraph: string): string[] {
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

/** The stretches of a text that no line breaks within, unless one is wider than the line. */
export function wordsOf(text: string): BrokenLine[] {
  const cuts = cutsOf(0, unbreakablesOf(text));
  return cuts.slice(1).map((to, i) => lineBetween(text, cuts[i]!, to, text.length));
}

/** The last cut up to which a line from cut `first` fits, or `least`. It doubles its guess and then bisects, so long lines are cheap. */
export function lastFitting(cuts: readonly number[], first: number, least: number, fits: Fits): number {
  let [fitting, excess] = [least, cuts.length];
  while (excess - fitting > 1) {
    const guess =
      excess === cuts.length
        ? Math.min(Math.max(fitting * 2 - first, fitting + 1), excess - 1)
        : (fitting + excess) >> 1;
    if (fits(cuts[first]!, cuts[guess]!)) fitting = guess;
    else excess = guess;
  }
  return fitting;
}

function wrap(text: string, { from, to: end }: Stretch, fits: Fits): BrokenLine[] {
  const fitsBare: Fits = (start, cut) => fits(start, trimmedEnd(text, start, cut));
  const fitsWhole = ({ from: start, to, hyphenated }: BrokenLine) => fits(start, to, hyphenated);
  if (end - from <= SHORT && fitsBare(from, end)) return [lineBetween(text, from, end, end)];
  const breaks = cutsOf(from, unbreakablesOf(text.slice(from, end)));
  // A word that is wider than a line starts on a new one, and is cut between characters.
  const series = [[from]];
  for (let i = 1; i < breaks.length; i++) {
    if (fitsBare(breaks[i - 1]!, breaks[i]!)) series.at(-1)!.push(breaks[i]!);
    else
      series.push(
        graphemeCuts(text, breaks[i - 1], trimmedEnd(text, breaks[i - 1]!, breaks[i]!))
          .slice(0, -1)
          .concat(breaks[i]!),
      );
  }
  const lines: BrokenLine[] = [];
  for (const cuts of series) {
    for (let first = 0, last = 0; first < cuts.length - 1; first = last) {
      last = lastFitting(cuts, first, first + 1, fitsBare);
      let line = lineBetween(text, cuts[first]!, cuts[last]!, end);
      // The hyphen needs room too.
      while (line.hyphenated && last > first + 1 && !fitsWhole(line))
        line = lineBetween(text, cuts[first]!, cuts[--last]!, end);
      lines.push(line);
    }
  }
  // Leading spaces that leave no room for the first word are dropped.
  return [
    ...lines.slice(0, -1).filter((line) => line.to > line.from),
    lines.at(-1) ?? lineBetween(text, from, end, end),
  ];
}

/** Breaks a text at its line ends, and with `fits`, wherever a line would be too wide. */
export function breakLines(text: string, fits: Fits | undefined): BrokenLine[] {
  const parts = text.split(/(\r\n?|[\n\u2028\u2029])/);
  const cuts = cutsOf(0, parts);
  return parts.flatMap((_, i) => {
    if (i % 2 === 1) return [];
    const [from, to] = [cuts[i]!, cuts[i + 1]!];
    return fits ? wrap(text, { from, to }, fits) : { from, to, hangsTo: to, hyphenated: false, end: to };
  });
}
