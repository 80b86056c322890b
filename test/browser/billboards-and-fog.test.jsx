import {
  box,
  Camera,
  createTexture,
  Group,
  Light,
  Mesh,
  Model,
  Particles,
  plane,
  Rect,
  Sprite,
  Swarm,
  Translucent,
} from 'multiplane';
import { renderScene } from 'multiplane/testing';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test } from 'vitest';
import { drawing } from '../support/files.js';
import { bothPixels } from '../support/filters.jsx';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, span } from '../support/pixels.js';

const SIZE = { width: 32, height: 32 };
const flag = createTexture(drawing('rrrrgggg rrrrgggg rrrrgggg rrrrgggg bbbbwwww bbbbwwww bbbbwwww bbbbwwww'), {
  filter: 'nearest',
});
const one = (value) => Float32Array.of(value);

describe('billboard', () => {
  const things = [
    ['a sprite', (props) => <Sprite src={flag} {...props} />],
    [
      'a group',
      (props) => (
        <Group {...props}>
          <Sprite src={flag} />
        </Group>
      ),
    ],
    ['a model', (props) => <Model geometry={plane(8)} texture={flag} lit={false} {...props} />],
    [
      'a swarm',
      ({ x = 0, z = 0, ...props }) => <Swarm src={flag} columns={{ x: one(x), y: one(0), z: one(z) }} {...props} />,
    ],
  ];
  const upright = () => renderPixels(<Sprite src={flag} x={16} y={16} />, SIZE);

  test.each(things)('turns %s to face the camera, whatever turns that or its parent', (_, thing) => {
    for (const turn of [{ rotationY: Math.PI }, { rotationX: 1, rotationY: 2, rotation: 0.5 }]) {
      expect(
        difference(
          bothPixels(
            <Camera x={0} y={0} perspective={50} {...turn}>
              {thing({ billboard: true })}
            </Camera>,
            SIZE,
          ),
          upright(),
        ),
      ).toBe(0);
      expect(
        difference(
          bothPixels(
            <Group x={16} y={16} {...turn}>
              {thing({ billboard: true })}
            </Group>,
            SIZE,
          ),
          upright(),
        ),
      ).toBe(0);
    }
  });

  test.each(things)('with y keeps %s upright, so that a camera 60 degrees above halves its height', (_, thing) => {
    const pixels = bothPixels(
      <Camera x={0} y={0} rotationY={2} rotationX={Math.PI / 3}>
        {thing({ billboard: 'y' })}
      </Camera>,
      SIZE,
    );
    expect(difference(pixels, renderPixels(<Sprite src={flag} x={16} y={16} scaleY={0.5} />, SIZE))).toBe(0);
  });

  test.each(things)('keeps %s at its place as the camera turns, and is hit there', (_, thing) => {
    const camera = createRef();
    const root = freshRoot(SIZE);
    root.render(
      <Camera ref={camera} x={0} y={0}>
        {thing({ billboard: true, x: 8, z: 4 })}
      </Camera>,
    );
    for (const [rotationY, from] of [
      [0, 20],
      [Math.PI / 2, 8],
      [Math.PI, 4],
    ]) {
      camera.current.rotationY = rotationY;
      expect(span(pixelsOf(root), 16)).toEqual([from, from + 8]);
      expect([root.hitTest(from + 1, 16).length, root.hitTest(from - 1, 16).length]).toEqual([1, 0]);
    }
  });

  test.each(things)('makes a wall hide %s, unless it says otherwise', (_, thing) => {
    const root = freshRoot(SIZE);
    const isSeen = (props) => {
      root.render(
        <Group x={16} y={16}>
          <Model geometry={box(20, 20, 2)} z={10} lit={false} color="black" />
          {thing(props)}
        </Group>,
      );
      return span(pixelsOf(root), 16).length > 0;
    };
    isSeen({});
    expect([isSeen({ billboard: true }), isSeen({ billboard: true, z: 20 })]).toEqual([false, true]);
  });

  test('comes before its own rotation and scale, and keeps those of its parent', () => {
    const turned = (
      <Camera x={0} y={0} rotationY={1}>
        <Group scale={2} rotationY={2}>
          <Sprite billboard src={flag} rotation={Math.PI / 2} scaleX={0.5} />
        </Group>
      </Camera>
    );
    expect(
      difference(
        bothPixels(turned, SIZE),
        renderPixels(<Sprite src={flag} x={16} y={16} rotation={Math.PI / 2} scaleY={2} />, SIZE),
      ),
    ).toBe(0);
  });

  test('is not culled for lying edge on', () => {
    const scene = (
      <Camera x={0} y={0}>
        <Group rotationY={Math.PI / 2} x={-400}>
          <Sprite billboard width={816} height={4} />
        </Group>
      </Camera>
    );
    expect(span(bothPixels(scene, SIZE), 16)).toEqual([0, 24]);
  });

  test('turns each particle', () => {
    const root = freshRoot(SIZE);
    root.render(
      <Camera x={0} y={0} rotationY={Math.PI / 2}>
        <Particles billboard src={flag} rate={0} burst={1} speed={0} life={9} />
      </Camera>,
    );
    root.advance(0.1);
    expect(difference(pixelsOf(root), upright())).toBe(0);
  });
});

