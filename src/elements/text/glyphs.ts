import { type Font, type Glyph, pairOf } from '../../assets/font.js';
import type { Viewport } from '../../frame/frame.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import { type BareSink, setTexels } from '../../scene/quad.js';
import { mirrored } from './bidi.js';
import type { Block } from './block.js';
import { isCoverageMap } from './coverage.js';
import { COLOR_GLYPH, EITHER, FIELD, MEDIAN, RGBA } from './glyph-material.js';
import { applyGradient } from './gradient-text.js';
import { graphemeCuts, SOFT_HYPHEN } from './lines.js';
import { COLOR_GLYPH_OUTLINE, GLYPH_OUTLINE } from './outline-materials.js';
import { near, pixelRatioOf, type Resolution } from './resolution.js';
import { outlineOf, sizeOf, type TextStyle } from './style.js';

// Text in a loaded font: a quad for each glyph.

/** The ids that fonts give their sign for a missing character, and then a question mark. */
const STAND_INS = [-1, 0xfffd, 63];
/** The share of the field outside a glyph that an outline may take. It must end first, or each glyph would be a box. */
const FIELD_REACH = 0.8;

/** Calls `visit` with each glyph, where its pen is and its offset in the line, and returns the line's width. */
function walk(
  line: string,
  font: Font,
  style: TextStyle,
  rtl = false,
  visit?: (glyph: Glyph, x: number, offset: number) => void,
): number {
  const { glyphs, kerning } = font.data;
  const scale = sizeOf(style) / font.size;
  let x = 0;
  let previous = 0;
  function step(character: string, offset: number): void {
    const code = character.codePointAt(0)!;
    let glyph = glyphs.get(code);
    if (character === SOFT_HYPHEN || (!glyph && /[\p{Cf}\p{M}]/u.test(character))) return;
    const blank = !glyph && /\s/.test(character);
    glyph ??= glyphs.get(blank ? 32 : (STAND_INS.find((id) => glyphs.has(id)) ?? 32));
    x += (kerning.get(pairOf(previous, code)) ?? 0) * scale;
    if (glyph && glyph.width > 0 && glyph.height > 0) visit?.(glyph, x, offset);
    x += (glyph?.advance ?? font.size / 4) * scale + style.letterSpacing;
    previous = code;
  }
  // From the right, it goes by graphemes, so that marks stay after their letters.
  const cuts = rtl ? graphemeCuts(line) : [0, line.length];
  for (let i = cuts.length - 1; i > 0; i--) {
    let offset = cuts[i - 1]!;
    for (const character of line.slice(offset, cuts[i])) {
      step(rtl ? mirrored(character) : character, offset);
      offset += character.length;
    }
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
export function gridOf(resolution: Resolution, viewport: Viewport, font: Font, style: TextStyle): Resolution | null {
  if (font.data.range > 0 || viewport.pixelArt) return null;
  const texel = (resolution.x * sizeOf(style)) / font.size;
  return resolution.exact && (isWhole(texel) || isWhole(texel / pixelRatioOf(viewport).x)) ? resolution : null;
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
  /** That of the letters, and not of their outline. */
  readonly alpha: number;
}

export function emitGlyphs(
  sink: BareSink,
  { block, font, style, origin, grid, from, to, alpha }: GlyphRun,
  layers: readonly ('outline' | 'letters')[] = ['outline', 'letters'],
  /** The style of the letters' gradient. */
  gradient?: readonly number[],
): void {
  const { quad } = sink;
  const { range, edge } = font.data;
  const scale = sizeOf(style) / font.size;
  const snapX = (length: number) => snap(length, grid?.x);
  const snapY = (length: number) => snap(length, grid?.y);
  const enlarged = grid !== null && !(near(grid.x * scale, 1) && near(grid.y * scale, 1));
  quad.aligns = grid !== null;

  /** Fills the quad with each glyph in turn, and a margin around it in the text's own units. */
  function addAll(margin: Point, dress: (channel: number, square: boolean) => void): void {
    for (const line of block.lines) {
      const start = origin.x + snapX(line.x);
      const lineTop = origin.y + snapY(line.y - (font.lineHeight * scale) / 2);
      if (line.text === '\t') continue;
      walk(line.text, font, style, line.rtl, (glyph, pen, offset) => {
        if (offset < from || offset >= to) return;
        const left = start + snapX(line.offset + pen + glyph.left * scale);
        const right = left + snapX(glyph.width * scale);
        // Glyphs that end on one baseline must still do so.
        const top = lineTop + snapY(glyph.top * scale);
        const bottom = lineTop + snapY((glyph.top + glyph.height) * scale);
        const u = margin.x && (margin.x * glyph.width) / (right - left);
        const v = margin.y && (margin.y * glyph.height) / (bottom - top);
        quad.setArea(left - margin.x, top - margin.y, right + margin.x, bottom + margin.y);
        setTexels(quad, glyph.page, glyph.x - u, glyph.y - v, glyph.x + glyph.width + u, glyph.y + glyph.height + v);
        quad.setTexelBounds(glyph.page, glyph.x, glyph.y, glyph.x + glyph.width, glyph.y + glyph.height);
        dress(channelOf(glyph, font), enlarged && glyph.page.sampling.filter === undefined);
        sink.add();
      });
    }
  }

  const { color, opacity } = quad;
  const outline = outlineOf(style);
  if (outline > 0 && layers.includes('outline')) {
    quad.color = rgbOf(style.stroke!);
    quad.opacity = opacity * alphaOf(style.stroke!);
    const grown = Math.min(outline / scale, edge * FIELD_REACH);
    const rest = grown < outline / scale ? outline - grown * scale : 0;
    const margin = { x: snapX(rest), y: snapY(rest) };
    const diagonal = { x: snapX(rest * Math.SQRT1_2), y: snapY(rest * Math.SQRT1_2) };
    addAll(margin, (channel, square) => {
      quad.setMaterial(channel === RGBA ? COLOR_GLYPH_OUTLINE : GLYPH_OUTLINE);
      quad.addParams(range, edge, channel, Number(square));
      quad.addParams(margin.x / scale, margin.y / scale, diagonal.x / scale, diagonal.y / scale);
      quad.addParams(grown, alpha, 0, 0);
    });
  }
  quad.color = color;
  quad.opacity = opacity * alpha;
  if (layers.includes('letters')) {
    addAll({ x: 0, y: 0 }, (channel, square) => {
      quad.setMaterial(channel !== RGBA ? FIELD : square ? COLOR_GLYPH : null);
      quad.addParams(range, edge, channel, Number(square));
      if (gradient) applyGradient(quad, gradient);
    });
  }
  quad.opacity = opacity;
}
