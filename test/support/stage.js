import { sceneStages } from '../../src/testing/scene.js';
import { headless, namesOf } from './headless.js';

/** A headless scene with its stage, for tests of the frame builder. */
export function stagedRoot(element, options) {
  const scene = headless(element, options);
  const stage = sceneStages.get(scene);
  return { ...scene, render: scene.rerender, stage, names: () => namesOf(scene.drawList()) };
}
