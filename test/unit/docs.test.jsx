import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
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

test.each(readdirSync('stories/recipes/plumbing'))('the recipes show %s as it is', (name) => {
  expect(readFileSync('docs/recipes.md', 'utf8')).toContain(readFileSync(`stories/recipes/plumbing/${name}`, 'utf8'));
});

test('every link and picture of the manual leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/\]\((?!http)([\w./-]*)(?:#(.*?))?\)/g))
      .filter(([, path, anchor]) => {
        const file = path ? resolve(dirname(page), path) : page;
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
