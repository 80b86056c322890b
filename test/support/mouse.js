import { cdp } from 'vitest/browser';

// A real mouse and real fingers, at points of the test's own frame.

function onPage({ x, y }) {
  const { left, top, width } = window.frameElement.getBoundingClientRect();
  return { x: left + (x * width) / innerWidth, y: top + (y * width) / innerWidth };
}

let buttons = 0;
const send = (type, point, more) =>
  cdp().send('Input.dispatchMouseEvent', {
    type,
    ...onPage(point),
    buttons,
    button: buttons ? 'left' : 'none',
    ...more,
  });

export const mouse = {
  move: (point) => send('mouseMoved', point),
  down: (point, clickCount = 1) => ((buttons = 1), send('mousePressed', point, { clickCount })),
  up: (point, clickCount = 1) => ((buttons = 0), send('mouseReleased', point, { button: 'left', clickCount })),
  wheel: (point, deltaY) => send('mouseWheel', point, { deltaX: 0, deltaY }),
  async click(point, clickCount) {
    await mouse.move(point);
    await mouse.down(point, clickCount);
    await mouse.up(point, clickCount);
  },
  async drag(from, to) {
    await mouse.move(from);
    await mouse.down(from);
    for (const share of [0.5, 1])
      await mouse.move({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    await mouse.up(to);
  },
};

export const touch = (type, points, timestamp) =>
  cdp().send('Input.dispatchTouchEvent', {
    type,
    timestamp,
    touchPoints: points.map((point) => ({ id: point.id, ...onPage(point) })),
  });

/** A point of an element, as shares of its width and height. */
export function pointIn(element, across = 0.5, down = 0.5) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width * across, y: top + height * down };
}
