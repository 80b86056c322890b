import { Camera, Group, Rect } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { expectPixel, freshRoot, pixelsOf } from '../support/pixels.js';
import { workOf } from '../support/work.js';

test('a million rectangles mount, pan and drag', () => {
  const root = freshRoot({ width: 100, height: 100 });
  const [camera, held] = [createRef(), createRef()];
  const rectAt = (_, i) => (
    <Rect key={i} ref={i === 500_500 ? held : undefined} x={(i % 1000) * 20} y={Math.floor(i / 1000) * 20} width={10} />
  );
  root.render(
    <Camera ref={camera} x={0} y={0}>
      <Group>{Array.from({ length: 1e6 }, rectAt)}</Group>
    </Camera>,
  );
  root.advance(0);
  Object.assign(camera.current, { x: 10_000, y: 10_000 });
  expect(workOf(root, stages.get(root)).nodesVisited).toBeLessThan(500);
  Object.assign(held.current, { x: 10_010, y: 10_010, fill: 'red' });
  expect(workOf(root, stages.get(root)).nodesVisited).toBeLessThan(500);
  const { at } = pixelsOf(root);
  expectPixel(at(60, 60), [255, 0, 0]);
  expectPixel(at(50, 50), [0, 0, 0]);
  expectPixel(at(30, 30), [255, 255, 255]);
}, 300_000);
