import { sceneStages } from '../../src/testing/scene.js';
import { headless, namesOf } from './headless.js';

/** A headless scene with its stage, for tests of the planner. */
export function plannedRoot(element, options) {
  const scene = headless(element, options);
  return { ...scene, render: scene.rerender, stage: sceneStages.get(scene), names: () => namesOf(scene.drawList()) };
}
