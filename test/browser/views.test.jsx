import { Camera, Circle, Effect, Fade, Group, Layer, Rect, Sprite, Text, Translucent, View } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test, vi } from 'vitest';
import { headless } from '../support/headless.js';
import { difference, expectPixel, freshRoot, pixelsOf } from '../support/pixels.js';

const SIZE = { width: 100, height: 60 };
const [RED, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 0, 255],
  [0, 0, 0],
];

/** A red square far off the canvas, and a view of it in the right half, where it spans 65 to 85 and 20 to 40. */
function sceneWith(view, { square, around } = {}) {
  const [world, refs] = [createRef(), { square: createRef(), view: createRef() }];
  const element = (
    <>
      <Group ref={world} {...around}>
        <Sprite ref={refs.square} name="square" x={1000} y={500} width={10} color="red" {...square} />
      </Group>
      <View
        ref={refs.view}
        name="view"
        of={world}
        camera={{ x: 1000, y: 500, zoom: 2 }}
        x={75}
        y={30}
        width={50}
        height={60}
        {...view}
      />
    </>
  );
  return { element, ...refs };
}

function draw(element, options) {
  const root = freshRoot({ ...SIZE, ...options });
  root.render(element);
  return root;
}

test.each([1, 2, 1.5])('it shows what a canvas of its size would, at a pixel ratio of %d', (pixelRatio) => {
  const contents = (
    <>
      <Translucent opacity={0.5} x={490} y={495}>
        <Circle radius={8} fill="gold" />
        <Circle x={5} radius={6} fill="blue" blend="add" />
      </Translucent>
      <Text x={500} y={508} fontSize={8} text="Inside" />
      <Fade color="green" opacity={0.3} />
    </>
  );
  const [world, camera] = [createRef(), { x: 500, y: 500, zoom: 2, rotation: 0.2 }];
  const options = { pixelRatio, background: 'navy' };
  const viewed = (
    <>
      <Group ref={world} visible={false} opacity={0.2} x={40} scale={3}>
        {contents}
      </Group>
      <View of={world} camera={camera} {...SIZE} anchor={0} background="navy" />
    </>
  );
  const expected = pixelsOf(draw(<Camera {...camera}>{contents}</Camera>, options));
  expect(difference(pixelsOf(draw(viewed, options)), expected)).toBeLessThanOrEqual(1);
});

test('it is one item, centred, and clear unless it has a background', () => {
  const { element, view } = sceneWith();
  const root = draw(element, { background: 'blue' });
  expect(root.drawList().map(({ kind, bounds }) => [kind, bounds.x])).toEqual([
    ['sprite', 995],
    ['view', 50],
  ]);
  const row = () => [49, 50, 64, 65, 84, 85].map((x) => pixelsOf(root).at(x, 30).slice(0, 3));
  expect(row()).toEqual([BLUE, BLUE, BLUE, RED, RED, BLUE]);
  view.current.background = 'black';
  expect(row()).toEqual([BLUE, BLACK, BLACK, RED, RED, BLACK]);
});

test('it follows its world and its own props, and is drawn again only then', () => {
  const { element, square, view } = sceneWith();
  const root = draw(element);
  const draws = () => (root.advance(0), root.stats().drawCalls);
  expect([draws(), draws()]).toEqual([3, 0]);
  square.current.x += 5;
  expect([pixelsOf(root).at(70, 30)[0], pixelsOf(root).at(90, 30)[0]]).toEqual([0, 255]);
  view.current.camera = { x: 1015, y: 500 };
  expect([pixelsOf(root).at(65, 30)[0], pixelsOf(root).at(90, 30)[0]]).toEqual([255, 0]);
  view.current.width = 20;
  expect([pixelsOf(root).at(64, 30)[0], pixelsOf(root).at(66, 30)[0]]).toEqual([0, 255]);
});

