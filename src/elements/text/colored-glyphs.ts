// Only its pixels tell whether a font paints a character in colours of its own. They are slow to read, so what they have
// shown is remembered, and the usual fonts are trusted with letters.
import { fontsVersion } from './web-fonts.js';

const GENERIC = /^(sans-serif|serif|monospace|system-ui)$/;
const SYMBOLS = /[\p{Extended_Pictographic}\p{So}\p{Co}]/gu;
/** So many fonts are remembered. */
const REMEMBERED = 64;

/** By font, the characters that are known to be plain. */
const plain = /* @__PURE__ */ new Map<string, Set<string>>();

/** Whether a text that was painted in white and black has only greys. `read` gives its pixels. */
export function isGrey(font: string, text: string, read: () => Uint8ClampedArray): boolean {
  const doubtful = GENERIC.test(font) ? text.match(SYMBOLS) : Array.from(text);
  if (!doubtful) return true;
  const key = `${fontsVersion()} ${font}`;
  const known = plain.get(key) ?? new Set();
  if (doubtful.every((character) => known.has(character))) return true;
  const data = read();
  for (let i = 0; i < data.length; i += 4) if (data[i] !== data[i + 1] || data[i] !== data[i + 2]) return false;
  if (plain.size >= REMEMBERED) plain.clear();
  plain.set(key, known);
  for (const character of doubtful) known.add(character);
  return true;
}
