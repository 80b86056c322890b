import { Camera, Circle, Group, Rect, Sprite, Swarm } from 'multiplane';
import { describe, expect, inject, test } from 'vitest';
import { headless } from '../support/headless.js';
import { difference, flatTexture, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

const SIDE = 96;
const PIXEL_ART = { width: SIDE, height: SIDE, pixelArt: true };
const white = flatTexture([255, 255, 255, 255]);
const range = (length) => Array.from({ length }, (_, i) => i);
const cells = range(256).map((i) => [(i % 16) - 8, (i >> 4) - 8]);

/** Half white shows both a gap and an overlap. */
const FLOORS = {
  sprites: (size) => cells.map(([x, y]) => <Sprite src={white} x={x * size} y={y * size} width={size} opacity={0.5} />),
  'sprites off the grid': (size) =>
    cells.map(([x, y]) => <Sprite src={white} x={x * size + 0.3} y={y * size + 7.5} width={size} opacity={0.5} />),
  rectangles: (size) => cells.map(([x, y]) => <Rect x={x * size} y={y * size} width={size} opacity={0.5} />),
  'a swarm': (size) => {
    const [x, y] = [0, 1].map((axis) => Float32Array.from(cells, (cell) => cell[axis] * size));
    return [<Swarm src={white} columns={{ x, y }} width={size} opacity={0.5} />];
  },
  'tiles in groups': () =>
    cells.map(([x, y]) => (
      <Group x={x * 16} y={y * 16}>
        <Sprite src={white} width={16} opacity={0.5} />
      </Group>
    )),
};

describe.each([false, true])('with antialias %s', (antialias) => {
  test.each(Object.keys(FLOORS))('a floor of %s has no cracks at any turn or zoom', (floor) => {
    for (const [size, view] of [
      [16, { rotation: 0.02 }],
      [16, { rotation: 2.2, zoom: 2 }],
      [16, { zoom: 0.77 }],
      [15, { zoom: 2.37 }],
      [20.8, {}],
    ]) {
      const tiles = FLOORS[floor](size).map((tile, key) => ({ ...tile, key }));
      const scene = (
        <Camera x={3.3} y={-1.6} {...view}>
          {tiles}
        </Camera>
      );
      const { data } = renderPixels(scene, { ...PIXEL_ART, antialias });
      const wrong = data.filter((value, i) => i % 4 === 0 && Math.abs(value - 127.5) > 1);
      expect({ view, wrong: wrong.length }).toEqual({ view, wrong: 0 });
    }
  });
});

/** The columns of the middle row at which the colour changes. */
const edgesOf = ({ at }) => range(SIDE - 1).filter((x) => String(at(x, SIDE / 2)) !== String(at(x + 1, SIDE / 2)));

/** The different lists of edges, measured from the first, that a scene shows as it takes 25 steps of 0.2. */
function shapesOf(scene) {
  const root = sharedRoot({ ...PIXEL_ART, antialias: true });
  const shapes = range(25).map((step) => {
    root.render(scene(step * 0.2));
    const edges = edgesOf(pixelsOf(root));
    return edges.map((x) => x - edges[0]).join(' ');
  });
  return [...new Set(shapes)];
}

const figure = (
  <>
    <Sprite width={8} color="red" />
    <Sprite width={5} color="lime" />
  </>
);

test.each([1, 2, 0.77, 1.5])('still sprites keep their gap as a camera at zoom %s pans', (zoom) => {
  const shapes = shapesOf((x) => (
    <Camera x={x} y={0} zoom={zoom}>
      <Sprite x={-10.3} width={8} />
      <Sprite x={6.6} width={5} />
    </Camera>
  ));
  expect(shapes).toHaveLength(1);
});

test.each([
  [1, '0 2 7 8'],
  [2, '0 3 13 16'],
])('a hat keeps its place on a body as their group moves, at zoom %s', (zoom, edges) => {
  const shapes = shapesOf((x) => (
    <Camera x={0} y={0} zoom={zoom}>
      <Group x={x}>{figure}</Group>
    </Camera>
  ));
  expect(shapes).toEqual([edges]);
});

test.each([1, 2, 3])('what a camera at zoom %s follows stands still', (zoom) => {
  const heroes = [(at) => <Group {...at}>{figure}</Group>, (at) => <Sprite {...at} width={5} />];
  for (const hero of heroes) {
    const root = sharedRoot({ ...PIXEL_ART, width: 95, antialias: true });
    const pictures = range(21).map((step) => {
      const at = { x: 100 + step * 0.25, y: step * -0.37 };
      root.render(
        <Camera {...at} zoom={zoom}>
          {hero(at)}
        </Camera>,
      );
      return pixelsOf(root);
    });
    expect(Math.max(...pictures.map((picture) => difference(picture, pictures[0])))).toBe(0);
  }
});

// A headless scene needs `act`, which the production build lacks.
test.runIf(inject('build') === 'development')('a headless pixel is snapped as the picture is', () => {
  const scene = (
    <Camera x={0.4} y={0} zoom={1.5}>
      <Group x={-9.7}>{figure}</Group>
      <Sprite x={8.4} width={5} color="blue" />
      <Rect x={20.6} width={6.3} fill="yellow" />
    </Camera>
  );
  const { at } = renderPixels(scene, PIXEL_ART);
  const { pixel } = headless(scene, PIXEL_ART);
  expect(range(SIDE).map((x) => pixel(x, SIDE / 2))).toEqual(range(SIDE).map((x) => at(x, SIDE / 2)));
});

test("snapping plays no part in the order by 'y'", () => {
  const root = sharedRoot({ ...PIXEL_ART, priorities: [{ name: 'floor', sort: 'y' }] });
  root.render(
    <>
      <Group name="lower" sort="tree" y={10.4}>
        <Sprite />
      </Group>
      <Sprite name="upper" y={10.2} />
    </>,
  );
  expect(root.drawList().map(({ name }) => name)).toEqual(['upper', 'lower']);
});

test('strict pixel art is the picture at the logical size, scaled up, on the canvas and in an export', () => {
  const scene = (
    <>
      <Circle x={5} y={5} radius={4.3} fill="gold" />
      <Sprite x={10} y={10} width={6} rotation={0.5} color="teal" />
    </>
  );
  const small = renderPixels(scene, { pixelArt: true });
  const root = sharedRoot({ pixelArt: 'strict', pixelRatio: 3 });
  root.render(scene);
  for (const [times, options] of [
    [3, {}],
    [2, { pixelRatio: 2 }],
  ]) {
    const side = 16 * times;
    const wanted = Array.from({ length: side * side }, (_, i) =>
      small.at(Math.floor((i % side) / times), Math.floor(i / side / times)),
    );
    expect([...root.readPixels(options).data]).toEqual(wanted.flat());
  }
});
