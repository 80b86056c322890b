// Text is painted together, and a move of the view spreads its work over frames. A finished picture shows none of that.
import { Camera, Group, Rect, Text } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { difference, freshRoot, shownOn } from '../support/pixels.js';
import { callsOf, watchGl } from '../support/spies.js';

const range = (count) => [...Array(count).keys()];
const SIZE = { width: 640, height: 480 };

/** 1,200 labels on cards, 60 by 24 apart. */
const board = (props) => (
  <Camera {...props}>
    {range(1200).map((i) => (
      <Group key={i} x={(i % 30) * 60 - 900} y={Math.floor(i / 30) * 24 - 480}>
        <Rect width={56} height={20} cornerRadius={4} fill="navy" />
        <Text fontSize={14} text={`N ${i}`} />
      </Group>
    ))}
  </Camera>
);

function open(zoom) {
  const [canvas, camera] = [document.createElement('canvas'), createRef()];
  const root = freshRoot(SIZE, canvas);
  root.render(board({ ref: camera, zoom }));
  root.advance(0);
  const paints = callsOf(CanvasRenderingContext2D, 'fillText');
  const paintsOfFrame = () => (paints.mockClear(), root.advance(0), paints.mock.calls.length);
  return { root, canvas, camera: camera.current, paintsOfFrame, scene: stages.get(root).scene };
}

function mounted(zoom, options) {
  const root = freshRoot(SIZE);
  root.render(board({ zoom }));
  return root.readPixels(options);
}

test('200 labels that change in each frame take no read-back, and a few uploads', () => {
  const [canvas, fresh] = [document.createElement('canvas'), freshRoot(SIZE)];
  const root = freshRoot(SIZE, canvas);
  const labels = (frame) =>
    range(200).map((i) => (
      <Text key={i} x={30 + (i % 10) * 62} y={12 + Math.floor(i / 10) * 22} text={i * 7 + frame * 2000} />
    ));
  const [reads, uploads] = [callsOf(CanvasRenderingContext2D, 'getImageData'), watchGl('texSubImage2D')];
  for (const frame of range(3)) {
    uploads.mockClear();
    root.render(labels(frame));
    root.advance(0);
    expect(
      uploads.mock.calls.filter((args) => args[7] === WebGL2RenderingContext.UNSIGNED_BYTE).length,
    ).toBeLessThanOrEqual(10);
  }
  expect(reads).not.toHaveBeenCalled();
  fresh.render(labels(2));
  expect(difference(shownOn(canvas), fresh.readPixels())).toBe(0);
});

test('a jump to where labels are too small to read paints none, and still shows where they are', () => {
  const { canvas, camera, paintsOfFrame } = open(4);
  camera.zoom = 0.24;
  expect(range(30).map(paintsOfFrame)).toEqual(Array(30).fill(0));
  // The cards have no red in them.
  expect(shownOn(canvas).data.filter((value, i) => i % 4 === 0 && value > 50).length).toBeGreaterThan(1200 * 3);
});

test.each([
  ['an outline alone', { color: 'transparent', stroke: 'red', text: 'abcdefgh' }, [0, 15]],
  ['a span alone', { color: 'transparent', children: <Text color="red">abcdefgh</Text> }, [0, 15]],
  ['an indent', { color: 'red', text: `${' '.repeat(25)}abcd   ` }, [28, 35]],
])('the bar for %s is where its ink would be', (_, props, span) => {
  const canvas = document.createElement('canvas');
  const root = freshRoot({ width: 64, height: 5 }, canvas);
  root.render(<Text anchor={0} fontSize={4} {...props} />);
  root.advance(0);
  const { data } = shownOn(canvas);
  const inked = range(64).filter((x) => data[(2 * 64 + x) * 4] > 50);
  expect([inked[0], inked.at(-1)]).toEqual(span);
});

test.each([
  ['a jump', [0.45]],
  ['a zoom across a step', [0.52, 0.51, 0.505, 0.49]],
])('after %s, a frame paints few labels, and the canvas catches up by itself', (name, zooms) => {
  const { canvas, camera, paintsOfFrame, scene } = open(name === 'a jump' ? 4 : 0.53);
  const counts = zooms.map((zoom) => ((camera.zoom = zoom), paintsOfFrame()));
  expect(scene.stale).toBe(true);
  while (scene.stale && counts.length < 100) counts.push(paintsOfFrame());
  expect(Math.max(...counts)).toBeLessThan(150);
  expect(counts.length).toBeLessThan(60);
  expect(difference(shownOn(canvas), mounted(zooms.at(-1)))).toBeLessThanOrEqual(1);
});

test.each([0.45, 0.24])('ready, readPixels and exports see no stand-in at a zoom of %d', async (zoom) => {
  const bounds = { x: 100, y: 100, width: 200, height: 100 };
  const jumped = () => {
    const opened = open(4);
    opened.camera.zoom = zoom;
    opened.root.advance(0);
    return opened;
  };
  expect(difference(jumped().root.readPixels(), mounted(zoom))).toBeLessThanOrEqual(1);
  expect(difference(jumped().root.readPixels({ bounds }), mounted(zoom, { bounds }))).toBeLessThanOrEqual(1);
  const { root, canvas } = jumped();
  await root.ready();
  expect(difference(shownOn(canvas), mounted(zoom))).toBeLessThanOrEqual(1);
});

test('what is mounted is painted at once, however much it is', () => {
  const { canvas, scene } = open(0.45);
  expect([scene.stale, difference(shownOn(canvas), mounted(0.45))]).toEqual([false, 0]);
});
