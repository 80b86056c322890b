import {
  box,
  brightness,
  Camera,
  contrast,
  createShader,
  Effect,
  greyscale,
  hue,
  Layer,
  Model,
  saturation,
  Sprite,
  Swarm,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { inChromium, inWebKit, onMesa } from '../support/browser.js';
import { byBrowser, spritesOf } from '../support/filters.jsx';
import { difference, expectPixel, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

const all = { x: 8, y: 8, width: 16 };

describe('blur', () => {
  // The last is off the canvas, and spreads onto it.
  const rectangles = [
    ['white', 41, 37, 50, 45],
    ['red', 70, 60, 37, 40],
    ['lime', 20, 110, 80, 2],
    ['blue', -60, 0, 58, 90],
  ];

  // Firefox's blur is a coarser fit to a Gaussian, and WebKit's canvas has no filters.
  test.runIf(inChromium).each([
    [1, 1],
    [2, 1],
    [2.9, 1],
    [3, 1],
    [5, 1],
    [8, 1],
    [13, 1],
    [40, 1],
    [4, 2],
  ])('of %s at pixel ratio %s is within 8 of the browser’s', (blur, pixelRatio) => {
    const ours = renderPixels(<Effect blur={blur}>{spritesOf(rectangles)}</Effect>, {
      width: 128,
      height: 128,
      pixelRatio,
    });
    expect(
      difference(ours, byBrowser(`blur(${blur * pixelRatio}px)`, rectangles, 128, pixelRatio)),
    ).toBeLessThanOrEqual(8);
  });

  test('is a Gaussian that scales with the element, in four passes at any radius', () => {
    const root = sharedRoot({ width: 400, height: 8, antialias: true });
    const ref = createRef();
    root.render(
      <Effect ref={ref} x={200.5} scale={2} blur={2}>
        <Sprite anchor={[0, 0.5]} width={900} />
      </Effect>,
    );
    for (const blur of [2, 10, 45]) {
      ref.current.blur = blur;
      const { at } = pixelsOf(root);
      // 255 times the normal distribution at -1, 0 and 1.
      [40, 128, 215].forEach((level, i) => expectPixel(at(200 + (i - 1) * blur * 2, 4), [level, level, level], 3));
      // One for the contents, one to lay the picture down, and the first time, one to keep it.
      expect(root.stats().drawCalls).toBeLessThanOrEqual(4 + 3);
    }
  });

  test.each([-0.9, 0.9])('goes by where its contents are under a camera tilted by %s', (rotationX) => {
    const place = { x: 32, y: 380 };
    const [far, near] = [
      [{}, place],
      [place, {}],
    ].map(([effect, sprite]) =>
      renderPixels(
        <Camera y={380} perspective={300} rotationX={rotationX}>
          <Effect blur={4} {...effect}>
            <Sprite width={30} {...sprite} />
          </Effect>
        </Camera>,
        { width: 64, height: 64 },
      ),
    );
    expect(difference(far, near)).toBeLessThanOrEqual(1);
    // 4.5 pixels, or 1.125 standard deviations, past the edge.
    expectPixel(far.at(51, 32), [33, 33, 33], 3);
  });

  test('does not change as its plane turns edge-on, and nor does a shader’s picture', () => {
    const same = createShader('vec4 shade(vec2 at) { return picture(at); }');
    const [facing, turned] = [0, Math.PI / 2].map((rotationY) =>
      renderPixels(
        <Effect x={8} y={8} rotationY={rotationY} blur={1} shader={same()}>
          <Model geometry={box(8)} lit={false} />
        </Effect>,
      ),
    );
    expect(difference(facing, turned)).toBeLessThanOrEqual(1);
  });

  test('takes nothing from a neighbour in the same sheet', () => {
    const { at } = renderPixels(
      ['red', 'lime'].map((color, i) => (
        <Effect key={color} blur={1} x={8 + i * 32} y={8}>
          <Sprite width={8} color={color} />
        </Effect>
      )),
      { width: 48 },
    );
    expect([at(12, 8)[1], at(35, 8)[0]]).toEqual([0, 0]);
    expect(at(12, 8)[0]).toBe(at(35, 8)[1]);
  });
});

describe('glow', () => {
  const half = (color, props) => <Sprite x={32} anchor={[0, 0.5]} width={200} color={color} {...props} />;
  const options = { width: 64, background: 'rgb(0, 0, 100)' };

  test('adds the blurred light to the picture and to what is behind', () => {
    const { at } = renderPixels(<Effect glow={{ radius: 3.5, strength: 0.5 }}>{half('#c80000')}</Effect>, options);
    // One radius outside, 0.5 x 200 x 0.159.
    expectPixel(at(28, 8), [16, 0, 100], 3);
    expectPixel(at(60, 8), [255, 0, 0]);
    expectPixel(at(2, 8), [0, 0, 100]);
  });

  test('of a colour lies behind the picture', () => {
    const { at } = renderPixels(<Effect glow={{ radius: 3.5, color: 'lime' }}>{half('red')}</Effect>, options);
    expectPixel(at(28, 8), [0, 40, 84], 3);
    expectPixel(at(36, 8), [255, 0, 0]);
  });

  test('leaves out what is under the threshold', () => {
    const glowing = (color) =>
      renderPixels(<Effect glow={{ radius: 3.5, threshold: 0.5 }}>{half(color)}</Effect>, options);
    expectPixel(glowing('#7f0000').at(28, 8), [0, 0, 100]);
    expectPixel(glowing('red').at(28, 8), [40, 0, 100], 3);
  });

  test('spreads additive contents, which still add', () => {
    const { at } = renderPixels(<Effect glow={4}>{half('#640000', { blend: 'add' })}</Effect>, options);
    expectPixel(at(60, 8), [200, 0, 100], 2);
  });
});

describe('colorMatrix', () => {
  const rectangles = [
    ['rgb(200, 90, 30)', 0, 0, 8, 16],
    ['rgba(20, 140, 220, 0.6)', 8, 0, 8, 16],
  ];
  test.skipIf(inWebKit).each([
    ['grayscale(1)', greyscale()],
    ['grayscale(0.4)', greyscale(0.4)],
    ['saturate(1.8)', saturation(1.8)],
    ['hue-rotate(2rad)', hue(2)],
    ['brightness(1.2)', brightness(1.2)],
    ['contrast(1.5)', contrast(1.5)],
    ['contrast(0.5) brightness(0.5)', [contrast(0.5), brightness(0.5)]],
  ])('does as CSS %s', (filter, colorMatrix) => {
    const ours = renderPixels(<Effect colorMatrix={colorMatrix}>{spritesOf(rectangles)}</Effect>);
    expect(difference(ours, byBrowser(filter, rectangles, 16))).toBeLessThanOrEqual(2);
  });

  test('with flatten is a post-process over every priority', () => {
    const root = sharedRoot();
    root.render(
      <Effect flatten colorMatrix={greyscale()}>
        <Layer priority="player">
          <Sprite x={12} y={8} width={8} color="lime" />
        </Layer>
        <Layer priority="enemy">
          <Sprite {...all} color="red" />
        </Layer>
      </Effect>,
    );
    const { at } = pixelsOf(root);
    expectPixel(at(4, 8), [54, 54, 54]);
    expectPixel(at(12, 8), [182, 182, 182]);
    expect(root.drawList()).toMatchObject([
      { kind: 'effect', children: [{ priority: 'enemy' }, { priority: 'player' }] },
    ]);
  });

  test.each([
    ['normal', 150],
    ['add', 200],
    ['subtract', 0],
    ['multiply', 89],
  ])('is laid down by blend=%s', (blend, level) => {
    const scene = (
      <Effect blend={blend} opacity={0.5} colorMatrix={brightness(2)}>
        <Sprite {...all} color="#646464" />
      </Effect>
    );
    expectPixel(renderPixels(scene, { background: '#646464' }).at(8, 8), [level, level, level]);
  });
});

describe('a shader', () => {
  test.each([1, 1.5, 2])('that passes its picture on keeps text sharp at pixel ratio %s', (pixelRatio) => {
    const same = createShader('vec4 shade(vec2 at) { return picture(at); }');
    const text = <Text fontSize={11}>Sharp</Text>;
    const [bare, shaded] = [undefined, same()].map((shader) =>
      renderPixels(
        <Effect x={20} y={8} rotation={0.2} shader={shader}>
          {text}
        </Effect>,
        { width: 40, pixelRatio },
      ),
    );
    expect(difference(bare, shaded)).toBeLessThanOrEqual(1);
  });

  test('works in the element’s own space, and draws into its padding', () => {
    const ruler = createShader('vec4 shade(vec2 at) { return vec4((at + 4.) / 8., uvOf(at).x, 1); }');
    const { at } = renderPixels(
      <Effect x={8} y={8} scale={2} padding={1} shader={ruler()}>
        <Sprite width={4} />
      </Effect>,
    );
    // The centre of this pixel is at (0.75, -2.75), and the contents reach from -2 to 2.
    expectPixel(at(9, 2), [151, 40, 175]);
    expectPixel(at(8, 0), [0, 0, 0]);
  });

  test.each([
    ['a sprite', <Sprite key="one" width={12} height={4} />],
    ['a swarm', <Swarm key="many" width={4} height={4} columns={{ x: Int8Array.of(-4, 4), y: Int8Array.of(0, 0) }} />],
  ])('has the bounds of %s in its own space', (_, contents) => {
    const size = createShader('vec4 shade(vec2 at) { return vec4(abs(bounds.xzw) / 255. * 10., 1); }');
    expectPixel(
      renderPixels(
        <Effect x={8} y={8} rotation={0.8} shader={size()}>
          {contents}
        </Effect>,
      ).at(8, 8),
      [60, 120, 40],
    );
  });

  test.each(onMesa ? [false] : [false, true])(
    'reads the backdrop, also inside a translucent, with antialias=%s',
    (antialias) => {
      const mirror = createShader('vec4 shade(vec2 at) { return backdrop(vec2(-at.x, at.y)); }');
      const scene = (opacity) => (
        <>
          <Sprite x={4} y={8} width={8} height={16} color="red" />
          <Translucent opacity={opacity}>
            <Effect x={8} y={8} shader={mirror()}>
              <Sprite width={12} />
            </Effect>
          </Translucent>
        </>
      );
      const rowOf = (opacity) => [0, 4, 12, 15].map((x) => renderPixels(scene(opacity), { antialias }).at(x, 8)[0]);
      expect(rowOf(1)).toEqual([255, 0, 255, 0]);
      expect(rowOf(0.4)).toEqual([255, 153, 102, 0]);
    },
  );
});

describe('a blur fades at the edge of its contents, wherever the edge of the canvas is', () => {
  const size = { width: 64, height: 48 };

  test.each([-0.01, 0, 0.01])('%s pixels from it', (x) => {
    const { at } = renderPixels(
      <Effect blur={2}>
        <Sprite anchor={0} x={x} width={64 - 2 * x} height={48} />
      </Effect>,
      size,
    );
    // Half a pixel inside the edge: the normal distribution at 0.25 is 0.599.
    for (const x of [0, 63]) expectPixel(at(x, 24), [153, 153, 153], 2);
    expectPixel(at(32, 24), [255, 255, 255]);
  });
});
