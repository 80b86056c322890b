import { Box } from '../../math/box.js';
import type { Matrix, Point } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Paint } from '../../scene/primitives.js';
import { colorOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { defineElement, type SceneElement } from '../element.js';
import { isGradient } from '../paints/gradient.js';
import { anchored, QuadNode } from '../quad-node.js';
import { Flow, within } from './flow.js';
import { glyphBoxesOf, type GlyphBox } from './glyph-boxes.js';
import { layOut, shareBefore, type TextLayout } from './layout.js';
import { wordsOf } from './lines.js';
import { vetoLength } from './measure.js';
import { cssFontOf } from './painted.js';
import { boxesOf, contentKeyOf, runsIn, spansIn, stretchOf, styleOf, textIn } from './spans.js';
import { lineHeightOf, outlineOf, sizeOf, STYLE_NAMES } from './style.js';
import { INHERITED, textProps, type TextProps, type TextValues } from './text-props.js';
import { Typesetting, type StyledRun, type RunStyle } from './typesetting.js';
import { unwatchFonts, watchFonts } from './web-fonts.js';
import type { Wrappable } from './wrappable.js';

const BOX_NAMES = ['width', 'maxLines', 'anchor', 'shadow'];

const cornerOf = ({ left, top }: Box): Point => ({ x: left, y: top });

/** A text, or a span of one. The outermost lays out and draws all its spans, which only say what is theirs. */
class TextElement extends QuadNode<TextValues> implements Wrappable {
  /** Whether it was given an x, and a y. With either, a text in a text is a child and not a span. */
  private readonly placed = [false, false];
  private knownFlow: Flow<StyledRun> | null = null;
  private flowKey = '';
  private knownLayout: TextLayout<StyledRun> | null = null;
  private typesetting: Typesetting | null = null;
  /** Of a span: its boxes, and the layout that they are of. */
  private inline: { layout: TextLayout<StyledRun>; boxes: Box[] } | null = null;
  /** What a box that it is laid out in leaves it. */
  private room = Infinity;

  override get x(): number {
    return this.getPose(0);
  }

  override set x(value: number) {
    this.place(0, value);
  }

  override get y(): number {
    return this.getPose(1);
  }

  override set y(value: number) {
    this.place(1, value);
  }

  /** Whether it is a span. */
  override get shapesParent(): boolean {
    return this.parentNode instanceof TextElement && !this.placed.includes(true);
  }

  protected override get composite(): boolean {
    return true;
  }

  override get overlap(): number {
    return (this.flow.runs.some(({ style }) => outlineOf(style) > 0) ? 4 : 2) * (this.values.shadow ? 2 : 1);
  }

  override get paint(): Paint {
    const { values } = this;
    const isOwn = values.color !== undefined && !isGradient(values.color) && !this.hasManyColors;
    return isOwn ? (values as Paint) : { ...values, color: INHERITED.color as number };
  }

  override get caption(): string {
    return textIn(this);
  }

  override get showsCssText(): boolean {
    return this.flow.faces.some(({ style }) => typeof style.font === 'string');
  }

  get lines(): string[] {
    this.scene.layout?.run();
    const { layout } = this.root;
    if (!this.shapesParent) return layout.lines.map(({ text }) => text);
    return within(layout.lines, ...stretchOf(layout, this)).map(({ from, to }) => layout.flow.text.slice(from, to));
  }

  glyphs(): GlyphBox[] {
    this.scene.layout?.run();
    const { layout, area } = this.root;
    const [from, to] = stretchOf(layout, this);
    let offset = 0;
    return glyphBoxesOf(layout, cornerOf(area)).filter(({ text }) => (offset += text.length) > from && offset <= to);
  }

  /** A span is there for the pointer and the keyboard only while some of it shows. */
  override isArea(): boolean {
    if (!this.shapesParent) return false;
    const { layout, values } = this.root;
    const [from, to] = stretchOf(layout, this);
    return to > from && from < layout.flow.endOfFirst(values.reveal);
  }

  /** A span that can be clicked is a link. The text around one is mirrored too, so that the sentence can be read. */
  override impliedRole(): string | undefined {
    const isLink = (span: Pick<TextElement, 'input'>) => !!span.input?.onClick;
    const holdsLink = (node: Parameters<typeof spansIn>[0]): boolean =>
      spansIn(node).some((span) => span.mounted && (isLink(span) || holdsLink(span)));
    if (this.shapesParent) return isLink(this) ? 'link' : undefined;
    return holdsLink(this) && !isLink(this) ? 'paragraph' : undefined;
  }

  override applyTransform(m: Matrix): void {
    if (!this.shapesParent) super.applyTransform(m);
  }

  /** Whatever changes in a span changes the text around it. */
  override markDirty(dirty: number): void {
    super.markDirty(dirty);
    if (dirty !== Dirty.None && this.shapesParent) this.root.invalidateFlow();
  }

  override onMount(): void {
    this.invalidateFlow();
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    const { color, reveal } = this.values;
    const recolors = name === 'color' && (this.spanned || isGradient(old) || isGradient(color));
    if (recolors || STYLE_NAMES.includes(name) || BOX_NAMES.includes(name)) this.invalidateFlow();
    else if (name === 'color' && this.knownFlow) {
      (this.knownFlow.base.style as RunStyle).color = color ?? INHERITED.color;
      if (this.hasManyColors) this.markDirty(Dirty.Geometry);
    } else if (name === 'reveal' && (old === undefined || reveal === undefined)) this.knownLayout = null;
  }

  override onUnmount(): void {
    unwatchFonts(this);
    if (this.shapesParent) this.root.invalidateFlow();
  }

  override impliedValue(name: string): unknown {
    if (name === 'fontSize') return sizeOf(this.ownStyle);
    if (name === 'lineHeight') return lineHeightOf(this.ownStyle);
    return name in INHERITED ? this.ownStyle[name as keyof typeof INHERITED] : undefined;
  }

  onFonts(): void {
    this.invalidateFlow();
  }

  get fitsTo(): 'scale' | 'view' | undefined {
    return this.typesetting?.fitsTo;
  }

  isMisfit(footprint: Footprint): boolean {
    return this.typesetting?.isMisfit(footprint) ?? false;
  }

  override extent(out: Box): Box {
    if (this.shapesParent) return this.boxes.reduce((all, box) => all.add(box), out.clear());
    const { width, lines } = this.layout;
    return lines.length > 1 || width > 0 ? out.clear().add(this.area) : out.clear();
  }

  override covers(x: number, y: number): boolean {
    return this.shapesParent ? this.boxes.some((box) => box.contains(x, y)) : super.covers(x, y);
  }

  emitQuads(sink: QuadSink): void {
    const { reveal } = this.values;
    const layout = this.shapesParent ? undefined : this.layout;
    if (this.typesetting?.layout !== layout) {
      this.typesetting?.retire(sink.painted);
      const sliced = this.spanned || reveal !== undefined;
      this.typesetting = layout ? new Typesetting(this, layout, this.area, sliced, this.hasManyColors) : null;
    }
    this.typesetting?.emit(sink, reveal);
  }

  // For a box that lays it out.

  get content(): object {
    return this.flow;
  }

  leastRoom(): number {
    const { flow } = this;
    const { width, maxWidth = Infinity, maxLines } = this.values;
    if (width !== undefined || maxLines !== undefined) return width ?? 0;
    return Math.min(
      wordsOf(flow.text).reduce(
        (most, { from, to, hyphenated }) => Math.max(most, flow.widthOf(from, to, hyphenated)),
        0,
      ),
      maxWidth,
    );
  }

  sizeIn(room: number): { width: number; height: number; baseline: number } {
    const { width, height, lines, flow } = room === this.room ? this.layout : this.layoutIn(room);
    return { width, height, baseline: lines[0]!.middle + flow.base.metrics.dropOf() };
  }

  wrapTo(room: number): { area: Box; share: number } {
    if (room !== this.room) {
      const before = this.knownLayout?.flow === this.flow ? this.knownLayout : null;
      this.room = room;
      const after = this.layoutIn(room);
      const isSame =
        before?.lines.length === after.lines.length && before.lines.every(({ to }, i) => to === after.lines[i]!.to);
      if (!isSame) {
        this.knownLayout = after;
        this.markDirty(Dirty.Geometry);
      }
    }
    const { width, align } = this.values;
    return { area: this.area, share: width === undefined ? shareBefore(align, this.layout.lines[0]!.rtl) : 0 };
  }

  private invalidateFlow(): void {
    this.knownFlow = null;
    this.markDirty(Dirty.Geometry);
  }

  private get root(): TextElement {
    return this.shapesParent ? (this.parentNode as TextElement).root : this;
  }

  private get ownStyle(): RunStyle {
    return styleOf(this, this.shapesParent ? (this.parentNode as TextElement).ownStyle : undefined);
  }

  private get spanned(): boolean {
    return spansIn(this).length > 0;
  }

  /** Whether its `color` is not that of all that it draws, so that each quad has its own. */
  private get hasManyColors(): boolean {
    return colorOf(this.values.stroke) !== undefined || this.spanned;
  }

  private get area(): Box {
    const { width, height } = this.layout;
    return anchored(new Box(), width, height, this.values.anchor);
  }

  private get boxes(): Box[] {
    const { layout, area } = this.root;
    if (this.inline?.layout !== layout) this.inline = { layout, boxes: boxesOf(layout, this, cornerOf(area)) };
    return this.inline.boxes;
  }

  private get flow(): Flow<StyledRun> {
    const { scene } = this;
    const key = this.shapesParent ? '' : contentKeyOf(this);
    if (this.knownFlow && key === this.flowKey) return this.knownFlow;
    this.flowKey = key;
    let text = this.shapesParent ? '' : this.caption;
    const objection = vetoLength(text);
    if (objection) {
      this.reportInvalid('children', text, objection);
      text = '';
    }
    const style = styleOf(this);
    const runs = text === '' ? [{ from: 0, to: 0, node: this, style }] : runsIn(this, style);
    const flow = (this.knownFlow = new Flow(text, runs, style, scene.library.decoder.paintsText));
    this.knownLayout = null;
    const faces = flow.faces.filter((face) => typeof face.style.font === 'string');
    if (faces.length > 0 && text !== '' && this.mounted && this.valid && flow.paints)
      watchFonts(
        this,
        faces.map((face) => cssFontOf(face.style)),
        text,
      );
    return flow;
  }

  private get layout(): TextLayout<StyledRun> {
    const { flow } = this;
    return (this.knownLayout ??= layOut(flow, this.boxIn(this.room)));
  }

  private layoutIn(room: number): TextLayout<StyledRun> {
    return layOut(this.flow, this.boxIn(room));
  }

  /** One with a `width` of its own takes no notice of the room. */
  private boxIn(room: number) {
    const { width, maxWidth = Infinity, maxLines, align } = this.values;
    return { width, maxWidth: Math.min(maxWidth, width ?? room), maxLines, align };
  }

  private place(axis: 0 | 1, value: number | null | undefined): void {
    const wasSpan = this.shapesParent;
    this.setPose(axis, value as number);
    this.placed[axis] = value !== undefined && value !== null;
    if (wasSpan === this.shapesParent) return;
    (this.parentNode as TextElement).root.invalidateFlow();
    this.markDirty(Dirty.All);
  }
}

/** Text in a CSS font or a loaded one. It stays sharp at any pixel ratio and zoom. A `Text` in a `Text` is a span. */
export const Text: SceneElement<TextProps> = /* @__PURE__ */ defineElement(
  'Text',
  TextElement,
  /* @__PURE__ */ textProps(),
);
