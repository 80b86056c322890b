// A world that is moved or scaled, under a camera that makes up for it, gives the same picture.
import {
  box,
  Camera,
  Circle,
  createTileMap,
  Effect,
  Group,
  Light,
  Line,
  linearGradient,
  Mask,
  Mesh,
  Model,
  Path,
  Polygon,
  Rect,
  Rope,
  Sprite,
  Swarm,
  Text,
  TileMap,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { expectPixel, paintTexture, renderPixels } from '../support/pixels.js';

const SIZE = { width: 96, height: 64, antialias: true };
const checks = paintTexture(4, 4, (x, y) => ((x + y) % 2 ? [255, 200, 0, 255] : [0, 90, 255, 255]));
const map = createTileMap({ frames: [checks], data: [0, -1, 0, 0], columns: 2, tileWidth: 4, tileHeight: 4 });
const cube = box(1);

/** Each is given `p`, which takes a pixel's x or y into the world, and `n`, which does the same for a length. */
const SCENES = {
  sprite: (p, n) => <Sprite src={checks} x={p(40.25)} y={p(30.5)} width={n(30)} rotation={0.3} />,
  'sprite with a child': (p, n) => (
    <Sprite x={p(40)} y={p(30)} width={n(20)}>
      <Sprite x={n(20.5)} width={n(9)} color="red" />
    </Sprite>
  ),
  rect: (p, n) => <Rect x={p(48)} y={p(32)} width={n(41)} height={n(20)} />,
  'round rect': (p, n) => (
    <Rect
      x={p(48)}
      y={p(30)}
      width={n(50)}
      height={n(30)}
      cornerRadius={n(8)}
      fill="teal"
      stroke="white"
      strokeWidth={n(3)}
      shadow={{ y: n(6), blur: n(3), color: 'red' }}
    />
  ),
  circle: (p, n) => (
    <Circle x={p(48.3)} y={p(32)} radius={n(20)} stroke="white" strokeWidth={n(4)} dash={[n(9), n(7)]} />
  ),
  path: (p, n) => (
    <Path
      d={`M${p(10)} ${p(50)}C${p(20)} ${p(0)} ${p(60)} ${p(60)} ${p(85)} ${p(10)}`}
      stroke="white"
      strokeWidth={n(3)}
    />
  ),
  polygon: (p, n) => (
    <Polygon
      points={[20, 10, 70, 15, 50, 45].map(p)}
      fill={linearGradient({ stops: ['red', 'blue'] })}
      shadow={{ y: n(8), blur: n(3), color: 'lime' }}
    />
  ),
  hairline: (p) => <Line points={[5, 10, 50, 50, 90, 20].map(p)} strokeWidth={2} strokeScale={false} />,
  rope: (p, n) => <Rope src={checks} points={[10, 10, 50, 40, 85, 20].map(p)} width={n(10)} />,
  mesh: (p) => <Mesh positions={[10, 10, 80, 20, 40, 55].map(p)} indices={[0, 1, 2]} />,
  swarm: (p, n) => (
    <Swarm
      src={checks}
      width={n(12)}
      columns={{ x: Float64Array.of(p(20.5), p(60)), y: Float64Array.of(p(20), p(40.25)) }}
    />
  ),
  map: (p, n) => <TileMap src={map} x={p(20)} y={p(10)} scale={n(5)} />,
  mask: (p, n) => (
    <Mask shape={<Circle x={p(48)} y={p(32)} radius={n(20)} />}>
      <Sprite x={p(60)} y={p(32)} width={n(40)} />
    </Mask>
  ),
  blur: (p, n) => (
    <Effect blur={n(2)}>
      <Sprite x={p(48)} y={p(32)} width={n(20)} />
    </Effect>
  ),
};

/** These have depth, which a zoom leaves as it is, so they are only moved. */
const DEEP_SCENES = {
  model: (p) => <Model geometry={cube} size={30} x={p(48)} y={p(32)} rotationX={0.5} rotationY={0.5} />,
  lamp: (p) => (
    <>
      <Light kind="ambient" intensity={0.1} />
      <Light kind="point" x={p(30)} y={p(30)} z={10} range={50} />
      <Sprite lit x={p(48)} y={p(32)} width={90} />
    </>
  ),
};

function pictureOf(scene, offset, zoom, options) {
  const [p, n] = [(at) => offset + at / zoom, (length) => length / zoom];
  const camera = (
    <Camera x={p(48)} y={p(32)} zoom={zoom}>
      {scene(p, n)}
    </Camera>
  );
  return renderPixels(camera, { ...SIZE, ...options });
}

/** A tenth of a pixel changes an edge by a tenth of 255. Where edges are multisampled, one of four samples may change sides. */
function expectAlike(actual, expected) {
  const steps = Array.from(actual.data, (value, i) => Math.abs(value - expected.data[i]));
  expect(expected.data.some((value, i) => i % 4 < 3 && value > 100)).toBe(true);
  expect(Math.max(...steps)).toBeLessThanOrEqual(65);
  expect(steps.filter((step) => step > 26).length).toBeLessThanOrEqual(12);
}

const FAR = [
  [1e6, 8],
  [-1e8, 8],
  [1.7e9, 1],
  [1e11, 1],
];
const ZOOMED = [
  [0, 1e9],
  [0, 1e-9],
  [500, 1e9],
  [12.5, 1e5],
  [1e12, 1e-5],
];

describe.each(Object.keys(SCENES))('%s', (name) => {
  test.each([...FAR, ...ZOOMED])('at %d, under a zoom of %d', (offset, zoom) => {
    expectAlike(pictureOf(SCENES[name], offset, zoom), pictureOf(SCENES[name], 0, 1));
  });
});

describe.each(Object.keys(DEEP_SCENES))('%s', (name) => {
  test.each([1e6, -1e8, 1e11])('at %d', (offset) => {
    expectAlike(pictureOf(DEEP_SCENES[name], offset, 1), pictureOf(DEEP_SCENES[name], 0, 1));
  });
});

test.each(['sprite', 'sprite with a child', 'swarm'])('pixel art far away: %s', (name) => {
  const [far, near] = [1e9, 0].map((offset) => pictureOf(SCENES[name], offset, 1, { pixelArt: true }));
  expectAlike(far, near);
});

/** The box of what is at least half lit, and how much light there is in all. */
function inkOf({ data, width }) {
  const lit = [...data.keys()]
    .filter((i) => i % 4 === 0 && data[i] > 110)
    .map((i) => [(i / 4) % width, Math.floor(i / 4 / width)]);
  const [xs, ys] = [0, 1].map((axis) => lit.map((point) => point[axis]));
  const light = data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0);
  return { edges: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)], light };
}

