import type { Viewport } from '../../frame/frame.js';
import type { Point } from '../../math/matrix.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';

/** The pixels that text has for each unit of its x and of its y. */
export interface Resolution extends Point {
  /** Whether those are the device pixels that it is drawn on, so that it can lie on their grid. */
  readonly exact: boolean;
}

export const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * Math.max(Math.abs(a), Math.abs(b));

const isStep = (value: number) => value > 0.1 && Math.abs(value - Math.round(value * 8) / 8) < 1e-6;

/** The device pixels to a logical one. Each side of a canvas is rounded on its own, so the two may differ. */
export const pixelRatioOf = (viewport: Viewport): Point => ({
  x: viewport.deviceWidth / viewport.width,
  y: viewport.deviceHeight / viewport.height,
});

/**
 * It is exact at a zoom of whole eighths. Between those it moves in steps, so that a smooth zoom seldom paints again:
 * quarter octaves, and whole ones for reduced text, of which much more is in view.
 */
export function resolutionOf(footprint: Footprint): Resolution {
  const [x, y] = [densityOf(footprint, 0), densityOf(footprint, 1)];
  const ratio = pixelRatioOf(footprint.viewport);
  const zoom = x / ratio.x;
  if ((near(zoom, y / ratio.y) && isStep(zoom)) || (near(x, y) && isStep(x))) return { x, y, exact: true };
  const octaves = Math.log2(Math.max(x, y));
  const steps = octaves < -0.25 ? 1 : 4;
  const stepped = 2 ** (Math.ceil(octaves * steps - 1e-6) / steps);
  return { x: stepped, y: stepped, exact: false };
}

export const sameResolution = (a: Resolution, b: Resolution): boolean =>
  a.exact === b.exact && near(a.x, b.x) && near(a.y, b.y);

export const resolutionKey = ({ x, y }: Point): string => `${x.toPrecision(7)} ${y.toPrecision(7)}`;
