import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { alphaOf, rgbOf, type Color } from '../../math/color.js';
import { narrowToView, sameWindow, toWindow, windowKey, type PaintedCache } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import { isGradient, type Gradient } from '../paints/gradient.js';
import { castInto, emitBlurred, isBlurred, reachOfShadow, type Shadow } from '../paints/shadow.js';
import type { Block } from './block.js';
import { heightOf } from './fonts.js';
import { applyGradient } from './gradient-text.js';
import { OUTLINED } from './outline-materials.js';
import { cssFontOf, inksOf, overhangOf, paintText, WHOLE, type Inks, type Painting } from './painted.js';
import { resolutionOf, sameResolution, type Resolution } from './resolution.js';
import { letterAlphaOf, outlineOf, type TextStyle } from './style.js';
import { fontsVersion } from './web-fonts.js';

// Text in a CSS font is painted in white, outlined in black, and coloured as it is drawn. So labels that say the same
// share a picture, and a change of colour paints nothing. Only text with colours of its own, such as emoji, cannot be.

const GREYS: Inks = { fill: 'white', stroke: 'black', alpha: 1 };
/** Some of these are all grey, and must still not take the text's colour. */
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;

/** Which of a text to draw. Where texts lie side by side, all their outlines go before all their letters. */
export type Part = 'outline' | 'letters' | 'both';

const seen = /* @__PURE__ */ new Box();

/** One block of text in a CSS font, which is painted when it is in view. */
export class CssText {
  /** What its picture depends on, but for its resolution and window. */
  private readonly content: string;
  /** The box of its lines, and all that it may paint, from the node's origin. */
  private readonly lines = new Box();
  private readonly reach: Box;
  private coloured: boolean;
  /** What it was last emitted for. It has no resolution if that was out of view. */
  private resolution: Resolution | null = null;
  private readonly window = new Box();
  private key: string | undefined;

  constructor(
    private readonly node: SceneNode,
    private readonly block: Block,
    private readonly style: TextStyle & { readonly color: Color | Gradient; readonly shadow: Shadow | undefined },
    /** Where the whole text goes. */
    private readonly area: Box,
  ) {
    const lines = block.lines.map(({ text, rtl, x, offset, y }) => [text, rtl, x, offset, y]);
    this.content = JSON.stringify([fontsVersion(), cssFontOf(style), style.letterSpacing, outlineOf(style), lines]);
    for (const { x, offset, width, y } of block.lines) {
      this.lines.addPoint(area.left + x + offset, area.top + y - heightOf(style) / 2, 0);
      this.lines.addPoint(area.left + x + offset + width, area.top + y + heightOf(style) / 2, 0);
    }
    this.reach = grow(new Box().add(this.lines), overhangOf(style) + reachOfShadow(style.shadow));
    this.coloured = EMOJI.test(this.content);
  }

  isMisfit(footprint: Footprint): boolean {
    const resolution = this.fit(footprint);
    if (!resolution || !this.resolution) return resolution !== this.resolution;
    return !sameResolution(resolution, this.resolution) || !sameWindow(seen, this.window);
  }

  /** `gradient` is the style of one. */
  emit(sink: QuadSink, part: Part, gradient: readonly number[] | undefined): void {
    const { lines, style } = this;
    const { quad } = sink;
    const painting = this.paintingIn(sink);
    if (!painting) {
      // It keeps its place in the order, with no picture.
      quad.setMaterial(null);
      quad.setImage(null, lines.left, lines.top, lines.right, lines.bottom);
      quad.opacity = 0;
      return sink.add();
    }
    // A picture with colours of its own cannot be taken apart.
    if (part === 'outline' && this.coloured) return;
    this.place(quad, painting);
    const outlined = outlineOf(style) > 0;
    const stroke = outlined ? style.stroke! : 0;
    const outline = { rgb: rgbOf(stroke), alpha: part === 'letters' && !this.coloured ? 0 : alphaOf(stroke) };
    if (gradient) applyGradient(quad, gradient, outline);
    else if (!this.coloured && outlined) {
      quad.setMaterial(OUTLINED);
      quad.addParams(quad.color, letterAlphaOf(style), outline.rgb, outline.alpha);
      quad.addParams(Number(part === 'outline'), 0, 0, 0);
    }
    if (this.coloured || quad.material) quad.color = 0xffffff;
    sink.add();
  }

