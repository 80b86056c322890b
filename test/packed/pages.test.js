import { cpSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { docSamples } from '../../scripts/samples.js';
import { squareFont } from '../support/square-font.js';
import { createApp } from './app.js';
import { bundle, openPage } from './site.js';

const STRICT = "default-src 'self'";

let app;
beforeAll(async () => {
  app = createApp('react', 'react-dom', 'gsap', 'motion', '@react-spring/web');
  cpSync('test/packed/pages', app, { recursive: true });
  cpSync('test/support/all-but-draw.jsx', `${app}/all-but-draw.jsx`);
  cpSync('stories/public', `${app}/public`, { recursive: true });
  cpSync('stories/public/rpg/ground.png', `${app}/public/picture.png`);
  await bundle(app, ['plain.jsx', 'strict.jsx', 'worker.jsx', 'buttons.jsx', 'bare-root.jsx', 'late-font.js']);
});

async function pictureOf(page) {
  await page.waitForFunction(() => window.root);
  return page.evaluate(async () => {
    await window.root.ready();
    return [...window.root.readPixels().data];
  });
}

test('under a strict policy, every element draws as it does with none, and nothing is violated', async () => {
  const [plain, strict] = [await openPage(app, 'plain'), await openPage(app, 'strict', STRICT)];
  const wanted = await pictureOf(plain.page);
  expect(new Set(wanted).size).toBeGreaterThan(200);
  expect(await pictureOf(strict.page)).toEqual(wanted);
  expect(await strict.page.locator('#app').textContent()).toBe('<b>text</b>');
  expect(strict.problems).toEqual([]);
});

test('without its import, a strict policy gives an error that names it', async () => {
  const { problems } = await openPage(app, 'plain', STRICT);
  await expect.poll(() => problems.join()).toContain("import 'multiplane/csp'");
});

test('an export is a file of any rectangle', async () => {
  const { page } = await openPage(app, 'strict', STRICT);
  await pictureOf(page);
  const bytes = await page.evaluate(async () => {
    const blob = await window.root.toBlob({ bounds: { x: -10, y: 19, width: 60, height: 10 }, pixelRatio: 4 });
    return [...new Uint8Array(await blob.arrayBuffer())];
  });
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  expect([width, height]).toEqual([240, 40]);
  // The middle of the white circle at (46, 24), which the vignette dims by 3.4%, under a fade of 0.1 to teal.
  const at = (20 * 240 + 224) * 4;
  for (const [i, value] of [221.7, 234.5, 234.5].entries()) expect(Math.abs(data[at + i] - value)).toBeLessThan(1);
});

test('a worker draws images, text and models on an OffscreenCanvas, as the page does', async () => {
  const { page, problems } = await openPage(app, 'plain');
  const wanted = await pictureOf(page);
  const drawn = await page.evaluate(() => {
    const canvas = document.body.appendChild(document.createElement('canvas')).transferControlToOffscreen();
    const worker = new Worker('worker.js', { type: 'module' });
    worker.postMessage(canvas, [canvas]);
    return new Promise((resolve, reject) => {
      worker.addEventListener('message', ({ data }) => resolve(data));
      worker.addEventListener('error', ({ message }) => reject(new Error(message)));
    });
  });
  expect(drawn).toHaveLength(wanted.length);
  // The SVG pictures, which only a page can draw, are at the lower right.
  const isCompared = (i) => (i >> 2) % 128 < 72 || i >> 9 < 32;
  expect(drawn.filter((value, i) => isCompared(i) && Math.abs(value - wanted[i]) > 1)).toEqual([]);
  expect(problems).toEqual([]);
});

test('in a worker, a text is measured and painted again when its font is added later', async () => {
  const { page } = await openPage(app, 'buttons');
  const { before, after, wanted } = await page.evaluate(
    (font) => {
      const worker = new Worker('late-font.js', { type: 'module' });
      worker.postMessage(font);
      return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
    },
    [...new Uint8Array(squareFont('A'))],
  );
  expect(before.width).not.toBe(wanted.width);
  expect(after.width).toBe(wanted.width);
  expect(after.pixels === wanted.pixels).toBe(true);
});

test('Html under createRoot finds react-dom in a bundle that is split', async () => {
  const { page, problems } = await openPage(app, 'bare-root');
  await expect.poll(async () => problems.join() || page.getByRole('textbox', { name: 'Name' }).count()).toBe(1);
});

test('Playwright clicks by role with no force, and a real pointer meets the exact shape', async () => {
  const { page } = await openPage(app, 'buttons');
  const round = page.getByRole('button', { name: 'Round' });
  await round.click();
  await page.getByRole('button', { name: 'Start' }).click();
  const { x, y } = await round.boundingBox();
  await page.mouse.click(x + 4, y + 4);
  expect(await page.evaluate(() => window.clicks)).toEqual(['Round', 'Start', 'missed']);
  // A screen reader's touch asks what is under the finger.
  expect(await page.evaluate((at) => document.elementFromPoint(...at).ariaLabel, [x + 40, y + 40])).toBe('Round');
});

describe('the recipes of the manual', () => {
  const recipes = docSamples().filter(({ name }) => name.startsWith('animation-'));

  /** Mounts a recipe's `App`. `window.seen` gathers, frame by frame, the opacity of each item that is drawn. */
  async function play(words) {
    const { name, code } = recipes.find((recipe) => recipe.code.includes(words));
    writeFileSync(`${app}/recipe.tsx`, code);
    writeFileSync(`${app}/${name}.jsx`, "import './watch.jsx';");
    await bundle(app, [`${name}.jsx`]);
    return openPage(app, name);
  }

  test.each(['gsap', 'motion', '@react-spring'])('%s animates an entrance and an exit', async (library) => {
    const { page, problems } = await play(`from '${library}`);
    const lastIs = (value) => page.waitForFunction((wanted) => window.seen?.at(-1) === wanted, value);
    const between = () => page.evaluate(() => window.seen.splice(0).filter((opacity) => opacity > 0 && opacity < 1));
    // The first entrance may be over by the time that the shaders are linked.
    await lastIs(1);
    for (const end of ['gone', 1]) {
      await between();
      await page.getByRole('button').click();
      await lastIs(end);
      expect(await between()).not.toEqual([]);
    }
    expect(problems).toEqual([]);
  });

  test('the old picture stays while the new one loads', async () => {
    const { page } = await play('useDeferredValue');
    await page.waitForFunction(() => window.seen?.at(-1) === 1);
    const asked = new Promise((resolve) => void page.route('**/dusk.svg', resolve, { times: 1 }));
    await page.evaluate(() => window.seen.splice(0));
    await page.getByRole('button').click();
    const route = await asked;
    await page.waitForFunction(() => window.seen.length > 30);
    await route.continue();
    await page.waitForFunction(() => window.root.drawList()[0]?.name === 'art/dusk.svg');
    expect(await page.evaluate(() => [...new Set(window.seen)])).toEqual([1]);
  });
});
