// What large pictures take on the GPU, and when what is unused goes.
import { box, Camera, createTexture, Effect, Model, Sprite, Text, useTexture } from 'multiplane';
import { createRef, Suspense } from 'react';
import { describe, expect, test } from 'vitest';
import { Library } from '../../src/assets/library.js';
import { imageLoader, textureLoader } from '../../src/assets/load-texture.js';
import { stages } from '../../src/react/roots.js';
import { expectPixel, freshRoot, paintTexture, pixelsOf, shownOn, sleep } from '../support/pixels.js';
import { watchGl } from '../support/spies.js';

const range = (count) => [...Array(count).keys()];

/** Its left half is one colour, and its right half has black and white columns, each one texel wide. */
function photo(width, height, color) {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  Object.assign(context, { fillStyle: 'black' }).fillRect(0, 0, width, height);
  Object.assign(context, { fillStyle: color }).fillRect(0, 0, width / 2, height);
  context.fillStyle = 'white';
  for (let x = width / 2; x < width; x += 2) context.fillRect(x, 0, 1, height);
  return canvas;
}

test('six photos of 12 megapixels that are shown small take under 20 MB, and are sharp when zoomed into', () => {
  const root = freshRoot({ width: 720, height: 90 });
  const camera = createRef();
  const source = photo(4000, 3000, 'red');
  root.render(
    <Camera ref={camera} x={360} y={45}>
      {range(6).map((i) => (
        <Sprite key={i} src={createTexture(source)} anchor={0} x={i * 120} width={120} />
      ))}
    </Camera>,
  );
  const { at } = pixelsOf(root);
  for (const i of range(6)) {
    expectPixel(at(i * 120 + 30, 40), [255, 0, 0]);
    expectPixel(at(i * 120 + 90, 40), [128, 128, 128]);
  }
  expect(root.stats().gpuBytes).toBeLessThan(20e6);
  // Texel 3,000 of the first is now at pixel 360.
  Object.assign(camera.current, { x: 90, zoom: 4000 / 120 });
  const near = pixelsOf(root);
  for (const i of range(4)) expectPixel(near.at(360 + i, 40), Array(3).fill(i % 2 ? 0 : 255), 2);
});

test('so does a crop of one, and a picture from bytes', () => {
  const root = freshRoot({ width: 200, height: 100 });
  const bytes = paintTexture(2400, 1200, (x) => (x < 1200 ? [0, 255, 0, 255] : [0, 0, 255, 128]));
  root.render([
    <Sprite key={0} src={createTexture(photo(4000, 3000, 'red')).crop(1000, 0, 2000, 2000)} anchor={0} width={100} />,
    <Sprite key={1} src={bytes} anchor={0} x={100} width={100} />,
  ]);
  const { at } = pixelsOf(root);
  expectPixel(at(48, 50), [255, 0, 0]);
  expectPixel(at(51, 50), [128, 128, 128]);
  expectPixel(at(120, 20), [0, 255, 0]);
  expectPixel(at(180, 20), [0, 0, 128]);
  expect(root.stats().gpuBytes).toBeLessThan(6e6);
});

test("a panorama that is wider than the GPU's limit is drawn, whole or in part", () => {
  const root = freshRoot({ width: 200, height: 20 });
  const width = stages.get(root).scene.textureLimit + 2000;
  const ref = createRef();
  root.render(<Sprite ref={ref} src={createTexture(photo(width, 600, 'red'))} anchor={0} x={100 - width / 2} />);
  const reds = (...xs) => xs.map((x) => pixelsOf(root).at(x, 1).slice(0, 2).join());
  expect(reds(98, 99, 100, 101, 102)).toEqual(['255,0', '255,0', '255,255', '0,0', '255,255']);
  ref.current.x = 150 - width;
  expect(reds(148, 149, 150)).toEqual(['255,255', '0,0', '0,0']);
  Object.assign(ref.current, { x: 0, width: 200 });
  expectPixel(pixelsOf(root).at(50, 1), [255, 0, 0]);
  expectPixel(pixelsOf(root).at(150, 1), [128, 128, 128]);
});

test('what a level took is freed within seconds of a still screen, and nothing is drawn for that', async () => {
  const canvas = document.createElement('canvas');
  const root = freshRoot({ width: 256, height: 256 }, canvas);
  const kept = <Sprite key="kept" src={paintTexture(2, 2, () => [0, 255, 0, 255])} anchor={0} />;
  root.render([kept]);
  const { gpuBytes } = root.stats();
  root.render([
    kept,
    range(3).map((i) => <Sprite key={i} src={createTexture(photo(1000, 1000, 'red'))} />),
    <Effect key="blur" blur={8}>
      <Text x={99} y={99} fontSize={90} text="Level" />
    </Effect>,
    <Model key="model" geometry={box(40)} />,
  ]);
  expect(root.stats().gpuBytes).toBeGreaterThan(12e6);
  root.render([kept]);
  root.advance(0);
  const draws = watchGl('drawElements');
  await expect.poll(() => root.stats().gpuBytes, { timeout: 5000 }).toBeLessThan(gpuBytes + 500_000);
  expect([draws.mock.calls.length, ...shownOn(canvas).data.subarray(0, 4)]).toEqual([0, 0, 255, 0, 255]);
  expectPixel(pixelsOf(root).at(0, 0), [0, 255, 0]);
});

test.runIf(globalThis.gc)('past 256 MB, a library lets go of the oldest pictures that nothing holds', async () => {
  const fetched = [];
  // Each stands for a picture of 64 MB.
  const library = new Library({
    fetch: async (url) => (fetched.push(url), { file: new Blob(['a']) }),
    image: async () => ({ width: 4096, height: 4096, data: [] }),
  });
  const load = (url) => library.request(textureLoader, url, {}).promise;
  const held = await load('held');
  const map = { ...imageLoader, edited: true };
  await library.request(map, 'map', undefined).promise.then(() => {});
  for (const i of range(10)) await load(`${i}`).then(() => {});
  await sleep(0);
  globalThis.gc();
  fetched.length = 0;
  expect(await load('held')).toBe(held);
  for (const url of ['map', '9', '8', '7', '0']) await library.request(imageLoader, url, undefined).promise;
  expect(fetched).toEqual(['0']);
});

describe.runIf(globalThis.gc)('past that budget, a hook', () => {
  function open() {
    const root = freshRoot({ width: 4, height: 4 });
    const fetched = [];
    const library = new Library({
      fetch: async (url) => (fetched.push(url), { file: new Blob(['a']) }),
      image: async () => ({ width: 4096, height: 4096, data: [] }),
    });
    stages.get(root).scene.library = library;
    const Gallery = ({ urls }) => void useTexture(urls);
    async function show(urls) {
      root.render(<Suspense>{urls && <Gallery urls={urls} />}</Suspense>);
      await root.ready();
      await sleep(0);
      globalThis.gc();
    }
    return { fetched, show, load: (url) => library.request(textureLoader, url, {}).promise.then(() => {}) };
  }

  test('keeps all that it gave while it is mounted', async () => {
    const { fetched, show } = open();
    for (let i = 0; i < 3; i++) await show('abcdefg'.split(''));
    expect(fetched.join('')).toBe('abcdefg');
  });

  test('keeps nothing that it no longer asks for, though it never had to wait', async () => {
    const { fetched, show, load } = open();
    for (const url of 'abcdefg') await load(url).then(() => show([url]));
    await load('a');
    expect(fetched.join('')).toBe('abcdefga');
  });
});
