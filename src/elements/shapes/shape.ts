import { alphaOf, channelOf, rgbOf, type Color } from '../../math/color.js';
import { densityOf, type Scaled } from '../../scene/density.js';
import { LOOK } from '../../scene/node.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import { cover, type Rgba, type Spot } from '../../scene/shading.js';
import { commonProps } from '../common.js';
import { FlatNode } from '../flat.js';
import { paintProps, type PaintDefaults, type PaintProps } from '../paint.js';
import { aPaint, colorOf, number, optional, type ValuesOf } from '../prop.js';

/** The props of every shape. */
export interface ShapeProps extends PaintProps {
  /** White by default, unless there is a `stroke`. `'none'` and `null` are no paint. */
  fill?: Color | null | undefined;
  /** The colour of the outline, which is centred on the edge. */
  stroke?: Color | null | undefined;
  /** 1 by default. */
  strokeWidth?: number | undefined;
}

export type ShapeDefaults = PaintDefaults | 'alpha' | 'strokeWidth';

export const shapeProps = () => ({
  ...commonProps(),
  ...paintProps(),
  fill: optional(aPaint, LOOK),
  stroke: optional(aPaint, LOOK),
  strokeWidth: number(1, LOOK),
});

/** A shape is drawn from its distance to each pixel, on quads that leave room around it for a smooth edge. */
export abstract class ShapeNode<Values extends ValuesOf<ReturnType<typeof shapeProps>>>
  extends FlatNode<Values>
  implements Scaled
{
  /** That room in its own units: one to two device pixels. */
  protected roomX = 0;
  protected roomY = 0;

  override onMount(): void {
    this.scene.scaled.add(this);
  }

  get misfit(): boolean {
    return roomFor(densityOf(this, 0)) !== this.roomX || roomFor(densityOf(this, 1)) !== this.roomY;
  }

  /** Under perspective, its size depends on where it is. */
  override get watchesMoves(): boolean {
    return !this.up!.space!.facing;
  }

  layOut(sink: QuadSink): void {
    this.roomX = roomFor(densityOf(this, 0));
    this.roomY = roomFor(densityOf(this, 1));
    this.layOutShape(sink);
  }

  protected abstract layOutShape(sink: QuadSink): void;

  protected get fillColor(): Color | undefined {
    const { fill } = this.values;
    return fill === undefined && this.strokeColor === undefined ? 0xffffff : colorOf(fill);
  }

  protected get strokeColor(): Color | undefined {
    return colorOf(this.values.stroke);
  }

  /** How far the stroke reaches on each side of the edge. */
  protected get reach(): number {
    return this.strokeColor === undefined ? 0 : Math.max(this.values.strokeWidth / 2, 0);
  }

  protected addColors(quad: Quad): void {
    const { fillColor: fill = 'transparent', strokeColor: stroke = 'transparent' } = this;
    quad.addDetail(rgbOf(fill), alphaOf(fill), rgbOf(stroke), alphaOf(stroke));
  }
}

const roomFor = (density: number) => 2 ** Math.ceil(-Math.log2(density) - 1e-6);

/**
 * The end of a shape's shading. `filled` is how much of the pixel is inside the edge, `ring` how much is under the
 * stroke, and `both` how much is both. `second` has the colours.
 */
export const PAINT_SHAPE = `
  vec4 fill = paint(second.xy), stroke = paint(second.zw);
  return cover(stroke * ring + fill * (filled - both * stroke.a), ring + (fill.a > 0. ? filled - both : 0.));`;

export function paintShape(spot: Spot, filled: number, ring: number, both: number): Rgba {
  const [fill = 0, fillAlpha = 0, stroke = 0, strokeAlpha = 0] = spot.detail.subarray(4, 8);
  const over = strokeAlpha * ring;
  const under = fillAlpha * (filled - both * strokeAlpha);
  const channel = (i: number) => channelOf(stroke, i) * over + channelOf(fill, i) * under;
  return cover(spot, [channel(0), channel(1), channel(2), over + under], ring + (fillAlpha > 0 ? filled - both : 0));
}
