import { screen } from '@testing-library/dom';
import { Canvas, Group, Html, Mask, Rect } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { inChromium } from '../support/browser.js';
import { startLayout } from '../support/layout.jsx';
import { mouse, pointIn, touch } from '../support/mouse.js';
import { mountPage } from '../support/page.js';
import { frames } from '../support/pixels.js';

beforeAll(startLayout);

const nodes = {};
const named = (name) => ({ name, ref: (node) => void (nodes[name] = node) });

/** A canvas of 200 x 100. With a `scale`, it is fitted to a frame that many times as large. */
function show(scene, scale = 1) {
  const page = mountPage(`width: ${200 * scale}px; height: ${100 * scale}px; font-size: 13px; color: red`);
  const rerender = (children) =>
    page.render(
      <Canvas width={200} height={100} fit="contain">
        {children}
      </Canvas>,
    );
  rerender(scene);
  const origin = () => page.element.getBoundingClientRect();
  return {
    rerender,
    node: (name) => nodes[name],
    boxOf: (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x - origin().x, y - origin().y, width, height].map(Math.round);
    },
    at: (x, y) => document.elementFromPoint(origin().x + x, origin().y + y),
  };
}

const Button = ({ name }) => (
  <Flex {...named(name)} role="button" aria-label={name} width={20} height={20} onClick={() => {}} />
);
const Field = ({ name = 'field', width = 60, ...props }) => (
  <Html {...props}>
    <input aria-label={name} style={{ display: 'block', boxSizing: 'border-box', width, height: 20 }} />
  </Html>
);
const field = (name = 'field') => screen.getByRole('textbox', { name });
const focused = () => document.activeElement.getAttribute('aria-label');

describe('in a box, it is an item of its size', () => {
  const row = (props) => (
    <Flex gap={4} padding={10}>
      <Button name="before" />
      <Field {...props} />
      <Button name="after" />
    </Flex>
  );

  test.each([
    [1, false, 60, [34, 10, 60, 20]],
    [2, false, 30, [68, 20, 60, 20]],
    [2, true, 60, [68, 20, 120, 40]],
  ])('at a fit of %i, with transform=%s', (scale, transform, room, box) => {
    const { node, boxOf } = show(row({ transform }), scale);
    expect([boxOf(field()), node('after').getBounds().x]).toEqual([box, 34 + room + 4]);
  });

  test('as it is rendered again, as it grows by itself, and as it is hidden', async () => {
    const { node, rerender } = show(row());
    const next = () => node('after').getBounds().x;
    rerender(row({ width: 40 }));
    expect(next()).toBe(78);
    field().style.width = '90px';
    await expect.poll(next).toBe(128);
    rerender(row({ width: 40, visible: false }));
    expect(next()).toBe(34);
    rerender(row({ width: 50 }));
    expect(next()).toBe(88);
  });
});

// Only Chromium is driven with real keys.
test.runIf(inChromium)(
  'Tab reaches it in tree order, in a group too, and it keeps the focus as the order changes',
  async () => {
    const parts = {
      a: <Button key="a" name="a" />,
      b: <Field key="b" name="b" />,
      c: <Button key="c" name="c" />,
      d: <Field key="d" name="d" />,
    };
    const tree = (order) => (
      <>
        <Flex role="dialog" aria-label="dialog" tabIndex={-1}>
          {[...order].map((name) => parts[name])}
        </Flex>
        <Field name="e" x={100} y={80} />
        <Button name="f" />
      </>
    );
    const tabs = async (count) => {
      const names = [];
      for (let i = 0; i < count; i++) names.push((await userEvent.tab(), focused()));
      return names.join('');
    };
    const { node, rerender } = show(tree('abcd'));
    node('a').focus();
    expect(await tabs(5)).toBe('bcdef');
    field('d').focus();
    rerender(tree('dcba'));
    expect(focused() + (await tabs(5))).toBe('dcbaef');
    expect(screen.getByRole('dialog').contains(field('b'))).toBe(true);
  },
);

