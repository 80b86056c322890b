import { Rect, Text } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { beforeEach, expect, test } from 'vitest';
import { headless } from '../support/headless.js';

// With no canvas, a letter is 0.55 of its size wide: at 20 it is 11 by 24.

beforeEach(() => headless(<Flex />).ready());

const nest = (depth, inner, wrap = (child) => <Flex>{child}</Flex>) =>
  Array.from({ length: depth }).reduce((child, _, i) => wrap(child, i), inner);

const withLabel = (child, i) => (
  <Flex flexDirection={i % 2 ? 'row' : 'column'}>
    {child}
    <Text>b b</Text>
  </Flex>
);

// If each level doubled the work, these would never end.
test.each([40, 250])('rows and columns in turn, %i deep, wrap a text again at each edit', (depth) => {
  const tree = (text) => (
    <Flex width={300}>{nest(depth, <Text name="it" fontSize={20} text={text} />, withLabel)}</Flex>
  );
  const scene = headless(tree('aaa'));
  for (const words of [2, 3, 4]) {
    scene.rerender(tree(Array(words).fill('aaa').join(' ')));
    expect(scene.getByName('it').getBounds()).toMatchObject({ x: 0, y: 0, height: words * 24 });
  }
});

test('boxes past 256 deep are refused by name, and harm no other', () => {
  const beside = (
    <Flex y={50} padding={5}>
      <Rect width={10} fill="red" />
    </Flex>
  );
  const scene = headless(null);
  const deep = (depth) => (
    <>
      {nest(depth, <Rect width={10} fill="blue" />)}
      {beside}
    </>
  );
  scene.rerender(deep(256));
  expect(scene.pixel(5, 5)).toEqual([0, 0, 255, 255]);
  expect(() => scene.rerender(deep(420))).toThrow(/<Flex> is inside 256 other boxes, which is the limit/);
  expect([scene.pixel(5, 5), scene.pixel(10, 60)]).toEqual([
    [0, 0, 0, 255],
    [255, 0, 0, 255],
  ]);
  expect(headless(beside).pixel(10, 60)).toEqual([255, 0, 0, 255]);
});

test('an absolute scroll is as a fresh mount when a neighbour comes', () => {
  const tree = (on) => (
    <Flex>
      <Scroll position="absolute" maxWidth="50%">
        <Rect fill="red" />
      </Scroll>
      {on && <Rect fill="blue" opacity={0} />}
    </Flex>
  );
  const scene = headless(tree(false));
  scene.advance(0);
  scene.rerender(tree(true));
  expect(scene.pixel(5, 5)).toEqual([255, 0, 0, 255]);
  expect(scene.drawList()).toEqual(headless(tree(true)).drawList());
});
