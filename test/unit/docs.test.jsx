import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { cleanup, render } from '@testing-library/react';
import { Headless, sceneOf } from 'multiplane/testing';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { docSamples } from '../../scripts/samples.js';

const FOLDER = resolve('.samples/run');
mkdirSync(FOLDER, { recursive: true });
afterAll(() => rmSync(FOLDER, { recursive: true }));
afterEach(cleanup);

// A sample with tests runs them. One with a canvas is mounted, and must draw.
describe.each(
  docSamples().filter(({ code }) => /from 'vitest'|<Canvas\b/.test(code) && !code.includes('@ts-expect-error')),
)('$name', async ({ name, code }) => {
  writeFileSync(`${FOLDER}/${name}.tsx`, code);
  for (const [title, App] of Object.entries(await import(/* @vite-ignore */ `${FOLDER}/${name}.tsx`))) {
    test(`${title} draws`, () => {
      expect(sceneOf(render(<App />, { wrapper: Headless }).container).drawList()).not.toEqual([]);
    });
  }
});
