// The shadows of flat elements.
import fc from 'fast-check';
import {
  Camera,
  Circle,
  Group,
  Light,
  Line,
  Mask,
  Model,
  Path,
  plane,
  Polygon,
  Rect,
  Sprite,
  TileMap,
  Translucent,
  View,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test, vi } from 'vitest';
import { bothPixels } from '../support/filters.jsx';
import { grey, pooled, range, shadowsCast, shown } from '../support/light.js';
import { openMap, tiledMap, tileLayer, TILESET } from '../support/maps.js';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, shownOn } from '../support/pixels.js';

const SIZE = { width: 64, height: 64 };
const dark = <Light kind="ambient" intensity={0} />;
const floor = <Sprite lit x={32} y={32} width={640} />;
/** With no range, it lights all of the floor fully. */
const lamp = (props) => <Light kind="point" shadows x={8} y={32} {...props} />;
const unpainted = { castShadow: true, fill: 'none' };
const room = (things, light = lamp()) => (
  <>
    {dark}
    {floor}
    {light}
    {things}
  </>
);
const lightsIn = (things, light, options) => bothPixels(room(things, light), { ...SIZE, ...options }, 3);
const block = (props) => <Rect {...unpainted} x={24} y={32} width={8} height={8} {...props} />;

const side = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
const crosses = (a, b, p, q) => side(a, b, p) * side(a, b, q) < 0 && side(p, q, a) * side(p, q, b) < 0;
const edgesOf = (corners) => corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);
const isInside = (corners, p) =>
  edgesOf(corners).filter(([a, b]) => crosses(a, b, p, { x: -999.1, y: -777.3 })).length % 2 === 1;

