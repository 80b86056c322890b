import { renderScene } from 'multiplane/testing';
import { onTestFinished } from 'vitest';

/** A headless scene, 100 x 100 and with text as an estimate unless told, that is unmounted after the test. */
export function headless(element, options) {
  const scene = renderScene(element, { width: 100, height: 100, nativeCanvas: false, ...options });
  onTestFinished(() => scene.unmount());
  return scene;
}

export const namesOf = (list) => list.map(({ name }) => name).join(' ');
