import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { cleanup, render } from '@testing-library/react';
import { createHeadless, sceneOf } from 'multiplane/testing';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { docSamples, storySamples } from '../../scripts/samples.js';

const FOLDER = resolve('.samples/run');
mkdirSync(FOLDER, { recursive: true });
const samples = [...docSamples(), ...storySamples()];
for (const { name, code } of samples) writeFileSync(`${FOLDER}/${name}.tsx`, code);
afterAll(() => rmSync(FOLDER, { recursive: true }));
afterEach(cleanup);

// A sample with tests runs them. One with a canvas is mounted, and must draw.
describe.each(samples.filter(({ code }) => /from 'vitest'|<Canvas\b/.test(code) && !code.includes('@ts-expect-error')))(
  '$name',
  async ({ name }) => {
    for (const [title, App] of Object.entries(await import(/* @vite-ignore */ `${FOLDER}/${name}.tsx`))) {
      test(`${title} draws`, async () => {
        const wrapper = createHeadless({ publicDir: 'stories/public' });
        const scene = sceneOf(render(<App />, { wrapper }).container);
        await scene.ready();
        scene.advance(0.1);
        // An animation library runs by the real clock.
        await vi.waitFor(() => expect(scene.drawList()).not.toEqual([]));
      });
    }
  },
);
