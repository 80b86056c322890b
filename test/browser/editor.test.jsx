import { screen } from '@testing-library/dom';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { liveRoots } from '../../src/react/roots.js';
import { Editor } from '../../stories/editor/editor';
import { itemsOf } from '../support/draw-list.js';
import { mouse } from '../support/mouse.js';
import { mountPage } from '../support/page.js';
import { expectPixel, frames } from '../support/pixels.js';
import { DRAW_BUDGET, shadingOf } from '../support/shading.js';
import { callsOf } from '../support/spies.js';

async function open(props, size) {
  const page = mountPage(size);
  page.render(<Editor {...props} />);
  const { root, canvas } = liveRoots.list.at(-1);
  await root.ready();
  return { root, canvas };
}

test('a diagram is edited with a real mouse and keyboard, and exported', async () => {
  const { root, canvas } = await open({ count: 100, start: { x: -300, y: 0, zoom: 1 } }, 'width: 400px; height: 400px');
  await userEvent.click(screen.getByRole('button', { name: '+ Alert' }));
  const input = await screen.findByRole('textbox', { name: 'Title' });
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const middle = { x: x + width / 2, y: y + height / 2 };
  // The card is 184 wide and in the middle, and the input starts 48 into it.
  expect(input.getBoundingClientRect().x).toBeCloseTo(middle.x - 92 + 48, 0);
  await userEvent.keyboard('<b>Disk</b> is nearly full again{Enter}');
  await expect.poll(() => screen.queryByRole('textbox')).toBeNull();
  expect(itemsOf(root.drawList()).at(-2).text).toBe('<b>Disk</b> is nearly full again');

  await mouse.drag(middle, { x: middle.x + 30, y: middle.y + 40 });
  await expect
    .poll(() => root.hitTest(width / 2 + 30, height / 2 + 65)[0])
    .toMatchObject({ name: 'card 100', x: expect.closeTo(-362), y: expect.closeTo(10) });

  const clicks = callsOf(HTMLAnchorElement, 'click');
  const saved = new Promise((resolve) =>
    clicks.mockImplementation(function () {
      resolve(fetch(this.href).then((response) => response.blob()));
    }),
  );
  await userEvent.click(screen.getByRole('button', { name: 'Export PNG' }));
  const picture = await createImageBitmap(await saved);
  expect([(await saved).type, picture.width, picture.height]).toEqual(['image/png', (184 + 64) * 2, (60 + 64) * 2]);
  const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  context.drawImage(picture, 0, 0);
  // Halfway between #f2705c and #d63d5e, at the card's left edge, where no outline of a selection is left.
  expectPixel([...context.getImageData(65, 124, 1, 1).data], [228, 86, 93], 2);
});

const openAt = (zoom) => open({ start: { x: 5600, y: 2900, zoom } }, 'width: 1280px; height: 720px');
const dearShareOf = ({ plain, light, dear }) => dear / (plain + light);

test('2,000 cards take few draws and under 128 MB at any zoom, and few dear pixels down to 8%', async () => {
  const { root, canvas } = await openAt(16);
  const { x, y } = canvas.getBoundingClientRect();
  const dearShares = [];
  for (const percent of [1600, 828, 429, 222, 115, 59, 31, 16, 8, 5]) {
    await expect.poll(() => screen.getByRole('status').textContent).toBe(`0 of 2000 selected, ${percent}%`);
    await frames(1);
    await root.ready();
    const shading = shadingOf(root);
    expect(shading.draws).toBeLessThanOrEqual(DRAW_BUDGET);
    if (percent >= 8) dearShares.push(dearShareOf(shading));
    expect(root.stats().gpuBytes).toBeLessThan(128e6);
    canvas.dispatchEvent(new WheelEvent('wheel', { clientX: x + 640, clientY: y + 340, deltaY: 380, bubbles: true }));
  }
  expect(Math.max(...dearShares)).toBeLessThan(1 / 2);
});

// Each card's quads then overlap those of the card above, so their classes cannot be drawn apart within the budget.
test.fails('they take few dear pixels at 5% too', async () => {
  const { root } = await openAt(0.05);
  expect(dearShareOf(shadingOf(root))).toBeLessThan(1 / 2);
});
