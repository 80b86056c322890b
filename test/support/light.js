import { stages } from '../../src/react/roots.js';

export const range = (count) => [...Array(count).keys()];

/** The byte that an amount of light shows as, on white. */
export const shown = (light) =>
  255 * (light < 0.0031308 ? 12.92 * light : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);
export const grey = (light) => range(3).map(() => Math.round(shown(light)));

/** The light of a lamp in a picture's own plane, which is lifted to half its range. */
export const pooled = (distance, reach) =>
  (Math.max(1 - (distance / reach) ** 2, 0) ** 2 * (reach / 2)) / Math.hypot(distance, reach / 2);

/** How many shadows a root works out while `work` runs and a frame is drawn. */
export function shadowsCast(root, work) {
  const { counters } = stages.get(root).builder;
  const before = counters.shadowsCast;
  work();
  root.advance(0);
  return counters.shadowsCast - before;
}
