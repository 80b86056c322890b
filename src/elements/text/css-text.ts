import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { alphaOf, channelOf, rgbOf, type Color } from '../../math/color.js';
import { narrowToView, sameWindow, toWindow, windowKey, type PaintedCache } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Material } from '../../scene/material.js';
import type { SceneNode } from '../../scene/node.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import { isGradient, type Gradient } from '../paints/gradient.js';
import { castInto, emitBlurred, isBlurred, reachOfShadow, type Shadow } from '../paints/shadow.js';
import type { Block } from './block.js';
import { heightOf } from './fonts.js';
import { applyGradient } from './gradient-text.js';
import { cssFontOf, inksOf, overhangOf, paintText, WHOLE, type Inks, type Painting } from './painted.js';
import { resolutionOf, sameResolution, type Resolution } from './resolution.js';
import { outlineOf, type TextStyle } from './style.js';
import { fontsVersion } from './web-fonts.js';

// Text in a CSS font is painted in white, outlined in black, and coloured as it is drawn. So labels that say the same
// share a picture, and a change of colour paints nothing. Only text with colours of its own, such as emoji, cannot be.

/** A picture in greys. `param0` is the colours that its white and its black stand for. */
const OUTLINED: Material = {
  glsl: `
vec4 material() {
  vec4 t = tap(uv);
  float letters = opaque ? t.r * t.a : t.r;
  t = paint(param0.xy) * letters + paint(param0.zw) * (t.a - letters);
  return opaque ? vec4(t.rgb / max(t.a, 1e-6), t.a) : t;
}`,
  sample(fragment) {
    const [fill = 0, , stroke = 0, strokeAlpha = 0] = fragment.params;
    const [grey, , , alpha] = fragment.tap(fragment.u, fragment.v);
    const letters = fragment.opaque ? grey * alpha : grey;
    const outline = (alpha - letters) * strokeAlpha;
    const whole = fragment.opaque ? Math.max(letters + outline, 1e-6) : 1;
    const channel = (i: number) => (channelOf(fill, i) * letters + channelOf(stroke, i) * outline) / whole;
    return [channel(0), channel(1), channel(2), letters + outline];
  },
};

const GREYS: Inks = { fill: 'white', stroke: 'black' };
/** Some of these are all grey, and must still not take the text's colour. */
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;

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
    const lines = block.lines.map(({ text, rtl, x, y }) => [text, rtl, x, y]);
    this.content = JSON.stringify([fontsVersion(), cssFontOf(style), style.letterSpacing, outlineOf(style), lines]);
    for (const { x, width, y } of block.lines) {
      this.lines.addPoint(area.left + x, area.top + y - heightOf(style) / 2, 0);
      this.lines.addPoint(area.left + x + width, area.top + y + heightOf(style) / 2, 0);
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
  emit(sink: QuadSink, gradient: readonly number[] | undefined): void {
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
    this.place(quad, painting);
    const outline = outlineOf(style) > 0 ? { rgb: rgbOf(style.stroke!), alpha: alphaOf(style.stroke!) } : undefined;
    if (gradient) applyGradient(quad, gradient, outline ?? { rgb: 0, alpha: 1 });
    else if (!this.coloured && outline) {
      quad.setMaterial(OUTLINED);
      quad.addParams(quad.color, 1, outline.rgb, outline.alpha);
    }
    if (this.coloured || quad.material) quad.color = 0xffffff;
    sink.add();
  }

  /** Call when its node no longer shows it. */
  retire(painted: PaintedCache): void {
    if (this.key) painted.retire(this.key);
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
      into.quad.addParams(0xffffff, 1, 0xffffff, outlineOf(style) > 0 && !this.coloured ? alphaOf(style.stroke!) : 1);
      into.add();
    };
    if (!isBlurred(shadow)) return emitWhite(cast, painting);
    const extent = grow(new Box().add(this.lines), overhangOf(style) / 4);
    emitBlurred(
      cast,
      `${this.content} ${area.left} ${area.top} ${style.stroke}`,
      shadow.blur!,
      extent,
      (into, texel) => {
        // Fonts are not true to their shapes at a few pixels, so it is painted finer and averaged.
        const fineness = Math.max(1 / texel, 1);
        const picture = paintText(node.scene, block, style, GREYS, { x: fineness, y: fineness }, WHOLE);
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
    const { node, block, style, window } = this;
    const inks = this.coloured && !isGradient(style.color) ? inksOf(style, style.color) : GREYS;
    const key = `${this.content} ${inks.fill} ${inks.stroke} ${resolution.x.toFixed(6)} ${resolution.y.toFixed(6)} ${windowKey(window)}`;
    const painting = painted.get((this.key = key), () => paintText(node.scene, block, style, inks, resolution, window));
    if (this.coloured || painting.grey) return painting;
    this.coloured = true;
    return this.paintingFor(resolution, painted);
  }
}
