import { LineBreaker } from 'linebreak';

/** A stretch of a text, in UTF-16 offsets. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export interface BrokenLine extends Stretch {
  /** Whether its paragraph runs right to left. */
  readonly rtl: boolean;
  /** Where its paragraph ends. */
  readonly end: number;
}

/** Whether a stretch is no wider than a line may be. */
export type Fits = (from: number, to: number) => boolean;

export const HAS_RTL = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc]/;
const STARTS_RTL = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Scripts with no spaces, whose words only a dictionary can tell apart. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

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
export const trimmedEnd = (text: string, from: number, to: number): number =>
  from + text.slice(from, to).trimEnd().length;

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
export function wordsOf(text: string): Stretch[] {
  const cuts = cutsOf(0, unbreakablesOf(text));
  return cuts.slice(1).map((to, i) => ({ from: cuts[i]!, to: trimmedEnd(text, cuts[i]!, to) }));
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

function wrap(text: string, { from, to }: Stretch, fits: Fits): Stretch[] {
  const fitsTrimmed: Fits = (start, end) => fits(start, trimmedEnd(text, start, end));
  const breaks = cutsOf(from, unbreakablesOf(text.slice(from, to)));
  // A word that is wider than a line starts on a new one, and is cut between characters.
  const series = [[from]];
  for (let i = 1; i < breaks.length; i++) {
    if (fitsTrimmed(breaks[i - 1]!, breaks[i]!)) series.at(-1)!.push(breaks[i]!);
    else series.push(graphemeCuts(text, breaks[i - 1], breaks[i]));
  }
  const lines: Stretch[] = [];
  for (const cuts of series) {
    for (let first = 0, last = 0; first < cuts.length - 1; first = last) {
      last = lastFitting(cuts, first, first + 1, fitsTrimmed);
      lines.push({ from: cuts[first]!, to: trimmedEnd(text, cuts[first]!, cuts[last]!) });
    }
  }
  // Leading spaces that leave no room for the first word are dropped.
  return [...lines.slice(0, -1).filter((line) => line.to > line.from), lines.at(-1) ?? { from, to: from }];
}

/** Breaks a text at its line ends, and with `fits`, wherever a line would be too wide. */
export function breakLines(text: string, fits: Fits | undefined): BrokenLine[] {
  const parts = text.split(/(\r\n?|[\n\u2028\u2029])/);
  const cuts = cutsOf(0, parts);
  return parts.flatMap((paragraph, i) => {
    if (i % 2 === 1) return [];
    const [whole, rtl] = [{ from: cuts[i]!, to: cuts[i + 1]! }, STARTS_RTL.test(paragraph)];
    return (fits ? wrap(text, whole, fits) : [whole]).map(({ from, to }) => ({ from, to, rtl, end: whole.to }));
  });
}
