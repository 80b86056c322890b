import { Box } from '../../math/box.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { BLUR_REACH } from '../../scene/filters.js';
import type { Footprint } from '../../scene/footprint.js';
import type { QuadSink } from '../../scene/quad.js';
import type { PaintSpace } from '../paints/paint-style.js';
import type { Outline } from './outline.js';
import { OutlineNode } from './outline-node.js';
import { bindPaint, hasTwoTextures, texturedOf } from './outline-quads.js';
import { ROUND } from './round-material.js';
import { paintOf, type ShapeValues } from './shape.js';
import type { Pen } from './style.js';
import { variantOf } from './variants.js';

const box = /* @__PURE__ */ new Box();

/** Its own material draws a round shape's stroke, which needs no part of a path's. */
const NO_PEN: Pen = { reach: 0, cap: 'round', join: 'round', miterLimit: 1, dash: [], dashOffset: 0 };

/** In CSS order: top left, top right, bottom right, bottom left. */
export type Radii = readonly [number, number, number, number];

/** A rectangle with round corners is one quad, which also has its shadow. Only a special stroke needs its outline. */
export abstract class RoundNode<Values extends ShapeValues> extends OutlineNode<Values> {
  /** Whether its last quads were made from its outline. */
  private outlined = false;
  private wasComposite = false;

  /** Sets `out` to its edges, and returns the radii of its corners, which fit. */
  protected abstract measure(out: Box): Radii;

  protected override get composite(): boolean {
    return !this.values.strokeScale || this.needsOutline;
  }

  override get fitsTo(): 'scale' | 'view' {
    return this.outlined ? 'view' : 'scale';
  }

  override get overlap(): number {
    return this.outlined ? super.overlap : 1;
  }

  override onMount(): void {
    this.wasComposite = this.composite;
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (this.composite !== this.wasComposite) this.markDirty(Dirty.All);
    this.wasComposite = this.composite;
  }

  override isMisfit(footprint: Footprint): boolean {
    return this.outlined ? super.isMisfit(footprint) : this.hasOutgrown(footprint);
  }

  override extent(out: Box): Box {
    const fit = this.presentFit;
    const { reach } = this.penFor(fit);
    this.measure(out);
    return out.set(
      out.left - reach,
      out.top - reach / fit.stretch,
      out.right + reach,
      out.bottom + reach / fit.stretch,
    );
  }

  override covers(x: number, y: number): boolean {
    if (this.needsOutline) return super.covers(x, y);
    const radii = this.measure(box);
    const { reach } = this.penFor(this.presentFit);
    const { left, top, right, bottom } = this.extent(box);
    return (
      x >= left &&
      x <= right &&
      y >= top &&
      y <= bottom &&
      radii.every((own, corner) => {
        const radius = own > 0 ? own + reach : 0;
        const pastX = radius - (corner === 1 || corner === 2 ? right - x : x - left);
        const pastY = radius - (corner > 1 ? bottom - y : y - top);
        return pastX <= 0 || pastY <= 0 || Math.hypot(pastX, pastY) <= radius;
      })
    );
  }

  protected override emitShape(sink: QuadSink): void {
    if ((this.outlined = this.needsOutline || this.fit.stretch !== 1)) return super.emitShape(sink);
    const { quad } = sink;
    const { roomX, roomY } = this.fit;
    const look = this.lookFor(this.fit);
    const { shadow } = this.values;
    const { x = 0, y = 0, blur = 0, color = 0 } = shadow ?? {};
    const { u, v } = bindPaint(quad, texturedOf(look));
    quad.setMaterial(variantOf(ROUND, { ...look, pen: NO_PEN }, !!shadow), this.sharedStyle);
    const radii = this.measure(box);
    const [halfWidth, halfHeight] = [(box.right - box.left) / 2, (box.bottom - box.top) / 2];
    const spread = blur * BLUR_REACH;
    for (let i = 0; i < 4; i++) {
      const [signX, signY] = [i & 1 ? 1 : -1, i & 2 ? 1 : -1];
      const across = signX * (halfWidth + look.pen.reach + roomX + Math.max(signX * x + spread, 0));
      const down = signY * (halfHeight + look.pen.reach + roomY + Math.max(signY * y + spread, 0));
      quad.setCorner(i, box.left + halfWidth + across, box.top + halfHeight + down, across + u, down + v);
    }
    quad.addParams(0, halfWidth, halfHeight, look.pen.reach);
    quad.addParams(...radii);
    quad.addParams(x, y, blur, shadow ? alphaOf(color) : 0);
    quad.addParams(rgbOf(color), 0, 0, 0);
    sink.add();
  }

  protected override paintBox(): Box {
    const edges = new Box();
    this.measure(edges);
    return edges;
  }

  protected override get paintSpace(): PaintSpace {
    if (this.outlined) return super.paintSpace;
    const { left, top, right, bottom } = this.paintBox();
    return { x: (left + right) / 2, y: (top + bottom) / 2, stretch: 1 };
  }

  /** Clockwise from the left end of its top side, as Canvas 2D goes. A circle starts at its right. */
  protected trace(outline: Outline): void {
    const radii = this.measure(box);
    const { left, top, right, bottom } = box;
    const ends = [
      [left, top + radii[0], left + radii[0], top],
      [right - radii[1], top, right, top + radii[1]],
      [right, bottom - radii[2], right - radii[2], bottom],
      [left + radii[3], bottom, left, bottom - radii[3]],
    ] as const;
    const { firstCorner } = this;
    outline.moveTo(ends[firstCorner][2], ends[firstCorner][3]);
    for (let i = 1; i <= 4; i++) {
      const corner = (firstCorner + i) % 4;
      const [fromX, fromY, toX, toY] = ends[corner]!;
      outline.lineTo(fromX, fromY);
      outline.arcTo(radii[corner]!, radii[corner]!, 0, ((corner + 2) * Math.PI) / 2, Math.PI / 2, toX, toY);
    }
    outline.close();
  }

  /** The corner after which its outline starts. */
  protected get firstCorner(): 0 | 1 {
    return 0;
  }

  /** Whether its joins show. */
  protected get hasSharpCorner(): boolean {
    return false;
  }

  private get needsOutline(): boolean {
    const { strokeJoin, miterLimit, fill, stroke } = this.values;
    if (this.strokePaint === undefined) return false;
    const isMitred = strokeJoin === 'miter' && miterLimit >= Math.SQRT2;
    return (
      this.dashed ||
      (!isMitred && this.hasSharpCorner) ||
      hasTwoTextures({ fill: paintOf(fill), stroke: paintOf(stroke) })
    );
  }
}
