// Detail follows a zoom in steps, so most frames of a zoom need no new quads.
import type { Viewport } from '../frame/frame.js';

/** In octaves. Whoever rounds a scale to a step may lean either way by less than this. */
const EDGE = 1e-4;

/** Whether a scale is a whole number of eighths. What is painted for one can lie on the pixel grid. */
export const isRound = (scale: number, tolerance = 1e-6): boolean =>
  scale > 0.1 && Math.abs(scale - Math.round(scale * 8) / 8) < tolerance;

/** Rounds octaves of scale up to a quarter, or to a whole one for what is reduced, of which much more is in view. */
export const ceilToStep = (octaves: number): number =>
  octaves < -0.25 ? Math.ceil(octaves) : Math.ceil(octaves * 4) / 4;

/** The step that a zoom is in, on the device. It is NaN, which equals no other, at a round zoom and between two steps. */
export function stepOf(zoom: number, { width, height, deviceWidth, deviceHeight }: Viewport): number {
  const across = (zoom * deviceWidth) / width;
  const down = (zoom * deviceHeight) / height;
  if (isRound(zoom, EDGE) || isRound(across, EDGE) || isRound(down, EDGE)) return NaN;
  const step = ceilToStep(Math.log2(Math.min(across, down)) - EDGE);
  return step === ceilToStep(Math.log2(Math.max(across, down)) + EDGE) ? step : NaN;
}
