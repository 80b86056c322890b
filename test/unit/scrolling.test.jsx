import { Rect } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { useState } from 'react';
import { beforeEach, describe, expect, test } from 'vitest';
import { headless } from '../support/headless.js';

beforeEach(() => headless(<Flex />).ready());

const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

describe('what is being read holds still', () => {
  const list = (ids, props, heightOf = () => 10) => (
    <Scroll name="list" flexDirection="column" width={50} height={50} {...props}>
      {ids.map((id) => (
        <Flex key={id} name={`${id}`} height={heightOf(id)} />
      ))}
    </Scroll>
  );
  const log = (count) => list(range(0, count).reverse(), { flexDirection: 'column-reverse' });
  const scrolled = (element, deltaY) => {
    const scene = headless(element);
    scene.wheel(5, 5, { deltaY });
    return { scene, yOf: (id) => scene.getByName(`${id}`).getBounds().y };
  };

  test('in a log that has been scrolled back, as lines arrive', () => {
    const { scene, yOf } = scrolled(log(20), -35);
    expect(yOf(14)).toBe(25);
    for (const count of [21, 24]) {
      scene.rerender(log(count));
      expect(yOf(14)).toBe(25);
    }
    scene.wheel(5, 5, { deltaY: 999 });
    scene.rerender(log(25));
    expect(yOf(24)).toBe(40);
  });

  test('as rows above it come, go and grow, and as the first in view goes', () => {
    const { scene, yOf } = scrolled(list(range(0, 30)), 103);
    for (const element of [
      list(range(-5, 30)),
      list(range(4, 30)),
      list(range(4, 30), {}, (id) => (id < 9 ? 31 : 10)),
      list([...range(4, 10), ...range(11, 30)]),
    ]) {
      scene.rerender(element);
      expect(yOf(12)).toBe(17);
    }
  });

  test('inside a box that is larger than the view, and sideways', () => {
    const row = (first) => (
      <Scroll width={50}>
        <Flex>
          {range(first, 30).map((id) => (
            <Rect key={id} name={`${id}`} width={10} />
          ))}
        </Flex>
      </Scroll>
    );
    const { scene } = scrolled(row(0), 100);
    scene.rerender(row(-3));
    expect(scene.getByName('12').getBounds().x).toBe(20);
  });

  test('but not at the start, nor when the rows are sorted anew, nor against a new scrollY', () => {
    const { scene } = scrolled(list(range(0, 30)), 0);
    const after = (element) => (scene.rerender(element), scene.advance(0), scene.getByName('list').scrollY);
    expect(after(list(range(-2, 30)))).toBe(0);
    scene.wheel(5, 5, { deltaY: 40 });
    expect(after(list(range(-2, 30).reverse()))).toBe(40);
    expect(after(list(range(-2, 40).reverse(), { scrollY: 7 }))).toBe(7);
  });
});

describe('it does not scroll by itself', () => {
  const SPACED = {
    spacers: (first, rows) => [
      <Flex key="above" height={first * 20} />,
      rows,
      <Flex key="below" height={(490 - first) * 20} />,
    ],
    padding: (first, rows) => (
      <Flex flexDirection="column" padding={[first * 20, 0, (490 - first) * 20]}>
        {rows}
      </Flex>
    ),
  };

  function Virtual({ by, keyed }) {
    const [first, setFirst] = useState(0);
    const rows = range(0, 10).map((i) => <Flex key={keyed ? first + i : i} height={20} />);
    return (
      <Scroll
        name="list"
        flexDirection="column"
        width={50}
        height={100}
        onScroll={({ scrollY }) => setFirst(Math.floor(scrollY / 20))}
      >
        {SPACED[by](first, rows)}
      </Scroll>
    );
  }

  test.each(['spacers', 'padding'].flatMap((by) => [true, false].map((keyed) => [by, keyed])))(
    'in a list that mounts only the rows in view, with %s, and keyed=%s',
    (by, keyed) => {
      const scene = headless(<Virtual by={by} keyed={keyed} />);
      const turn = (deltaY) => (scene.wheel(5, 5, { deltaY }), scene.advance(0), scene.getByName('list').scrollY);
      expect([300, 300, 65, 60, -300, -65].map(turn)).toEqual([300, 600, 665, 725, 425, 360]);
    },
  );

  const rows = (ids, propsOf = () => ({}), props = {}) => (
    <Scroll name="list" flexDirection="column" width={50} height={100} {...props}>
      {ids.map((id) => (
        <Flex key={id} height={20} {...propsOf(id)} />
      ))}
    </Scroll>
  );

  test.each([
    [
      'as the first row in view is nudged',
      rows(range(0, 99), (id) => id === 5 && { position: 'relative', top: 4 }),
      100,
    ],
    ['as rows in view go to the end', rows([...range(0, 5), ...range(7, 99), 5, 6]), 100],
    ['as all in view do', rows([...range(0, 5), ...range(10, 99), ...range(5, 10)]), 100],
    ['as two in view change places', rows([...range(0, 5), 6, 5, ...range(7, 99)]), 100],
    ['if it is told not to', rows(range(-3, 99), undefined, { overflowAnchor: 'none' }), 100],
    ['but does as one from below goes to the top', rows([98, ...range(0, 98)]), 120],
  ])('%s', (_, changed, scrollY) => {
    const scene = headless(rows(range(0, 99)));
    scene.wheel(5, 5, { deltaY: 100 });
    scene.rerender(changed);
    // With no frame between, a ref reads where it is.
    expect(scene.getByName('list').scrollY).toBe(scrollY);
  });
});

test.each([
  [undefined, 40],
  [30, 70],
])('a card with a header and a scroll whose height is %s shrinks no further than %i', (height, least) => {
  const scene = headless(
    <Flex flexDirection="column" height={100}>
      {range(0, 3).map((id) => (
        <Flex key={id} name={`${id}`} flexDirection="column">
          <Rect height={40} />
          <Scroll height={height}>
            <Rect height={90} />
          </Scroll>
        </Flex>
      ))}
    </Flex>,
  );
  expect(scene.getByName('1').getBounds()).toMatchObject({ y: least, height: least });
});

test('with Shift, the wheel goes sideways', () => {
  const scene = headless(
    <Scroll name="it" width={50} height={50}>
      <Rect width={200} />
    </Scroll>,
  );
  const turn = (init) => {
    scene.wheel(5, 5, init);
    const { scrollX, scrollY } = scene.getByName('it');
    return [scrollX, scrollY];
  };
  expect(turn({ deltaY: 20, shiftKey: true })).toEqual([20, 0]);
  // Some systems have turned it already.
  expect(turn({ deltaX: 5, shiftKey: true })).toEqual([25, 0]);
  expect(turn({ deltaY: 7 })).toEqual([25, 7]);
});

test('and leaves a list that only goes up and down to one around it', () => {
  const scene = headless(
    <Scroll name="board" width={50}>
      <Scroll name="list" width={90} height={50}>
        <Rect width={90} height={200} />
      </Scroll>
    </Scroll>,
  );
  scene.wheel(5, 5, { deltaY: 20, shiftKey: true });
  expect([scene.getByName('board').scrollX, scene.getByName('list').scrollY]).toEqual([20, 0]);
});
