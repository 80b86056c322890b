import { box, Camera, Group, Layer, Light, Model, plane, Sprite, Swarm } from 'multiplane';
import { describe, expect, test } from 'vitest';
import { expectPixel, renderPixels, span } from '../support/pixels.js';

// Light adds up linearly, and a pixel is 255 (1.055 light^(1/2.4) - 0.055): 0.25 is 137, 0.5 is 188, 0.5625 is 198.

describe('a camera', () => {
  test.each([
    [0, [6, 10]],
    [50, [4, 12]],
    [-100, [7, 9]],
    [150, []],
  ])('with perspective 100 scales what is at z = %d by 100 / (100 - z)', (z, columns) => {
    for (const thing of [<Sprite width={4} z={z} />, <Model geometry={plane(4)} z={z} lit={false} />]) {
      const scene = (
        <Camera x={0} y={0} perspective={100}>
          {thing}
        </Camera>
      );
      expect(span(renderPixels(scene), 8)).toEqual(columns);
    }
  });

  test('turned by 60 degrees halves widths, and moves what is at z = 4 left by 4 sin 60', () => {
    const view = (z) => (
      <Camera x={0} y={0} rotationY={Math.PI / 3}>
        <Sprite width={8} z={z} />
      </Camera>
    );
    expect(span(renderPixels(view(0)), 8)).toEqual([6, 10]);
    // 6 - 3.46 and 10 - 3.46 take in the pixel centres from 3.5 to 6.5.
    expect(span(renderPixels(view(4)), 8)).toEqual([3, 7]);
  });
});

describe.each([
  ['a model', (props) => <Model geometry={plane(16)} x={8} y={8} {...props} />],
  ['a lit sprite', (props) => <Sprite lit width={16} x={8} y={8} {...props} />],
])('%s', (_, wall) => {
  const under = (lights, props) =>
    renderPixels(
      <>
        {lights}
        {wall(props)}
      </>,
    );
  const dark = <Light kind="ambient" intensity={0} />;

  test('takes ambient light as it comes', () => {
    expectPixel(under(<Light kind="ambient" color="#ff00ff" intensity={0.5} />).at(8, 8), [188, 0, 188]);
    expectPixel(under(<Light kind="ambient" />, { color: '#c86432' }).at(8, 8), [200, 100, 50]);
  });

  test('takes directional light by the cosine, and none from behind', () => {
    expectPixel(under(<Light direction={[Math.sqrt(3), 0, -1]} />).at(8, 8), [188, 188, 188]);
    expectPixel(under(<Light rotationY={Math.PI / 3} intensity={0.5} />).at(8, 8), [137, 137, 137]);
    expectPixel(under(<Light direction={[0, 0, 1]} />).at(8, 8), [0, 0, 0]);
  });

  test('takes point light by the cosine times (1 - (distance / range)²)²', () => {
    const pixels = under(
      [dark, <Light kind="point" x={2.5} y={8.5} z={6} range={12} />].map((light, key) => (
        <Group key={key}>{light}</Group>
      )),
    );
    expectPixel(pixels.at(2, 8), [198, 198, 198]);
    // 8 across is 10 away: 0.6 (1 - 100 / 144)² = 0.056.
    expectPixel(pixels.at(10, 8), [67, 67, 67]);
    expectPixel(pixels.at(14, 8), [0, 0, 0]);
  });

  test('has the default light unless one under the same camera replaces it', () => {
    // 0.35 + 0.8 x 0.72 = 0.926.
    expectPixel(under(null).at(8, 8), [247, 247, 247]);
    expectPixel(under(<Camera>{dark}</Camera>).at(8, 8), [247, 247, 247]);
    expectPixel(under(<Group visible={false}>{dark}</Group>).at(8, 8), [247, 247, 247]);
    expectPixel(under(<Layer priority="topmost">{dark}</Layer>).at(8, 8), [0, 0, 0]);
  });

  test('flashes in the dark', () => {
    expectPixel(under(dark, { flash: 0.4, flashColor: 'red' }).at(8, 8), [102, 0, 0]);
  });
});

test.each([
  ['normal', [150, 90, 125]],
  ['add', [250, 140, 150]],
  ['subtract', [150, 60, 0]],
  ['multiply', [139, 66, 45]],
])('a model blends %s by the same formula as a sprite', (blend, wanted) => {
  // (100, 80, 200) at 0.5 on (200, 100, 50).
  const model = <Model geometry={box(8)} x={8} y={8} color="#6450c8" opacity={0.5} blend={blend} lit={false} />;
  expectPixel(renderPixels(model, { background: '#c86432' }).at(8, 8), wanted);
});

test('a solid sprite and a model cut each other by depth', () => {
  const pixels = renderPixels(
    <Group x={8} y={8}>
      <Model geometry={plane(32)} rotationY={1} color="red" lit={false} />
      <Sprite alpha={false} color="blue" />
    </Group>,
  );
  expectPixel(pixels.at(4, 8), [255, 0, 0]);
  expectPixel(pixels.at(12, 8), [0, 0, 255]);
});

test.each([
  <Sprite lit anchor={0} />,
  <Swarm lit anchor={0} columns={{ x: Float32Array.of(0), y: Float32Array.of(0) }} />,
])(
  'a flat thing lies in a pool of light from a point in its plane, which never dims as that comes down: %#',
  (thing) => {
    const from = (z, range) =>
      renderPixels(
        <>
          {thing}
          <Light kind="ambient" intensity={0} />
          <Light kind="point" x={2.5} y={8.5} z={z} range={range} />
        </>,
      );
    // The cosine is that from half the range up, 0.6, times (1 - 64 / 144)²: 0.185.
    expectPixel(from(0, 12).at(10, 8), [119, 119, 119]);
    expectPixel(from(0, 12).at(2, 8), [255, 255, 255]);
    for (const range of [12, 40, undefined]) {
      const pictures = [30, 11, 6, 3, 1, 0.1, 0].map((z) => from(z, range).data);
      const dimmed = pictures.slice(1).flatMap((data, i) => [...data].filter((value, at) => value < pictures[i][at]));
      expect(dimmed).toEqual([]);
    }
    expectPixel(from(-3, 12).at(2, 8), [0, 0, 0]);
  },
);