describe('random lamps and walls', () => {
  const within = (min, max) => fc.integer({ min: min * 7, max: max * 7 }).map((value) => value / 7 + 0.013);
  const aWall = fc.record({
    x: within(-10, 74),
    y: within(-10, 74),
    radius: within(3, 10),
    sides: fc.integer({ min: 3, max: 7 }),
    rotation: within(0, 6),
    scaleX: fc.constantFrom(1, -1, 2),
  });
  const aLamp = fc.record({ x: within(-20, 84), y: within(-20, 84), range: within(30, 200) });
  const ownCorners = ({ radius, sides }) =>
    range(sides).map((i) => ({
      x: radius * Math.cos((i * 2 * Math.PI) / sides),
      y: radius * Math.sin((i * 2 * Math.PI) / sides),
    }));
  const cornersOf = ({ x, y, rotation, scaleX, ...rest }) =>
    ownCorners(rest).map((p) => ({
      x: x + p.x * scaleX * Math.cos(rotation) - p.y * Math.sin(rotation),
      y: y + p.x * scaleX * Math.sin(rotation) + p.y * Math.cos(rotation),
    }));
  const elementsOf = (walls) =>
    walls.map(({ radius, sides, ...rest }, i) => (
      <Polygon key={i} {...unpainted} {...rest} points={ownCorners({ radius, sides })} />
    ));
  const sees = (polygons, from, p) =>
    polygons.every((corners) => isInside(corners, p) || !edgesOf(corners).some(([a, b]) => crosses(a, b, from, p)));
  const AROUND = [
    [0, 0],
    [-1.2, -1.2],
    [1.2, -1.2],
    [-1.2, 1.2],
    [1.2, 1.2],
  ];
  const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength, size: 'max' });

  test("match rays that are cast one by one, away from the shadows' edges", () => {
    let shaded = 0;
    fc.assert(
      fc.property(some(aLamp, 3), some(aWall, 8), (lamps, walls) => {
        const { at } = lightsIn(
          elementsOf(walls),
          lamps.map((props, i) => <Light key={i} kind="point" shadows intensity={0.3} {...props} />),
        );
        const polygons = walls.map(cornersOf);
        for (const i of range(1024)) {
          const p = { x: (i % 32) * 2 + 0.5, y: (i >> 5) * 2 + 0.5 };
          const seen = lamps.map((from) =>
            AROUND.map(([x, y]) => sees(polygons, { x: from.x + x, y: from.y + y }, { x: p.x + x, y: p.y + y })),
          );
          const isNearCorner = (from) =>
            polygons.flat().some((corner) => Math.abs(side(from, p, corner)) < Math.hypot(p.x - from.x, p.y - from.y));
          if (seen.some((each) => each.includes(!each[0])) || lamps.some(isNearCorner)) continue;
          const light = lamps.reduce(
            (sum, from, k) => sum + 0.3 * seen[k][0] * pooled(Math.hypot(p.x - from.x, p.y - from.y), from.range),
            0,
          );
          shaded += seen.filter(([first]) => !first).length;
          expect(Math.abs(at(p.x - 0.5, p.y - 0.5)[0] - shown(light)), `at ${p.x}, ${p.y}`).toBeLessThan(2);
        }
      }),
      { seed: 35, numRuns: 20 },
    );
    expect(shaded).toBeGreaterThan(1000);
  });

  test('match those rays from all along a lamp with a radius, to a tenth of its light', () => {
    fc.assert(
      fc.property(some(aWall, 5), within(2, 8), (walls, radius) => {
        const from = { x: -45, y: 30 };
        const { at } = lightsIn(elementsOf(walls), lamp({ ...from, radius }));
        const polygons = walls.map(cornersOf);
        for (const i of range(256)) {
          const p = { x: (i % 16) * 4 + 0.5, y: (i >> 4) * 4 + 0.5 };
          if (polygons.some((corners) => AROUND.some(([x, y]) => isInside(corners, { x: p.x + x, y: p.y + y }))))
            continue;
          const distance = Math.hypot(p.x - from.x, p.y - from.y);
          const along = ({ x, y }, by) => ({
            x: x + (by * (p.y - from.y)) / distance,
            y: y - (by * (p.x - from.x)) / distance,
          });
          const rays = range(64)
            .map((k) => (k - 31.5) / 32)
            .filter((k) => sees(polygons, along(from, k * radius), along(p, k * 0.5)));
          const light = ((at(p.x - 0.5, p.y - 0.5)[0] / 255 + 0.055) / 1.055) ** 2.4;
          expect(Math.abs(light - rays.length / 64), `at ${p.x}, ${p.y}`).toBeLessThan(0.1);
        }
      }),
      { seed: 36, numRuns: 10 },
    );
  });
});

