import { Sprite } from 'multiplane';
import { describe, expect, test } from 'vitest';
import { expectPixel, flatTexture, paintTexture, renderPixels } from '../support/pixels.js';

const Full = (props) => <Sprite x={8} y={8} width={16} height={16} {...props} />;
const centre = (element, options) => renderPixels(element, options).at(8, 8);

// d = (200, 100, 50), s = (100, 200, 250), texel alpha 0.4, opacity 0.5. So a is 0.2 with alpha, and 0.5 without.
test.each([
  ['normal', true, [180, 120, 90]],
  ['normal', false, [150, 150, 150]],
  ['add', true, [220, 140, 100]],
  ['add', false, [250, 200, 175]],
  ['subtract', true, [180, 60, 0]],
  ['subtract', false, [150, 0, 0]],
  ['multiply', true, [176, 96, 50]],
  ['multiply', false, [139, 89, 50]],
  ['screen', true, [204, 124, 90]],
  ['screen', false, [211, 161, 150]],
])('blend=%s alpha=%s', (blend, alpha, wanted) => {
  const sprite = <Full src={flatTexture([100, 200, 250, 102])} opacity={0.5} blend={blend} alpha={alpha} />;
  expectPixel(centre(sprite, { background: 'rgb(200 100 50)' }), wanted);
});

test('adding white at opacity 0.5 counts alpha once', () => {
  expectPixel(centre(<Full blend="add" opacity={0.5} />), [128, 128, 128]);
});

test('subtracting red and green leaves blue, and the canvas opaque', () => {
  const both = ['red', 'lime'].map((color) => <Full key={color} blend="subtract" color={color} />);
  expect(centre(both, { background: 'white' })).toEqual([0, 0, 255, 255]);
});

test("a colour's alpha multiplies that item's opacity and is not inherited", () => {
  const pixels = renderPixels(
    <Full color="rgb(255 0 0 / 0.5)" opacity={0.8}>
      <Sprite x={4} width={8} height={16} color="lime" />
    </Full>,
  );
  expectPixel(pixels.at(2, 8), [102, 0, 0]);
  // The child has opacity 0.8, over red at 0.4.
  expectPixel(pixels.at(12, 8), [20, 204, 0]);
});

test('flash mixes the tinted texel toward its colour, and keeps the shape', () => {
  const src = flatTexture([200, 100, 0, 128]);
  // s = (100, 100, 0) * 0.75 + (0, 0, 255) * 0.25, and a = 0.502.
  expectPixel(centre(<Full src={src} color="#80ffff" flash={0.25} flashColor="blue" />), [38, 38, 32]);
});

describe('on a transparent canvas', () => {
  const options = { background: 'transparent' };

  test('white at 0.5 reads back straight', () => {
    expectPixel(centre(<Full opacity={0.5} />, options), [255, 255, 255, 128]);
  });

  test('a glow has as much alpha as colour, and its black has none', () => {
    const src = paintTexture(2, 1, (x) => (x ? [128, 64, 0, 255] : [0, 0, 0, 255]), { filter: 'nearest' });
    const pixels = renderPixels(<Full src={src} blend="add" />, options);
    expect(pixels.at(2, 8)).toEqual([0, 0, 0, 0]);
    expectPixel(pixels.at(12, 8), [255, 128, 0, 128]);
  });
});

describe('clear texels', () => {
  test('never fringe an edge', () => {
    const disc = paintTexture(8, 8, (x, y) => (Math.hypot(x - 3.5, y - 3.5) < 3 ? [255, 255, 255, 255] : [0, 0, 0, 0]));
    const pixels = renderPixels(<Sprite src={disc} x={8.3} y={7.6} rotation={0.7} scale={1.7} />, {
      background: 'white',
      antialias: true,
    });
    expect(Math.min(...pixels.data)).toBeGreaterThanOrEqual(254);
  });

  test('show their colour with alpha off, beside a sprite of the same texture with it on', () => {
    const src = flatTexture([10, 200, 30, 0]);
    const pixels = renderPixels([<Full key="off" src={src} alpha={false} x={0} />, <Full key="on" src={src} x={16} />]);
    expect(pixels.at(2, 8)).toEqual([10, 200, 30, 255]);
    expect(pixels.at(12, 8)).toEqual([0, 0, 0, 255]);
  });

  test('alphaTest keeps only what is above it', () => {
    const src = paintTexture(2, 1, (x) => [255, 0, 0, 102 + x], { filter: 'nearest' });
    const pixels = renderPixels(<Full src={src} alpha={false} alphaTest={0.4} />);
    expect(pixels.at(2, 8)).toEqual([0, 0, 0, 255]);
    expect(pixels.at(12, 8)).toEqual([255, 0, 0, 255]);
  });
});

describe('depth', () => {
  const wall = <Full alpha={false} color="red" z={5} />;

  test('a wall hides only what tests depth', () => {
    expect(
      centre(
        <>
          {wall}
          <Full color="blue" />
        </>,
      ),
    ).toEqual([0, 0, 255, 255]);
    expect(
      centre(
        <>
          {wall}
          <Full color="blue" depthTest />
        </>,
      ),
    ).toEqual([255, 0, 0, 255]);
  });

  test('a discarded pixel leaves no depth', () => {
    const hole = <Full src={flatTexture([255, 0, 0, 0])} z={5} depthWrite />;
    expect(
      centre(
        <>
          {hole}
          <Full color="blue" blend="add" depthTest />
        </>,
      ),
    ).toEqual([0, 0, 255, 255]);
  });

  test('each priority starts with clear depth, unless it keeps it', () => {
    const scene = (
      <>
        {wall}
        <Full priority="c" alpha={false} color="blue" />
      </>
    );
    const keep = (name) => ({ name, keepDepth: true });
    expect(centre(scene, { priorities: ['a', keep('b'), keep('c')] })).toEqual([255, 0, 0, 255]);
    expect(centre(scene, { priorities: ['a', 'b', keep('c')] })).toEqual([0, 0, 255, 255]);
  });

  test.each([0.3, -777.77, 9999.9])('flat items at z = %d never fight', (z) => {
    const pixels = renderPixels(
      <>
        <Full alpha={false} color="red" z={z / 3} opacity={1}>
          <Sprite alpha={false} color="red" z={(z * 2) / 3} width={9000} rotation={0.3} />
        </Full>
        <Sprite z={10_000} x={-99} alpha={false} />
        <Full depthTest color="blue" z={Math.max(z, z / 3)} rotation={1} scale={40} />
      </>,
      { antialias: true },
    );
    expect(pixels.data.every((value, i) => value === [0, 0, 255, 255][i % 4])).toBe(true);
  });

  test('z is visible from -10,000 to 10,000', () => {
    const shown = [-10_001, -10_000, 10_000, 10_001].map((z) => centre(<Full z={z} />)[0]);
    expect(shown).toEqual([0, 255, 255, 0]);
  });
});
