import { box, Camera, Group, Light, loadModel, Model, plane, sphere, Sprite, Translucent, View } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { bothPixels } from '../support/filters.jsx';
import { clip, four, modelUrl, single, square } from '../support/gltf.js';
import { grey, range, shadowsCast } from '../support/light.js';
import { difference, expectPixel, freshRoot, paintTexture, pixelsOf, renderPixels } from '../support/pixels.js';

const SIZE = { width: 64, height: 64 };
/** What is 40 above the floor has its shadow 30 to the right, and the floor shows in its own colour. */
const sun = (props) => <Light shadows direction={[3, 0, -4]} intensity={1.25} {...props} />;
const floor = <Model geometry={plane(6400)} x={32} y={32} />;
const tile = (props) => <Model castShadow geometry={plane(16)} x={12} y={32} z={40} {...props} />;
const lit = (things, light = sun(), under = floor) =>
  bothPixels(
    <>
      {light}
      {under}
      {things}
    </>,
    SIZE,
    3,
  );
const reds = ({ at }, ...points) => points.map(([x, y = 32]) => at(x, y)[0]);

describe('a model', () => {
  test.each([
    ['a model', floor],
    ['a lit sprite', <Sprite lit x={32} y={32} width={64} />],
  ])('casts along a directional light onto %s', (_, under) => {
    expect(reds(lit(tile(), sun(), under), [31], [36], [47], [52], [42, 22], [42, 26], [12])).toEqual([
      255, 0, 0, 255, 255, 0, 255,
    ]);
    expect(reds(lit(tile({ castShadow: false }), sun(), under), [42])).toEqual([255]);
    expect(reds(lit(tile(), sun({ shadows: false }), under), [42])).toEqual([255]);
  });

  test('casts from a spot light, twice as large from halfway', () => {
    const spot = (
      <>
        <Light kind="ambient" intensity={0} />
        <Light kind="spot" shadows x={-20} y={32} z={80} direction={[1, 0, -1.3]} intensity={5} angle={1.4} />
      </>
    );
    expect(reds(lit(tile(), spot), [25], [31], [57], [63], [44, 19], [44, 13])).toEqual([255, 0, 0, 255, 0, 255]);
  });

  test('casts from out of view, from either face, and for a second sun', () => {
    expect(reds(lit(tile({ x: 12 - 1500, z: 2040, rotationY: Math.PI })), [42], [52])).toEqual([0, 255]);
    const suns = (
      <>
        {sun({ intensity: 0.625 })}
        {sun({ intensity: 0.3125, direction: [0, 3, -4] })}
      </>
    );
    const { at } = lit(tile({ y: 12 }), suns);
    for (const [x, y, light] of [
      [42, 12, 0.25],
      [12, 42, 0.5],
      [42, 42, 0.75],
    ])
      expectPixel(at(x, y), grey(light));
  });

  test('casts only where its texture is not cut away', () => {
    const texture = paintTexture(2, 1, (x) => [255, 255, 255, x * 255], { filter: 'nearest' });
    for (const cut of [{ alphaTest: 0.5 }, { alpha: true }])
      expect(reds(lit(tile({ texture, x: 12.2, ...cut })), [38], [46])).toEqual([255, 0]);
  });

  test('casts as its skin is posed', async () => {
    const skinned = square({ half: 8, JOINTS_0: four([0, 0, 0, 0], Uint8Array), WEIGHTS_0: four([1, 0, 0, 0]) });
    const animations = [
      clip(
        'rise',
        1,
        'translation',
        [0, 1],
        [
          [0, 0, 0],
          [0, 20, 0],
        ],
      ),
    ];
    const src = await loadModel(
      modelUrl(single([skinned], { nodes: [{ mesh: 0, skin: 0 }, {}], skins: [{ joints: [1] }], animations })),
    );
    const root = freshRoot(SIZE);
    root.render(
      <>
        {sun()}
        {floor}
        {tile({ geometry: undefined, src, animation: 'rise', loop: false, x: -288, z: 440 })}
      </>,
    );
    expect(reds(pixelsOf(root), [42, 32], [42, 12])).toEqual([0, 255]);
    root.advance(1);
    expect(reds(pixelsOf(root), [42, 32], [42, 12])).toEqual([255, 0]);
  });

  test('in a Translucent fades its shadow as one, and hides no wall from the light', () => {
    const ghost = (
      <Translucent opacity={0.75}>
        {tile()}
        {tile({ x: -18, z: 80 })}
      </Translucent>
    );
    expectPixel(lit(ghost).at(42, 32), grey(0.25));
    expectPixel(
      lit(
        <>
          {ghost}
          {tile({ x: 27, z: 20, geometry: plane(8) })}
        </>,
      ).at(42, 32),
      grey(0),
    );
  });

  test('keeps its shadow in a scene that fades with its light', () => {
    expect(
      reds(
        bothPixels(
          <Translucent opacity={0.5}>
            {sun()}
            {floor}
            {tile()}
          </Translucent>,
          SIZE,
          3,
        ),
        [42],
        [60],
      ),
    ).toEqual([0, 128]);
  });

  test('has an edge as wide as the light is', () => {
    const widthAt = (radius) =>
      range(32).filter((y) => reds(lit(tile({ geometry: plane(24) }), sun({ radius })), [42, y])[0] % 255 !== 0).length;
    expect(widthAt(0)).toBeLessThanOrEqual(3);
    expect(Math.abs(widthAt(5) - 10)).toBeLessThanOrEqual(2);
  });
});

