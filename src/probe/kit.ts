import type { masks } from './masks.js';

/** The parts of the probe that only some elements need. Those bring them, so an app ships only what it uses. */
export const kit: { masks?: typeof masks } = {};
