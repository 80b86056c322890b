import { Box } from '../../math/box.js';
import { alphaOf, multiplyRgb, rgbOf, type Color } from '../../math/color.js';
import { isUpright } from '../../math/pixel-grid.js';
import * as Dirty from '../../scene/dirty.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import { isNumbers, prop } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { rule } from '../../validate/rules.js';
import { anchored, type Anchor } from '../quad-node.js';
import { RoundNode, type Radii } from './round-node.js';
import type { ShapeValues } from './shape.js';

const box = /* @__PURE__ */ new Box();

export const cornerRadiusProp = () =>
  prop(
    rule<number | Radii>('a number, or four', (value) => typeof value === 'number' || isNumbers(value, 4)),
    0,
    Dirty.Geometry,
  );

/** A rectangle that is this many times as long as it is wide, and is thinner than a pixel, is a line. */
const HAIRLINE = 4;

/** A rectangle, which may have round corners. */
export abstract class BoxNode<Values extends ShapeValues & { cornerRadius: number | Radii }> extends RoundNode<Values> {
  /** Whether it was last drawn as a sprite is. */
  private wasPlain = false;
  dependsOnRotation = false;

  protected abstract sizeAlong(axis: 0 | 1): number;
  protected abstract readonly pivot: Anchor;

  override get style(): readonly number[] | undefined {
    return this.wasPlain ? undefined : super.style;
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'fill' && (this.wasPlain || this.plainFill !== undefined)) this.markDirty(Dirty.Geometry);
  }

  override isMisfit(footprint: Footprint): boolean {
    if (this.isPlain(footprint) !== this.wasPlain) return true;
    return this.wasPlain ? !!this.vectors?.isStale(footprint) : super.isMisfit(footprint);
  }

  protected override emitShape(sink: QuadSink): void {
    const { antialias, pixelArt } = sink.footprint.viewport;
    // With neither, a turned sprite has jagged edges, which a shape must not.
    this.dependsOnRotation = !antialias && !pixelArt;
    if (!(this.wasPlain = this.isPlain(sink.footprint))) return super.emitShape(sink);
    const { quad } = sink;
    const fill = this.plainFill!;
    this.measure(box);
    quad.setImage(null, box.left, box.top, box.right, box.bottom);
    quad.color = multiplyRgb(quad.color, rgbOf(fill));
    quad.opacity = this.values.alpha ? alphaOf(fill) : 1;
    sink.add();
  }

  /**
   * Whether to draw it as a sprite, and not by its distance. Two edges that each cover a share of a pixel let the
   * background through between them, where two quads that meet do not.
   */
  private isPlain(footprint: Footprint): boolean {
    if (alphaOf(this.plainFill ?? 'transparent') === 0 || this.values.alphaTest !== undefined) return false;
    const width = Math.abs(this.sizeAlong(0)) * densityOf(footprint, 0);
    const height = Math.abs(this.sizeAlong(1)) * densityOf(footprint, 1);
    if (Math.min(width, height) < Math.min(1, Math.max(width, height) / HAIRLINE)) return false;
    return !this.dependsOnRotation || isUpright(footprint.matrix);
  }

  get filled(): boolean {
    return this.strokePaint === undefined && alphaOf(this.plainFill ?? 'transparent') === 1;
  }

  /** Its colour, if it is no more than a rectangle of one. */
  private get plainFill(): Color | undefined {
    const { fillPaint: fill, values } = this;
    const isBare =
      !values.shadow &&
      !(this.strokePaint !== undefined && values.strokeWidth > 0) &&
      this.radii.every((radius) => radius <= 0);
    return isBare && typeof fill !== 'object' ? fill : undefined;
  }

  private get radii(): Radii {
    const { cornerRadius: given } = this.values;
    return typeof given === 'number' ? [given, given, given, given] : given;
  }

  protected override get hasSharpCorner(): boolean {
    return this.radii.some((radius) => radius <= 0);
  }

  /** As in CSS, radii that would overlap shrink together. */
  protected measure(out: Box): Radii {
    const [width, height] = [this.sizeAlong(0), this.sizeAlong(1)];
    const { left, top, right, bottom } = anchored(out, width, height, this.pivot);
    out.set(Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom));
    const [a, b, c, d] = this.radii.map((radius) => Math.max(radius, 0)) as unknown as Radii;
    const share = Math.min(
      1,
      Math.abs(width) / Math.max(a + b, c + d, 1e-9),
      Math.abs(height) / Math.max(a + d, b + c, 1e-9),
    );
    return [a * share, b * share, c * share, d * share];
  }
}