test('among twins, it has the font and colour of the page, takes the pointer and can be selected', () => {
  const { at } = show(
    <>
      <Flex role="group" onClick={() => {}}>
        <Button name="a" />
        <Html>
          <p style={{ margin: 0 }}>Words</p>
        </Html>
      </Flex>
      <Rect role="button" width={400} onClick={() => {}} />
    </>,
  );
  const words = screen.getByText('Words');
  const { fontSize, webkitTextFillColor, userSelect, webkitUserSelect } = getComputedStyle(
    words.parentElement.parentElement.parentElement,
  );
  expect([fontSize, webkitTextFillColor, userSelect ?? webkitUserSelect]).toEqual(['13px', 'rgb(255, 0, 0)', 'text']);
  expect(at(25, 5)).toBe(words);
});

const list = (props) => (
  <Scroll {...named('list')} x={10} y={30} width={100} height={40} flexDirection="column" {...props}>
    {['one', 'two', 'three', 'four'].map((name) => (
      <Field key={name} name={name} transform />
    ))}
  </Scroll>
);

test.each([1, 2])('a scroll clips it, at a fit of %i, and follows the focus', (scale) => {
  const { at, node } = show(list({ scrollY: 10 }), scale);
  const names = [25, 35, 55, 65, 75, 95].map((y) => at(20 * scale, y * scale).getAttribute('aria-label') ?? '');
  expect(names).toEqual(['', 'one', 'two', 'three', '', '']);
  node('list').scrollY = 0;
  field('four').focus();
  expect(node('list').scrollY).toBe(40);
});

test('so does a mask, to what it has in common with others', () => {
  const { at } = show(
    <Mask shape={<Rect anchor={0} x={20} width={100} />}>
      <Mask x={50} shape={<Rect width={40} height={200} />}>
        <Field anchor={0} x={-50} width={200} />
      </Mask>
    </Mask>,
  );
  expect([25, 35, 65, 75].map((x) => at(x, 10) === field())).toEqual([false, true, true, false]);
});

test('the wheel goes on to the elements around it, unless its contents scroll that way', () => {
  const onWheel = vi.fn(({ preventDefault }) => preventDefault());
  show(
    <Group onWheel={onWheel}>
      <Html name="note" x={100} y={50}>
        <b>Title</b>
        <div title="body" style={{ height: 20, overflow: 'auto' }}>
          <div style={{ height: 60 }} />
        </div>
      </Html>
    </Group>,
  );
  const body = screen.getByTitle('body');
  const isLeft = (element, deltaY) => {
    const { x: clientX, y: clientY } = pointIn(document.querySelector('canvas'), 0.25);
    return element.dispatchEvent(
      new WheelEvent('wheel', { deltaY, clientX, clientY, bubbles: true, cancelable: true }),
    );
  };
  expect([isLeft(screen.getByText('Title'), 9), isLeft(body, 9), isLeft(body, -9)]).toEqual([false, true, false]);
  expect(onWheel.mock.calls.map(([{ target, x, deltaY }]) => [target.name, x, deltaY])).toEqual([
    ['note', 50, 9],
    ['note', 50, -9],
  ]);
});

test('contents can keep the wheel to themselves', () => {
  const onWheel = vi.fn();
  show(
    <Group onWheel={onWheel}>
      <Html>
        <b onWheel={(event) => event.stopPropagation()}>Dial</b>
      </Html>
    </Group>,
  );
  screen.getByText('Dial').dispatchEvent(new WheelEvent('wheel', { deltaY: 9, bubbles: true }));
  expect(onWheel).not.toHaveBeenCalled();
});

test('one that hangs on an item moves no neighbour, and one in a button is not hidden in its twin', () => {
  const { node } = show(
    <Flex>
      <Rect role="button" aria-label="card" width={30}>
        <Field />
        <Rect role="img" aria-label="badge" width={4} />
      </Rect>
      <Button name="next" />
    </Flex>,
  );
  expect([node('next').getBounds().x, field().closest('[role=button]')]).toEqual([30, null]);
});

