import { Bitmap } from '../../assets/bitmap.js';
import { Box } from '../../math/box.js';
import { alphaOf, rgbOf, type Color } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import type { Scene } from '../../scene/scene.js';
import { measureLine, sharedContext } from './canvas.js';
import { indentOf, setLines, type Block } from './lines.js';
import { lineHeightOf, outlineOf, sizeOf, type TextStyle } from './style.js';

// Text in a CSS font, which the browser shapes and paints.

/** A picture has at most this many texels on a side, and in all. Larger text is painted coarser. */
const LONGEST = 8192;
const LARGEST = 2 ** 24;
/** With no browser, a character counts as this many times `fontSize` wide, or as 1 if it is of a wide script. */
const GUESSED_WIDTH = 0.55;

export function cssFontOf(style: TextStyle): string {
  // A name such as Press Start 2P is not valid CSS without quotes, and a keyword is not one with them.
  const families = (style.font as string).match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g) ?? [];
  const quoted = families.map((name) =>
    /^(["']|-?[a-z][a-z-]*$)/i.test(name.trim()) ? name : JSON.stringify(name.trim()),
  );
  return `${style.fontStyle} ${style.fontWeight} ${sizeOf(style)}px ${[...quoted, 'sans-serif'].join(', ')}`;
}

function contextFor(style: TextStyle): CanvasRenderingContext2D {
  return Object.assign(sharedContext(), {
    font: cssFontOf(style),
    letterSpacing: `${style.letterSpacing}px`,
    // Without this, widths are rounded to the pixels of one scale, and letters crowd at another.
    textRendering: 'geometricPrecision',
    textAlign: 'left',
  });
}

export function setCssText(scene: Scene, text: string, style: TextStyle): Block {
  const size = sizeOf(style);
  const context = scene.library.decoder.headless ? null : contextFor(style);
  const guess = (sum: number, character: string) =>
    sum + style.letterSpacing + size * (character < '\u2e80' ? GUESSED_WIDTH : 1);
  const measure = (line: string) =>
    context ? measureLine(line, style.letterSpacing).width : Array.from(line).reduce(guess, 0);
  return setLines(text, style.maxWidth, size * lineHeightOf(style), measure);
}

const css = (rgb: number, alpha: number) => `rgb(${rgb >> 16} ${(rgb >> 8) & 255} ${rgb & 255} / ${alpha})`;

/** The picture of one block of text. Painting it again reuses its bitmap, and so its place on the GPU. */
export class Painting {
  bitmap: Bitmap | null = null;
  /** The texels in use, from the bitmap's top left. */
  width = 0;
  height = 0;
  /** Whether it is too large for the resolution that was wanted. */
  coarse = false;
  /** Where those go, from the top left of the block. */
  readonly area = new Box();
  private pixels = { data: new Uint8ClampedArray(0), width: 0, height: 0 };

  /** The alpha of `color` is left to the item. */
  paint(scene: Scene, block: Block, style: TextStyle, color: Color, wanted: Point): void {
    const outline = outlineOf(style);
    let context = contextFor(style);
    const ink = new Box();
    const runs = block.lines.flatMap((line, row) => {
      const direction: CanvasDirection = (context.direction = line.rtl ? 'rtl' : 'ltr');
      const indent = indentOf(line, block, style.align);
      return measureLine(line.text, style.letterSpacing).runs.map(({ text, x: offset }) => {
        const metrics = context.measureText(text);
        const x = indent + offset;
        const y = (row + 0.5) * block.lineHeight + (metrics.fontBoundingBoxAscent - metrics.fontBoundingBoxDescent) / 2;
        ink.addPoint(x - metrics.actualBoundingBoxLeft - outline, y - metrics.actualBoundingBoxAscent - outline, 0);
        ink.addPoint(x + metrics.actualBoundingBoxRight + outline, y + metrics.actualBoundingBoxDescent + outline, 0);
        return { text, direction, indent, offset, y };
      });
    });

    const [across, down] = [(ink.right - ink.left) * wanted.x, (ink.bottom - ink.top) * wanted.y];
    const longest = Math.min(scene.textureLimit, LONGEST);
    const share = Math.min(1, (longest - 8) / Math.max(across, down), Math.sqrt(LARGEST / (across * down)));
    const [scaleX, scaleY] = [wanted.x * share, wanted.y * share];
    const [left, top] = [Math.floor(ink.left * scaleX) - 2, Math.floor(ink.top * scaleY) - 2];
    this.coarse = share < 1;
    this.width = Math.ceil(ink.right * scaleX) + 2 - left;
    this.height = Math.ceil(ink.bottom * scaleY) + 2 - top;
    this.area.set(left / scaleX, top / scaleY, (left + this.width) / scaleX, (top + this.height) / scaleY);

    const { width, height } = this.fit(longest);
    // Sizing a canvas clears it, and resets its context.
    Object.assign(context.canvas, { width, height });
    context = Object.assign(contextFor(style), {
      lineJoin: 'round',
      lineWidth: outline * 2,
      fillStyle: css(rgbOf(color), 1),
    });
    if (outline > 0) context.strokeStyle = css(rgbOf(style.stroke!), alphaOf(style.stroke!));
    context.setTransform(scaleX, 0, 0, scaleY, -left, -top);
    for (const method of outline > 0 ? (['strokeText', 'fillText'] as const) : (['fillText'] as const)) {
      for (const { text, direction, indent, offset, y } of runs) {
        context.direction = direction;
        // Each line starts on a whole texel, or a pixel font would be blurred.
        context[method](text, Math.round(indent * scaleX) / scaleX + offset, Math.round(y * scaleY) / scaleY);
      }
    }
    this.pixels.data = context.getImageData(0, 0, width, height).data;
    this.bitmap!.update();
  }

  /** Text that changes its size gets room to spare. */
  private fit(longest: number): { width: number; height: number } {
    const { pixels, width, height } = this;
    if (width <= pixels.width && height <= pixels.height && width * height * 8 > pixels.width * pixels.height)
      return pixels;
    const grown = (side: number, by: number) => Math.min(Math.ceil((side * (this.bitmap ? by : 1)) / 8) * 8, longest);
    this.pixels = { data: pixels.data, width: grown(width, 1.4), height: grown(height, 1.2) };
    this.bitmap = new Bitmap(this.pixels, { filter: 'linear' }, 'A line of text');
    return this.pixels;
  }
}
