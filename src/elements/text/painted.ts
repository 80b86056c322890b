import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import { alphaOf, type Color, rgbOf } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import type { Painted, PaintedCache } from '../../scene/detail.js';
import { colorOf } from '../../scene/prop.js';
import type { BareSink } from '../../scene/quad.js';
import type { Scene } from '../../scene/scene.js';
import type { Block } from './block.js';
import { clearCanvas, contextIn, runsOfLine, widthOfLine } from './canvas.js';
import { isGrey } from './colored-glyphs.js';
import { SOFT_HYPHEN } from './lines.js';
import type { Metrics } from './metrics.js';
import { unitOfSize } from './resolution.js';
import { placeAlone, placeFor } from './sheets.js';
import { lineHeightOf, outlineOf, sizeOf, type TextStyle } from './style.js';
import { fontsVersion } from './web-fonts.js';

// Text in a CSS font, which the browser shapes and paints.

/** A picture has at most this many texels on a side, and in all. Only text under perspective, or stretched, needs more. */
const LONGEST = 8192;
const LARGEST = 2 ** 24;
/** With no browser, a character counts as this many times `fontSize` wide, or as 1 if it is of a wide script. */
const GUESSED_WIDTH = 0.55;
/** And its baseline as this many times `fontSize` below its middle. */
const GUESSED_DROP = 0.35;

/** A browser rounds small sizes and caps large ones. So text far from the usual is set this many times as large, and scaled back. */
const enlargementOf = (style: TextStyle): number => unitOfSize(sizeOf(style));

/** The last list of families that was asked about. Most texts share one. */
let lastFamilies = { given: '', css: 'sans-serif' };

