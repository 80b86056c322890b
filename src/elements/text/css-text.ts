import { Box } from '../../math/box.js';
import { grow, sameBox } from '../../math/clip.js';
import { alphaOf, type Color, rgbOf } from '../../math/color.js';
import { isPaintedWhole, narrowToView, type PaintedCache, toWindow, windowKey } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import { type BareSink, type Quad, type QuadSink, setTexels } from '../../scene/quad.js';
import { type Gradient, isGradient } from '../paints/gradient.js';
import { castInto, emitBlurred, isBlurred, reachOfShadow, type Shadow } from '../paints/shadow.js';
import type { Block } from './block.js';
import { heightOf } from './fonts.js';
import { applyGradient } from './gradient-text.js';
import { OUTLINED } from './outline-materials.js';
import { cssFontOf, GREYS, type Inks, inksOf, overhangOf, type Painting, paintText, WHOLE } from './painted.js';
import { type Resolution, resolutionKey, resolutionOf, sameResolution, unitOfSize } from './resolution.js';
import { letterAlphaOf, outlineOf, sizeOf, type TextStyle } from './style.js';
import { fontsVersion } from './web-fonts.js';

// Text in a CSS font is painted in white, outlined in black, and coloured as it is drawn. So labels that say the same
// share a picture, and a change of colour paints nothing. Only text with colours of its own, such as emoji, cannot be.

/** Some of these are all grey, and must still not take the text's colour. */
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;

/** Which of a text to draw. Where texts lie side by side, all their outlines go before all their letters. */
export type Part = 'outline' | 'letters' | 'both';

/** How a text in a CSS font is painted for one view. */
export interface TextRaster {
  readonly resolution: Resolution;
  /** The texels to paint, from the top left of the block. It is empty if the view shows none of them. */
  readonly window: Box;
}

/** A picture of a text, and whether it has colours of its own. */
export interface TextPicture {
  readonly painting: Painting;
  readonly resolution: Resolution;
  readonly coloured: boolean;
  readonly key: string;
}

export const sameRaster = (a: TextRaster, b: TextRaster): boolean =>
  sameResolution(a.resolution, b.resolution) && sameBox(a.window, b.window);

/** One block of text in a CSS font. */
export class CssText {
  /** What its picture depends on, but for its resolution and window. */
  private readonly content: string;
  /** The box of its lines, and all that it may paint, from the node's origin. */
  private readonly lines = new Box();
  private readonly reach: Box;
  private readonly hasEmoji: boolean;

  constructor(
    private readonly node: SceneNode,
    private readonly block: Block,
    private readonly style: TextStyle & { readonly color: Color | Gradient; readonly shadow: Shadow | undefined },
    /** Where the whole text goes. */
    private readonly area: Box,
  ) {
    const lines = block.lines.map(({ text, rtl, x, offset, y }) => [text, rtl, x, offset, y]);
    this.content = JSON.stringify([
      fontsVersion(),
      cssFontOf(style),
      sizeOf(style),
      style.letterSpacing,
      outlineOf(style),
      lines,
    ]);
    for (const { x, offset, width, y } of block.lines) {
      this.lines.addPoint(area.left + x + offset, area.top + y - heightOf(style) / 2, 0);
      this.lines.addPoint(area.left + x + offset + width, area.top + y + heightOf(style) / 2, 0);
    }
    this.reach = grow(new Box().add(this.lines), overhangOf(style) + reachOfShadow(style.shadow));
    this.hasEmoji = EMOJI.test(this.content);
  }

  /** A short text is painted whole, and a long one only where the view shows it. */
  rasterFor(footprint: Footprint): TextRaster {
    const { reach, area } = this;
    const resolution = resolutionOf(footprint, sizeOf(this.style));
    const { x, y } = resolution;
    const [width, height] = [(area.right - area.left) * x, (area.bottom - area.top) * y];
    if (isPaintedWhole(width, height)) return { resolution, window: WHOLE };
    const seen = narrowToView(new Box().add(reach), footprint);
    if (seen.empty) return { resolution, window: seen };
    const { left, top, right, bottom } = grow(seen, reachOfShadow(this.style.shadow));
    seen.set((left - area.left) * x, (top - area.top) * y, (right - area.left) * x, (bottom - area.top) * y);
    return { resolution, window: toWindow(seen, width, height) };
  }

