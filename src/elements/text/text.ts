import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import type { Matrix, Point } from '../../math/matrix.js';
import type { CameraMatrices } from '../../scene/camera-matrices.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import type { PaintValues, Rasterization } from '../../scene/primitives.js';
import { colorOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Area, Captioned } from '../../scene/roles.js';
import { defineElement, type SceneElement } from '../element.js';
import { isGradient } from '../paints/gradient.js';
import { anchored, QuadNode } from '../quad-node.js';
import { textFeature } from './feature.js';
import { Flow, within } from './flow.js';
import { type GlyphBox, glyphBoxesOf } from './glyph-boxes.js';
import { estimateLines, inkReachOf } from './ink.js';
import { layOut, shareBefore, type TextLayout } from './layout.js';
import { wordsOf } from './lines.js';
import { vetoLength } from './measure.js';
import { cssFontOf } from './painted.js';
import { hasSpans } from './span-nodes.js';
import { boxesOf, runsIn, stretchOf, styleOf, textIn } from './spans.js';
import { emitBars, standInFor } from './stand-in.js';
import { lineHeightOf, outlineOf, sizeOf } from './style.js';
import { INHERITED, type TextProps, textProps, type TextValues } from './text-props.js';
import { type RunStyle, type StyledRun, Typesetting } from './typesetting.js';
import { unwatchFonts, watchFonts } from './web-fonts.js';
import type { Wrappable } from './wrappable.js';

/** A text with more children than this is laid out as soon as it mounts, so that each span has a box of its own. */
const FEW_CHILDREN = 16;
const PLACED_X = 1;
const PLACED_Y = 2;

const cornerOf = ({ left, top }: Box): Point => ({ x: left, y: top });

function hasManyChildren({ firstChild }: SceneNode): boolean {
  let child = firstChild;
  for (let i = 0; child && i < FEW_CHILDREN; i++) child = child.nextSibling;
  return child !== null;
}

/** Adds the box of a text, and its lines, which may stick out of that. */
function addLines(out: Box, { lines }: TextLayout, area: Box): void {
  out.add(area);
  for (const { x, width } of lines) {
    out.addPoint(area.left + x, area.top, 0);
    out.addPoint(area.left + x + width, area.top, 0);
  }
}

