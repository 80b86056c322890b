import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { narrowToView } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import type { QuadSink } from '../../scene/quad.js';
import type { PaintSpace } from '../paints/paint-style.js';
import { castInto, emitBlurred, isBlurred, reachOfShadow, type Shadow } from '../paints/shadow.js';
import { Outline, SEGMENT, STROKED, windingAt } from './outline.js';
import { emitOutline, hasTwoTextures, strokeBoxOf, type Tracing } from './outline-quads.js';
import { SILHOUETTE } from './path-material.js';
import { ShapeNode, type Fit, type ShapeValues } from './shape.js';
import { addStroke, StrokeUnion } from './stroke-coverage.js';
import { createStyle } from './style.js';

/** How far segments may be from their curve, as a share of the room for an edge: at most a sixteenth of a pixel. */
const TOLERANCE = 1 / 32;
/** The same, in its own units, for a shape that has not been drawn yet. */
const FIRST_TOLERANCE = 1 / 128;
/** The props that an outline does not depend on, among those that often change. */
const LEAVES_OUTLINE = ['fill', 'stroke', 'dashOffset', 'color', 'opacity', 'scale', 'scaleX', 'scaleY', 'shadow'];

const area = /* @__PURE__ */ new Box();
let nextVersion = 0;

/** A shape that is drawn from the segments of its outline. */
export abstract class OutlineNode<Values extends ShapeValues> extends ShapeNode<Values> {
  private traced: { outline: Outline; tolerance: number; stretch: number } | null = null;
  /** Names its geometry among the pictures of shadows, and the last of those. */
  private version = nextVersion++;
  private shadowKey: string | undefined;
  /** Whether it was out of view when it was last asked for its quads. */
  private unseen = false;
  /** All that it may draw, as of then. */
  private readonly reach = new Box();

  /** Adds its subpaths. */
  protected abstract trace(outline: Outline): void;

  get fitsTo(): 'scale' | 'view' {
    return 'view';
  }

  override get overlap(): number {
    return (this.values.shadow ? 2 : 1) * (hasTwoTextures({ fill: this.fillPaint, stroke: this.strokePaint }) ? 2 : 1);
  }

  /** A shadow's quads have a colour of their own. */
  get style(): readonly number[] | undefined {
    return this.values.shadow || this.unseen ? undefined : this.sharedStyle;
  }

  protected override get composite(): boolean {
    return true;
  }

  protected get paintSpace(): PaintSpace {
    return { x: 0, y: 0, stretch: this.fit.stretch };
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (LEAVES_OUTLINE.includes(name)) return;
    this.traced = null;
    this.version = nextVersion++;
  }

  isMisfit(footprint: Footprint): boolean {
    return (this.unseen || this.hasOutgrown(footprint)) && this.isInView(footprint);
  }

  override extent(out: Box): Box {
    return this.boxFor(this.presentFit, out);
  }

  /** What is inside counts even with no fill, if the outline closes, and the gaps between dashes count too. */
  override covers(x: number, y: number): boolean {
    const fit = this.presentFit;
    if (!this.boxFor(fit, area).contains(x, y)) return false;
    const outline = this.outlineFor(fit);
    const { segments } = outline;
    const { fill, pen, evenOdd } = this.lookFor(fit);
    const winding = windingAt(outline, x, y * fit.stretch, fill !== undefined);
    if (evenOdd ? winding % 2 !== 0 : winding !== 0) return true;
    const style = createStyle({ fill: 0, stroke: 0, evenOdd, pen: { ...pen, dash: [] } }, () => area, this.paintSpace);
    const stroker = { style: Float32Array.from(style), pixel: () => pen.reach * 1e-4 };
    const union = new StrokeUnion();
    for (let at = 0; pen.reach > 0 && union.share === 0 && at < segments.length; at += SEGMENT.size)
      if (segments[at + SEGMENT.flags]! & STROKED) addStroke(union, stroker, segments, at, x, y * fit.stretch);
    return union.share > 0;
  }

  protected emitShape(sink: QuadSink): void {
    const { fit } = this;
    const { shadow } = this.values;
    const { left, top, right, bottom } = grow(this.boxFor(fit, this.reach), reachOfShadow(shadow) + fit.roomX);
    if ((this.unseen = !this.reach.empty && !this.isInView(sink.footprint))) {
      // It keeps its place in the order, with nothing to draw.
      sink.quad.setImage(null, left, top, right, bottom);
      sink.quad.opacity = 0;
      return sink.add();
    }
    const pixel = Math.max(fit.roomX, fit.roomY * fit.stretch);
    const tracing = {
      outline: this.outlineFor(fit),
      look: this.lookFor(fit),
      style: this.sharedStyle,
      stretch: fit.stretch,
      pixel,
    };
    if (shadow) this.emitShadow(sink, shadow, tracing);
    emitOutline(sink, tracing);
  }

  protected paintBox(): Box {
    const { left, top, right, bottom } = this.outlineFor(this.fit).box;
    const { stretch } = this.fit;
    // A level line has no height but its stroke's.
    return top < bottom
      ? new Box().set(left, top / stretch, right, bottom / stretch)
      : this.boxFor(this.fit, new Box());
  }

  private isInView(footprint: Footprint): boolean {
    return !narrowToView(area.clear().add(this.reach), this, footprint).empty;
  }

  private emitShadow(sink: QuadSink, shadow: Shadow, tracing: Tracing): void {
    const cast = castInto(sink, shadow, sink.quad.color);
    const { blur = 0 } = shadow;
    if (!isBlurred(shadow)) return emitOutline(cast, tracing, SILHOUETTE);
    const key = `shape ${this.version} ${tracing.stretch} ${tracing.style.join()}`;
    if (this.shadowKey && this.shadowKey !== `${blur} ${key}`) sink.painted.retire(`shadow ${this.shadowKey}`);
    this.shadowKey = `${blur} ${key}`;
    emitBlurred(cast, key, blur, this.boxFor(this.fit, new Box()), (into, texel) => {
      const { stretch } = tracing;
      emitOutline(into, {
        ...tracing,
        outline: this.createOutline(texel * TOLERANCE, stretch),
        pixel: texel * Math.max(stretch, 1),
      });
    });
  }

  private boxFor(fit: Fit, out: Box): Box {
    strokeBoxOf(this.outlineFor(fit), this.penFor(fit), out);
    out.top /= fit.stretch;
    out.bottom /= fit.stretch;
    return out;
  }

  private outlineFor({ roomX, roomY, stretch }: Fit): Outline {
    const tolerance = Math.min(roomX, roomY * stretch) * TOLERANCE || FIRST_TOLERANCE;
    const { traced } = this;
    if (traced?.tolerance === tolerance && traced.stretch === stretch) return traced.outline;
    const outline = this.createOutline(tolerance, stretch);
    // Only a mounted node is told of changes.
    if (this.mounted) this.traced = { outline, tolerance, stretch };
    return outline;
  }

  private createOutline(tolerance: number, stretch: number): Outline {
    const { strokeCap, strokeJoin } = this.values;
    const outline = new Outline(tolerance, stretch, strokeCap !== 'round' || strokeJoin !== 'round');
    this.trace(outline);
    return outline.end();
  }
}