test('it follows a ref that comes to hold another node, or none', () => {
  const world = createRef();
  const scene = (color) => (
    <>
      <View of={world} width={20} height={20} anchor={0} background="lime" camera={{ x: 500, y: 0 }} />
      {color && (
        <Group key={color} ref={world}>
          <Sprite x={500} color={color} />
        </Group>
      )}
    </>
  );
  const root = draw(null);
  for (const [color, expected] of [
    [null, [0, 255, 0]],
    ['red', RED],
    ['blue', BLUE],
    [null, [0, 255, 0]],
  ]) {
    root.render(scene(color));
    expectPixel(pixelsOf(root).at(10, 10), expected);
  }
});

test('it shows only the priorities that it lists, and the world keeps those that it inherits', () => {
  const world = createRef();
  const scene = (priorities) => (
    <>
      <Layer priority="enemy" visible={false}>
        <Group ref={world}>
          <Sprite width={200} color="red" />
          <Sprite width={200} color="blue" priority="player" />
        </Group>
      </Layer>
      <View of={world} priorities={priorities} {...SIZE} anchor={0} />
    </>
  );
  const root = draw(null);
  for (const [priorities, expected] of [
    [undefined, BLUE],
    [['enemy'], RED],
    [['background'], BLACK],
  ]) {
    root.render(scene(priorities));
    expectPixel(pixelsOf(root).at(10, 10), expected);
  }
});

test('it is as sharp as it is drawn, also in an export, and leaves no texture behind', () => {
  const { element, view } = sceneWith({}, { square: { width: 10.25 } });
  const root = draw(element);
  // The square's left edge is at 75 - 10.25, which is 259 at four times the size.
  const { at } = pixelsOf({ readPixels: () => root.readPixels({ pixelRatio: 4 }) });
  expect([at(258, 120)[0], at(259, 120)[0]]).toEqual([0, 255]);
  for (let width = 51; width < 90; width++) {
    view.current.width = width;
    root.advance(0);
  }
  expect(root.stats().textures).toBe(1);
});

test('one under a hidden parent still shows in a view of that parent, and in an export', () => {
  const panel = createRef();
  const root = draw(
    <>
      <Group ref={panel} visible={false}>
        {sceneWith({}).element}
      </Group>
      <View of={panel} x={-50} anchor={0} {...SIZE} />
    </>,
  );
  const { at } = pixelsOf(root);
  expectPixel(at(25, 30), RED);
  expectPixel(at(75, 30), BLACK);
  const options = { node: panel.current, bounds: { x: 0, y: 0, ...SIZE } };
  expectPixel(pixelsOf({ readPixels: () => root.readPixels(options) }).at(75, 30), RED);
});

test('one that is magnified is drawn only where it is seen, and as sharply', () => {
  // The square's left edge is 10.25 left of the view's middle, which is 2,624 at this scale.
  const { element, view } = sceneWith({ scale: 256, x: 2624 + 50 }, { square: { width: 10.25 } });
  const root = draw(element);
  for (const edge of [50, 20, 80]) {
    view.current.x = 2624 + edge;
    const { at } = pixelsOf(root);
    expect([at(edge - 1, 30)[0], at(edge, 30)[0]]).toEqual([0, 255]);
  }
  view.current.x = 50 - 2624;
  const { at } = pixelsOf(root);
  expect([at(49, 30)[0], at(50, 30)[0]]).toEqual([255, 0]);
  expect(root.stats().gpuBytes).toBeLessThan(8e6);
});

test('an export gives back the targets of its captures', () => {
  const root = draw(
    <Effect blur={2} x={50} y={30}>
      <Circle radius={20} />
    </Effect>,
  );
  const bytesAfterExport = () => (root.readPixels({ pixelRatio: 4 }), root.advance(0), root.stats().gpuBytes);
  const first = bytesAfterExport();
  for (let i = 0; i < 4; i++) expect(bytesAfterExport()).toBe(first);
});

