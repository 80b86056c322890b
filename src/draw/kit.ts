import type { CapturePlan } from './capture-plan.js';
import type { Meshes } from './meshes.js';

/** The parts of the planner that only some elements need. Those bring them, so an app ships only what it uses. */
export const kit: { CapturePlan?: typeof CapturePlan; Meshes?: typeof Meshes } = {};