  /** Call when its node no longer shows it. */
  retire(painted: PaintedCache): void {
    if (this.key) painted.retire(this.key);
  }

  private get inks(): Inks {
    const { style } = this;
    return this.coloured && !isGradient(style.color) ? inksOf(style, style.color, letterAlphaOf(style)) : GREYS;
  }

  private place(quad: Quad, { bitmap, area: ink, coarse }: Painting): void {
    const { left, top } = this.area;
    const { exact, x } = this.resolution!;
    quad.setMaterial(null);
    quad.setImage(bitmap, left + ink.left, top + ink.top, left + ink.right, top + ink.bottom);
    quad.aligns = exact && !coarse;
    quad.maxReduction = !exact && x <= 1 ? 2 : 1;
  }

  emitShadow(sink: QuadSink, shadow: Shadow): void {
    const { node, block, style, area } = this;
    const painting = this.paintingIn(sink);
    if (!painting) return;
    const cast = castInto(sink, shadow, 0xffffff);
    const emitWhite = (into: Pick<QuadSink, 'quad' | 'add'>, picture: Painting) => {
      this.place(into.quad, picture);
      into.quad.setMaterial(OUTLINED);
      // A picture in colours has its alphas already.
      const alphas = outlineOf(style) > 0 && !this.coloured ? [letterAlphaOf(style), alphaOf(style.stroke!)] : [1, 1];
      into.quad.addParams(0xffffff, alphas[0]!, 0xffffff, alphas[1]!);
      into.quad.addParams(0, 0, 0, 0);
      into.add();
    };
    if (!isBlurred(shadow)) return emitWhite(cast, painting);
    const extent = grow(new Box().add(this.lines), overhangOf(style) / 4);
    emitBlurred(
      cast,
      `${this.content} ${area.left} ${area.top} ${style.stroke} ${letterAlphaOf(style)}`,
      shadow.blur!,
      extent,
      (into, texel) => {
        // Fonts are not true to their shapes at a few pixels, so it is painted finer and averaged.
        const fineness = Math.max(1 / texel, 1);
        const picture = paintText(node.scene, block, style, this.inks, { x: fineness, y: fineness }, WHOLE);
        const add = () => {
          into.quad.maxReduction = Infinity;
          into.add();
        };
        emitWhite({ quad: into.quad, add }, picture);
      },
    );
  }

  /** Its picture, if it is in view. */
  private paintingIn({ footprint, painted }: QuadSink): Painting | undefined {
    if (!(this.resolution = this.fit(footprint))) return undefined;
    this.window.clear().add(seen);
    return this.paintingFor(this.resolution, painted);
  }

  /** The resolution to paint at, if it is in view. It leaves the window in `seen`. */
  private fit(footprint: Footprint): Resolution | null {
    const { reach, area } = this;
    if (narrowToView(seen.clear().add(reach), this.node, footprint).empty) return null;
    grow(seen, reachOfShadow(this.style.shadow));
    const resolution = resolutionOf(footprint);
    const { x, y } = resolution;
    seen.set(
      (seen.left - area.left) * x,
      (seen.top - area.top) * y,
      (seen.right - area.left) * x,
      (seen.bottom - area.top) * y,
    );
    toWindow(seen, (area.right - area.left) * x, (area.bottom - area.top) * y);
    return resolution;
  }

  private paintingFor(resolution: Resolution, painted: PaintedCache): Painting {
    const { node, block, style, window, inks } = this;
    const key = `${this.content} ${inks.fill} ${inks.stroke} ${inks.alpha} ${resolution.x.toFixed(6)} ${resolution.y.toFixed(6)} ${windowKey(window)}`;
    const painting = painted.get((this.key = key), () => paintText(node.scene, block, style, inks, resolution, window));
    if (this.coloured || painting.grey) return painting;
    this.coloured = true;
    return this.paintingFor(resolution, painted);
  }
}
