// What happens in each app, for both contenders.
import { flightAt } from '../page/world.js';

export const GAME = { width: 384, height: 216, hour: 21, from: 'graves' };

/** The way that the stick is pushed: the hero paces up and down the path, near the ghost. */
export const stickAt = (frame) => ({ x: Math.floor(frame / 100) % 2 ? 1 : -1, y: 0 });

export function editorViewAt(frame) {
  const { x, y, zoom } = flightAt(frame);
  return { x: x + 5600, y: y + 2900, zoom };
}
