// Which pixels each class of shader is given, and when its program is linked.
import fc from 'fast-check';
import {
  Camera,
  Circle,
  conicGradient,
  Effect,
  Group,
  Light,
  Line,
  linearGradient,
  Mask,
  Mesh,
  Path,
  Polygon,
  radialGradient,
  Rect,
  Sprite,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import {
  difference,
  expectPixel,
  flatTexture,
  freshRoot,
  paintTexture,
  pixelsOf,
  sharedRoot,
} from '../support/pixels.js';
import { DRAW_BUDGET, linked, shadingOf } from '../support/shading.js';
import { watchGl } from '../support/spies.js';
import { workOf } from '../support/work.js';

const range = (count) => [...Array(count).keys()];
const SIZE = { width: 800, height: 600 };
const FULL = { x: 400, y: 300, width: 760, height: 560 };
const AREA = 760 * 560;
const src = flatTexture([255, 255, 255, 255]);
const shadow = { y: 2, blur: 3, color: '#0004' };

function shadingFor(element, options = SIZE) {
  const root = sharedRoot(options);
  root.render(element);
  return shadingOf(root);
}

describe('pixels', () => {
  test("a large sprite keeps a sprite's shader beside a dashed path, a shadowed box and a label", () => {
    const { plain, light, dear } = shadingFor(
      <>
        <Path d="M10 10L30 30L50 10" stroke="white" dash={[4, 4]} />
        <Sprite src={src} {...FULL} />
        <Rect x={100} y={40} cornerRadius={6} shadow={shadow} />
        <Text x={200} y={40} text="Label" stroke="black" />
      </>,
    );
    expect(plain).toBeGreaterThanOrEqual(AREA);
    expect(light + dear).toBeLessThan(AREA / 40);
  });

  test.each([
    ['a round box', { cornerRadius: 24 }],
    ['one with a stroke', { cornerRadius: [24, 0, 8, 60], fill: 'red', stroke: 'blue' }],
    ['a card', { cornerRadius: 12, shadow, fill: linearGradient({ stops: ['red', 'gold', 'blue'] }) }],
    ['a glow', { fill: radialGradient({ stops: ['red', 'transparent'] }) }],
  ])('%s has no dear pixel', (_, props) => {
    expect(shadingFor(<Rect {...FULL} {...props} />)).toMatchObject({ draws: 1, dear: 0 });
  });

  test('the inside of a large path has none', () => {
    const { light, dear } = shadingFor(<Path d="M20 300C20 -70 780 -70 780 300S20 670 20 300Z" />);
    expect(dear).toBeLessThan(light / 4);
  });

  test('a long curve shades little more than itself', () => {
    const { light, dear } = shadingFor(<Path d="M20 20C400 20 400 580 780 580" stroke="white" strokeWidth={2} />);
    expect([dear, light < AREA / 8]).toEqual([0, true]);
  });

  test('only the pictures that are drawn small are averaged', () => {
    const dense = paintTexture(64, 64, () => [255, 0, 0, 255]);
    const { averaged } = shadingFor([
      <Sprite key={0} src={src} {...FULL} />,
      <Sprite key={1} src={dense} x={9} y={9} width={8} />,
    ]);
    expect(averaged).toBeGreaterThanOrEqual(64);
    expect(averaged).toBeLessThan(200);
  });

  const note = (i, x, y) => (
    <Group key={i} x={x} y={y}>
      <Rect width={60} height={36} cornerRadius={6} shadow={shadow} fill={i * 9973} />
      <Text fontSize={10} y={-8} text={i % 10} />
      <Path d="M-20 4l8 8l12 -10l9 9" stroke="white" />
      <Circle x={22} y={-10} radius={3} fill={conicGradient({ stops: ['red', 'blue'] })} />
    </Group>
  );

  test.each([
    ['side by side', (i) => note(i, 40 + (i % 11) * 70, 25 + Math.floor(i / 11) * 44), 8],
    ['in a pile', (i) => note(i, 300 + ((i * 37) % 200), 200 + ((i * 23) % 150)), DRAW_BUDGET],
  ])('notes %s take few draws, and leave the paper under them plain', (_, noteAt, most) => {
    const { draws, plain } = shadingFor([<Sprite key="paper" src={src} {...FULL} />, range(140).map(noteAt)]);
    expect(draws).toBeLessThanOrEqual(most);
    expect(plain).toBeGreaterThanOrEqual(AREA);
  });

  test('bringing like quads together changes no pixel', () => {
    const size = { width: 160, height: 120 };
    const places = fc.array(fc.noBias(fc.tuple(fc.nat(160), fc.nat(120))), { minLength: 4, maxLength: 40 });
    const [live, plain] = [freshRoot(size), freshRoot(size)];
    const { extensions } = stages.get(plain).builder;
    extensions.shortcuts = { ...extensions.shortcuts, DrawSplitter: undefined };
    fc.assert(
      fc.property(places, fc.boolean(), (all, fades) => {
        const notes = all.map(([x, y], i) =>
          fades && i % 3 === 0 ? (
            <Translucent key={i} opacity={0.5}>
              {note(i, x, y)}
            </Translucent>
          ) : (
            note(i, x, y)
          ),
        );
        for (const root of [live, plain]) root.render(notes);
        expect(difference(pixelsOf(live), pixelsOf(plain))).toBeLessThanOrEqual(1);
      }),
      { seed: 5, numRuns: 12 },
    );
  });
});

test.each([
  ['side by side', (i) => ({ x: 40 + (i % 10) * 75, y: 30 + Math.floor(i / 10) * 110 }), Group, {}],
  ['in a crowd', (i) => ({ x: 300 + ((i * 37) % 120), y: 200 + ((i * 53) % 90) }), Group, {}],
  ['under a camera', (i) => ({ x: (i * 37) % 120, y: (i * 53) % 90 }), Camera, { x: 8, y: 4, zoom: 2 }],
  ['in a fade', (i) => ({ x: 300 + ((i * 37) % 120), y: 200 + ((i * 53) % 90) }), Translucent, { opacity: 0.5 }],
])(
  '50 characters of meshes, each with sprites for its health, take at most two draws %s',
  (_, placeOf, Parent, props) => {
    const skin = paintTexture(4, 4, (x, y) => [x * 80, y * 80, 255, 200]);
    const body = { src: skin, positions: [-20, 0, 20, 0, 0, 60], uvs: [0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };
    const [root, plain] = [freshRoot(SIZE), freshRoot(SIZE)];
    const crowd = (
      <Parent {...props}>
        {range(50).map((i) => (
          <Group key={i} {...placeOf(i)} opacity={i % 2 ? 1 : 0.7}>
            <Mesh {...body} />
            <Sprite width={40} height={8} color="red" />
            <Sprite src={skin} width={i + 4} height={4} rotation={i % 5 ? 0 : Math.PI / 2} color="lime" />
          </Group>
        ))}
      </Parent>
    );
    for (const each of [root, plain]) each.render(crowd);
    stages.get(plain).builder.extensions.quadHost = undefined;
    expect(difference(pixelsOf(root), pixelsOf(plain))).toBeLessThanOrEqual(1);
    expect(root.stats().drawCalls).toBeLessThanOrEqual(2);
  },
);

test('a zoom over outlines that do not scale writes no quad, and they keep their width', () => {
  const camera = createRef();
  const root = sharedRoot(SIZE);
  const stroke = { stroke: 'white', strokeWidth: 2, strokeScale: false };
  const kinds = [
    <Rect key={0} width={20} cornerRadius={3} {...stroke} />,
    <Path key={1} d="M-9 -9h18v18z" dash={[3, 2]} {...stroke} />,
    <Line key={2} points={[-9, 0, 9, 0]} {...stroke} />,
  ];
  const scene = (zoom) => (
    <Camera ref={camera} x={0} y={0} zoom={zoom}>
      {range(300).map((i) => (
        <Group key={i} x={(i % 20) * 25 - 250} y={Math.floor(i / 20) * 25 - 175}>
          {kinds[i % 3]}
        </Group>
      ))}
    </Camera>
  );
  root.render(scene(1.1));
  root.advance(0);
  camera.current.zoom = 1.3;
  expect(workOf(root, stages.get(root)).quadsWritten).toBe(0);
  // The line of index 152 runs level through (465, 300), so it covers the row on each side of that.
  const { at } = pixelsOf(root);
  // A GPU may place a corner a thirty-second of a pixel off.
  expectPixel(
    [298, 299, 300, 301].map((y) => at(465, y)[0]),
    [0, 255, 255, 0],
    8,
  );
  const fresh = freshRoot(SIZE);
  fresh.render(scene(1.3));
  expect(difference(pixelsOf(root), pixelsOf(fresh))).toBeLessThanOrEqual(1);
});

test('a dense line keeps its peaks, with a few segments to a column of pixels', () => {
  const root = freshRoot({ width: 128, height: 96 });
  const points = range(10_000).flatMap((i) => [i * 0.0128, i === 5039 ? 4 : 48 + ((i * 7919) % 41) - 20]);
  root.render(<Line points={points} strokeWidth={2} />);
  expect(workOf(root, stages.get(root)).bytesUploaded).toBeLessThan(10_000 * 32 * 3);
  const { at } = pixelsOf(root);
  expect([at(64, 6), at(30, 48), at(30, 20), at(30, 76)].map(([red]) => red)).toEqual([255, 255, 0, 0]);
});

test('each of 32 lamps lights its own place, and no other', () => {
  const root = sharedRoot({ width: 320, height: 160 });
  const placeOf = (i) => ({ x: 20.5 + (i % 8) * 40, y: 20.5 + Math.floor(i / 8) * 40 });
  root.render([
    <Light key="sky" kind="ambient" color="black" />,
    range(32).map((i) => <Light key={i} kind="point" range={15} {...placeOf(i)} />),
    <Sprite key="floor" lit anchor={0} width={320} height={160} />,
  ]);
  const { at } = pixelsOf(root);
  const seen = (i, dx, dy) => at(placeOf(i).x - 0.5 + dx, placeOf(i).y - 0.5 + dy)[0];
  // 12 from a lamp of range 15: (1 - 0.64)^2 times 7.5 / hypot(12, 7.5) is 0.0687 of the light, or 74 in sRGB.
  for (const i of range(32))
    expectPixel([seen(i, 0, 0), seen(i, -12, 0), seen(i, 0, 12), seen(i, 18, 18)], [255, 74, 74, 0]);
});

test('once a root has had time, the first use of an element links no program', async () => {
  const root = freshRoot({ width: 64, height: 64 });
  root.render(<Sprite src={src} />);
  root.advance(0);
  await linked(root);
  const links = watchGl('linkProgram');
  const corner = [0, 0, 30, 30, 10, 40];
  const two = [<Sprite key={0} src={src} width={20} />, <Sprite key={1} src={src} width={30} />];
  for (const element of [
    <Circle key="circle" />,
    <Rect key="gradient" fill={linearGradient({ stops: ['red', 'blue'] })} />,
    <Rect key="shadow" shadow={shadow} />,
    <Line key="line" points={corner} />,
    <Line key="dash" points={corner} dash={[2, 2]} />,
    <Line key="butt" points={[0, 0, 30, 30]} strokeCap="butt" />,
    <Polygon key="polygon" points={corner} />,
    <Text key="text" text="a" stroke="red" />,
    <Sprite key="tile" src={src} width={9} tile />,
    <Sprite key="lit" src={src} lit />,
    <Translucent key="fade" opacity={0.5}>
      {two}
    </Translucent>,
    <Mask key="mask" x={30} y={30} shape={<Circle />}>
      {two}
    </Mask>,
    <Effect key="blur" blur={2}>
      {two}
    </Effect>,
    <Mesh key="mesh" positions={corner} indices={[0, 1, 2]} />,
  ]) {
    root.render([<Sprite key="first" src={src} />, element]);
    root.advance(0);
    expect([element.key, links.mock.calls.length]).toEqual([element.key, 0]);
  }
});
