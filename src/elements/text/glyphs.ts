import { pairOf, type Font, type Glyph } from '../../assets/font.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import type { Footprint } from '../../scene/footprint.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Block } from './block.js';
import { isCoverageMap } from './coverage.js';
import { COLOR_GLYPH, EITHER, FIELD, MEDIAN, RGBA } from './glyph-material.js';
import { applyGradient } from './gradient-text.js';
import { near, pixelRatioOf, resolutionOf, type Resolution } from './resolution.js';
import { outlineOf, sizeOf, type TextStyle } from './style.js';

// Text in a loaded font: a quad for each glyph.

/** The ids that fonts give their sign for a missing character, and then a question mark. */
const STAND_INS = [-1, 0xfffd, 63];
/** A plain bitmap is outlined by copies in this many directions. */
const OUTLINE_COPIES = 8;
/** An outline must end before the field does, or each glyph would be a box. */
const FIELD_REACH = 0.4;

/** Calls `visit` with each glyph, where its pen is and its offset in the line, and returns the line's width. */
function walk(
  line: string,
  font: Font,
  style: TextStyle,
  visit?: (glyph: Glyph, x: number, offset: number) => void,
): number {
  const { glyphs, kerning } = font.data;
  const scale = sizeOf(style) / font.size;
  let x = 0;
  let previous = 0;
  let end = 0;
  for (const character of line) {
    end += character.length;
    const code = character.codePointAt(0)!;
    let glyph = glyphs.get(code);
    if (!glyph && /[\p{Cf}\p{M}]/u.test(character)) continue;
    const blank = !glyph && /\s/.test(character);
    glyph ??= glyphs.get(blank ? 32 : (STAND_INS.find((id) => glyphs.has(id)) ?? 32));
    x += (kerning.get(pairOf(previous, code)) ?? 0) * scale;
    if (glyph && glyph.width > 0 && glyph.height > 0) visit?.(glyph, x, end - character.length);
    x += (glyph?.advance ?? font.size / 4) * scale + style.letterSpacing;
    previous = code;
  }
  return x;
}

export const widthInFont = (text: string, font: Font, style: TextStyle): number => walk(text, font, style);

/** How far the baseline is below the middle of the font's box. */
export const drop = (font: Font, style: TextStyle): number =>
  ((font.data.base - font.lineHeight / 2) * sizeOf(style)) / font.size;

const isWhole = (value: number) => value > 0.5 && near(value, Math.round(value));

/**
 * The device pixels to put a plain font's glyphs on, if its texels are whole logical or device pixels. On a `pixelArt`
 * canvas they snap to logical pixels instead.
 */
export function gridOf(footprint: Footprint, font: Font, style: TextStyle): Resolution | null {
  if (font.data.range > 0 || footprint.viewport.pixelArt) return null;
  const resolution = resolutionOf(footprint);
  const texel = (resolution.x * sizeOf(style)) / font.size;
  return resolution.exact && (isWhole(texel) || isWhole(texel / pixelRatioOf(footprint).x)) ? resolution : null;
}

/** The channel of its page that holds a glyph's shape. */
function channelOf({ channel, page }: Glyph, { data }: Font): number {
  if (channel >= 0) return channel;
  if (data.range > 0) return data.multichannel ? MEDIAN : EITHER;
  return isCoverageMap(page) ? MEDIAN : RGBA;
}

/** Rounds a length to whole pixels, by the same amount in both directions. */
const snap = (length: number, pixels: number | undefined) =>
  pixels ? (Math.sign(length) * Math.round(Math.abs(length) * pixels + 1e-6)) / pixels : length;

/** Some of the glyphs of a block. */
export interface GlyphRun {
  readonly block: Block;
  readonly font: Font;
  readonly style: TextStyle;
  /** The top left of the whole text. */
  readonly origin: Point;
  /** With one, every edge is a whole number of device pixels from the origin. */
  readonly grid: Resolution | null;
  /** The offsets in each line of those that are drawn. */
  readonly from: number;
  readonly to: number;
}

export function emitGlyphs(
  sink: Pick<QuadSink, 'quad' | 'add'>,
  { block, font, style, origin, grid, from, to }: GlyphRun,
  layers: readonly ('outline' | 'letters')[] = ['outline', 'letters'],
  /** The style of the letters' gradient. */
  gradient?: readonly number[],
): void {
  const { quad } = sink;
  const { range } = font.data;
  const scale = sizeOf(style) / font.size;
  const snapX = (length: number) => snap(length, grid?.x);
  const snapY = (length: number) => snap(length, grid?.y);
  const enlarged = grid !== null && !(near(grid.x * scale, 1) && near(grid.y * scale, 1));
  quad.aligns = grid !== null;

  function addAll(x: number, y: number, grown: number, ink?: readonly number[]): void {
    for (const line of block.lines) {
      const start = origin.x + snapX(x) + snapX(line.x);
      const lineTop = origin.y + snapY(y) + snapY(line.y - (font.lineHeight * scale) / 2);
      walk(line.text, font, style, (glyph, pen, offset) => {
        if (offset < from || offset >= to) return;
        const left = start + snapX(pen + glyph.left * scale);
        // Glyphs that end on one baseline must still do so.
        const [top, bottom] = [snapY(glyph.top * scale), snapY((glyph.top + glyph.height) * scale)];
        quad.setArea(left, lineTop + top, left + snapX(glyph.width * scale), lineTop + bottom);
        quad.setTexels(glyph.page, glyph.x, glyph.y, glyph.x + glyph.width, glyph.y + glyph.height);
        const channel = channelOf(glyph, font);
        const square = enlarged && glyph.page.sampling.filter === undefined;
        quad.setMaterial(channel !== RGBA ? FIELD : square ? COLOR_GLYPH : null);
        quad.addParams(range, grown, channel, Number(square));
        if (ink) applyGradient(quad, ink);
        sink.add();
      });
    }
  }

  const outline = outlineOf(style);
  if (outline > 0 && layers.includes('outline')) {
    const { color, opacity } = quad;
    quad.color = rgbOf(style.stroke!);
    quad.opacity *= alphaOf(style.stroke!);
    // What the field cannot reach is made up by copies.
    const grown = Math.min(outline / scale, range * FIELD_REACH);
    const rest = outline - grown * scale;
    if (rest < 1e-6) addAll(0, 0, grown);
    for (let i = 0; rest >= 1e-6 && i < OUTLINE_COPIES; i++) {
      const angle = (i * 2 * Math.PI) / OUTLINE_COPIES;
      addAll(Math.cos(angle) * rest, Math.sin(angle) * rest, grown);
    }
    quad.color = color;
    quad.opacity = opacity;
  }
  if (layers.includes('letters')) addAll(0, 0, 0, gradient);
}
