import { cutLevels, levelsOf } from './bidi.js';
import { heightOf, metricsOf, sameFace } from './fonts.js';
import { graphemeCuts, type Stretch } from './lines.js';
import type { Metrics } from './metrics.js';
import type { TextStyle } from './style.js';

/** A stretch with one style. */
export interface Run extends Stretch {
  readonly style: TextStyle;
}

/** Neighbouring runs that are shaped as one. */
export interface Face extends Run {
  readonly metrics: Metrics;
}

/** As CSS's `tab-size`: tab stops are this many spaces apart. */
const TAB_SIZE = 8;
export const HYPHEN = '-';

const JOINER = '\u200d';
/** An Arabic letter that joins to the next, with any marks on it, and one that can be joined to. */
const JOINS_ON =
  /(?![\u0621-\u0625\u0627\u0629\u062f-\u0632\u0648\u0671\u0688\u0691\u0698\u06d2])(?=\p{L})\p{sc=Arabic}\p{M}*$/u;
const JOINS_BACK = /^(?!\u0621)(?=\p{L})\p{sc=Arabic}/u;

/** The index of the stretch that holds an offset, or of the last. They must be in order. */
export function indexAt(stretches: readonly Stretch[], offset: number): number {
  let [low, high] = [0, stretches.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stretches[middle]!.to <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What of some stretches lies between two offsets. */
export function within<Part extends Stretch>(stretches: readonly Part[], from: number, to: number): Part[] {
  const parts = [];
  for (let i = indexAt(stretches, from); i < stretches.length && stretches[i]!.from < to; i++) {
    const part = { ...stretches[i]!, from: Math.max(stretches[i]!.from, from), to: Math.min(stretches[i]!.to, to) };
    if (part.to > part.from) parts.push(part);
  }
  return parts;
}

/** A text with its styles, which can measure any stretch of itself. */
export class Flow<Own extends Run = Run> {
  readonly faces: Face[] = [];
  /** That of the whole text, which every line is at least as high as. */
  readonly base: Face;
  /** Whether it runs both ways, and forces the direction of some of its letters. */
  readonly hasOverride: boolean;
  private cuts: number[] | undefined;

  constructor(
    readonly text: string,
    /** They cover it, in order. */
    readonly runs: readonly Own[],
    style: TextStyle,
    readonly paints: boolean,
    readonly levels = levelsOf(text),
  ) {
    const { faces } = this;
    this.hasOverride = !!levels && /[\u202d\u202e]/.test(text);
    this.base = { from: 0, to: text.length, style, metrics: metricsOf(style, paints) };
    for (const { from, to, style: own } of runs) {
      const last = faces.at(-1);
      if (last && sameFace(last.style, own)) faces[faces.length - 1] = { ...last, to };
      else faces.push({ from, to, style: own, metrics: own === style ? this.base.metrics : metricsOf(own, paints) });
    }
  }

  /** A stretch as it is given to a shaper: where it is cut out of an Arabic word, its ends still join. */
  shaped(from: number, to: number, line: Stretch = { from, to }): string {
    const { text } = this;
    const joinerAt = (at: number) =>
      at > line.from &&
      at < line.to &&
      JOINS_BACK.test(text.slice(at, at + 1)) &&
      JOINS_ON.test(text.slice(Math.max(at - 4, 0), at))
        ? JOINER
        : '';
    return to > from ? joinerAt(from) + text.slice(from, to) + joinerAt(to) : '';
  }

  /** The width of a line that holds this stretch. */
  widthOf(from: number, to: number, hyphenated = false): number {
    const { text, faces } = this;
    const line = { from, to };
    const hyphen = hyphenated ? this.faceAt(to - 1).metrics.widthOf(HYPHEN) : 0;
    const whole = text.slice(from, to);
    if (faces.length === 1 && !whole.includes('\t')) return faces[0]!.metrics.widthOf(whole) + hyphen;
    let width = 0;
    for (const face of within(faces, from, to)) {
      for (const [i, part] of this.shaped(face.from, face.to, line).split('\t').entries())
        width = (i > 0 ? this.tabStopAfter(width) : width) + face.metrics.widthOf(part);
    }
    return width + hyphen;
  }

  /** Where a tab goes to, from this far into a line. As in CSS, it passes a stop that is under half a space away. */
  tabStopAfter(distance: number): number {
    const space = this.base.metrics.widthOf(' ');
    const interval = space * TAB_SIZE;
    return interval > 0 ? Math.ceil((distance + space / 2) / interval) * interval : distance;
  }

  /** Where its first so many graphemes end. If that is all of them, there is no end. */
  endOfFirst(count = Infinity): number {
    if (count === Infinity) return count;
    return (this.cuts ??= graphemeCuts(this.text))[Math.floor(Math.max(count, 0))] ?? Infinity;
  }

  faceAt(offset: number): Face {
    return this.faces[indexAt(this.faces, offset)]!;
  }

  /** Whether the paragraph at an offset runs right to left. */
  isRtlAt(offset: number): boolean {
    return this.levels?.paragraph[offset] === 1;
  }

  /** How far a line reaches above and below the middle of the base font. As in CSS, its fonts share a baseline. */
  reachOf({ from, to }: Stretch): [above: number, below: number] {
    let above = heightOf(this.base.style) / 2;
    let below = above;
    for (const face of within(this.faces, from, to)) {
      const rise = this.riseOf(face);
      above = Math.max(above, heightOf(face.style) / 2 + rise);
      below = Math.max(below, heightOf(face.style) / 2 - rise);
    }
    return [above, below];
  }

  /** How far the middle of a font is above that of the base font. */
  riseOf({ metrics }: Face): number {
    return metrics === this.base.metrics ? 0 : metrics.dropOf() - this.base.metrics.dropOf();
  }

  /** The same up to an offset, and then `ending` in the style that is there. */
  cutAt(offset: number, ending: string): Flow<Own> {
    const runs = within(this.runs, 0, offset);
    const last = runs.pop() ?? { ...this.runs[0]!, from: 0 };
    const text = this.text.slice(0, offset) + ending;
    const levels = this.levels && cutLevels(this.levels, offset, ending.length);
    return new Flow(text, [...runs, { ...last, to: text.length }], this.base.style, this.paints, levels);
  }
}
