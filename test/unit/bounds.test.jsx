import { Camera, Circle, Effect, Group, Line, Mask, Path, Rect, Sprite } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { expect, test } from 'vitest';
import { headless } from '../support/headless.js';

const near = (x, y, width, height) => ({
  x: expect.closeTo(x, 1),
  y: expect.closeTo(y, 1),
  width: expect.closeTo(width, 1),
  height: expect.closeTo(height, 1),
});
const nodeOf = (element) => headless(element).getByName('it');

test.each([
  // 140 each way is 198 long, and each round cap adds a half.
  [
    'a diagonal line that is turned level',
    <Line name="it" points={[0, 0, 140, 140]} rotation={-Math.PI / 4} />,
    near(-0.5, -0.5, 199, 1),
  ],
  ['a turned circle', <Circle name="it" radius={10} rotation={0.7} />, near(-10, -10, 20, 20)],
  // The centres of its corners are 10 each way from its middle, which is 14.14 once it is turned.
  [
    'a turned round square',
    <Rect name="it" width={40} cornerRadius={10} rotation={Math.PI / 4} />,
    near(-24.14, -24.14, 48.28, 48.28),
  ],
  [
    'a mask',
    <Mask name="it" shape={<Rect x={5} width={20} />}>
      <Sprite width={500} />
    </Mask>,
    near(-5, -10, 20, 20),
  ],
  [
    'an inverted mask',
    <Mask name="it" invert shape={<Rect width={20} />}>
      <Sprite width={500} />
    </Mask>,
    near(-250, -250, 500, 500),
  ],
])('bounds are those of the geometry that shows: %s', (_, element, expected) => {
  expect(nodeOf(element).getBounds()).toEqual(expected);
});

test('visual bounds add shadows and the reach of filters', () => {
  const node = nodeOf(
    <Group name="it" scale={2}>
      <Effect blur={1}>
        <Rect width={20} shadow={{ x: 30, blur: 2 }} />
      </Effect>
    </Group>,
  );
  expect(node.getLocalBounds()).toEqual(near(-10, -10, 20, 20));
  // The shadow reaches 6 past 20 to 40 and -10 to 10, and the blur 3 past all.
  expect(node.getLocalBounds({ visual: true })).toEqual(near(-13, -19, 62, 38));
  expect(node.getBounds({ visual: true })).toEqual(near(-26, -38, 124, 76));
  expect(() => node.getBounds({ visible: true })).toThrow(/getBounds\(\).*visible/s);
});

test('layout depends on props alone, and a mask takes the room of what shows', async () => {
  const scene = (zoom, more) => (
    <Camera zoom={zoom}>
      <Flex>
        <Path d="M0 0C0 90 33 90 33.4 0" stroke="red" strokeWidth={9} strokeScale={false} />
        <Mask shape={<Rect width={20} />}>
          <Sprite width={500} />
        </Mask>
        <Flex name="last" width={5} height={more} />
      </Flex>
    </Camera>
  );
  const root = headless(scene(1, 1));
  await root.ready();
  const placeOf = () => root.getByName('last').parent.toLocal(root.getByName('last').toCanvas(0, 0).x, 0).x;
  // 33.4 and the stroke's 9 round to 42, and the mask is 20.
  expect(placeOf()).toBeCloseTo(62);
  for (const zoom of [0.01, 40]) {
    root.rerender(scene(zoom, zoom));
    root.readPixels({ pixelRatio: 0.1 });
    expect(placeOf()).toBeCloseTo(62);
  }
});

test('under pixelArt, a sprite that has lost its child is as one that never had one', () => {
  const scene = (child) => <Sprite y={5.97}>{child}</Sprite>;
  const root = headless(scene(<Sprite />), { pixelArt: true });
  root.advance(0);
  root.rerender(scene(null));
  expect(root.drawList()).toEqual(headless(scene(null), { pixelArt: true }).drawList());
});