describe('fog', () => {
  const fog = { color: '#0000ff', near: 100, far: 500 };
  const red = { color: 'red', lit: false };
  const foggy = (thing, camera) =>
    bothPixels(
      <Camera x={0} y={0} fog={fog} {...camera}>
        {thing}
      </Camera>,
      { background: '#404040' },
    ).at(8, 8);

  test.each([
    ['a sprite', (z) => <Sprite z={z} width={900} {...red} />],
    [
      'a lit sprite',
      (z) => (
        <>
          <Light kind="ambient" />
          <Sprite z={z} width={900} {...red} lit />
        </>
      ),
    ],
    ['a shape', (z) => <Rect z={z} width={900} height={900} cornerRadius={9} fill="red" />],
    ['a model', (z) => <Model z={z} geometry={plane(900)} {...red} />],
    ['a mesh', (z) => <Mesh z={z} positions={[-900, -900, 900, -900, 0, 900]} {...red} />],
    ['a swarm', (z) => <Swarm columns={{ x: one(0), y: one(0), z: one(z), scale: one(30) }} {...red} />],
  ])("is linear in the depth of %s behind the camera's point", (_, thing) => {
    expectPixel(foggy(thing(-50)), [255, 0, 0]);
    expectPixel(foggy(thing(-200)), [191, 0, 64]);
    expectPixel(foggy(thing(-200), { z: 200, perspective: 300, zoom: 2 }), [64, 0, 191]);
    expectPixel(foggy(thing(-700)), [0, 0, 255]);
  });

  test('takes away from what adds, and from what multiplies', () => {
    expectPixel(foggy(<Sprite z={-300} blend="add" color="#c00000" />), [160, 64, 64]);
    expectPixel(foggy(<Sprite z={-300} blend="multiply" color="black" />), [32, 32, 32]);
  });

  test('keeps the law in a Translucent, and leaves what is outside the camera', () => {
    const two = (
      <Translucent opacity={0.5}>
        <Sprite z={-310} color="lime" />
        <Sprite z={-300} color="red" />
      </Translucent>
    );
    expectPixel(foggy(two), [96, 32, 96]);
    expectPixel(
      renderPixels(
        <>
          <Camera fog={fog}>
            <Sprite z={-900} />
          </Camera>
          <Sprite z={-800} x={8} y={8} color="red" />
        </>,
      ).at(8, 8),
      [255, 0, 0],
    );
  });

  test('comes, changes and goes through a ref, and refuses what is not fog', () => {
    const [root, camera] = [freshRoot(), createRef()];
    root.render(
      <Camera ref={camera}>
        <Sprite z={-300} color="red" />
      </Camera>,
    );
    for (const [value, wanted] of [
      [fog, [128, 0, 128]],
      [{ ...fog, far: 300 }, [0, 0, 255]],
      [undefined, [255, 0, 0]],
    ]) {
      camera.current.fog = value;
      expectPixel(pixelsOf(root).at(8, 8), wanted);
    }
    expect(() => (camera.current.fog = { colour: 'red' })).toThrow(/<Camera>.*fog.*colour/);
  });
});

test('a pointer event on a model is on the triangle that was hit, in the space of each handler', () => {
  const points = [];
  const onClick = ({ localX, localY, localZ }) =>
    points.push([localX, localY, localZ].map((value) => Math.round(value * 100) / 100 + 0));
  const scene = renderScene(
    <>
      <Camera x={0} y={0} rotationX={Math.PI / 6}>
        <Group onClick={onClick}>
          <Model geometry={box(100, 4, 100)} x={3} y={2} onClick={onClick} />
        </Group>
      </Camera>
      <Sprite x={2} y={2} width={4} onClick={onClick} />
    </>,
    SIZE,
  );
  onTestFinished(() => scene.unmount());
  scene.click(20, 21);
  scene.click(3, 3);
  // The floor is seen at half its depth, so 5 pixels down are 10 along it.
  expect(points).toEqual([
    [1, -2, 10],
    [4, 0, 10],
    [1, 1, 0],
  ]);
});
