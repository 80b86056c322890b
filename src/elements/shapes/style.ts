import type { Box } from '../../math/box.js';
import { type MaterialSpace, type Paint, writePaint } from '../paints/paint-style.js';

// The style that all the quads of a shape share: what can change with no new geometry.

/** Its texels. After the dashes, each of which is where it starts and ends in the pattern, come the paints' data. */
export const STYLE = {
  fill: 0,
  stroke: 1,
  /**
   * Half the stroke's width, its cap, its join, and the square of its miter limit. If the first is negative, it and the dashes are
   * yet to be multiplied by `unit`, so that a stroke that does not scale needs nothing new in a zoom.
   */
  strokeStyle: 2,
  /** How many dashes the pattern has, its length, its offset, and 1 if the fill is even-odd. */
  pattern: 3,
  dashes: 4,
} as const;

export const CAPS = ['round', 'butt', 'square'] as const;
export const JOINS = ['round', 'miter', 'bevel'] as const;

/** The shape of a stroke's ends. */
export type StrokeCap = (typeof CAPS)[number];
/** The shape of a stroke's corners. */
export type StrokeJoin = (typeof JOINS)[number];

/** A stroke's geometry, in the units of its outline. */
export interface StrokeStyle {
  /** Half its width, or 0 for no stroke. */
  readonly reach: number;
  readonly cap: StrokeCap;
  readonly join: StrokeJoin;
  readonly miterLimit: number;
  /** An even number of lengths, on and off, or none. */
  readonly dash: readonly number[];
  readonly dashOffset: number;
}

export interface Look {
  readonly fill: Paint | undefined;
  readonly stroke: Paint | undefined;
  readonly evenOdd: boolean;
  readonly strokeStyle: StrokeStyle;
  /** Set if the stroke follows `unit`. It is the largest that this look is for, which `strokeStyle` has the lengths of. */
  readonly largestUnit?: number | undefined;
}

/** Half the width of its stroke, as a material is given that. */
export const writtenReachOf = ({ strokeStyle: { reach }, largestUnit }: Look): number =>
  largestUnit ? -reach / largestUnit : reach;

export const GIVEN_REACH = 'float givenReach(float written) { return written < 0. ? -written * unit : written; }';
export const givenReach = (written: number, unit: number): number => (written < 0 ? -written * unit : written);

export function createStyle(look: Look, box: () => Box, space: MaterialSpace): number[] {
  const { fill, stroke, evenOdd, strokeStyle, largestUnit = 1 } = look;
  const { cap, join, miterLimit, dashOffset } = strokeStyle;
  const dash = strokeStyle.dash.map((length) => length / largestUnit);
  const period = dash.reduce((sum, length) => sum + length, 0);
  const offset = period > 0 ? (((dashOffset / largestUnit) % period) + period) % period : 0;
  // prettier-ignore
  const style = [
    0, 0, 0, 0,
    0, 0, 0, 0,
    writtenReachOf(look), CAPS.indexOf(cap), JOINS.indexOf(join), miterLimit ** 2,
    dash.length / 2, period, offset, Number(evenOdd),
  ];
  for (let i = 0, start = 0; i < dash.length; start += dash[i]! + dash[i + 1]!, i += 2)
    style.push(start, start + dash[i]!, 0, 0);
  writePaint(style, STYLE.fill, fill, box, space);
  writePaint(style, STYLE.stroke, stroke, box, space);
  return style;
}
