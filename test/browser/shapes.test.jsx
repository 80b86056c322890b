import { Camera, Circle, Group, Line, Polygon, Rect, Sprite, Translucent } from 'multiplane';
import { describe, expect, test } from 'vitest';
import { lettersOf } from '../support/files.js';
import { difference, expectPixel, flatTexture, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

const grey = (value) => [value, value, value];
/** In pixels, of white on black. */
const areaOf = ({ data }) => data.reduce((sum, value, i) => sum + (i % 4 === 0 ? value / 255 : 0), 0);

describe.each([false, true])('with antialias %s', (antialias) => {
  const draw = (element, side = 16) => renderPixels(element, { antialias, width: side, height: side });

  test('a rectangle on the grid is crisp, with its stroke centred on the edge', () => {
    const rect = <Rect x={3} y={3} width={4} height={4} fill="red" stroke="blue" strokeWidth={2} />;
    expect(lettersOf(draw(rect, 7))).toBe('bbbbbb. bbbbbb. bbrrbb. bbrrbb. bbbbbb. bbbbbb. .......');
  });

  test('a rectangle covers a pixel by its share of it', () => {
    const pixels = draw(<Rect x={2.25} y={2.5} anchor={0} width={8} />);
    expectPixel(pixels.at(2, 5), grey(191));
    expectPixel(pixels.at(10, 5), grey(64));
    expectPixel(pixels.at(2, 2), grey(96));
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

test('shapes share a draw with sprites, and blend, fade and hide as they do', () => {
  const root = sharedRoot({ background: '#404040' });
  root.render(
    <>
      <Sprite src={flatTexture([0, 0, 64, 255])} width={4} anchor={0} />
      <Circle x={2} y={2} radius={2} fill="#800000" blend="add" />
      <Line points={[0, 6, 16, 6]} strokeWidth={2} stroke="lime" flash={0.5} flashColor="blue" />
    </>,
  );
  expect(root.stats().drawCalls).toBe(1);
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
  expect(() => renderPixels(<Line points={[1, 2, 3]} />)).toThrow(
    '<Line> got points={[1, 2, 3]}. Expected up to 100000 points',
  );
});
