import { Rect } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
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
