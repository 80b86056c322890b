import type { Viewport } from '../../frame/frame.js';
import type { Point } from '../../math/matrix.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import { ceilToStep, isRound } from '../../scene/steps.js';

/** The pixels that text has for each unit of its x and of its y. */
export interface Resolution extends Point {
  /** Whether those are the device pixels that it is drawn on, so that it can lie on their grid. */
  readonly exact: boolean;
}

export const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * Math.max(Math.abs(a), Math.abs(b));

/** Text is painted at most this many times as large, or as small, as it would be at its usual zoom. */
const FINEST = 4096;

/**
 * The zoom that text of a size is taken to be meant for. It is 1 for any usual size. Far from those, it is a power of two
 * that makes the text about 16 pixels high.
 */
export const unitOfSize = (size: number): number =>
  size === 0 || (size >= 4 && size <= 1024) ? 1 : 2 ** Math.ceil(Math.log2(16 / size));

/** A size that no one would write has been worked out from the zoom, to keep the text the same on the screen. */
export const isWorkedOut = (size: number): boolean => !isRound(size) || size > 96 || unitOfSize(size) !== 1;

/** The device pixels to a logical one. Each side of a canvas is rounded on its own, so the two may differ. */
export const pixelRatioOf = (viewport: Viewport): Point => ({
  x: viewport.deviceWidth / viewport.width,
  y: viewport.deviceHeight / viewport.height,
});

/** It is exact at a round zoom. Between those it moves in steps, so that a smooth zoom seldom paints again. */
export function resolutionOf(footprint: Footprint, fontSize = 16): Resolution {
  const unit = unitOfSize(fontSize);
  const [x, y] = [densityOf(footprint, 0) / unit, densityOf(footprint, 1) / unit];
  const ratio = pixelRatioOf(footprint.viewport);
  const zoom = x / ratio.x;
  const isExact = (near(zoom, y / ratio.y) && isRound(zoom)) || (near(x, y) && isRound(x));
  const isConstant =
    isWorkedOut(fontSize) &&
    near(zoom, y / ratio.y) &&
    near(fontSize * zoom * unit, Math.round(fontSize * zoom * unit));
  if ((isExact || isConstant) && x <= FINEST) return { x: x * unit, y: y * unit, exact: true };
  const octaves = Math.log2(Math.min(Math.max(x, y, 1 / FINEST), FINEST));
  const stepped = 2 ** ceilToStep(octaves - 1e-6) * unit;
  return { x: stepped, y: stepped, exact: false };
}

export const sameResolution = (a: Resolution, b: Resolution): boolean =>
  a.exact === b.exact && near(a.x, b.x) && near(a.y, b.y);

export const resolutionKey = ({ x, y }: Point): string => `${x.toPrecision(7)} ${y.toPrecision(7)}`;
