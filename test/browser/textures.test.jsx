import { createTexture, loadTexture, Sprite, unload, useTexture } from 'multiplane';
import { Suspense } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { png } from '../support/files.js';
import { Boundary, quietErrors } from '../support/boundary.jsx';
import {
  expectPixel,
  flatTexture,
  freshRoot,
  paintTexture,
  pixelsOf,
  pngUrl,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';

const Full = (props) => <Sprite x={8} y={8} width={16} height={16} {...props} />;
const centreOf = (root) => pixelsOf(root).at(8, 8);
const Hooked = ({ url }) => <Full src={useTexture(url)} />;

function spyOnFetch() {
  const spy = vi.spyOn(window, 'fetch');
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test('a URL draws the old picture until the new one is there', async () => {
  const [red, blue] = await Promise.all([pngUrl('red'), pngUrl('blue', 6)]);
  const root = sharedRoot();
  const onLoad = vi.fn();
  root.render(<Full src={red} onLoad={onLoad} />);
  expect(root.drawList()).toEqual([]);
  await root.ready();
  root.render(<Full src={blue} onLoad={onLoad} />);
  expect(centreOf(root)).toEqual([255, 0, 0, 255]);
  await root.ready();
  expect(centreOf(root)).toEqual([0, 0, 255, 255]);
  expect(onLoad.mock.calls.map(([texture]) => texture.width)).toEqual([4, 6]);
});

test('one URL is fetched once, until it is unloaded', async () => {
  const url = await pngUrl('red');
  const fetch = spyOnFetch();
  const root = sharedRoot();
  root.render(
    <>
      <Full src={url} />
      <Hooked url={url} />
    </>,
  );
  const [[texture], nearest] = await Promise.all([
    loadTexture([url]),
    loadTexture(url, { filter: 'nearest', resolution: 2 }),
    root.ready(),
  ]);
  expect([texture.width, nearest.width, fetch.mock.calls.length]).toEqual([4, 2, 1]);
  unload(url);
  expect(await loadTexture(url)).not.toBe(texture);
  expect(fetch).toHaveBeenCalledTimes(2);
});

test.each([
  ['<!DOCTYPE html><title>Not found</title>', 'it is an HTML page'],
  ['\x89PNG\r\n', 'it is damaged, or not an image'],
])('a file of %j fails, naming the URL and the cause', async (text, cause) => {
  const url = URL.createObjectURL(new Blob([text]));
  const root = sharedRoot();
  const onError = vi.fn();
  root.render(<Full src={url} onError={onError} />);
  await expect(root.ready()).rejects.toThrow(`Could not load "${url}": ${cause}`);
  expect(onError).toHaveBeenCalledOnce();
  root.render(<Full />);
  await root.ready();
  expect(centreOf(root)).toEqual([255, 255, 255, 255]);
});

test('useTexture suspends, throws to a boundary, and can be retried', async () => {
  quietErrors();
  const url = await pngUrl('lime');
  const fetch = spyOnFetch().mockResolvedValueOnce(new Response('', { status: 503 }));
  const root = sharedRoot();
  const scene = (attempt) => (
    <Boundary key={attempt} fallback={() => <Full color="red" />}>
      <Suspense fallback={<Full color="blue" />}>
        <Hooked url={url} />
      </Suspense>
    </Boundary>
  );
  root.render(scene(1));
  expect(centreOf(root)).toEqual([0, 0, 255, 255]);
  await expect(root.ready()).rejects.toThrow('the server answered 503');
  expect(centreOf(root)).toEqual([255, 0, 0, 255]);
  root.render(scene(2));
  await root.ready();
  expect(centreOf(root)).toEqual([0, 255, 0, 255]);
  expect(fetch).toHaveBeenCalledTimes(2);
});

test('ready() waits for loads that other loads start', async () => {
  const [first, second] = await Promise.all([pngUrl('red'), pngUrl('blue')]);
  const Chain = () => useTexture(first) && <Hooked url={second} />;
  const root = sharedRoot();
  root.render(<Chain />);
  await root.ready();
  expect(centreOf(root)).toEqual([0, 0, 255, 255]);
});

test('update() rereads a canvas, also when its size has changed', () => {
  const canvas = new OffscreenCanvas(2, 2);
  const paint = (color) => Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 99, 99);
  paint('red');
  const texture = createTexture(canvas);
  const root = sharedRoot();
  root.render(<Sprite src={texture} anchor={0} />);
  expect(pixelsOf(root).at(1, 1)).toEqual([255, 0, 0, 255]);
  paint('blue');
  texture.update();
  expect(pixelsOf(root).at(1, 1)).toEqual([0, 0, 255, 255]);
  canvas.width = canvas.height = 12;
  paint('lime');
  texture.update();
  expect(pixelsOf(root).at(11, 11)).toEqual([0, 255, 0, 255]);
});

test.each(['none', 'premultiply'])(
  'an ImageBitmap made with premultiplyAlpha %s counts alpha once',
  async (premultiplyAlpha) => {
    const bitmap = await createImageBitmap(
      await png({ data: Uint8ClampedArray.of(255, 0, 0, 128), width: 1, height: 1 }),
      {
        premultiplyAlpha,
      },
    );
    expectPixel(renderPixels(<Full src={createTexture(bitmap)} />).at(8, 8), [128, 0, 0]);
  },
);

test('neighbours in the automatic atlas never bleed, and survive its growth', () => {
  const root = freshRoot({ antialias: true });
  const red = paintTexture(3, 3, () => [255, 0, 0, 255]);
  const green = (side) => <Sprite key={side} src={paintTexture(side, side, () => [0, 255, 0, 255])} x={-999} />;
  const shown = <Sprite key="red" src={red} x={8.3} y={7.9} scale={3.3} rotation={0.2} />;
  root.render([green(4), shown, green(2)]);
  root.advance(0);
  root.render([shown, green(300)]);
  const { data, at } = pixelsOf(root);
  expect(at(8, 8)).toEqual([255, 0, 0, 255]);
  expect(Math.max(...data.filter((_, i) => i % 4 === 1))).toBe(0);
  expect(root.stats().drawCalls).toBe(1);
});

test('linear filtering mixes texels, nearest does not, and mipmaps average', () => {
  const stripes = (side, options) =>
    paintTexture(side, side, (x) => (x % 4 ? [0, 0, 0, 255] : [255, 255, 255, 255]), options);
  // The centre of pixel 7 is 7/16 of the way from the first texel's centre to the second's.
  expectPixel(renderPixels(<Full src={stripes(2)} />).at(7, 8), [143, 143, 143]);
  expectPixel(renderPixels(<Full src={stripes(2, { filter: 'nearest' })} />).at(7, 8), [255, 255, 255]);
  expectPixel(renderPixels(<Full src={stripes(128, { mipmaps: true })} />).at(7, 8), [64, 64, 64], 2);
});

test('a copy that nothing uses is freed within 300 frames, and comes back when it is wanted', () => {
  const root = freshRoot();
  const kept = <Full key="kept" src={flatTexture([0, 0, 255, 255])} />;
  const large = <Full key="large" src={paintTexture(600, 600, () => [255, 0, 0, 255])} />;
  root.render([kept]);
  const before = root.stats();
  root.render([kept, large]);
  expect(root.stats().gpuBytes).toBeGreaterThan(before.gpuBytes + 600 * 600 * 4);
  root.render([kept]);
  for (let i = 0; i < 300; i++) root.advance(0);
  expect(root.stats().textures).toBe(1);
  expect(root.stats().gpuBytes).toBeLessThan(before.gpuBytes * 2);
  expect(centreOf(root)).toEqual([0, 0, 255, 255]);
  root.render([kept, large]);
  expect(centreOf(root)).toEqual([255, 0, 0, 255]);
});

test('an image wider than any canvas is refused by name, and the rest is drawn', () => {
  const root = sharedRoot();
  root.render(
    <>
      <Full color="blue" />
      <Full src={paintTexture(70_000, 1, () => [255, 0, 0, 255])} />
    </>,
  );
  expect(() => root.advance(0)).toThrow(/createTexture\(\) is 70000 x 1, but this GPU's textures are at most \d+/);
  expect(centreOf(root)).toEqual([0, 0, 255, 255]);
});
