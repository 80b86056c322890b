import { fireEvent, screen, within } from '@testing-library/dom';
import { Canvas, Group, Sprite, Translucent, useFrame } from 'multiplane';
import { Inspector } from 'multiplane/devtools';
import { createRef } from 'react';
import { beforeEach, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { mouse, pointIn } from '../support/mouse.js';
import { mountPage } from '../support/page.js';
import { frames, pixelsOf } from '../support/pixels.js';

const root = createRef();
const text = () => screen.getByRole('region', { name: 'Inspector' }).textContent;
const row = (name) => screen.getByRole('button', { name: new RegExp(`"${name}"`) });

beforeEach(async () => {
  mountPage().render(
    <>
      <Canvas ref={root} width={200} height={100} pixelRatio={1}>
        <Sprite name="glow" priority="shot" blend="add" color="blue" x={50} y={50} />
        <Sprite name="floor" alpha={false} color="red" x={50} y={50} />
        <Translucent name="ghost" opacity={0.5} x={150} y={50}>
          <Sprite name="body" />
          <Sprite name="head" y={-20} width={10} />
        </Translucent>
        <Sprite name="secret" opacity={0} />
      </Canvas>
      <Inspector />
    </>,
  );
  await screen.findByRole('list', { name: 'shot / add' });
});

test('lists the frame by priority and pass, with the path of each translucent', () => {
  const lists = screen.getAllByRole('list').map((list) => [list.ariaLabel, within(list).getAllByRole('button').length]);
  expect(lists).toEqual([
    ['background / solid', 1],
    ['background / alpha', 3],
    ['shot / add', 1],
    ['not drawn', 1],
  ]);
  expect(row('ghost').textContent).toContain('packed path');
});

test('shows draw calls, memory and frame time', async () => {
  const { drawCalls, gpuBytes } = root.current.stats();
  expect(text()).toContain(`4 items, ${drawCalls} draw calls, 1 capture`);
  expect(text()).toContain(`${(gpuBytes / 2 ** 20).toFixed(1)} MB`);
  root.current.advance(0.1);
  await expect.poll(text).toMatch(/\d ms a frame/);
});

test('outlines the item whose row is hovered', async () => {
  await mouse.move(pointIn(row('head')));
  await expect
    .poll(() => document.querySelector('[data-inspector=outline]')?.style)
    .toMatchObject({ left: '145px', top: '25px', width: '10px' });
});

test('picks from the canvas, and says why the item is where it is', async () => {
  await mouse.click(pointIn(screen.getByRole('button', { name: 'Pick' })));
  await mouse.click(pointIn(document.querySelector('canvas'), 0.25));
  await expect.poll(() => row('glow').ariaExpanded).toBe('true');
  expect(text()).toMatch(/Priority "shot", its own\.\s+Pass "add", since that is its blend/);
});

test('says why an item is not drawn', async () => {
  row('secret').click();
  await expect.poll(text).toContain('Not drawn: it has an opacity of 0.');
});

test('steps through the frame', async () => {
  for (const [value, color] of [
    [0, [0, 0, 0, 255]],
    [1, [255, 0, 0, 255]],
    [4, [255, 0, 255, 255]],
  ]) {
    fireEvent.change(screen.getByRole('slider', { name: 'Items drawn' }), { target: { value } });
    await expect.poll(() => pixelsOf(root.current).at(50, 50)).toEqual(color);
  }
});

test('Escape cancels a pick', async () => {
  await userEvent.click(screen.getByRole('button', { name: 'Pick' }));
  await userEvent.keyboard('{Escape}');
  expect(screen.getByRole('button', { name: 'Pick' }).ariaPressed).toBe('false');
});

test('around a canvas, it lies clear of that, shows only that, scrolls to a pick, and pauses', async () => {
  let ticks = 0;
  function Crowd() {
    useFrame(() => ticks++);
    return (
      <Group sort="y">
        {Array.from({ length: 60 }, (_, i) => (
          <Group key={i} sort="tree" x={50} y={i}>
            <Sprite name={`walker ${i}`} />
          </Group>
        ))}
      </Group>
    );
  }
  screen.getByRole('button', { name: 'Hide inspector' }).click();
  const { element, render } = mountPage();
  render(
    <Inspector>
      <Canvas width={100} height={100}>
        <Crowd />
      </Canvas>
    </Inspector>,
  );
  const own = within(element);
  const panel = own.getByRole('region');
  await expect.poll(() => panel.textContent).toContain('60 items, 1 draw call,');
  const canvas = element.querySelector('canvas');
  expect([own.queryByRole('combobox'), document.elementFromPoint(...Object.values(pointIn(canvas, 0.99)))]).toEqual([
    null,
    canvas,
  ]);

  await userEvent.click(own.getByRole('button', { name: 'Pause' }));
  const before = ticks;
  await frames(3);
  own.getByRole('button', { name: 'Step' }).click();
  expect(ticks).toBe(before + 1);

  await userEvent.click(own.getByRole('button', { name: 'Pick' }));
  await mouse.click(pointIn(canvas));
  const picked = await own.findByRole('button', { expanded: true });
  expect(picked.parentElement.textContent).toMatch(/"walker 59"> in Crowd.*one item with the y key 59/s);
  await expect.poll(() => picked.getBoundingClientRect().bottom).toBeLessThan(panel.getBoundingClientRect().bottom);
});