/** A text, or a span of one. The outermost lays out and draws all its spans, which only say what is theirs. */
class TextElement extends QuadNode<TextValues> implements Wrappable, Captioned, Area {
  /** Whether it was given an x, and a y. With either, a text in a text is a child and not a span. */
  private placed = 0;
  private knownFlow: Flow<StyledRun> | null = null;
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
    return this.parentNode instanceof TextElement && this.placed === 0;
  }

  protected override get composite(): boolean {
    return !this.shapesParent;
  }

  get blank(): boolean {
    if (this.shapesParent) return true;
    const { text, runs } = this.knownFlow ?? this.readContent();
    return runs.every(({ from, to, style }) => sizeOf(style) === 0 || text.slice(from, to).trim() === '');
  }

  override get overlap(): number {
    return (this.flow.runs.some(({ style }) => outlineOf(style) > 0) ? 4 : 2) * (this.values.shadow ? 2 : 1);
  }

  override get paint(): PaintValues {
    const { values } = this;
    const isOwn = values.color !== undefined && !isGradient(values.color) && !this.hasManyColors;
    if (isOwn) return values as PaintValues;
    const { blend, alpha, alphaTest, flash, flashColor, lit, depthTest, depthWrite } = values;
    return { blend, alpha, alphaTest, flash, flashColor, lit, depthTest, depthWrite, color: INHERITED.color as number };
  }

  get caption(): string {
    return textIn(this);
  }

  get showsCssText(): boolean {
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
  isArea(): boolean {
    if (!this.shapesParent) return false;
    const { layout, values } = this.root;
    const [from, to] = stretchOf(layout, this);
    return to > from && from < layout.flow.endOfFirst(values.reveal);
  }

  /** A span that can be clicked is a link. The text around one is mirrored too, so that the sentence can be read. */
  impliedRole(): string | undefined {
    const isLink = (span: SceneNode) => !!span.input?.onClick;
    const holdsLink = (node: SceneNode): boolean =>
      hasSpans(node, (span) => span.mounted && (isLink(span) || holdsLink(span)));
    if (this.shapesParent) return isLink(this) ? 'link' : undefined;
    return holdsLink(this) && !isLink(this) ? 'paragraph' : undefined;
  }

  override applyTransform(m: Matrix, camera?: CameraMatrices | null): void {
    if (!this.shapesParent) super.applyTransform(m, camera);
  }

  /** Whatever changes in a span changes the text around it. */
  override markDirty(dirty: number): void {
    if (Dirty.has(dirty, Dirty.Description)) this.knownFlow = null;
    super.markDirty(dirty);
    if (dirty !== Dirty.None && this.shapesParent) this.root.invalidateFlow();
  }

  override onMount(): void {
    this.invalidateFlow();
  }

  /** Its lines hold through a change of its one colour, which only emoji and outlines read from them. */
  override onChange(name: string): void {
    if (name === 'color' && this.knownFlow)
      (this.knownFlow.base.style as RunStyle).color = this.values.color ?? INHERITED.color;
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

  override inkBounds(out: Box, measured: boolean): Box {
    const { root } = this;
    const isLaidOut = measured || (root.knownFlow && root.knownLayout) || hasManyChildren(root);
    if (root !== this) return isLaidOut ? this.extent(out) : root.inkBounds(out, false);
    const { text, runs }: { text: string; runs: readonly StyledRun[] } = isLaidOut ? this.flow : this.readContent();
    if (isLaidOut) addLines(out.clear(), this.layout, this.area);
    else estimateLines(out, text, runs, this.boxIn(this.room), this.values.anchor);
    return grow(
      out,
      runs.reduce((most, { style }) => Math.max(most, inkReachOf(style)), 0),
    );
  }

  override extent(out: Box): Box {
    if (this.shapesParent) return this.boxes.reduce((all, box) => all.add(box), out.clear());
    const { width, lines } = this.layout;
    return lines.length > 1 || width > 0 ? out.clear().add(this.area) : out.clear();
  }

  override covers(x: number, y: number, m: Readonly<Matrix>): boolean {
    return this.shapesParent ? this.boxes.some((box) => box.contains(x, y)) : super.covers(x, y, m);
  }

  emitQuads(sink: QuadSink): Rasterization | undefined {
    if (this.shapesParent) return undefined;
    const { flow, values } = this;
    const standIn = values.reveal === undefined && values.alpha && standInFor(flow, sink);
    if (standIn) {
      emitBars(sink, flow, this.boxIn(this.room), values.anchor, this.hasManyColors);
      return standIn;
    }
    const { layout } = this;
    if (this.typesetting?.layout !== layout) {
      const sliced = hasSpans(this) || values.reveal !== undefined;
      this.typesetting = new Typesetting(this, layout, this.area, sliced, this.hasManyColors);
    }
    return this.typesetting.emit(sink, values.reveal);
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
    this.markDirty(Dirty.Description);
  }

  private get root(): TextElement {
    return this.shapesParent ? (this.parentNode as TextElement).root : this;
  }

  private get ownStyle(): RunStyle {
    return styleOf(this, this.shapesParent ? (this.parentNode as TextElement).ownStyle : undefined);
  }

  /** Whether its `color` is not that of all that it draws, so that each quad has its own. */
  private get hasManyColors(): boolean {
    return colorOf(this.values.stroke) !== undefined || hasSpans(this);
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

  /** Its string with its styles. Nothing is measured or kept. */
  private readContent(): { text: string; runs: StyledRun[]; style: RunStyle } {
    const style = styleOf(this);
    const text = this.shapesParent ? '' : this.caption;
    const objection = vetoLength(text);
    if (objection) this.reportInvalid('children', text, objection);
    if (objection || text === '') return { text: '', runs: [{ from: 0, to: 0, node: this, style }], style };
    return { text, runs: runsIn(this, style), style };
  }

  private get flow(): Flow<StyledRun> {
    if (this.knownFlow) return this.knownFlow;
    const { text, runs, style } = this.readContent();
    const flow = (this.knownFlow = new Flow(text, runs, style, this.scene.library.decoder.paintsText));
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
    const bit = axis === 0 ? PLACED_X : PLACED_Y;
    this.placed = value === undefined || value === null ? this.placed & ~bit : this.placed | bit;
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
  [textFeature],
);