function cssFamiliesOf(given: string): string {
  if (given === lastFamilies.given) return lastFamilies.css;
  // A name such as Press Start 2P is not valid CSS without quotes, and a keyword is not one with them.
  const quoted = (given.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g) ?? []).map((name) =>
    /^(["']|-?[a-z][a-z-]*$)/i.test(name.trim()) ? name : JSON.stringify(name.trim()),
  );
  return (lastFamilies = { given, css: [...quoted, 'sans-serif'].join(', ') }).css;
}

export const cssFontOf = (style: TextStyle): string =>
  `${style.fontStyle} ${style.fontWeight} ${sizeOf(style) * enlargementOf(style)}px ${cssFamiliesOf(style.font as string)}`;

/** Browsers remember the faces that they found for a list of families. A last one that is new makes them look again. */
const fontOf = (style: TextStyle) => `${cssFontOf(style)}, fonts-${fontsVersion()}`;
const spacingOf = (style: TextStyle) => `${style.letterSpacing * enlargementOf(style)}px`;

const contextFor = (style: TextStyle): CanvasRenderingContext2D => contextIn(fontOf(style), spacingOf(style));

/** Without `paints`, there is no canvas, and they are estimates. */
export function cssMetrics(style: TextStyle, paints: boolean): Metrics {
  const size = sizeOf(style);
  const guess = (sum: number, character: string) =>
    character === SOFT_HYPHEN ? sum : sum + style.letterSpacing + size * (character < '\u2e80' ? GUESSED_WIDTH : 1);
  if (!paints) return { widthOf: (text) => Array.from(text).reduce(guess, 0), dropOf: () => size * GUESSED_DROP };
  const times = enlargementOf(style);
  let drop: number | undefined;
  return {
    widthOf: (text) => (contextFor(style), widthOfLine(text, style.letterSpacing * times) / times),
    dropOf: () => (drop ??= dropOfFont(style) / times),
    inkOf(text) {
      const { actualBoundingBoxLeft, actualBoundingBoxRight } = contextFor(style).measureText(text);
      return [-actualBoundingBoxLeft / times, actualBoundingBoxRight / times];
    },
  };
}

/** The last font that was asked about. The texts of a list mostly share one. */
let lastDrop = { font: '', version: -1, drop: 0 };

function dropOfFont(style: TextStyle): number {
  const [font, version] = [cssFontOf(style), fontsVersion()];
  if (lastDrop.font !== font || lastDrop.version !== version)
    lastDrop = { font, version, drop: dropOf(contextFor(style).measureText('x')) };
  return lastDrop.drop;
}

const dropOf = ({ fontBoundingBoxAscent, fontBoundingBoxDescent }: TextMetrics) =>
  (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2;

/** Where text cannot be painted, a box as high as its letters stands for each line. */
export function emitBoxes(sink: BareSink, block: Block, style: TextStyle, left: number, top: number): void {
  const half = (sizeOf(style) * Math.min(lineHeightOf(style), 1)) / 2;
  for (const line of block.lines) {
    if (line.text === '\t') continue;
    const [x, y] = [left + line.x + line.offset, top + line.y];
    sink.quad.setImage(null, x, y - half, x + line.width, y + half);
    sink.add();
  }
}

const css = (rgb: number, alpha: number) => `rgb(${rgb >> 16} ${(rgb >> 8) & 255} ${rgb & 255} / ${alpha})`;

export interface Inks {
  /** CSS colours. The first is opaque. */
  readonly fill: string;
  readonly stroke: string;
  /** That of the letters alone. */
  readonly alpha: number;
}

export const GREYS: Inks = { fill: 'white', stroke: 'black', alpha: 1 };

export function inksOf({ stroke }: TextStyle, color: Color, alpha = 1): Inks {
  const outline = colorOf(stroke) ?? 'transparent';
  return { fill: css(rgbOf(color), 1), stroke: css(rgbOf(outline), alphaOf(outline)), alpha };
}

/** The picture of a block of text, or of a part of it. */
export interface Painting extends Painted {
  /** Where it is on its bitmap. */
  readonly texels: Box;
  /** Where it goes, from the top left of the block. */
  readonly area: Box;
  /** Whether it is too large for the resolution that was wanted. */
  readonly coarse: boolean;
  /** If it was painted in `GREYS`, whether it has no other colours. */
  readonly grey: boolean;
}

export const WHOLE = /* @__PURE__ */ new Box().set(-Infinity, -Infinity, Infinity, Infinity);

/** How far from its line's box the ink of any glyph is taken to be. */
export const overhangOf = (style: TextStyle): number =>
  sizeOf(style) * 2 + outlineOf(style) + Math.abs(style.letterSpacing);

/** `window` is the part to paint, in texels from the top left of the block. With `painted`, it may share a bitmap with others. */
export function paintText(
  scene: Scene,
  block: Block,
  style: TextStyle,
  inks: Inks,
  wanted: Point,
  window: Box,
  painted?: PaintedCache,
): Painting {
  const outline = outlineOf(style);
  const times = enlargementOf(style);
  const ink = new Box();
  const within = new Box().set(
    window.left / wanted.x,
    window.top / wanted.y,
    window.right / wanted.x,
    window.bottom / wanted.y,
  );
  const runs = runsOf(block, style, within, ink);
  if (narrow(ink, within).empty) ink.set(0, 0, 0, 0);

  const [across, down] = [(ink.right - ink.left) * wanted.x, (ink.bottom - ink.top) * wanted.y];
  const longest = Math.min(scene.textureLimit, LONGEST);
  const share = Math.min(1, (longest - 8) / Math.max(across, down), Math.sqrt(LARGEST / (across * down)));
  const [scaleX, scaleY] = [wanted.x * share, wanted.y * share];
  const [left, top] = [Math.floor(ink.left * scaleX) - 2, Math.floor(ink.top * scaleY) - 2];
  const [width, height] = [Math.ceil(ink.right * scaleX) + 2 - left, Math.ceil(ink.bottom * scaleY) + 2 - top];

  const { sheet, x: column, y: row } = painted ? placeFor(painted, width, height) : placeAlone(width, height);
  const { bitmap } = sheet;
  const [font, spacing] = [fontOf(style), spacingOf(style)];
  function paintAt(x: number, y: number): void {
    const context = contextIn(font, spacing);
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    context.setTransform(scaleX / times, 0, 0, scaleY / times, x - left, y - top);
    paintRuns(context, runs, inks, outline, { x: scaleX, y: scaleY }, times);
    context.restore();
  }
  function read(): Uint8ClampedArray {
    const context = clearCanvas(width, height);
    paintAt(0, 0);
    return context.getImageData(0, 0, width, height).data;
  }
  sheet.add(() => paintAt(column, row));
  return {
    bitmap,
    share: (width * height) / (bitmap.width * bitmap.height),
    texels: new Box().set(column, row, column + width, row + height),
    area: new Box().set(left / scaleX, top / scaleY, (left + width) / scaleX, (top + height) / scaleY),
    coarse: share < 1,
    grey: inks === GREYS && isGrey(style.font as string, runs.map(({ text }) => text).join(''), read),
  };
}

/** `scale` is the texels to a unit, and the font is set `times` as large as it is. */
function paintRuns(
  context: CanvasRenderingContext2D,
  runs: ReturnType<typeof runsOf>,
  inks: Inks,
  outline: number,
  scale: Point,
  times: number,
): void {
  function paint(method: 'strokeText' | 'fillText'): void {
    for (const { text, direction, indent, offset, y } of runs) {
      context.direction = direction;
      // Each line starts on a whole texel, or a pixel font would be blurred.
      context[method](
        text,
        (Math.round(indent * scale.x) / scale.x + offset) * times,
        (Math.round(y * scale.y) / scale.y) * times,
      );
    }
  }
  context.fillStyle = inks.fill;
  if (outline > 0) {
    Object.assign(context, { lineJoin: 'round', lineWidth: outline * 2 * times, strokeStyle: inks.stroke });
    paint('strokeText');
  }
  if (inks.alpha < 1) {
    // The outline must not show through the letters.
    context.globalCompositeOperation = 'destination-out';
    paint('fillText');
    Object.assign(context, { globalCompositeOperation: 'lighter', globalAlpha: inks.alpha });
  }
  paint('fillText');
}

/** What to draw of the lines that may reach into a box, and where. It adds what those cover to `ink`. */
function runsOf(block: Block, style: TextStyle, within: Box, ink: Box) {
  const context = contextFor(style);
  const outline = outlineOf(style);
  const times = enlargementOf(style);
  return block.lines.flatMap((line) => {
    const { x: indent, y: middle } = line;
    if (middle + overhangOf(style) < within.top || middle - overhangOf(style) > within.bottom) return [];
    const direction: CanvasDirection = (context.direction = line.rtl ? 'rtl' : 'ltr');
    return runsOfLine(line.text, style.letterSpacing * times).map(({ text, x: along }) => {
      const metrics = context.measureText(text);
      const offset = line.offset + along / times;
      const x = indent + offset;
      const y = middle + dropOf(metrics) / times;
      const past = (reach: number) => reach / times + outline;
      ink.addPoint(x - past(metrics.actualBoundingBoxLeft), y - past(metrics.actualBoundingBoxAscent), 0);
      ink.addPoint(x + past(metrics.actualBoundingBoxRight), y + past(metrics.actualBoundingBoxDescent), 0);
      return { text, direction, indent, offset, y };
    });
  });
}