describe('a wall', () => {
  const isLit = ({ at }, ...points) =>
    points.map(([x, y]) => (at(x, y)[0] === 255 ? true : at(x, y)[0] === 0 ? false : at(x, y)));

  test('needs both castShadow and shadows', () => {
    expect(isLit(lightsIn(block()), [50, 32], [50, 4], [14, 32], [24, 32])).toEqual([false, true, true, true]);
    expect(isLit(lightsIn(block({ castShadow: false })), [50, 32])).toEqual([true]);
    expect(isLit(lightsIn(block({ visible: false })), [50, 32])).toEqual([true]);
    expect(isLit(lightsIn(block(), lamp({ shadows: false })), [50, 32])).toEqual([true]);
  });

  test.each([
    ['a sprite', <Sprite lit castShadow x={24} y={32} width={8} />],
    ['a circle', <Circle lit castShadow x={24} y={32} radius={4} />],
    ['a stroked circle', <Circle lit castShadow x={24} y={32} radius={4} stroke="white" strokeWidth={6} />],
    ['a round hit area', <Sprite lit castShadow x={24} y={32} width={24} hitArea={{ radius: 4 }} />],
    [
      'a polygon of a hit area',
      <Sprite lit castShadow x={24} y={32} width={24} hitArea={{ points: [0, -4, 4, 4, -4, 4] }} />,
    ],
    ['a line', <Line lit castShadow points={[24, 28, 24, 36]} strokeWidth={12} />],
  ])('that is %s casts by that shape, and is lit itself', (_, wall) => {
    expect(isLit(lightsIn(wall), [24, 32], [27, 32], [50, 32], [50, 8], [40, 18])).toEqual([
      true,
      true,
      false,
      true,
      true,
    ]);
  });

  test('with a hole has that for a room', () => {
    const ring = (fillRule, inner) => (
      <Path {...unpainted} fillRule={fillRule} d={`M16 16h32v32h-32z M24 24${inner}z`} />
    );
    for (const wall of [ring('evenodd', 'h16v16h-16'), ring('nonzero', 'v16h16v-16')]) {
      expect(isLit(lightsIn(wall), [20, 32], [32, 32])).toEqual([true, false]);
      expect(isLit(lightsIn(wall, lamp({ x: 32 })), [28, 28], [20, 32], [8, 32])).toEqual([true, true, false]);
    }
  });

  test.each([0, 5])('lets no light through its corners or joints, from a radius of %d', (radius) => {
    // The blocks meet along their edges, and at the corners only touch.
    const blocks = range(12).map((i) => (
      <Group key={i} x={32} y={32} rotation={0.3 + (Math.PI / 2) * (i % 4)}>
        {block({ x: 16, y: (Math.floor(i / 4) - 1) * 8 })}
      </Group>
    ));
    const { at } = lightsIn(blocks, lamp({ x: 32, y: 32, radius, intensity: 10 }));
    const outside = range(64 * 64).filter((i) => Math.hypot((i % 64) - 31.5, (i >> 6) - 31.5) > 25);
    expect(outside.filter((i) => at(i % 64, i >> 6)[0] > 0)).toEqual([]);
  });

  test('shades models, blocks spot and directional lights, and counts out of view and in a mask', () => {
    const far = block({ x: -500 });
    expect(isLit(lightsIn(far, lamp({ x: -5000 })), [32, 32], [32, 8])).toEqual([false, true]);
    expect(isLit(lightsIn(<Mask shape={<Circle radius={1} />}>{far}</Mask>, lamp({ x: -5000 })), [32, 32])).toEqual([
      false,
    ]);
    expect(isLit(lightsIn(block(), lamp({ kind: 'spot', direction: [1, 0, 0], angle: 2 })), [50, 32], [50, 8])).toEqual(
      [false, true],
    );
    const sun = <Light shadows direction={[3, 0, -4]} intensity={1.25} />;
    for (const suns of [
      sun,
      <>
        <Light intensity={1e-9} />
        {sun}
      </>,
    ])
      expect(isLit(lightsIn(far, suns), [60, 29], [60, 35], [60, 27], [60, 36])).toEqual([false, false, true, true]);
    const { at } = lightsIn(
      <>
        {block()}
        <Model geometry={plane(64)} x={32} y={32} z={1} />
      </>,
      sun,
    );
    expect([at(50, 32)[0], at(50, 8)[0], at(8, 32)[0]]).toEqual([0, 255, 255]);
  });

  test('fades its shadow with it, as one picture in a Translucent', () => {
    const two = (props) => [block({ key: 0, ...props }), block({ key: 1, x: 36, height: 16, ...props })];
    expectPixel(lightsIn(<Translucent opacity={0.75}>{two()}</Translucent>).at(56, 32), grey(0.25));
    expectPixel(lightsIn(<Group opacity={0.5}>{two()}</Group>).at(56, 32), grey(0.25));
    expectPixel(
      lightsIn(
        <>
          <Translucent opacity={0.5}>{block()}</Translucent>
          {block({ x: 36 })}
        </>,
      ).at(56, 32),
      grey(0),
    );
  });

  test('is not shone through by a lamp that is nearer than its radius', () => {
    const { at } = lightsIn(<Line castShadow points={[32, -900, 32, 900]} stroke="none" />, lamp({ x: 30, radius: 8 }));
    for (const y of range(64)) expect([at(30, y)[0], at(33, y)[0], at(40, y)[0]]).toEqual([255, 0, 0]);
  });

  test('keeps its shadow in a scene that fades with its light', () => {
    const { at } = bothPixels(<Translucent opacity={0.5}>{room(block())}</Translucent>, SIZE, 3);
    expect([at(50, 32)[0], at(50, 4)[0]]).toEqual([0, 128]);
  });

  test("is not crowded out by those whose shadows miss the view, or that are further up a sun's way", () => {
    const comb = (x, y) => (
      <Polygon {...unpainted} x={x} y={y} points={range(40_000).flatMap((i) => [(i % 2) * 5, i / 2000])} />
    );
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const sun = <Light shadows direction={[3, 3, -4]} intensity={2} />;
    const shadesBeside = (crowd) =>
      renderPixels(
        room(
          <>
            {crowd}
            {block()}
          </>,
          sun,
        ),
        SIZE,
      ).at(44, 52)[0] === 0;
    expect([shadesBeside(comb(-2500, -100)), warn.mock.calls.length]).toEqual([true, 0]);
    expect([shadesBeside(comb(-1800, -2000)), warn.mock.calls.length]).toEqual([true, 1]);
    warn.mockRestore();
  });

  test('has a smooth edge, but for pixel art', () => {
    const levels = (options) =>
      new Set(renderPixels(room(block(), lamp({ y: 32.3 })), { ...SIZE, ...options }).data).size;
    expect(levels()).toBeGreaterThan(10);
    expect(
      isLit(lightsIn(block(), lamp({ y: 32.2 }), { pixelArt: true }), ...range(64).map((y) => [50, y])).every(
        (lit) => typeof lit === 'boolean',
      ),
    ).toBe(true);
  });
});

