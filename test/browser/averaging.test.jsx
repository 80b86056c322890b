// A picture that is drawn small is the mean of the texels under each pixel.
import { Camera, Sprite, Swarm } from 'multiplane';
import { expect, test } from 'vitest';
import { plainFrame, Texture } from '../../src/assets/texture.js';
import { headless } from '../support/headless.js';
import { expectPixel, freshRoot, paintTexture, pixelsOf, renderPixels } from '../support/pixels.js';

const grey = (value) => [value, value, value, 255];
const stripes = (side, options) => paintTexture(side, side, (x) => grey(x & 2 ? 255 : 0), options);
const [small, large, tile] = [stripes(512), stripes(1100), stripes(12)];
const OFFSETS = [0, 0.13, 0.37, 0.5, 0.81];
const one = { x: new Float32Array(1), y: new Float32Array(1) };

test.each([
  ['a quarter', (x) => <Sprite src={small} x={x} y={8} scale={1 / 4} />],
  ['an eighth', (x) => <Sprite src={small} x={x} y={8} scale={1 / 8} />],
  ['a fiftieth', (x) => <Sprite src={large} x={x} y={8} scale={1 / 50} />],
  ['an eighth of its width', (x) => <Sprite src={small} x={x} y={8} scaleX={1 / 8} />],
  [
    'an eighth, by a camera',
    (x) => (
      <Camera x={x * 8} y={0} zoom={1 / 8}>
        <Sprite src={small} />
      </Camera>
    ),
  ],
  ['an eighth, tiled', (x) => <Sprite src={tile} tile width={400} x={x} y={8} scale={1 / 8} />],
  ['an eighth, in a swarm', (x) => <Swarm src={small} columns={one} x={x} y={8} scale={1 / 8} />],
])('stripes that move at %s are an even grey', (_, scene) => {
  const root = freshRoot();
  for (const offset of OFFSETS) {
    root.render(scene(8 + offset));
    for (const x of [6, 7, 8]) expectPixel(pixelsOf(root).at(x, 8), grey(128), 2);
  }
});

test('a sprite that shrinks after it was drawn is averaged, in one draw with others', () => {
  const scene = (scale) => [
    <Sprite key={0} src={small} x={8.2} y={8} scale={scale} />,
    <Sprite key={1} src={tile} width={12} />,
  ];
  const root = freshRoot();
  root.render(scene(1));
  root.advance(0);
  root.render(scene(1 / 32));
  expectPixel(pixelsOf(root).at(9, 9), grey(128), 2);
  expect(root.stats().drawCalls).toBe(1);
});

test("'nearest' opts out", () => {
  const src = stripes(512, { filter: 'nearest' });
  const values = OFFSETS.map((x) => renderPixels(<Sprite src={src} x={x} scale={1 / 8} />).at(4, 4)[0]);
  expect(new Set(values)).toEqual(new Set([0, 255]));
});

test.each([{}, { mipmaps: true }])('a red frame among green ones shows no green at any size, with %j', (options) => {
  const inside = (at) => at >= 37 && at < 137;
  const { bitmap } = paintTexture(
    200,
    200,
    (x, y) => (inside(x) && inside(y) ? [255, 0, 0, 255] : [0, 255, 0, 255]),
    options,
  );
  const src = new Texture(bitmap, 1, plainFrame(37, 37, 100, 100));
  for (const width of [1.2, 2, 3, 5.5, 9, 15, 40]) {
    for (const item of [
      <Sprite src={src} x={8.3} y={7.6} width={width} />,
      <Swarm src={src} columns={one} x={8.3} y={7.6} width={width} />,
    ]) {
      const { data, at } = renderPixels(item);
      expect(Math.max(...data.filter((_, i) => i % 4 === 1))).toBe(0);
      expectPixel(at(8, 7), [255, 0, 0]);
    }
  }
});

test('a headless pixel is averaged too', () => {
  expectPixel(headless(<Sprite src={small} x={8.37} y={8} scale={1 / 8} />).pixel(8, 8), grey(128));
});
