import bidiFactory, { type Bidi } from 'bidi-js';

// Which way each part of a text runs, by Unicode's bidirectional algorithm (UAX 9).

/** A text without any of these runs left to right all through. */
const MAY_RUN_RTL =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
/** A character of one UTF-16 unit for each class that those of two units have. */
// prettier-ignore
const STAND_INS: Record<string, string> = {
  L: 'a', R: '\u05d0', AL: '\u0627', EN: '0', AN: '\u0660', ET: '$', NSM: '\u0300', BN: '\u200b',
};

let bidi: Bidi | undefined;
const library = () => (bidi ??= (bidiFactory as unknown as () => Bidi)());

/** By UTF-16 offset, embedding levels, which are odd where text runs right to left. */
export interface Levels {
  readonly own: Uint8Array;
  /** That of the paragraph around. */
  readonly paragraph: Uint8Array;
}

/** There are none where all are 0. */
export function levelsOf(text: string): Levels | undefined {
  if (!MAY_RUN_RTL.test(text)) return undefined;
  // bidi-js looks up each unit by itself, and would take both halves of an emoji for letters.
  const units = text.replace(ASTRAL, (character) =>
    (STAND_INS[library().getBidiCharTypeName(character)] ?? '!').repeat(2),
  );
  const { levels: own, paragraphs } = library().getEmbeddingLevels(units, 'auto');
  const paragraph = new Uint8Array(text.length);
  for (const { start, end, level } of paragraphs) paragraph.fill(level, start, end + 1);
  return { own, paragraph };
}

/** The levels of a text that is cut off at an offset, and then has an ending that runs as its paragraph does. */
export function cutLevels({ own, paragraph }: Levels, offset: number, ending: number): Levels {
  const cut = (levels: Uint8Array) =>
    Uint8Array.from({ length: offset + ending }, (_, i) => (i < offset ? levels[i]! : paragraph[offset]!));
  return { own: cut(own), paragraph: cut(paragraph) };
}

/** Rule L2: from the highest level down, each series at that level or above is reversed. */
export function reorder(parts: { readonly level: number }[]): void {
  for (let level = parts.reduce((most, part) => Math.max(most, part.level), 0); level > 0; level--) {
    for (let from = 0, to = 0; from < parts.length; from = ++to) {
      while (to < parts.length && parts[to]!.level >= level) to++;
      for (const [i, part] of parts.slice(from, to).reverse().entries()) parts[from + i] = part;
    }
  }
}

/** Rule L4: a bracket that is read from the right faces the other way. */
export const mirrored = (character: string): string => library().getMirroredCharacter(character) ?? character;
