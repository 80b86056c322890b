import { pairOf, type Font, type Glyph } from '../../assets/font.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import type { QuadSink } from '../../scene/quad.js';
import { EITHER, FIELD, MEDIAN } from './field-shading.js';
import { indentOf, setLines, type Block } from './lines.js';
import { outlineOf, sizeOf, type TextStyle } from './style.js';

// Text in a loaded font: a quad for each glyph.

/** The ids that fonts give their sign for a missing character, and then a question mark. */
const STAND_INS = [-1, 0xfffd, 63];
/** A plain bitmap is outlined by copies in this many directions. */
const OUTLINE_COPIES = 8;
/** An outline must end before the field does, or each glyph would be a box. */
const FIELD_REACH = 0.4;

/** Calls `visit` with each glyph and where its pen is, and returns the line's width. */
function walk(line: string, font: Font, style: TextStyle, visit?: (glyph: Glyph, x: number) => void): number {
  const { glyphs, kerning } = font.data;
  const scale = sizeOf(style) / font.size;
  let x = 0;
  let previous = 0;
  for (const character of line) {
    const code = character.codePointAt(0)!;
    let glyph = glyphs.get(code);
    if (!glyph && /[\p{Cf}\p{M}]/u.test(character)) continue;
    const blank = !glyph && /\s/.test(character);
    glyph ??= glyphs.get(blank ? 32 : (STAND_INS.find((id) => glyphs.has(id)) ?? 32));
    x += (kerning.get(pairOf(previous, code)) ?? 0) * scale;
    if (glyph && glyph.width > 0 && glyph.height > 0) visit?.(glyph, x);
    x += (glyph?.advance ?? font.size / 4) * scale + style.letterSpacing;
    previous = code;
  }
  return x;
}

export function setGlyphs(text: string, font: Font, style: TextStyle): Block {
  const lineHeight = sizeOf(style) * (style.lineHeight ?? font.lineHeight / font.size);
  return setLines(text, style.maxWidth, lineHeight, (line) => walk(line, font, style));
}

/** The block's top left goes at (`left`, `top`). */
export function layOutGlyphs(
  sink: QuadSink,
  block: Block,
  font: Font,
  style: TextStyle,
  left: number,
  top: number,
): void {
  const { quad } = sink;
  const { range, multichannel } = font.data;
  const scale = sizeOf(style) / font.size;
  const lead = (block.lineHeight - font.lineHeight * scale) / 2;

  function addAll(x: number, y: number, grown: number): void {
    for (const [row, line] of block.lines.entries()) {
      const start = x + indentOf(line, block, style.align);
      walk(line.text, font, style, (glyph, pen) => {
        const across = start + pen + glyph.left * scale;
        const down = y + row * block.lineHeight + lead + glyph.top * scale;
        quad.setArea(across, down, across + glyph.width * scale, down + glyph.height * scale);
        quad.setTexels(glyph.page, glyph.x, glyph.y, glyph.x + glyph.width, glyph.y + glyph.height);
        quad.shade(range > 0 || glyph.channel >= 0 ? FIELD : null);
        quad.addDetail(range, grown, glyph.channel >= 0 ? glyph.channel : multichannel ? MEDIAN : EITHER, 0);
        sink.add();
      });
    }
  }

  const outline = outlineOf(style);
  if (outline > 0) {
    const { color } = quad;
    quad.color = rgbOf(style.stroke!);
    quad.opacity = alphaOf(style.stroke!);
    // What the field cannot reach is made up by copies.
    const grown = Math.min(outline / scale, range * FIELD_REACH);
    const rest = outline - grown * scale;
    if (rest < 1e-6) addAll(left, top, grown);
    for (let i = 0; rest >= 1e-6 && i < OUTLINE_COPIES; i++) {
      const angle = (i * 2 * Math.PI) / OUTLINE_COPIES;
      addAll(left + Math.cos(angle) * rest, top + Math.sin(angle) * rest, grown);
    }
    quad.color = color;
    quad.opacity = 1;
  }
  addAll(left, top, 0);
}
