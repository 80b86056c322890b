import { Camera, Circle, Group, Line, Polygon, Rect, Sprite, Text, Translucent } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { lettersOf } from '../support/files.js';
import { difference, expectPixel, flatTexture, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { DRAW_BUDGET, shadingOf } from '../support/shading.js';

const grey = (value) => [value, value, value];
/** In pixels, of white on black. */
const areaOf = ({ data }) => data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value / 255 : 0), 0);

describe.each([false, true])('with antialias %s', (antialias) => {
  const draw = (element, side = 16) => renderPixels(element, { antialias, width: side, height: side });

  test('a rectangle on the grid is crisp, with its stroke centred on the edge', () => {
    const rect = <Rect x={3} y={3} width={4} height={4} fill="red" stroke="blue" strokeWidth={2} />;
    expect(lettersOf(draw(rect, 7))).toBe('bbbbbb. bbbbbb. bbrrbb. bbrrbb. bbbbbb. bbbbbb. .......');
  });

  test('a stroke and a hairline cover a pixel by their share of it', () => {
    const pixels = draw(<Rect x={2.75} y={3} anchor={0} width={8} fill="white" stroke="white" />);
    expectPixel(pixels.at(2, 5), grey(191));
    expectPixel(pixels.at(11, 5), grey(64));
    expectPixel(pixels.at(2, 2), grey(96));
    expectPixel(draw(<Rect x={2.1} anchor={0} width={0.2} height={16} />).at(2, 5), grey(51));
  });

  test.each(antialias ? [0, 0.3] : [0, Math.PI / 2])('square rectangles turned by %s meet with no seam', (rotation) => {
    const cells = Array.from({ length: 400 }, (_, i) => (
      <Rect key={i} x={(i % 20) * 5 - 50} y={Math.floor(i / 20) * 5 - 50} width={5} fill="#fff8" />
    ));
    const { data } = draw(
      <Camera x={0.3} y={0.1} zoom={2.37} rotation={rotation}>
        {cells}
      </Camera>,
      100,
    );
    expect(new Set(data.filter((_, i) => i % 4 === 0))).toEqual(new Set([136]));
  });

  test('a rectangle that is turned through its ref has smooth edges', () => {
    const ref = createRef();
    const root = sharedRoot({ antialias });
    root.render(<Rect ref={ref} x={8} y={8} width={9} />);
    root.advance(0);
    ref.current.rotation = 0.3;
    const pixels = pixelsOf(root);
    expect(pixels.data.filter((value) => value > 20 && value < 235).length).toBeGreaterThan(30);
    expect(difference(pixels, draw(<Rect x={8} y={8} width={9} rotation={0.3} />))).toBe(0);
  });

  test('a round edge covers a pixel by 0.5 + radius - distance', () => {
    // The centre of pixel (11, 12) is 5 from (8.5, 8.5).
    expectPixel(draw(<Circle x={8.5} y={8.5} radius={5.25} />).at(11, 12), grey(191));
    expectPixel(draw(<Rect x={13.75} y={13.75} anchor={1} width={12} cornerRadius={5.25} />).at(11, 12), grey(191));
  });

  test.each([
    ['a circle', <Circle radius={20} />, Math.PI * 400],
    ['a ring', <Circle radius={20} stroke="white" strokeWidth={0.5} />, Math.PI * 20],
    ['a concave polygon', <Polygon points={[-20, -20, 20, -20, 20, 20, 0, 0, -20, 20]} />, 1200],
    [
      'the same the other way round',
      <Polygon
        points={[
          { x: -20, y: 20 },
          { x: 0, y: 0 },
          { x: 20, y: 20 },
          { x: 20, y: -20 },
          { x: -20, y: -20 },
        ]}
      />,
      1200,
    ],
    [
      'a line with round ends',
      <Line
        points={[
          [-20, -15],
          [20, 15],
        ]}
        strokeWidth={4}
      />,
      200 + Math.PI * 4,
    ],
  ])('%s has its true area, at any scale', (_, shape, area) => {
    for (const scale of [0.3, 1, 3]) {
      const pixels = draw(
        <Group x={100.3} y={99.6} rotation={0.4} scale={scale}>
          {shape}
        </Group>,
        200,
      );
      expect(areaOf(pixels) / (area * scale ** 2)).toBeCloseTo(1, 1);
    }
  });

  test('a translucent line does not darken where it joins or crosses itself', () => {
    const line = <Line points={[10, 10, 90, 90, 90, 10, 10, 90]} strokeWidth={9} opacity={0.5} />;
    const pixels = draw(line, 100);
    for (const [x, y] of [
      [50, 50],
      [88, 86],
      [30, 30],
    ])
      expectPixel(pixels.at(x, y), grey(128));
    expect(pixels.data.filter((value, i) => i % 4 === 0 && value > 129)).toHaveLength(0);
  });

  test('a polygon that overlaps itself has no seams inside', () => {
    const points = [0, 1, 2, 3, 4].map((i) => [Math.sin(i * 0.8 * Math.PI) * 90, Math.cos(i * 0.8 * Math.PI) * 90]);
    const pixels = draw(<Polygon x={100} y={100} points={points} fill="#fff8" />, 200);
    for (let y = 70; y < 170; y++) expectPixel(pixels.at(100, y), grey(136));
  });
});

