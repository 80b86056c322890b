import { onTestFinished } from 'vitest';
import { sharedLibrary } from '../../src/assets/library.js';
import { mount } from '../../src/react/mount.js';
import { Stage } from '../../src/stage/stage.js';

/** A 100 x 100 root whose frames go nowhere, with its stage, for tests of the planner. */
export function plannedRoot(element, options) {
  const backend = { drawCalls: 0, gpuBytes: 0, textureLimit: 4096, draw() {}, report() {} };
  const stage = new Stage('The root', sharedLibrary(), backend);
  stage.configure({ frameloop: 'manual', ...options });
  stage.resize({ width: 100, height: 100, pixelRatio: 1 }, 100, 100);
  const root = mount(stage, { configure: (changes) => stage.configure(changes), release() {} }, {});
  onTestFinished(() => root.unmount());
  root.render(element);
  return {
    ...root,
    stage,
    names: () =>
      root
        .drawList()
        .map(({ name }) => name)
        .join(' '),
  };
}
