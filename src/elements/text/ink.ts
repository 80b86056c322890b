// A box that a text is sure to stay in, found with no measuring, so that text far from any view costs no layout.
import type { Font } from '../../assets/font.js';
import type { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { reachOfShadow } from '../paints/shadow.js';
import { type Anchor, anchored } from '../quad-node.js';
import type { TextBox } from './layout.js';
import { overhangOf } from './painted.js';
import { lineHeightOf, outlineOf, sizeOf } from './style.js';
import type { RunStyle, StyledRun } from './typesetting.js';

/** In multiples of the size: more than the advance of a Latin letter in any font, and of nearly any other character. */
const WIDEST_LATIN = 1.5;
const WIDEST_OTHER = 3;
/** A tab is up to eight spaces, and one Arabic ligature is a whole phrase. */
const WIDEST_OF_ALL = 12;

const widestGlyphs = /* @__PURE__ */ new WeakMap<Font, number>();

/** How far a glyph of a loaded font may reach from its pen in any direction, in multiples of the size. */
function reachOfGlyphs(font: Font): number {
  if (!widestGlyphs.has(font)) {
    let most = font.size;
    for (const { advance, left, top, width, height } of font.data.glyphs.values())
      most = Math.max(most, advance, Math.abs(left) + width, Math.abs(top) + height);
    widestGlyphs.set(font, most / font.size);
  }
  return widestGlyphs.get(font)!;
}

/** How far from the box of its lines the glyphs of a style and their shadow may be. */
export function inkReachOf(style: RunStyle): number {
  const glyphs = typeof style.font === 'string' ? 0 : reachOfGlyphs(style.font) * sizeOf(style);
  return Math.max(overhangOf(style), glyphs + outlineOf(style)) + reachOfShadow(style.shadow);
}

/** Sets `out` to a box that holds the lines of a text, however they are broken. */
export function estimateLines(out: Box, text: string, runs: readonly StyledRun[], box: TextBox, anchor: Anchor): Box {
  let [length, breaks, lineHeight, widest] = [0, 0, 0, 0];
  for (const { from, to, style } of runs) {
    const size = sizeOf(style);
    const least = typeof style.font === 'string' ? WIDEST_LATIN : reachOfGlyphs(style.font);
    for (let i = from; i < to; i++) {
      const code = text.charCodeAt(i);
      const ems = code === 9 || code === 0xfdfd ? WIDEST_OF_ALL : code < 0x250 ? 0 : WIDEST_OTHER;
      const advance = Math.max(ems, least) * size + Math.abs(style.letterSpacing);
      length += advance;
      widest = Math.max(widest, advance);
      if ((code >= 10 && code <= 13) || code === 0x85 || code === 0x2028 || code === 0x2029) breaks++;
    }
    // Fonts of different sizes stand on one baseline, which can make a line higher than any of them.
    lineHeight = Math.max(lineHeight, size * (Math.abs(lineHeightOf(style)) + (runs.length > 1 ? 1 : 0)));
  }
  const room = Math.max(Math.min(box.width ?? Infinity, box.maxWidth ?? Infinity), 0);
  // Two lines that follow each other would not have fitted in one.
  const wraps = length > room ? Math.min(Math.ceil((2 * length) / room), text.length) : 0;
  const height = Math.min(1 + breaks + wraps, box.maxLines ?? Infinity) * lineHeight;
  anchored(out, box.width ?? Math.min(length, room), height, anchor).addPoint(0, 0, 0);
  return room < widest ? grow(out, widest) : out;
}
