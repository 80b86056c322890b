import type { Capture } from './capture.js';
import type { CapturePlan } from './capture-plan.js';
import type { Drawings } from './drawings.js';
import type { Effects } from './effects.js';
import type { Masks } from './masks.js';
import type { Meshes } from './meshes.js';

/** The parts of the planner that only some elements need. Those bring them, so an app ships only what it uses. */
export const kit: {
  Capture?: typeof Capture;
  CapturePlan?: typeof CapturePlan;
  Masks?: typeof Masks;
  Effects?: typeof Effects;
  Meshes?: typeof Meshes;
  Drawings?: typeof Drawings;
} = {};