describe('the pointer', () => {
  test('reaches no area that it leaves out, and nothing past its edges', () => {
    const world = createRef();
    const scene = headless(
      <>
        <Group ref={world} visible={false}>
          <Group name="shown" priority="enemy" hitArea={{ radius: 500 }} />
          <Group name="left out" priority="topmost" hitArea={{ radius: 500 }} />
        </Group>
        <View
          name="view"
          of={world}
          priorities={['enemy']}
          anchor={0}
          width={20}
          height={20}
          hitArea={{ radius: 50 }}
        />
      </>,
      SIZE,
    );
    expect(scene.hitTest(10, 10).map(({ name }) => name)).toEqual(['shown', 'view']);
    expect(scene.hitTest(30, 10).map(({ name }) => name)).toEqual(['view']);
  });

  test('reaches the nodes in it, in their own space, and keeps to it through a drag', () => {
    const seen = [];
    const note = ({ localX, localY, x }) => seen.push([x, localX, localY]);
    const onPointerDown = (event) => (note(event), event.currentTarget.setPointerCapture(event.pointerId));
    const { element } = sceneWith({}, { square: { onPointerDown, onPointerMove: note } });
    const scene = headless(element, SIZE);
    expect(scene.hitTest(79, 36).map(({ name }) => name)).toEqual(['square', 'view']);
    expect(scene.hitTest(55, 36).map(({ name }) => name)).toEqual(['view']);
    scene.pointerDown(79, 36);
    scene.pointerMove(15, 30);
    // Under a zoom of 2, 4 right of the middle is 2, and 60 left of it is -30.
    expect(seen.slice(-2)).toEqual([
      [79, 2, 3],
      [15, -30, 0],
    ]);
  });

  test('goes to the view itself where nothing in it listens', () => {
    const [onView, onWorld] = [vi.fn(), vi.fn()];
    const scene = headless(sceneWith({ onClick: onView }, { around: { onClick: onWorld } }).element, SIZE);
    scene.click(55, 5);
    scene.click(75, 30);
    expect(onView.mock.calls.map(([{ localX }]) => localX)).toEqual([-20]);
    expect(onWorld.mock.calls.map(([{ localX }]) => localX)).toEqual([1000]);
  });
});

describe('a view that would show itself is an error, and the rest is drawn', () => {
  const [first, second] = [createRef(), createRef()];
  const square = <Rect x={90} y={50} width={10} fill="red" />;
  test.each([
    [
      'directly',
      <Group ref={first}>
        {square}
        <View name="a" of={first} width={20} height={20} />
      </Group>,
    ],
    [
      'through another',
      <>
        <Group ref={first}>
          {square}
          <View name="a" of={second} width={20} height={20} />
        </Group>
        <Group ref={second}>
          <View name="a" of={first} width={20} height={20} />
        </Group>
      </>,
    ],
  ])('%s', (_, element) => {
    const root = draw(element);
    expect(() => root.advance(0)).toThrow('<View name="a"> would show itself.');
    expectPixel(pixelsOf(root).at(90, 50), RED);
  });

  test('but not if it leaves out its own priority', () => {
    const root = draw(
      <Group ref={first}>
        {square}
        <View
          of={first}
          priority="topmost"
          priorities={['background']}
          camera={{ x: 90, y: 50 }}
          width={20}
          height={20}
          anchor={0}
        />
      </Group>,
    );
    expectPixel(pixelsOf(root).at(10, 10), RED);
  });
});

test.each([
  [{ of: 'world' }, /<View>.*of.*a node, or a ref to one/s],
  [{ camera: { zom: 2 } }, /<View>.*camera.*no "zom"/s],
  [{ priorities: ['nope'] }, /<View>.*priorities.*"background"/s],
  [{ width: -1 }, /<View>.*width/s],
])('bad props are named: %#', (props, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  expect(() => draw(sceneWith(props).element)).toThrow(message);
});
