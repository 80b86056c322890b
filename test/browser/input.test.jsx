import { screen } from '@testing-library/dom';
import { Canvas, Group, Sprite } from 'multiplane';
import { Scroll } from 'multiplane/layout';
import { createRef, useState } from 'react';
import { expect, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { CardGame } from '../../stories/recipes/cards/card-game';
import { expectWin } from '../support/card-steps.js';
import { mouse, pointIn, touch } from '../support/mouse.js';
import { mountPage } from '../support/page.js';
import { frames } from '../support/pixels.js';

function mountCanvas(children, props, style) {
  const page = mountPage(style);
  page.render(
    <Canvas width={200} height={100} {...props}>
      {children}
    </Canvas>,
  );
  return page.element.querySelector('canvas');
}

test('a twin lies at its hit area, and takes the focus from one inside it that leaves', async () => {
  const page = mountPage();
  const scene = (inner) => (
    <Canvas width={200} height={100}>
      <Group role="application" hitArea={{ width: 50, height: 40 }}>
        <Sprite width={900} />
        {inner}
      </Group>
    </Canvas>
  );
  page.render(scene(<Sprite role="button" />));
  (await screen.findByRole('button')).focus();
  page.render(scene(null));
  await frames(2);
  expect(document.activeElement).toBe(screen.getByRole('application'));
  expect(document.activeElement.getBoundingClientRect()).toMatchObject({ width: 50, height: 40 });
});

test('the card game is won with a real mouse and keyboard', async () => {
  mountPage().render(<CardGame />);
  const middle = (name) => pointIn(screen.getByRole('button', { name }));
  await expectWin({
    drag: (from, to) => mouse.drag(middle(from), middle(to)),
    type: (keys) => userEvent.keyboard(keys),
  });
});

test('a hit is at the right point under fit, CSS scale and scroll', async () => {
  const onClick = vi.fn();
  const page = mountPage('width:300px;height:260px;overflow:scroll;transform:scale(1.5,.75);transform-origin:0 0');
  page.render(
    <div style={{ width: 400, height: 400 }}>
      <Canvas width={200} height={100} fit="contain">
        <Sprite x={100} y={75} width={10} onClick={onClick} />
      </Canvas>
    </div>,
  );
  page.element.scrollTo(40, 70);
  await frames(2);
  await mouse.click(pointIn(page.element.querySelector('canvas'), 0.51, 0.75));
  expect(onClick).toHaveBeenCalledOnce();
  const [{ x, y, localX, nativeEvent }] = onClick.mock.calls[0];
  expect([x, y, localX].map(Math.round)).toEqual([102, 75, 2]);
  expect(nativeEvent.isTrusted).toBe(true);
});

test('hover and the cursor follow a thing that moves under a still mouse', async () => {
  const [ref, onPointerEnter] = [createRef(), vi.fn()];
  const canvas = mountCanvas(<Sprite ref={ref} y={50} cursor="grab" onPointerEnter={onPointerEnter} />);
  await mouse.move(pointIn(canvas));
  expect(onPointerEnter).not.toHaveBeenCalled();
  ref.current.x = 100;
  await frames(2);
  expect([onPointerEnter.mock.calls.length, canvas.style.cursor]).toEqual([1, 'grab']);
});

test('a double click, the wheel, and a drag that leaves the canvas arrive', async () => {
  const log = [];
  const note = ({ type, x, deltaY }) => log.push(`${type} ${deltaY || Math.round(x)}`);
  const capture = ({ target, pointerId }) => target.setPointerCapture(pointerId);
  const canvas = mountCanvas(
    <Sprite x={100} y={50} onDoubleClick={note} onWheel={note} onPointerDown={capture} onPointerUp={note} />,
  );
  await mouse.click(pointIn(canvas));
  await mouse.click(pointIn(canvas), 2);
  await mouse.drag(pointIn(canvas), pointIn(canvas, 1.5));
  await mouse.wheel(pointIn(canvas), 40);
  await expect.poll(() => log.length).toBe(5);
  expect(log.slice(0, 4)).toEqual(['pointerup 100', 'pointerup 100', 'dblclick 100', 'pointerup 300']);
  expect(log[4]).toMatch(/^wheel [1-9]/);
});

test('two fingers press and click two things at once', async () => {
  const log = [];
  const note = ({ type, target }) => log.push(`${type} ${target.name}`);
  const canvas = mountCanvas(
    [50, 150].map((x) => <Sprite key={x} name={`at${x}`} x={x} y={50} onPointerDown={note} onClick={note} />),
  );
  const [one, two] = [0.25, 0.75].map((across, id) => ({ id, ...pointIn(canvas, across) }));
  await touch('touchStart', [one]);
  await touch('touchStart', [one, two]);
  await touch('touchEnd', []);
  await frames(3);
  expect(log.slice(0, 2)).toEqual(['pointerdown at50', 'pointerdown at150']);
  expect([log.length, new Set(log.slice(2))]).toEqual([4, new Set(['click at150', 'click at50'])]);
});

test('Tab shows a ring at the bounds of a node, and a click by code reaches it', async () => {
  const [onClick, onFocus] = [vi.fn(), vi.fn()];
  const page = mountPage();
  page.render(
    <>
      <input />
      <Canvas width={200} height={100}>
        <Sprite aria-label="Skipped" tabIndex={-1} />
        <Sprite role="button" aria-label="Fire" x={100} y={50} onClick={onClick} onFocus={onFocus} />
      </Canvas>
    </>,
  );
  page.element.querySelector('input').focus();
  await userEvent.tab();
  const ring = [...page.element.querySelectorAll('div')]
    .find(({ style }) => style.outlineStyle === 'solid')
    .getBoundingClientRect();
  const canvas = page.element.querySelector('canvas').getBoundingClientRect();
  expect([ring.left - canvas.left, ring.top - canvas.top, ring.width, ring.height]).toEqual([84, 34, 32, 32]);
  screen.getByRole('button', { name: 'Fire' }).click();
  expect([onFocus.mock.calls.length, onClick.mock.calls.length]).toEqual([1, 1]);
});

test('with no handlers, the page keeps its scrolling and gains no elements', async () => {
  const canvas = mountCanvas(<Sprite />);
  await frames(2);
  expect([canvas.style.touchAction, canvas.nextSibling]).toEqual(['', null]);
});

async function tap(point, to) {
  await touch('touchStart', [{ id: 0, ...point }]);
  if (to) await touch('touchMove', [{ id: 0, ...to }]);
  await touch('touchEnd', []);
  // Long enough for any click that the browser has yet to send.
  await new Promise((resolve) => setTimeout(resolve, 600));
}

test.each([0, 12])('a tap that slides %d pixels does not click the dialog that it opens', async (slide) => {
  const log = [];
  function App() {
    const [open, setOpen] = useState(false);
    return (
      <>
        <Canvas width={200} height={100}>
          <Sprite
            x={100}
            y={50}
            width={80}
            onPointerDown={() => {}}
            onClick={() => (log.push('sprite'), setOpen(true))}
          />
        </Canvas>
        {open && (
          <button style={{ position: 'fixed', inset: 0, width: 400, height: 400 }} onClick={() => log.push('dialog')} />
        )}
      </>
    );
  }
  const page = mountPage();
  page.render(<App />);
  await frames(2);
  const point = pointIn(page.element.querySelector('canvas'));
  await tap(point, slide ? { ...point, x: point.x + slide } : undefined);
  expect(log).toEqual(['sprite']);
});

test.each([undefined, 'button'])('a tap keeps the focus that it gives, and bubbles, with role %s', async (role) => {
  const [input, onClick] = [createRef(), vi.fn()];
  const page = mountPage();
  page.render(
    <>
      <Canvas width={200} height={100} onClick={onClick}>
        <Sprite role={role} x={100} y={50} onClick={() => input.current.focus()} />
      </Canvas>
      <input ref={input} style={{ marginTop: 100 }} />
    </>,
  );
  await frames(2);
  await tap(pointIn(page.element.querySelector('canvas')));
  expect(document.activeElement).toBe(input.current);
  expect(onClick).toHaveBeenCalledOnce();
});

test.each(['touchstart', 'touchend'])('a tap clicks once although the page cancels %s', async (type) => {
  const onClick = vi.fn();
  const canvas = mountCanvas(<Sprite x={100} y={50} onClick={onClick} />);
  canvas.parentElement.addEventListener(type, (event) => event.preventDefault());
  await frames(2);
  await tap(pointIn(canvas));
  expect(onClick).toHaveBeenCalledOnce();
});

test.each(['zoom:.5', 'zoom:2', 'zoom:.5;transform:scale(2);transform-origin:0 0'])(
  'a click is at the right point under %s',
  async (style) => {
    const onClick = vi.fn();
    const canvas = mountCanvas(<Sprite x={100} y={50} width={200} height={100} onClick={onClick} />, {}, style);
    await mouse.click(pointIn(canvas, 0.8, 0.6));
    expect(onClick.mock.calls.map(([{ x, y }]) => [x, y].map(Math.round))).toEqual([[0.8 * 200, 0.6 * 100]]);
  },
);

test('Enter clicks the middle of a hit area', async () => {
  const onClick = vi.fn();
  mountCanvas(
    <Sprite role="button" x={100} y={50} scale={2} hitArea={{ x: 10, y: -5, radius: 3 }} onClick={onClick} />,
  );
  screen.getByRole('button').focus();
  await userEvent.keyboard('{Enter}');
  expect(onClick.mock.calls[0][0]).toMatchObject({ x: 100 + 2 * 10, y: 50 - 2 * 5, localX: 10, localY: -5 });
});

test('a finger scrolls a list without a click, and the page only once the list has reached its end', async () => {
  const [ref, onClick] = [createRef(), vi.fn()];
  const canvas = mountCanvas(
    <Scroll ref={ref} width={200} height={100} flexDirection="column">
      <Sprite width={200} height={140} onClick={onClick} />
    </Scroll>,
    {},
    'height: 5000px',
  );
  await vi.waitFor(() => expect(ref.current.scrollHeight).toBe(140));
  const { x, y } = pointIn(canvas, 0.5, 0.9);
  const moveUp = async (pixels) => {
    await touch('touchMove', [{ id: 1, x, y: y - pixels }]);
    await frames(2);
    return [ref.current.scrollY, scrollY].map(Math.round);
  };
  await touch('touchStart', [{ id: 1, x, y }]);
  expect([await moveUp(30), await moveUp(60)]).toEqual([
    [30, 0],
    [40, 20],
  ]);
  await touch('touchEnd', []);
  await frames(2);
  expect(onClick).not.toHaveBeenCalled();
  scrollTo(0, 0);
});