test.each([...FAR, ...ZOOMED, [0, 0.001], [0, 10_000], [0, 50], [0, 0.03]])(
  'text at %d, under a zoom of %d',
  (offset, zoom) => {
    const scene = (p, n) => (
      <Text x={p(48)} y={p(32)} fontSize={n(24)} letterSpacing={n(1)} maxWidth={n(80)} text="Hill Top" />
    );
    const [actual, expected] = [inkOf(pictureOf(scene, offset, zoom)), inkOf(pictureOf(scene, 0, 1))];
    for (const [i, edge] of expected.edges.entries()) expect(Math.abs(actual.edges[i] - edge)).toBeLessThanOrEqual(1);
    expect(actual.light / expected.light).toBeCloseTo(1, 0.7);
  },
);

test('a line in Unix seconds keeps a spike of one sample, in its picture and in its bounds', () => {
  const line = createRef();
  const chartFrom = (start) => (
    <Group scaleX={0.16}>
      <Line
        ref={line}
        x={-start}
        points={Array.from({ length: 600 }, (_, i) => [start + i, i === 300 ? 5 : 40])}
        strokeWidth={2}
        strokeScale={false}
      />
    </Group>
  );
  const [expected, pixels] = [0, 1.7e9].map((start) => renderPixels(chartFrom(start), SIZE));
  expectAlike(pixels, expected);
  expectPixel(pixels.at(48, 10), [255, 255, 255], 40);
  expectPixel(pixels.at(20, 10), [0, 0, 0]);
  // From 5 to 40, and half the stroke each way.
  expect([line.current.getBounds().y, line.current.getBounds().height]).toEqual([
    expect.closeTo(4),
    expect.closeTo(37),
  ]);
});
