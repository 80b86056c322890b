import type { FragmentInput } from '../../frame/fragment.js';
import type { Rgba } from '../../frame/frame.js';
import { alphaOf, channelOf, rgbOf, type Color } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import { cover } from '../../scene/material.js';
import { aPaint, colorOf, number, optional, type ValuesOf } from '../../scene/prop.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import { commonProps } from '../common.js';
import { paintProps, type PaintDefaults, type PaintProps } from '../paint.js';
import { QuadNode } from '../quad-node.js';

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
  fill: optional(aPaint, Dirty.Geometry),
  stroke: optional(aPaint, Dirty.Geometry),
  strokeWidth: number(1, Dirty.Geometry),
});

/** A shape is drawn from its distance to each pixel, on quads that leave room around it for a smooth edge. */
export abstract class ShapeNode<Values extends ValuesOf<ReturnType<typeof shapeProps>>> extends QuadNode<Values> {
  /** That room in its own units: one to two device pixels. */
  protected roomX = 0;
  protected roomY = 0;

  get fitsTo(): 'scale' | 'view' {
    return 'scale';
  }

  isMisfit(footprint: Footprint): boolean {
    return roomFor(densityOf(footprint, 0)) !== this.roomX || roomFor(densityOf(footprint, 1)) !== this.roomY;
  }

  emitQuads(sink: QuadSink): void {
    this.roomX = roomFor(densityOf(sink.footprint, 0));
    this.roomY = roomFor(densityOf(sink.footprint, 1));
    this.emitShape(sink);
  }

  protected abstract emitShape(sink: QuadSink): void;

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
    quad.addParams(rgbOf(fill), alphaOf(fill), rgbOf(stroke), alphaOf(stroke));
  }
}

const roomFor = (density: number) => 2 ** Math.ceil(-Math.log2(density) - 1e-6);

/**
 * The end of a shape's material. `filled` is how much of the pixel is inside the edge, `ring` how much is under the
 * stroke, and `both` how much is both. `param1` has the colours.
 */
export const PAINT_SHAPE = `
  vec4 fill = paint(param1.xy), stroke = paint(param1.zw);
  return cover(stroke * ring + fill * (filled - both * stroke.a), ring + (fill.a > 0. ? filled - both : 0.));`;

export function paintShape(fragment: FragmentInput, filled: number, ring: number, both: number): Rgba {
  const [fill = 0, fillAlpha = 0, stroke = 0, strokeAlpha = 0] = fragment.params.subarray(4, 8);
  const over = strokeAlpha * ring;
  const under = fillAlpha * (filled - both * strokeAlpha);
  const channel = (i: number) => channelOf(stroke, i) * over + channelOf(fill, i) * under;
  return cover(
    fragment,
    [channel(0), channel(1), channel(2), over + under],
    ring + (fillAlpha > 0 ? filled - both : 0),
  );
}