describe("a map's collision shapes", () => {
  const solid = { id: 1, objectgroup: { type: 'objectgroup', objects: [{ id: 1, x: 0, y: 0, width: 2, height: 2 }] } };
  const wedge = {
    id: 2,
    objectgroup: {
      type: 'objectgroup',
      objects: [
        {
          id: 1,
          x: 0,
          y: 0,
          polygon: [
            { x: 0, y: 0 },
            { x: 2, y: 0 },
            { x: 0, y: 1 },
          ],
        },
      ],
    },
  };
  const open = (gidAt) => {
    const tilesets = [
      { ...TILESET, firstgid: 1, columns: 4, tilecount: 4, imagewidth: 8, imageheight: 2, tiles: [solid, wedge] },
    ];
    return openMap(
      tiledMap(
        [
          tileLayer(
            range(32 * 32).map((i) => gidAt(i % 32, i >> 5)),
            32,
          ),
        ],
        { tilesets },
      ),
    );
  };
  const over = (src) => (
    <>
      <TileMap castShadow src={src} />
      {floor}
    </>
  );

  test('are one wall where they meet, which is lit along its length, until a tile is taken out', async () => {
    const map = await open((column) => (column === 15 || column === 16 ? 2 : 0));
    const root = freshRoot(SIZE);
    root.render(room(over(map), lamp({ x: 26, y: 3 })));
    expect(difference(pixelsOf(root), lightsIn(over(map), lamp({ x: 26, y: 3 })))).toBe(0);
    expect([33, 35].map((x) => pixelsOf(root).at(x, 60)[0])).toEqual([255, 0]);
    expect(pixelsOf(root).at(60, 3)[0]).toBe(0);
    for (const column of [15, 16]) map.setTile(0, column, 1, -1);
    expect(pixelsOf(root).at(60, 3)[0]).toBe(255);
  });

  test('flip with their tiles', async () => {
    const map = await open(() => 0);
    const shadeOf = (flipY) => {
      map.setTile(0, 1, 1, 2, { flipY });
      const { at } = lightsIn(
        <Group scale={10}>
          <TileMap castShadow src={map} />
          <Sprite lit width={20} />
        </Group>,
        lamp({ x: -9000, y: 30 }),
      );
      return [at(56, 25)[0], at(56, 35)[0]];
    };
    expect([false, true].map(shadeOf)).toEqual([
      [0, 255],
      [255, 0],
    ]);
  });
});