test('shapes stay smooth when a camera zooms far out, as if they were mounted there', () => {
  const scene = (zoom) => (
    <Camera x={0} y={0} zoom={zoom}>
      <Circle radius={41} x={-20} />
      <Line points={[0, -70, 70, 60]} strokeWidth={5} />
    </Camera>
  );
  const wanted = renderPixels(scene(0.1));
  const root = sharedRoot();
  root.render(scene(8));
  root.advance(0);
  root.render(scene(0.1));
  expect(difference(pixelsOf(root), wanted)).toBe(0);
});

test('shapes blend, fade and hide as sprites do', () => {
  const root = sharedRoot({ background: '#404040' });
  root.render(
    <>
      <Sprite src={flatTexture([0, 0, 64, 255])} width={4} anchor={0} />
      <Circle x={2} y={2} radius={2} fill="#800000" blend="add" />
      <Line points={[0, 6, 16, 6]} strokeWidth={2} stroke="lime" flash={0.5} flashColor="blue" />
    </>,
  );
  const { draws, dear } = shadingOf(root);
  expect([draws <= DRAW_BUDGET, dear]).toEqual([true, 0]);
  expectPixel(pixelsOf(root).at(2, 2), [128, 0, 64]);
  expectPixel(pixelsOf(root).at(8, 6), [0, 128, 128]);

  const pixels = renderPixels(
    <Translucent opacity={0.5}>
      <Circle x={8} y={8} z={1} radius={6} fill="red" alpha={false} />
      <Rect x={8} y={8} fill="lime" depthTest />
    </Translucent>,
  );
  expectPixel(pixels.at(8, 8), [128, 0, 0]);
  expectPixel(pixels.at(2, 2), [0, 128, 0]);
});

test('bad points are refused', () => {
  expect(() => renderPixels(<Line points={[1, 2, 3]} />)).toThrow('<Line> got points={[1, 2, 3]}. Expected points as');
});

test.each([
  ['a circle', (props) => <Circle {...props} radius={20} />],
  ['a line', (props) => <Line {...props} points={[-20, -20, 20, 20]} strokeWidth={8} />],
  ['a text', (props) => <Text {...props} fontSize={30} text="Hi" />],
])('%s that moves along a tilted floor looks as if it were mounted there', (_, make) => {
  const scene = (props) => (
    <Camera x={0} y={0} rotationX={-1} perspective={120}>
      {make(props)}
    </Camera>
  );
  const size = { width: 200, height: 200 };
  for (const [from, to] of [
    [{ y: 80 }, { y: -900 }],
    [{ y: -900 }, { y: 80 }],
    [{ y: -80 }, { y: 900 }],
    [{ x: 0 }, { x: 90 }],
  ]) {
    const wanted = renderPixels(scene(to), size);
    const root = sharedRoot(size);
    root.render(scene(from));
    root.advance(0);
    root.render(scene(to));
    expect(difference(pixelsOf(root), wanted)).toBe(0);
  }
});

test.each(['none', null])('a fill or a stroke of %s is no paint', (none) => {
  const shapes = [
    <Rect x={2} y={2} width={2} fill={none} stroke="lime" strokeWidth={0} />,
    <Circle fill={none} />,
    <Polygon points={[0, 0, 9, 0, 0, 9]} fill={none} stroke={none} />,
    <Line points={[0, 0, 9, 9]} stroke={none} />,
  ];
  for (const shape of shapes) expect(areaOf(renderPixels(shape))).toBe(0);
  const ring = <Rect x={2.5} y={2.5} width={2} fill={none} stroke="red" />;
  expect(lettersOf(renderPixels(ring, { width: 5, height: 5 }))).toBe('..... .rrr. .r.r. .rrr. .....');
  expect(areaOf(renderPixels(<Rect x={8} y={8} width={4} stroke={none} />))).toBe(16);
});
