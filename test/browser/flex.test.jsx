import { screen } from '@testing-library/dom';
import { Canvas, Rect, Text } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { createRef } from 'react';
import { beforeEach, expect, test } from 'vitest';
import { itemsOf } from '../support/draw-list.js';
import { lettersOf } from '../support/files.js';
import { startLayout } from '../support/layout.jsx';
import { mountPage } from '../support/page.js';
import { expectPixel, frames, paintTexture, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { callsOf } from '../support/spies.js';

beforeEach(startLayout);

test('a box is painted behind its items, with its stroke, corners and shadow', () => {
  const picture = renderPixels(
    <Flex
      x={4}
      y={4}
      padding={8}
      fill="blue"
      stroke="lime"
      strokeWidth={2}
      cornerRadius={[8, 0, 0, 0]}
      shadow={{ color: 'white', x: 4 }}
    >
      <Rect width={4} fill="red" />
    </Flex>,
    { width: 32, height: 32 },
  );
  expect(lettersOf(picture).split(' ')[14]).toMatch(/^\.{3}ggb{7}r{4}b{7}ggwww..\.\.$/);
  expectPixel(picture.at(4, 4), [0, 0, 0]);
});

test('or by a nine-slice', () => {
  const src = paintTexture(3, 3, (x, y) => (x === 1 && y === 1 ? [0, 0, 255, 255] : [255, 0, 0, 255]), {
    filter: 'nearest',
  });
  expect(lettersOf(renderPixels(<Flex src={src} slice={1} width={5} height={3} />, { width: 6, height: 3 }))).toBe(
    'rrrrr. rbbbr. rrrrr.',
  );
});

test('a scroll of 10,000 rows clips them, and paints and draws only those in view', () => {
  const root = sharedRoot({ width: 100, height: 120 });
  const ref = createRef();
  const paints = callsOf(CanvasRenderingContext2D, 'fillText');
  root.render(
    <Scroll ref={ref} flexDirection="column" width={100} height={100}>
      {Array.from({ length: 10_000 }, (_, i) => (
        <Flex key={i} height={20} fill={i % 2 ? 'red' : 'blue'}>
          <Text>{i}</Text>
        </Flex>
      ))}
    </Scroll>,
  );
  const texts = () => itemsOf(root.drawList()).flatMap(({ text }) => text ?? []);
  expect(texts()).toEqual(['0', '1', '2', '3', '4', '5', '6']);
  ref.current.scrollY = 100_010;
  const picture = pixelsOf(root);
  expect([5, 15, 99, 100].map((y) => picture.at(90, y).slice(0, 3))).toEqual([
    [0, 0, 255],
    [255, 0, 0],
    [255, 0, 0],
    [0, 0, 0],
  ]);
  expect(texts()).toContain('5003');
  expect(texts().length).toBeLessThanOrEqual(10);
  expect(paints.mock.calls.length).toBeGreaterThan(10);
  expect(paints.mock.calls.length).toBeLessThanOrEqual(17);
});

test('a scroll follows the focus and the keys, and leaves the wheel to the page at its end', async () => {
  const ref = createRef();
  const page = mountPage();
  page.render(
    <Canvas width={100} height={100}>
      <Scroll ref={ref} flexDirection="column" width={100} height={100}>
        {Array.from({ length: 20 }, (_, i) => (
          <Flex key={i} role="button" aria-label={`Row ${i}`} height={20} />
        ))}
      </Scroll>
    </Canvas>,
  );
  const row = await screen.findByRole('button', { name: 'Row 12' });
  // A press that leaves sideways is over.
  const fire = (type, across) => {
    const { x, y } = page.element.querySelector('canvas').getBoundingClientRect();
    page.element
      .querySelector('canvas')
      .dispatchEvent(new PointerEvent(type, { clientX: x + across, clientY: y + 5, buttons: 1, bubbles: true }));
  };
  fire('pointerdown', 50);
  fire('pointermove', 150);
  row.focus();
  expect(ref.current.scrollY).toBe(13 * 20 - 100);
  const press = (key) => (
    row.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true })),
    ref.current.scrollY
  );
  expect(['ArrowUp', 'Home', 'PageDown', 'End'].map(press)).toEqual([120, 0, 87.5, 300]);
  await frames(2);
  const canvas = page.element.querySelector('canvas');
  const { x, y } = canvas.getBoundingClientRect();
  const reachesPage = (deltaY) =>
    canvas.dispatchEvent(
      new WheelEvent('wheel', { clientX: x + 50, clientY: y + 50, deltaY, bubbles: true, cancelable: true }),
    );
  expect([-30, 50, 50].map(reachesPage)).toEqual([false, false, true]);
});