describe('as the twins around it change', () => {
  const onBlur = vi.fn();
  const note = (key) => (
    <Html key={key}>
      <input aria-label={key} onBlur={onBlur} />
      <iframe title={key} width={20} height={20} />
    </Html>
  );
  const dialog = (children, props) => (
    <Flex role="dialog" {...props}>
      {children}
    </Flex>
  );

  test('it hears of no loss of focus, also as it unmounts', () => {
    const { rerender } = show(dialog([note('a')]));
    field('a').focus();
    rerender(dialog([<Button key="b" name="b" />, note('a')]));
    expect(focused()).toBe('a');
    rerender(null);
    expect(onBlur).not.toHaveBeenCalled();
  });

  test('it is on the page from the first, and stays there', () => {
    const button = <Button key="b" name="b" />;
    const { rerender } = show(dialog([note('a'), button], { visible: false }));
    const { contentWindow } = document.querySelector('iframe[title=a]');
    expect(screen.queryByRole('dialog')).toBe(null);
    const changes = [
      dialog([note('a'), button]),
      dialog([note('a')]),
      dialog([note('a')], { visible: false }),
      dialog([note('a')]),
    ];
    if ('moveBefore' in document) changes.push(dialog([note('c'), note('a')]), dialog([note('a'), note('c')]));
    for (const change of changes) {
      rerender(change);
      expect(document.querySelector('iframe[title=a]').contentWindow === contentWindow).toBe(true);
    }
  });
});

test('autoFocus scrolls to it, and no further than it must', () => {
  const rows = (edited) => (
    <Scroll {...named('list')} width={100} height={100} flexDirection="column">
      {Array.from({ length: 20 }, (_, i) =>
        i === edited ? (
          <Html key={i}>
            <input autoFocus style={{ display: 'block', boxSizing: 'border-box', width: 60, height: 20 }} />
          </Html>
        ) : (
          <Rect key={i} height={20} />
        ),
      )}
    </Scroll>
  );
  const { node, rerender } = show(rows(15));
  expect(node('list').scrollY).toBe(220);
  rerender(rows(13));
  expect(node('list').scrollY).toBe(220);
});

describe.runIf(inChromium)('with a real pointer', () => {
  const onFocus = vi.fn();
  const onClick = vi.fn();
  const offers = (
    <Scroll {...named('list')} width={100} height={60} flexDirection="column" onFocus={onFocus}>
      <Html>
        <p style={{ margin: 0, height: 20 }}>Words</p>
        <button style={{ height: 80 }} onClick={onClick}>
          Buy
        </button>
      </Html>
    </Scroll>
  );

  test('a click on its words gives no twin the focus', async () => {
    show(offers);
    await mouse.click(pointIn(screen.getByText('Words')));
    expect(onFocus).not.toHaveBeenCalled();
    await mouse.move({ x: 400, y: 400 });
  });

  test('a finger clicks by a tap, and not by a short drag', async () => {
    const { node } = show(offers);
    const { x, y } = pointIn(screen.getByText('Buy'), 0.5, 0.3);
    for (const up of [12, 0]) {
      await touch('touchStart', [{ id: 1, x, y }]);
      if (up) await touch('touchMove', [{ id: 1, x, y: y - up }]);
      await touch('touchEnd', []);
      await frames(3);
      expect(onClick).toHaveBeenCalledTimes(up ? 0 : 1);
    }
    expect(node('list').scrollY).toBeGreaterThan(0);
  });

  test('a press in it focuses it and is no press on the scene, which the pointer has left', async () => {
    const calls = [];
    const note = ({ type }) => calls.push(type);
    show(
      <Flex role="group" width={200} height={100} onPointerDown={note} onPointerEnter={note} onPointerLeave={note}>
        <Button name="a" />
        <Field />
      </Flex>,
    );
    await mouse.move(pointIn(document.querySelector('canvas'), 0.9));
    await mouse.click(pointIn(field()));
    expect([focused(), calls]).toEqual(['field', ['pointerenter', 'pointerleave']]);
    await mouse.move({ x: 400, y: 400 });
  });

  test('a finger on it drags the scroll', async () => {
    const { node } = show(list());
    const { x, y } = pointIn(field('two'));
    await touch('touchStart', [{ id: 1, x, y }]);
    for (const up of [20, 30]) await touch('touchMove', [{ id: 1, x, y: y - up }]);
    await frames(2);
    expect(Math.round(node('list').scrollY)).toBe(30);
    await touch('touchCancel', []);
  });
});
