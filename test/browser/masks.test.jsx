import {
  AnimatedSprite,
  box,
  Circle,
  Effect,
  greyscale,
  Group,
  Layer,
  Mask,
  Model,
  Rect,
  Sprite,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import {
  difference,
  expectPixel,
  flatTexture,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';

const all = { x: 8, y: 8, width: 16 };
// Its columns have the alphas 0, 0.2, 0.6 and 1.
const ramp = paintTexture(4, 1, (x) => [0, 0, 0, [0, 51, 153, 255][x]], { filter: 'nearest' });
const soft = <Sprite src={ramp} {...all} height={16} />;
const columnsOf = ({ at }) => [2, 6, 10, 14].map((x) => at(x, 8));
const expectColumns = (pixels, wanted) => columnsOf(pixels).forEach((pixel, i) => expectPixel(pixel, wanted[i], 2));

describe.each([false, true])('with antialias=%s', (antialias) => {
  const options = { antialias, background: 'rgb(100, 100, 100)' };
  const grey = (...levels) => levels.map((level) => [level, level, level]);

  test.each([
    // 100 (1 - m) + with m, where `with` is 200, 100 + 100, 100 - 100 and 100 x 128 / 255.
    [{ color: 'rgb(200, 200, 200)' }, grey(100, 120, 160, 200)],
    [{ color: 'rgb(100, 100, 100)', blend: 'add' }, grey(100, 120, 160, 200)],
    [{ color: 'rgb(100, 100, 100)', blend: 'subtract' }, grey(100, 80, 40, 0)],
    [{ color: 'rgb(128, 128, 128)', blend: 'multiply' }, grey(100, 90, 70, 50)],
  ])('a soft shape weighs %o against what is behind', (paint, wanted) => {
    const masked = (invert) => (
      <Mask shape={soft} invert={invert}>
        <Sprite {...all} {...paint} />
      </Mask>
    );
    expectColumns(renderPixels(masked(false), options), wanted);
    const full = wanted[3][0];
    expectColumns(renderPixels(masked(true), options), grey(...wanted.map(([level]) => 100 + full - level)));
  });

  test('it nests in any order with Translucent and Effect', () => {
    const wrappers = [
      (children) => <Mask shape={soft}>{children}</Mask>,
      (children) => <Translucent opacity={0.5}>{children}</Translucent>,
      (children) => (
        <Effect colorMatrix={[0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0]}>{children}</Effect>
      ),
    ];
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const scene = order.split('').reduce((inner, i) => wrappers[i](inner), <Sprite {...all} color="red" />);
      // The effect makes it white: 100 + 155 x 0.5 x m.
      expectColumns(renderPixels(scene, options), grey(100, 115.5, 146.5, 177.5));
    }
  });
});

test('a glow in a mask on a transparent canvas stays a glow', () => {
  const scene = (
    <>
      <Sprite {...all} color="blue" opacity={0.6} />
      <Mask shape={soft}>
        <Sprite {...all} color="#990000" blend="add" />
      </Mask>
    </>
  );
  // Premultiplied, that is (153 m, 0, 153, 153).
  const wanted = [0, 51, 153, 255].map((red) => [red, 0, 255, 153]);
  expectColumns(renderPixels(scene, { background: 'transparent' }), wanted);
});

test('an upright rectangle needs no capture, and many share one draw', () => {
  const root = sharedRoot();
  root.render(
    [0, 8].map((y) => (
      <Mask key={y} y={y} shape={<Rect x={4} y={2} width={6} height={4} anchor={0} />}>
        <Sprite width={99} color={y ? 'lime' : 'red'} />
        <Sprite width={99} color="blue" blend="add" />
      </Mask>
    )),
  );
  const { at } = pixelsOf(root);
  expect([at(4, 2), at(9, 13)]).toEqual([
    [255, 0, 255, 255],
    [0, 255, 255, 255],
  ]);
  for (const [x, y] of [
    [3, 2],
    [4, 1],
    [10, 5],
    [9, 6],
    [9, 14],
  ])
    expectPixel(at(x, y), [0, 0, 0], 0);
  expect(root.stats()).toMatchObject({ captures: 0, drawCalls: 1, items: 4 });
});

test('200 round masks take two draws', () => {
  const root = sharedRoot({ width: 200, height: 100 });
  root.render(
    Array.from({ length: 200 }, (_, i) => (
      <Mask key={i} x={5 + (i % 20) * 10} y={5 + Math.floor(i / 20) * 10} shape={<Circle radius={4} />}>
        <Sprite color={i} />
      </Mask>
    )),
  );
  const { at } = pixelsOf(root);
  expect([at(195, 95), at(190, 90)].map((pixel) => pixel[2])).toEqual([199, 0]);
  expect(root.stats()).toMatchObject({ captures: 200, drawCalls: 2 });
});

test.each([1, 1.5, 2])('white through a shape is that shape, at pixel ratio %s', (pixelRatio) => {
  const options = { width: 48, height: 24, pixelRatio };
  const shapes = [
    <Text x={24} y={12} fontSize={13}>
      Mask
    </Text>,
    <Circle x={20.3} y={12} radius={9} />,
    <Mask x={24} y={12} invert shape={<Circle radius={4} />}>
      <Circle radius={10} />
    </Mask>,
    <Mask x={24} y={12} shape={<Circle x={-4} radius={9} />}>
      <Circle x={4} radius={9} />
    </Mask>,
    <Translucent opacity={0.6}>
      <Circle x={20} y={12} radius={6} />
      <Circle x={26} y={12} radius={6} />
    </Translucent>,
  ];
  for (const shape of shapes) {
    const masked = (
      <Mask shape={shape}>
        <Sprite width={200} />
      </Mask>
    );
    expect(difference(renderPixels(masked, options), renderPixels(shape, options))).toBeLessThanOrEqual(1);
  }
});

test('the shape follows its ref and its animation', () => {
  const root = sharedRoot();
  const ref = createRef();
  const frames = [flatTexture([0, 0, 0, 255]), flatTexture([0, 0, 0, 102])];
  root.render(
    <Mask shape={<AnimatedSprite ref={ref} frames={frames} fps={1} x={4} y={8} width={8} />}>
      <Sprite {...all} />
    </Mask>,
  );
  expect(columnsOf(pixelsOf(root)).map(([red]) => red)).toEqual([255, 255, 0, 0]);
  ref.current.x = 12;
  root.advance(1.5);
  expect(columnsOf(pixelsOf(root)).map(([red]) => red)).toEqual([0, 0, 102, 102]);
});

test('a shape written through the ref lasts until the prop changes', () => {
  const root = sharedRoot();
  const ref = createRef();
  const show = (x) =>
    root.render(
      <Mask ref={ref} shape={<Rect x={x} y={8} width={4} />}>
        <Sprite {...all} />
      </Mask>,
    );
  const lit = () => columnsOf(pixelsOf(root)).findIndex(([red]) => red > 0);
  show(2);
  ref.current.shape = <Circle x={10} y={8} radius={2} />;
  expect(lit()).toBe(2);
  show(6);
  expect(lit()).toBe(1);
});

test('contents in two priorities are both masked, with an outsider between them', () => {
  const pixels = renderPixels(
    <>
      <Mask shape={<Group priority="topmost">{soft}</Group>}>
        <Sprite {...all} priority="player" color="blue" width={16} height={4} />
        <Sprite {...all} priority="enemy" color="red" />
      </Mask>
      <Layer priority="shot">
        <Sprite x={8} y={12} width={16} height={8} color="lime" />
      </Layer>
    </>,
  );
  // m is 0.6 in this column.
  expectPixel(pixels.at(10, 2), [153, 0, 0]);
  expectPixel(pixels.at(10, 9), [0, 102, 153]);
  expectPixel(pixels.at(10, 14), [0, 255, 0]);
});

test('contents hide later items only where they show in full', () => {
  const pixels = renderPixels(
    <>
      <Mask shape={soft}>
        <Sprite {...all} z={5} alpha={false} color="red" />
      </Mask>
      <Sprite {...all} color="blue" blend="add" depthTest />
    </>,
  );
  expectColumns(pixels, [
    [0, 0, 255],
    [51, 0, 255],
    [153, 0, 255],
    [255, 0, 0],
  ]);
});

test('the depth left in an upright mask keeps its edges when a later translucent has it redrawn', () => {
  const pixels = renderPixels(
    <>
      <Mask shape={<Rect width={16} height={99} />}>
        <Sprite {...all} z={5} alpha={false} color="red" />
      </Mask>
      <Translucent opacity={0.2}>
        {[6, 7].map((z) => (
          <Sprite key={z} {...all} z={z} alpha={false} color="black" />
        ))}
      </Translucent>
      <Sprite {...all} color="blue" blend="add" depthTest />
    </>,
  );
  expectColumns(pixels, [
    [204, 0, 0],
    [204, 0, 0],
    [0, 0, 255],
    [0, 0, 255],
  ]);
});

test('an empty shape hides all, or inverted nothing', () => {
  const masked = (invert) => (
    <Mask shape={null} invert={invert}>
      <Sprite {...all} />
    </Mask>
  );
  expect([false, true].map((invert) => renderPixels(masked(invert)).at(8, 8)[0])).toEqual([0, 255]);
});

describe.each([false, true])('the depth left in a round mask, with antialias %s', (antialias) => {
  const wall = <Model geometry={box(40, 40, 2)} x={8} y={8} z={5} color="red" lit={false} />;
  const cover = { x: 8, y: 8, depthTest: true };
  const LATER = {
    'an effect': (
      <Effect colorMatrix={greyscale()}>
        <Sprite {...cover} />
      </Effect>
    ),
    'a glow after a faded group': (
      <>
        <Translucent opacity={0.5}>
          <Sprite {...cover} alpha={false} color="black" z={1} />
          <Sprite {...cover} blend="add" color="black" z={1} />
        </Translucent>
        <Sprite {...cover} blend="add" />
      </>
    ),
  };
  const draw = (masked, later) =>
    renderPixels(
      <Group sort="tree">
        {masked}
        {later}
      </Group>,
      { antialias },
    );
  const hole = (x, more) => ({ shape: <Circle x={x} y={8} radius={3} />, ...more });

  test.each(Object.keys(LATER))('hides %s, only where the shape is', (name) => {
    const pixels = draw(
      <>
        <Mask {...hole(4)}>{wall}</Mask>
        <Mask {...hole(12)}>{wall}</Mask>
      </>,
      LATER[name],
    );
    expect([4, 12].map((x) => pixels.at(x, 8))).toEqual([
      [255, 0, 0, 255],
      [255, 0, 0, 255],
    ]);
    for (const [x, y] of [
      [1, 5],
      [14, 10],
      [8, 1],
    ])
      expectPixel(pixels.at(x, y), [255, 255, 255]);
  });

  test.each(Object.keys(LATER))('hides %s, only where nested shapes all show it', (name) => {
    const ring = (
      <Mask shape={<Circle x={8} y={8} radius={7} />}>
        <Mask {...hole(8, { invert: true })}>{wall}</Mask>
      </Mask>
    );
    const pixels = draw(ring, LATER[name]);
    expectPixel(pixels.at(3, 8), [255, 0, 0]);
    for (const [x, y] of [
      [8, 8],
      [1, 1],
    ])
      expectPixel(pixels.at(x, y), [255, 255, 255]);
  });
});

test('round masks share their draws in every frame', () => {
  const root = sharedRoot();
  const draws = [0, 1, 2].map((y) => {
    root.render(
      [2, 8, 14].map((x) => (
        <Mask key={x} x={x} y={4 + y} shape={<Circle radius={2} />}>
          <Sprite />
        </Mask>
      )),
    );
    return root.stats().drawCalls;
  });
  expect(draws).toEqual([2, 2, 2]);
});
