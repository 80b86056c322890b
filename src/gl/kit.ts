import type { Meshes } from './meshes.js';

/** The parts of the renderer that only some elements need. Those bring them, so an app ships only what it uses. */
export const kit: { Meshes?: typeof Meshes } = {};