  pictureFor(raster: TextRaster, painted: PaintedCache, coloured = this.hasEmoji): TextPicture {
    const { node, block, style } = this;
    const { resolution, window } = raster;
    const inks = this.inksFor(coloured);
    const key = `${this.content} ${inks.fill} ${inks.stroke} ${inks.alpha} ${resolutionKey(resolution)} ${windowKey(window)}`;
    const painting = painted.get(key, () => paintText(node.scene, block, style, inks, resolution, window, painted));
    return coloured || painting.grey ? { painting, resolution, coloured, key } : this.pictureFor(raster, painted, true);
  }

  /** `gradient` is the style of one. */
  emit(sink: QuadSink, picture: TextPicture, part: Part, gradient: readonly number[] | undefined): void {
    const { style } = this;
    const { quad } = sink;
    const { coloured } = picture;
    // A picture with colours of its own cannot be taken apart.
    if (part === 'outline' && coloured) return;
    this.place(quad, picture.painting, picture.resolution);
    const outlined = outlineOf(style) > 0;
    const stroke = outlined ? style.stroke! : 0;
    const outline = { rgb: rgbOf(stroke), alpha: part === 'letters' && !coloured ? 0 : alphaOf(stroke) };
    if (gradient) applyGradient(quad, gradient, outline);
    else if (!coloured && outlined) {
      quad.setMaterial(OUTLINED);
      quad.addParams(quad.color, letterAlphaOf(style), outline.rgb, outline.alpha);
      quad.addParams(Number(part === 'outline'), 0, 0, 0);
    }
    if (coloured || quad.material) quad.color = 0xffffff;
    sink.add();
  }

  private inksFor(coloured: boolean): Inks {
    const { style } = this;
    return coloured && !isGradient(style.color) ? inksOf(style, style.color, letterAlphaOf(style)) : GREYS;
  }

  private place(quad: Quad, { bitmap, texels, area: ink, coarse }: Painting, { exact, x }: Resolution): void {
    const { left, top } = this.area;
    quad.setMaterial(null);
    quad.setImage(bitmap, left + ink.left, top + ink.top, left + ink.right, top + ink.bottom);
    setTexels(quad, bitmap, texels.left, texels.top, texels.right, texels.bottom);
    quad.aligns = exact && !coarse;
    quad.maxReduction = !exact && x <= unitOfSize(sizeOf(this.style)) ? 2 : 1;
  }

  emitShadow(sink: QuadSink, { painting, resolution, coloured }: TextPicture, shadow: Shadow): void {
    const { node, block, style, area } = this;
    const cast = castInto(sink, shadow, 0xffffff);
    const emitWhite = (into: BareSink, picture: Painting) => {
      this.place(into.quad, picture, resolution);
      into.quad.setMaterial(OUTLINED);
      // A picture in colours has its alphas already.
      const alphas = outlineOf(style) > 0 && !coloured ? [letterAlphaOf(style), alphaOf(style.stroke!)] : [1, 1];
      into.quad.addParams(0xffffff, alphas[0]!, 0xffffff, alphas[1]!);
      into.quad.addParams(0, 0, 0, 0);
      into.add();
    };
    if (!isBlurred(shadow, 1 / resolution.x)) return emitWhite(cast, painting);
    const extent = grow(new Box().add(this.lines), overhangOf(style) / 4);
    emitBlurred(
      cast,
      `${this.content} ${area.left} ${area.top} ${style.stroke} ${letterAlphaOf(style)}`,
      shadow.blur!,
      extent,
      (into, texel) => {
        // Fonts are not true to their shapes at a few pixels, so it is painted finer and averaged.
        const fineness = Math.max(1 / texel, unitOfSize(sizeOf(style)));
        const picture = paintText(
          node.scene,
          block,
          style,
          this.inksFor(coloured),
          { x: fineness, y: fineness },
          WHOLE,
        );
        const add = () => {
          into.quad.maxReduction = Infinity;
          into.add();
        };
        emitWhite({ quad: into.quad, add }, picture);
      },
    );
  }
}
