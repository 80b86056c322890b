// Lists of filters on an `Effect`. Every picture here is drawn by both back ends, unless it has a shader of the user's.
import fc from 'fast-check';
import {
  blur,
  brightness,
  Camera,
  Circle,
  contrast,
  createShader,
  createTexture,
  displace,
  dropShadow,
  Effect,
  glow,
  greyscale,
  Group,
  Light,
  lut,
  outline,
  pixelate,
  Sprite,
  Translucent,
  View,
  vignette,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { quietErrors } from '../support/boundary.jsx';
import { inChromium } from '../support/browser.js';
import { contextOf } from '../support/context.js';
import { aCssFilter, bothPixels, byBrowser, spritesOf } from '../support/filters.jsx';
import {
  difference,
  expectPixel,
  flatTexture,
  freshRoot,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';
import { workOf } from '../support/work.js';

const range = (count) => [...Array(count).keys()];
const SIZE = { width: 64, height: 64 };
const square = <Sprite x={32} y={32} width={16} color="red" />;
const swap = createShader('vec4 shade(vec2 at) { return picture(at).gbra; }');

describe('a list', () => {
  // Firefox's blur is a coarser fit to a Gaussian, and WebKit's canvas has no filters.
  test.runIf(inChromium)('does as the same list in Canvas 2D', () => {
    const rectangles = [
      ['white', 20, 14, 22, 25],
      ['rgb(200, 90, 30)', 30, 30, 25, 20],
      ['rgba(20, 140, 220, 0.6)', -10, 40, 36, 12],
    ];
    fc.assert(
      fc.property(fc.array(aCssFilter, { minLength: 1, maxLength: 5 }), fc.constantFrom(1, 2), (list, pixelRatio) => {
        const scene = <Effect filters={list.map(({ ours }) => ours)}>{spritesOf(rectangles)}</Effect>;
        const ours = bothPixels(scene, { ...SIZE, pixelRatio, background: '#888' }, 4);
        const css = list.map((filter) => filter.css(pixelRatio)).join(' ');
        // The browser's blur is itself up to 9 from a Gaussian.
        const tolerance = list.some(({ ours }) => !Array.isArray(ours)) ? 12 : 3;
        expect(difference(ours, byBrowser(css, rectangles, 64, pixelRatio, '#888'))).toBeLessThanOrEqual(tolerance);
      }),
      { seed: 1, numRuns: 60, endOnFailure: true },
    );
  });

  test('runs in order, after the older props, and leaves out what is falsy', () => {
    const at = (props) => renderPixels(<Effect {...props}>{square}</Effect>, SIZE).at(32, 32);
    // Red becomes blue, and then green.
    expectPixel(at({ shader: swap(), filters: [false, swap(), null] }), [0, 255, 0]);
    // The grey of red is 54, and that of blue 18.
    expectPixel(at({ colorMatrix: greyscale(), filters: [swap()] }), [54, 54, 54]);
    expectPixel(at({ filters: [swap(), greyscale()] }), [18, 18, 18]);
    // Each step clamps: 4 x 255 is 255.
    expectPixel(at({ filters: [brightness(4), brightness(0.5)] }), [128, 0, 0]);
    expectPixel(at({ filters: range(32).map(() => brightness(0.98)) }), [134, 0, 0], 2);
  });

  test('a shader draws no further than its padding, whatever follows it', () => {
    const white = createShader('vec4 shade(vec2 at) { return vec4(1); }');
    const { at } = renderPixels(
      <Effect padding={3} filters={[white(), white(), dropShadow({ x: 12, color: 'blue' })]}>
        {square}
      </Effect>,
      SIZE,
    );
    expect([42, 47, 58].map((x) => at(x, 32).join())).toEqual(['255,255,255,255', '0,0,255,255', '0,0,0,255']);
  });

  test('is compared by value', () => {
    const root = freshRoot(SIZE);
    const map = flatTexture([0, 0, 0, 255]);
    const show = () =>
      root.render(<Effect filters={[outline({ width: 2 }), greyscale(), displace({ map }), swap()]}>{square}</Effect>);
    show();
    root.advance(0);
    show();
    expect(stages.get(root).scene.stale).toBe(false);
  });

  test.each([
    [[blur(1), 'blur(2px)'], /<Effect> got filters=.*filters\[1\] is wrong. It is "blur\(2px\)". Expected a filter/],
    [[greyscale(), false, [1, 2, 3]], /filters\[2\] is wrong. It is \[1, 2, 3\]/],
    [[outline], /filters\[0\] is wrong. It is a function. Call it/],
    [[blur(1), blur('2')], /filters\[1\] is wrong. blur\(\) got sigma: "2". Expected a number/],
    [[outline({ colour: 'red' })], /filters\[0\] is wrong. outline\(\) got colour: "red". There is no such option/],
    [[dropShadow({ color: 'blak' })], /dropShadow\(\) got color: "blak"/],
    [[displace({})], /displace\(\) got map: null. Expected a texture/],
    [[lut(flatTexture([0, 0, 0, 255]))], /lut\(\) got texture: .* a strip of n squares/],
    [range(33).map(() => blur(1)), /It has 33 filters, and the limit is 32/],
    [blur(1), /Expected a list of filters/],
  ])('says which entry is wrong: %#', (filters, message) => {
    quietErrors();
    const root = sharedRoot();
    expect(() => root.render(<Effect filters={filters}>{square}</Effect>)).toThrow(message);
    root.render(<Sprite x={8} y={8} />);
    expectPixel(pixelsOf(root).at(8, 8), [255, 255, 255]);
  });

  test('keeps the law inside a translucent', () => {
    const scene = (opacity) => (
      <Translucent opacity={opacity}>
        <Sprite x={24} y={24} width={20} color="lime" />
        <Effect filters={[outline({ width: 3, color: 'blue' }), glow(3), dropShadow({ x: 5, y: 5, blur: 2 })]}>
          {square}
        </Effect>
      </Translucent>
    );
    const [full, faded] = [1, 0.4].map((opacity) => bothPixels(scene(opacity), { ...SIZE, background: '#646464' }, 3));
    const wanted = { ...full, data: full.data.map((value, i) => (i % 4 === 3 ? 255 : 100 * 0.6 + value * 0.4)) };
    expect(difference(faded, wanted)).toBeLessThanOrEqual(1);
  });

  describe('with every stock filter', () => {
    const map = paintTexture(4, 4, (x, y) => [x * 80, y * 80, 0, 255]);
    const filters = [
      pixelate(2),
      displace({ map, scale: 4 }),
      vignette(),
      outline({ width: 2, color: 'white' }),
      glow(2),
      dropShadow({ x: 3, y: 4, blur: 2, color: 'lime' }),
      blur(1),
    ];
    const scene = (
      <Effect filters={filters}>
        <Sprite x={16} y={16} width={12} color="#c40" />
      </Effect>
    );
    const doubled = () => bothPixels(<Group scale={2}>{scene}</Group>, SIZE, 3);

    test('scales with the zoom and the pixel ratio', () => {
      const zoomed = (
        <Camera x={16} y={16} zoom={2}>
          {scene}
        </Camera>
      );
      expect(difference(renderPixels(zoomed, SIZE), doubled())).toBeLessThanOrEqual(1);
      expect(difference(renderPixels(scene, { width: 32, height: 32, pixelRatio: 2 }), doubled())).toBeLessThanOrEqual(
        1,
      );
    });

    test('is the same in an export and in a view', () => {
      const wanted = doubled();
      const root = sharedRoot({ width: 32, height: 32 });
      root.render(scene);
      expect(difference(root.readPixels({ pixelRatio: 2 }), wanted)).toBeLessThanOrEqual(1);
      const world = createRef();
      const viewed = (
        <>
          <Group ref={world} x={1000}>
            <Group scale={2}>{scene}</Group>
          </Group>
          <View of={world} anchor={0} {...SIZE} background="black" />
        </>
      );
      expect(difference(renderPixels(viewed, SIZE), wanted)).toBeLessThanOrEqual(1);
    });

    test('has visual bounds that hold all of it', () => {
      const ref = createRef();
      sharedRoot().render(
        <Effect ref={ref} filters={[outline({ width: 2 }), dropShadow({ x: 10, blur: 1 })]}>
          {square}
        </Effect>,
      );
      // From 24 to 40, 2 more, and then a copy that is 3 larger and 10 to the right.
      expect(ref.current.getBounds({ visual: true })).toEqual({ x: 22, y: 19, width: 33, height: 26 });
    });
  });
});

describe('dropShadow', () => {
  const shadowed = (options, props) => (
    <Effect x={32} y={32} filters={[dropShadow({ color: 'white', ...options })]} {...props}>
      <Sprite width={16} color="red" />
    </Effect>
  );

  test('moves by parts of a pixel', () => {
    const { at } = bothPixels(shadowed({ x: 4.25, y: 6.5 }), SIZE);
    // The square ends at 40.
    expectPixel(at(44, 40), [64, 64, 64]);
    expectPixel(at(40, 46), [128, 128, 128]);
    expectPixel(at(44, 46), [32, 32, 32]);
    expectPixel(at(39, 39), [255, 0, 0]);
  });

  test('turns and stretches with its element, as in CSS', () => {
    const { at } = bothPixels(shadowed({ x: 10 }, { rotation: Math.PI / 2, scaleX: 1.5, scaleY: 0.5 }), SIZE);
    // The square ends 12 down, and its shadow 15 further.
    expect([at(32, 58)[1], at(32, 59)[1], at(40, 32)[1]]).toEqual([255, 0, 0]);
  });

  test('falls on the canvas from what is off it', () => {
    expectPixel(bothPixels(shadowed({ x: 100, blur: 1 }, { x: -70 }), SIZE).at(30, 32), [255, 255, 255]);
  });
});

describe('outline', () => {
  /** The most that a picture differs from white within `width` of a shape, given the distance to that. */
  function errorOf({ data, width: side }, width, distanceTo) {
    let most = 0;
    for (let i = 0; i < side * side; i++) {
      const distance = distanceTo((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2);
      const wanted = Math.min(Math.max(width + 0.5 - distance, 0), 1);
      if (distance > 1) most = Math.max(most, Math.abs(data[i * 4 + 1] / 255 - wanted));
    }
    return most;
  }
  const outlined = (width, contents) =>
    bothPixels(
      <Effect x={64} y={64} filters={[outline({ width, color: 'white' })]}>
        {contents}
      </Effect>,
      { width: 128, height: 128 },
      // A step of alpha moves the edge by a little, and a wide one has a ramp of eight bits over several pixels.
      width > 11 ? 24 : 6,
    );

  test.each([1, 2.5, 6, 11, 14, 40])('of %s ends within 0.4 pixels of that distance', (width) => {
    const toSquare = (x, y) => Math.hypot(Math.max(Math.abs(x) - 8, 0), Math.max(Math.abs(y) - 8, 0));
    expect(errorOf(outlined(width, <Sprite width={16} color="red" />), width, toSquare)).toBeLessThan(0.4);
    const disc = outlined(width, <Circle radius={12.3} fill="red" />);
    expect(errorOf(disc, width, (x, y) => Math.hypot(x, y) - 12.3)).toBeLessThan(0.4);
  });

  test('is exact along a side, lies behind the picture, and is as faint as that', () => {
    const { at } = outlined(2.5, <Sprite width={16} color="red" />);
    [255, 255, 128, 0].forEach((level, i) => expectPixel(at(72 + i, 64), [level, level, level]));
    expectPixel(at(71, 64), [255, 0, 0]);
    const faint = outlined(2, <Sprite width={16} color="red" opacity={0.4} />);
    expectPixel(faint.at(72, 64), [102, 102, 102]);
    // 102 of red over 0.6 of that.
    expectPixel(faint.at(64, 64), [163, 61, 61]);
  });
});

describe('lut', () => {
  const tableOf = (side, change) =>
    paintTexture(side * side, side, (x, y) => [
      ...change([x % side, y, Math.floor(x / side)].map((cell) => (cell * 255) / (side - 1))),
      255,
    ]);
  const graded = (table, color, options) =>
    bothPixels(
      <Effect filters={[lut(table)]}>
        <Sprite x={8} y={8} color={color} />
      </Effect>,
      options,
    ).at(8, 8);

  test.each([2, 4, 16])(
    'of %s squares has red across, green down and blue by square, and mixes between cells',
    (side) => {
      const table = tableOf(side, ([red, green, blue]) => [blue, red, 255 - green]);
      expectPixel(graded(table, 'rgb(200, 90, 30)'), [30, 200, 165]);
      expectPixel(graded(table, 'rgb(0, 255, 255)', { pixelArt: true }), [255, 0, 0]);
    },
  );

  test('looks up the colour and not what alpha leaves of it', () => {
    const table = tableOf(4, (rgb) => rgb.map((value) => (value > 200 ? 255 : 0)));
    expectPixel(graded(table, 'rgba(255, 85, 255, 0.4)'), [102, 0, 102]);
  });

  test('may be a frame of an atlas', () => {
    const sheet = paintTexture(9, 5, (x, y) => (x < 3 || y < 2 ? [0, 255, 0, 255] : [x > 4 ? 200 : 0, 0, 40, 255]));
    expectPixel(graded(sheet.crop(3, 2, 4, 2), 'blue'), [200, 0, 40]);
  });
});

test('displace takes each pixel from where its map says, over the box of the contents', () => {
  // The left half fetches from 5 to the right and 3 above, and the right half from 5 to the left.
  const map = paintTexture(2, 1, (x) => (x === 0 ? [255, 51, 0, 255] : [0, 51, 0, 128]), { filter: 'nearest' });
  const ramp = paintTexture(32, 32, (x, y) => [x * 8, y * 8, 0, 255]);
  const { at } = bothPixels(
    <Effect x={20} y={10} filters={[displace({ map, scale: 10 })]}>
      <Sprite src={ramp} anchor={0} />
    </Effect>,
    SIZE,
  );
  expectPixel(at(20 + 4, 10 + 10), [9 * 8, 7 * 8, 0]);
  expectPixel(at(20 + 20, 10 + 10), [15 * 8, 7 * 8, 0]);
  // Past the box, the map's edge goes on.
  expectPixel(at(20 - 3, 10 + 33), [2 * 8, 30 * 8, 0]);
});

test('pixelate gives each square, from the origin of its element, the colour at its middle', () => {
  const ramp = paintTexture(30, 30, (x, y) => [x * 8, y * 8, 0, 255]);
  const { at } = bothPixels(
    <Effect x={3} y={7} filters={[pixelate(5)]}>
      <Sprite src={ramp} anchor={0} />
    </Effect>,
    SIZE,
  );
  expect(
    [4, 5, 9, 10].map((x) =>
      at(3 + x, 7 + 11)
        .slice(0, 2)
        .join(),
    ),
  ).toEqual(['16,96', '56,96', '56,96', '96,96']);
});

test('vignette leaves the middle of the box, and gives the corners its strength', () => {
  const { at } = bothPixels(
    <Effect filters={[vignette({ strength: 0.8, color: 'blue' })]}>
      <Sprite anchor={0} x={10} width={50} height={30} color="red" />
    </Effect>,
    SIZE,
  );
  expectPixel(at(35, 15), [255, 0, 0]);
  expectPixel(at(10, 0), [52, 0, 203]);
  // At 0.693 of the way to a corner, smoothstep from 0.3 to 1 is 0.592.
  expectPixel(at(10, 15), [134, 0, 121]);
  expectPixel(at(9, 0), [0, 0, 0]);
});

describe('what effects cost', () => {
  const LARGE = { width: 640, height: 480 };
  const stickers = (filtersOf, x = 0) =>
    range(100).map((i) => (
      <Effect key={i} x={x + 30 + (i % 10) * 37} y={30 + Math.floor(i / 10) * 41} filters={filtersOf(i)}>
        <Sprite width={40} color={(i * 0x9e3779) & 0xffffff} rotation={i} />
      </Effect>
    ));
  const [outlined, shadowed] = [outline({ width: 2, color: 'white' }), dropShadow({ x: 3, y: 3, blur: 4 })];

  test.each([
    ['outlined', () => [outlined]],
    ['outlined in a colour each', (i) => [outline({ width: 1 + (i % 5), color: i * 0x20401 })]],
    ['shadowed', () => [shadowed]],
    ['widely shadowed', () => [dropShadow({ y: 5, blur: 12 })]],
    ['outlined and shadowed', () => [outlined, shadowed]],
    ['outlined or shadowed', (i) => [i % 2 ? outlined : shadowed]],
  ])('100 moving sprites that are %s take at most 6 draws, and look as they do one by one', (_, filtersOf) => {
    const root = freshRoot(LARGE);
    for (const x of [2, 1, 0]) {
      root.render(stickers(filtersOf, x));
      root.advance(0);
    }
    expect(root.stats().drawCalls).toBeLessThanOrEqual(6);
    const last = { bounds: { x: 350, y: 385, width: 60, height: 60 } };
    const together = root.readPixels(last);
    root.render(stickers(filtersOf).filter((_, i) => i % 10 > 6 && i > 70));
    expect(difference(root.readPixels(last), together)).toBeLessThanOrEqual(1);
  });

  test('a list of any length takes the same two targets', () => {
    const bytesOf = (count) => {
      const root = freshRoot(LARGE);
      root.render(
        <Effect filters={range(count).map((i) => (i % 2 ? pixelate(2) : swap()))}>
          <Sprite anchor={0} {...LARGE} />
        </Effect>,
      );
      return (root.advance(0), root.stats().gpuBytes);
    };
    expect(bytesOf(12) - bytesOf(2)).toBeLessThan(20_000);
  });

  describe('a still effect', () => {
    const cells = paintTexture(2, 2, (x, y) => [x * 255, y * 255, 128, 255]);
    const scene = ({ moverX = 0, outer, effect, inner, lamp, src = cells, more }) => (
      <>
        <Group x={32} y={32} {...outer}>
          <Effect filters={[outline({ width: 2, color: 'white' }), blur(1)]} {...effect}>
            <Sprite src={src} width={16} lit {...inner} />
            {more && <Sprite width={6} y={14} />}
          </Effect>
        </Group>
        <Light kind="point" range={40} z={10} x={20} y={20} {...lamp} />
        <Sprite x={30 + moverX} y={30} width={8} color="lime" />
      </>
    );
    function settled(props = {}, options = SIZE) {
      const root = freshRoot(options);
      for (const moverX of [3, 2, 1]) {
        root.render(scene({ ...props, moverX }));
        root.advance(0);
      }
      return root;
    }

    test('costs one quad, in the same draw as its neighbour, however large it is', () => {
      expect(settled().stats().drawCalls).toBe(1);
      const large = settled({ inner: { width: 2000 } }, { width: 1000, height: 800 });
      expect(large.stats().drawCalls).toBeLessThanOrEqual(2);
      expect(workOf(large, stages.get(large)).quadsWritten).toBe(0);
    });

    test.each([
      ['nothing', {}],
      ['its filters', { effect: { filters: [contrast(0.2)] } }],
      ['its opacity', { effect: { opacity: 0.5 } }],
      ['what is around it, by less than a pixel', { outer: { x: 32.25 } }],
      ['the opacity around it', { outer: { opacity: 0.5 } }],
      ['the place of what is in it', { inner: { rotation: Math.PI } }],
      ['its colour', { inner: { color: 0xff8000 } }],
      ['its contents', { more: true }],
      ['a light', { lamp: { x: 44 } }],
    ])('follows a change of %s', (_, change) => {
      const root = settled();
      for (const moverX of [0, 1, 2]) {
        root.render(scene({ ...change, moverX }));
        expect(difference(pixelsOf(root), renderPixels(scene({ ...change, moverX }), SIZE))).toBeLessThanOrEqual(1);
      }
    });

    test('follows its textures, and comes back after a lost context', async () => {
      const data = Uint8Array.of(255, 0, 0, 255);
      const src = createTexture({ data, width: 1, height: 1 });
      const canvas = document.createElement('canvas');
      const root = freshRoot(SIZE, canvas);
      root.render(scene({ src }));
      pixelsOf(root);
      data.set([0, 0, 255]);
      src.update();
      const wanted = renderPixels(scene({ src }), SIZE);
      for (let i = 0; i < 3; i++) expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(1);
      const context = contextOf(canvas);
      await context.lose();
      await context.restore();
      expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(1);
    });

    test('gives its picture back when it leaves, and many that move one at a time stay in few draws', () => {
      const root = freshRoot(LARGE);
      const nodes = range(30).map(createRef);
      const bytesAfter = (element) => (root.render(element), pixelsOf(root), root.stats().gpuBytes);
      const all = nodes.map((ref, i) => (
        <Effect key={i} ref={ref} x={30 + i * 20} y={100} filters={[shadowed]}>
          <Sprite width={60} />
        </Effect>
      ));
      const first = bytesAfter(all);
      for (const { current } of [...nodes, ...nodes]) {
        current.y += 1;
        for (let i = 0; i < 2; i++) pixelsOf(root);
      }
      for (let i = 0; i < 2; i++) pixelsOf(root);
      expect(root.stats().drawCalls).toBeLessThanOrEqual(9);
      expect(root.stats().gpuBytes).toBeLessThan(first * 1.2);
      // Each is at least 84 x 84.
      expect(root.stats().gpuBytes - bytesAfter(null)).toBeGreaterThan(30 * 84 * 84 * 4);
    });
  });
});

describe('at an edge', () => {
  test.each([
    [6, 6],
    [-6, -9],
  ])('of the canvas, a shadow that is moved by %i, %i is as on a larger one', (x, y) => {
    const scene = (margin) => (
      <Effect x={margin} y={margin} filters={[dropShadow({ x, y, blur: 2 })]}>
        {spritesOf([
          ['red', 20, -99, 8, 300],
          ['red', -99, 20, 300, 8],
        ])}
      </Effect>
    );
    const large = renderPixels(scene(40), { width: 128, height: 128, background: 'white' });
    const data = Array.from({ length: 48 * 48 }, (_, i) => large.at(40 + (i % 48), 40 + Math.floor(i / 48))).flat();
    const small = bothPixels(scene(0), { width: 48, height: 48, background: 'white' });
    expect(difference(small, { width: 48, height: 48, data })).toBeLessThanOrEqual(1);
  });

  test.each([
    { y: 0.3, blur: 0.1 },
    { y: 30, blur: 2 },
  ])('of the tiles of an export, the shadow %j leaves no seam', (shadow) => {
    const root = sharedRoot({ background: 'white' });
    root.render(<Effect filters={[dropShadow({ x: 1, ...shadow })]}>{spritesOf([['red', 0, -99, 1, 400]])}</Effect>);
    const { data, width } = root.readPixels({ bounds: { x: 0, y: 0, width: 2, height: 110 }, pixelRatio: 20 });
    const column = Array.from({ length: 200 }, (_, i) => data[((1950 + i) * width + 30) * 4]);
    expect(column[0]).toBeLessThan(230);
    expect(Math.max(...column) - Math.min(...column)).toBeLessThanOrEqual(1);
  });
});
