import type { Font } from '../../assets/font.js';
import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { isColor, type Color } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Paint } from '../../scene/primitives.js';
import { optional, prop, type Prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { textIn } from '../../scene/text-instance.js';
import { rule } from '../../validate/rules.js';
import { commonProps, type NodeOf, type TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { paintProps, type PaintDefaults, type PaintProps } from '../paint.js';
import { isGradient, vetoGradient, type Gradient } from '../paints/gradient.js';
import { castInto, emitBlurred, isBlurred, shadowProp, type Shadow } from '../paints/shadow.js';
import { anAnchor, anchored, QuadNode, type Anchor } from '../quad-node.js';
import { CssText } from './css-text.js';
import { emitGlyphs, gridOf, setGlyphs } from './glyphs.js';
import { gradientStyle } from './gradient-text.js';
import type { Block } from './lines.js';
import { cssFontOf, emitBoxes, setCssText } from './painted.js';
import { sameResolution, type Resolution } from './resolution.js';
import { lineHeightOf, outlineOf, sizeOf, someText, STYLE_NAMES, styleProps, type TextStyleProps } from './style.js';
import { unwatchFonts, watchFonts } from './web-fonts.js';

export interface TextProps extends Omit<PaintProps, 'color'>, TextStyleProps, TreeProps<TextNode> {
  /** That of the letters: a colour, or a gradient over the box of its lines. */
  color?: Color | Gradient | undefined;
  /** Drawn behind the letters and their outline. */
  shadow?: Shadow | undefined;
  /** Shown in place of the strings among its children. Through a ref, it changes the text without React. */
  text?: string | number | undefined;
  /** The centre by default. */
  anchor?: Anchor | undefined;
}

export interface TextNode extends NodeOf<
  TextProps,
  | PaintDefaults
  | 'alpha'
  | 'anchor'
  | 'font'
  | 'fontSize'
  | 'lineHeight'
  | 'fontWeight'
  | 'fontStyle'
  | 'letterSpacing'
  | 'strokeWidth'
> {
  /** The lines that are drawn, after wrapping. */
  readonly lines: readonly string[];
}

const LONGEST_TEXT = 100_000;

const colorProp = (): Prop<Color | Gradient> => ({
  rule: rule(
    'a CSS colour, a number from 0x000000 to 0xffffff, or a gradient',
    (value) => isColor(value) || isGradient(value),
  ),
  initial: 0xffffff,
  change: Dirty.Paint,
  veto: vetoGradient,
});

const textProps = () => ({
  ...commonProps(),
  ...paintProps(),
  ...styleProps(),
  color: colorProp(),
  shadow: shadowProp(),
  text: optional(someText, Dirty.Geometry),
  anchor: prop(anAnchor, 0.5, Dirty.Geometry),
});

const box = /* @__PURE__ */ new Box();
let nextVersion = 0;

class TextElement extends QuadNode<ValuesOf<ReturnType<typeof textProps>>> {
  private set: { text: string; block: Block; version: number } | null = null;
  private css: CssText | null = null;
  /** The device pixels that a loaded font's glyphs were put on. */
  private grid: Resolution | null = null;

  protected override get composite(): boolean {
    return true;
  }

  override get overlap(): number {
    return (outlineOf(this.values) > 0 ? 10 : 2) * (this.values.shadow ? 2 : 1);
  }

  override get paint(): Paint {
    const { values } = this;
    return isGradient(values.color) ? { ...values, color: 0xffffff } : (values as Paint);
  }

  override get caption(): string {
    return String(this.values.text ?? textIn(this));
  }

  override get showsCssText(): boolean {
    return typeof this.values.font === 'string';
  }

  get lines(): string[] {
    return this.block.lines.map(({ text }) => text);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (STYLE_NAMES.includes(name) || name === 'anchor' || name === 'shadow') this.set = null;
    if (name === 'color' && (isGradient(old) || isGradient(this.values.color))) this.markDirty(Dirty.Geometry);
  }

  override onUnmount(): void {
    unwatchFonts(this);
  }

  override impliedValue(name: string): unknown {
    return name === 'fontSize' ? sizeOf(this.values) : name === 'lineHeight' ? lineHeightOf(this.values) : undefined;
  }

  onFonts(): void {
    this.set = null;
    this.markDirty(Dirty.Geometry);
  }

  get fitsTo(): 'scale' | 'view' {
    return this.css ? 'view' : 'scale';
  }

  isMisfit(footprint: Footprint): boolean {
    const { values } = this;
    if (typeof values.font === 'string') return this.css?.isMisfit(footprint) ?? false;
    const grid = gridOf(footprint, values.font, values);
    return grid && this.grid ? !sameResolution(grid, this.grid) : grid !== this.grid;
  }

  override extent(out: Box): Box {
    const { width, height, lines } = this.block;
    return lines.length > 1 || width > 0 ? anchored(out, width, height, this.values.anchor) : out.clear();
  }

  emitQuads(sink: QuadSink): void {
    const { block, values, scene, css } = this;
    const { font, anchor } = values;
    const { left, top } = this.extent(box);
    const blank = sizeOf(values) === 0 || this.set!.text.trim() === '';
    if (css && css.block !== block) {
      css.retire(sink.painted);
      this.css = null;
    }
    if (blank) return;
    const gradient = isGradient(values.color) ? gradientStyle(values.color, box) : undefined;
    if (typeof font === 'string' && scene.library.decoder.paintsText) {
      this.css ??= new CssText(this, block, values, anchored(new Box(), block.width, block.height, anchor));
      return this.css.emit(sink, gradient);
    }
    if (typeof font === 'string') return emitBoxes(sink, block, values, left, top);
    const grid = (this.grid = gridOf(sink.footprint, font, values));
    if (values.shadow) this.emitShadow(sink, values.shadow, font, { x: left, y: top });
    emitGlyphs(sink, block, font, values, { x: left, y: top }, grid, gradient);
  }

  private emitShadow(sink: QuadSink, shadow: Shadow, font: Font, origin: Point): void {
    const { block, values } = this;
    const cast = castInto(sink, shadow, 0xffffff);
    if (!isBlurred(shadow)) return emitGlyphs(cast, block, font, values, origin, this.grid);
    const extent = grow(this.extent(new Box()), sizeOf(values) / 2 + outlineOf(values));
    emitBlurred(cast, `text ${this.set!.version}`, shadow.blur!, extent, (into) =>
      emitGlyphs(into, block, font, values, origin, null),
    );
  }

  private get block(): Block {
    const { values, scene } = this;
    let text = this.caption;
    if (text.length > LONGEST_TEXT) {
      this.reportInvalid('children', text, `It has ${text.length} characters, and the limit is ${LONGEST_TEXT}.`);
      text = '';
    }
    if (this.set?.text === text) return this.set.block;
    const { font } = values;
    const block = typeof font === 'string' ? setCssText(scene, text, values) : setGlyphs(text, font, values);
    if (typeof font === 'string' && this.mounted && this.valid && scene.library.decoder.paintsText)
      watchFonts(this, cssFontOf(values), text);
    this.set = { text, block, version: nextVersion++ };
    return block;
  }
}

/** Text in a CSS font or a loaded one. It stays sharp at any pixel ratio and zoom. */
export const Text: SceneElement<TextProps> = /* @__PURE__ */ defineElement(
  'Text',
  TextElement,
  /* @__PURE__ */ textProps(),
);
