// A real finger on a canvas that is in a part of the page that scrolls.
import { Canvas, Rect } from 'multiplane';
import { Scroll } from 'multiplane/layout';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inChromium } from '../support/browser.js';
import { pointIn, touch } from '../support/mouse.js';
import { mountPage } from '../support/page.js';
import { frames } from '../support/pixels.js';

const nodes = {};
const keep = (name) => (node) => void (nodes[name] = node);

/** The canvas is 100 logical pixels square, and twice that on the page. The finger goes down at a point of it. */
async function press(scene, x, y) {
  const [page, root] = [mountPage('width: 220px; height: 240px; overflow: auto'), createRef()];
  page.render(
    <div style={{ width: 200, height: 200, marginBottom: 2000 }}>
      <Canvas ref={root} width={100} height={100} fit="contain">
        {scene}
      </Canvas>
    </div>,
  );
  await root.current.ready();
  await frames(2);
  const start = pointIn(page.element.querySelector('canvas'), x / 100, y / 100);
  await touch('touchStart', [{ id: 1, ...start }]);
  let isDown = true;
  onTestFinished(() => isDown && touch('touchCancel', []));
  return {
    page: page.element,
    scrolled: (name) => Math.round(nodes[name].scrollY),
    moveUp: async (...steps) => {
      for (const up of steps) await touch('touchMove', [{ id: 1, x: start.x, y: start.y - up }]);
      await frames(2);
    },
    /** Its events are 10 ms apart, however slow the machine is. */
    flingUp: async (...steps) => {
      const now = Date.now() / 1000;
      for (const [i, up] of steps.entries())
        await touch('touchMove', [{ id: 1, x: start.x, y: start.y - up }], now + i / 100);
      isDown = false;
      await touch('touchEnd', [], now + steps.length / 100);
    },
  };
}

const list = (height) => (
  <Scroll ref={keep('list')} flexDirection="column" width={50} height={100}>
    <Rect width={50} height={height} />
  </Scroll>
);

describe.runIf(inChromium)('the nearest element that can scroll takes a finger', () => {
  test('at the end of a list, and keeps up with it', async () => {
    const { page, scrolled, moveUp } = await press(list(120), 25, 90);
    await moveUp(30);
    expect([scrolled('list'), page.scrollTop]).toEqual([15, 0]);
    await moveUp(60, 80, 100);
    expect([scrolled('list'), Math.round(page.scrollTop)]).toEqual([20, 60]);
  });

  test('after the scrolls that are around that list', async () => {
    const scene = (
      <Scroll ref={keep('outer')} flexDirection="column" height={100}>
        {list(110)}
        <Rect height={15} />
      </Scroll>
    );
    const { page, scrolled, moveUp } = await press(scene, 25, 90);
    await moveUp(30, 60, 90);
    expect([scrolled('list'), scrolled('outer'), Math.round(page.scrollTop)]).toEqual([10, 15, 40]);
  });

  test('on a list that has nothing to scroll', async () => {
    const { page, moveUp } = await press(list(50), 25, 90);
    await moveUp(30, 60);
    expect(Math.round(page.scrollTop)).toBe(60);
  });

  test('and its fling', async () => {
    const { page, flingUp } = await press(list(100), 25, 90);
    await flingUp(20, 40, 60);
    await expect.poll(() => page.scrollTop).toBeGreaterThan(200);
  });

  test('beside a list', async () => {
    const { page, scrolled, moveUp } = await press(list(300), 75, 90);
    await moveUp(30, 60, 100);
    // The browser does this itself, less the distance that it allows a tap.
    await expect.poll(() => page.scrollTop).toBeGreaterThan(70);
    expect(scrolled('list')).toBe(0);
  });
});