describe('a surface does not shade itself', () => {
  test.each([
    [0, 1],
    [0, 0.1],
    [6, 0.3],
  ])('under a light of radius %d that falls by %d', (radius, fall) => {
    const lights = [
      (shadows) => sun({ shadows, radius, direction: [1, 0.3, -fall] }),
      (shadows) => (
        <Light
          kind="spot"
          {...{ shadows, radius }}
          x={-100}
          y={20}
          z={130 * fall}
          direction={[1, 0, -fall]}
          angle={1.5}
        />
      ),
    ];
    const things = [
      <Model castShadow geometry={plane(300)} x={32} y={32} />,
      <Model castShadow geometry={box(30, 30, 30)} x={32} y={32} rotationX={0.5} rotationY={0.7} />,
      <Model castShadow geometry={sphere(28)} x={32} y={32} />,
    ];
    for (const light of lights) {
      for (const [i, thing] of things.entries()) {
        const [shaded, plain] = [true, false].map((shadows) =>
          renderPixels(
            <>
              <Light kind="ambient" intensity={0.2} />
              {light(shadows)}
              {thing}
            </>,
            SIZE,
          ),
        );
        expect(difference(shaded, plain), `thing ${i}`).toBeLessThanOrEqual(i === 0 ? 0 : 8);
      }
    }
  });
});

describe('from frame to frame', () => {
  const world = (refs = {}) => (
    <>
      {sun({ ref: refs.light, direction: [3, 1, -4] })}
      {floor}
      {tile({ ref: refs.caster, rotation: 0.4 })}
      <Model ref={refs.other} geometry={box(2, 2, 2)} />
    </>
  );

  test('a map is drawn only when its light or a caster has changed, and a pan moves the picture whole', () => {
    const refs = { camera: createRef(), light: createRef(), caster: createRef(), other: createRef() };
    const root = freshRoot(SIZE);
    root.render(
      <Camera ref={refs.camera} x={32} y={32}>
        {world(refs)}
      </Camera>,
    );
    const before = pixelsOf(root);
    expect(shadowsCast(root, () => (refs.camera.current.x += 3))).toBe(0);
    const after = pixelsOf(root);
    for (const i of range(3000))
      expectPixel(after.at(i % 60, 8 + Math.floor(i / 60)), before.at(3 + (i % 60), 8 + Math.floor(i / 60)));
    expect(shadowsCast(root, () => refs.other.current.x++)).toBe(0);
    expect(shadowsCast(root, () => refs.caster.current.x++)).toBe(1);
    expect(shadowsCast(root, () => (refs.light.current.rotation = 0.1))).toBe(1);
  });

  test('its target grows with it', () => {
    const root = freshRoot({ width: 512, height: 512 });
    for (const side of [16, 700, 16]) {
      const scene = (
        <>
          {sun()}
          {floor}
          {tile({ geometry: plane(side), x: -2700, y: 100, z: 4000 })}
        </>
      );
      root.render(scene);
      expect(reds(pixelsOf(root), [300, 100], [20, 400], [20, 500])).toEqual([0, side > 16 ? 0 : 255, 255]);
    }
  });

  test('its memory goes with the last caster', () => {
    const root = freshRoot(SIZE);
    const bytesWith = (castShadow) => {
      root.render(
        <>
          {sun()}
          {floor}
          {tile({ castShadow })}
        </>,
      );
      root.advance(0);
      return root.stats().gpuBytes;
    };
    const [none, some, noneAgain] = [false, true, false].map(bytesWith);
    expect([some > none, noneAgain]).toEqual([true, none]);
    bytesWith(true);
    root.render(null);
    root.advance(0);
    expect(root.stats().gpuBytes).toBeLessThanOrEqual(none);
  });

  test('a View, pixel art and a far world have the same shadows', () => {
    const ref = createRef();
    const wanted = renderPixels(world(), SIZE);
    const viewed = renderPixels(
      <>
        <Group ref={ref} x={9000}>
          <Camera>{world()}</Camera>
        </Group>
        <View of={ref} x={32} y={32} width={64} height={64} />
      </>,
      SIZE,
    );
    expect(difference(viewed, wanted)).toBeLessThanOrEqual(1);
    expect(reds(renderPixels(world(), { ...SIZE, pixelArt: true }), [42, 42], [60, 60])).toEqual([
      0,
      reds(wanted, [60, 60])[0],
    ]);
    const far = renderPixels(
      <Camera x={1e9 + 32} y={32}>
        <Group x={1e9}>{world()}</Group>
      </Camera>,
      SIZE,
    );
    expect(reds(far, [42, 42], [60, 60], [12])).toEqual(reds(wanted, [42, 42], [60, 60], [12]));
  });
});

test('shadows reach into the distance under perspective', () => {
  const ref = createRef();
  const depths = [0, -900, -4000];
  const scene = (
    <Camera x={0} y={0} rotationX={0.4} perspective={500}>
      <Light shadows direction={[0, 1, 0]} />
      <Model ref={ref} geometry={plane(20000)} rotationX={Math.PI / 2} />
      {depths.map((z) => (
        <Model key={z} castShadow geometry={plane(20 - z / 3)} rotationX={Math.PI / 2} y={-3000} z={z} />
      ))}
    </Camera>
  );
  const { at } = renderPixels(scene, { width: 256, height: 512, background: 'blue' });
  const onFloor = (x, z) => ref.current.toCanvas(x, z);
  const colors = [...depths.map((z) => onFloor(0, z)), onFloor(0, -300), onFloor(950, -4000)].map(({ x, y }) =>
    at(Math.floor(x), Math.floor(y)).slice(0, 3).join(),
  );
  expect(colors).toEqual(['0,0,0', '0,0,0', '0,0,0', '255,255,255', '255,255,255']);
});