describe('from frame to frame', () => {
  test('only the lamps that something has changed for are worked out again, and a pan moves the picture whole', () => {
    const [camera, wall, light, other] = range(4).map(() => createRef());
    const root = freshRoot(SIZE);
    root.render(
      <Camera ref={camera} x={32} y={32}>
        {room(
          [block({ key: 0, ref: wall, rotation: 0.5 }), block({ key: 1, x: 60, width: 2 })],
          [lamp({ key: 0, ref: light, range: 30 }), lamp({ key: 1, x: 56, range: 10 })],
        )}
        <Sprite ref={other} width={2} />
      </Camera>,
    );
    const before = pixelsOf(root);
    expect(shadowsCast(root, () => (camera.current.x += 3))).toBe(0);
    const after = pixelsOf(root);
    for (const i of range(60 * 60))
      expectPixel(after.at(2 + (i % 59), 2 + Math.floor(i / 59)), before.at(5 + (i % 59), 2 + Math.floor(i / 59)));
    expect(shadowsCast(root, () => (other.current.x += 3))).toBe(0);
    expect(shadowsCast(root, () => (light.current.intensity = 0.5))).toBe(0);
    expect(shadowsCast(root, () => (wall.current.stroke = 'red'))).toBe(0);
    expect(shadowsCast(root, () => wall.current.x++)).toBe(1);
    expect(shadowsCast(root, () => light.current.y++)).toBe(1);
  });

  test.each([
    ['the canvas', (world) => world],
    [
      'a View',
      (world, ref) => (
        <>
          <Group ref={ref} x={9000}>
            {world}
          </Group>
          <View of={ref} x={32} y={32} width={64} height={64} />
        </>
      ),
    ],
  ])('%s follows a wall that is out of view as it moves, changes and goes', (_, show) => {
    const canvas = document.createElement('canvas');
    const [root, ref] = [freshRoot(SIZE, canvas), createRef()];
    for (const props of [{}, { y: 20 }, { y: 20, height: 20 }, { opacity: 0.5 }, { castShadow: false }, {}, null]) {
      const world = room(props && block({ x: -500, ...props }), lamp({ x: -5000 }));
      root.render(show(world, ref));
      root.advance(0);
      expect(
        difference(shownOn(canvas), renderPixels(world, SIZE)),
        `with ${JSON.stringify(props)}`,
      ).toBeLessThanOrEqual(1);
    }
  });

  test('the canvas follows a hit area', () => {
    const canvas = document.createElement('canvas');
    const root = freshRoot(SIZE, canvas);
    for (const radius of [8, 2]) {
      const world = room(<Sprite castShadow x={24} y={32} width={4} hitArea={{ radius }} />);
      root.render(world);
      root.advance(0);
      expect(difference(shownOn(canvas), renderPixels(world, SIZE))).toBe(0);
    }
  });

  test('a wall follows what it is in', () => {
    const root = freshRoot(SIZE);
    const wall = <Group>{block()}</Group>;
    for (const props of [{}, { y: 9 }, { y: 9, opacity: 0.5 }, { visible: false }, { scale: 1.5 }]) {
      const world = room(<Group {...props}>{wall}</Group>);
      root.render(world);
      expect(difference(pixelsOf(root), renderPixels(world, SIZE))).toBe(0);
    }
  });

  test('a world that is far from its origin has the same shadows', () => {
    const at = (x) =>
      renderPixels(
        <Camera x={x + 32} y={32}>
          <Group x={x}>{room(block(), lamp({ radius: 3 }))}</Group>
        </Camera>,
        SIZE,
      );
    expect(difference(at(1e9), at(0))).toBeLessThanOrEqual(1);
  });
});
