// A frame draws only what has changed. What that leaves on the canvas is held to a frame that draws everything.
import fc from 'fast-check';
import {
  Camera,
  Canvas,
  Circle,
  createShader,
  createTexture,
  Effect,
  Group,
  Html,
  Light,
  Mask,
  Rect,
  Sprite,
  Swarm,
  Text,
  Translucent,
  View,
} from 'multiplane';
import { Flex } from 'multiplane/layout';
import { Draw } from 'multiplane/regl';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { quietErrors } from '../support/boundary.jsx';
import { contextOf } from '../support/context.js';
import { mountPage } from '../support/page.js';
import { difference, frames, freshRoot, shownOn } from '../support/pixels.js';
import { watchGl } from '../support/spies.js';
import { frameOf } from '../support/work.js';
import { aBoard, aCamera, anEdit, aWorld, createWorld, PRIORITIES } from '../support/worlds.jsx';

const range = (count) => [...Array(count).keys()];
const SIZE = { width: 200, height: 150 };

function open(options) {
  const canvas = document.createElement('canvas');
  const root = freshRoot({ ...SIZE, background: '#123', ...options }, canvas);
  /** Runs a frame. Gives the part of the canvas that it drew: a rectangle, `all`, or `none`. */
  function step() {
    const pass = frameOf(root, stages.get(root)).passes.find(({ target }) => target.role === 'canvas');
    const { left, top, right, bottom } = pass?.target.damage ?? {};
    return !pass ? 'none' : pass.target.damage ? [left, top, right, bottom] : 'all';
  }
  /** By how much the canvas differs from what drawing everything gives. */
  function staleness() {
    const left = shownOn(canvas);
    root.readPixels();
    return difference(left, shownOn(canvas));
  }
  return { root, canvas, step, staleness };
}

test.each([
  ['a world', aWorld, { antialias: false }],
  ['a board', aBoard, { antialias: true }],
  ['a board of pixel art on a clear canvas', aBoard, { pixelArt: true, background: 'transparent', pixelRatio: 1.5 }],
])(
  'random edits of %s leave no stale pixel',
  async (_, worlds, options) => {
    quietErrors('warn');
    const { root, step, staleness } = open({ ...options, priorities: PRIORITIES });
    root.render(<Flex />);
    await root.ready();
    let partial = 0;
    const edits = fc.array(fc.array(anEdit, { minLength: 1, maxLength: 2 }), { minLength: 10, maxLength: 10 });
    fc.assert(
      fc.property(worlds, aCamera, edits, (nodes, camera, steps) => {
        const world = createWorld(nodes, { ...camera, x: 0, y: 0 });
        const show = () => root.render(<Camera {...world.camera}>{world.elements()}</Camera>);
        root.render(null);
        show();
        root.readPixels();
        for (const some of steps) {
          for (const edit of some.filter(({ camera: other, pan }) => !other && !pan)) {
            world.edit(edit);
            show();
            if (Array.isArray(step())) partial++;
          }
          // What else is drawn decides where a capture is packed, and so how it rounds.
          expect(staleness()).toBeLessThanOrEqual(world.hasCaptures ? 2 : 1);
        }
      }),
      { seed: 7, numRuns: Number(import.meta.env.VITE_RUNS ?? 10), endOnFailure: true },
    );
    expect(partial).toBeGreaterThan(10);
  },
  600_000,
);

test('a card that is dragged draws its own rectangle, and then nothing is drawn', () => {
  const { root, step, staleness } = open();
  const card = createRef();
  root.render(
    <Camera x={100} y={75}>
      {range(48).map((i) => (
        <Rect key={i} x={12 + (i % 8) * 25} y={12 + Math.floor(i / 8) * 25} width={20} cornerRadius={4} />
      ))}
      <Sprite ref={card} x={50} y={50} width={20} color="red" />
    </Camera>,
  );
  expect(step()).toBe('all');
  card.current.x = 54;
  const draws = watchGl('drawElements');
  expect(step()).toEqual([39, 39, 65, 61]);
  // It, and the four boxes that it touches.
  expect(draws.mock.calls.reduce((sum, [, indices]) => sum + indices / 6, 0)).toBeLessThanOrEqual(5);
  expect([step(), root.stats().drawCalls, staleness()]).toEqual(['none', 0, 0]);
});

test.each([true, false])('nothing is drawn when only an Html moves over a swarm, with static=%s', async (still) => {
  const columns = { x: new Float32Array(2000).fill(9), y: new Float32Array(2000).fill(9) };
  const scene = (x) => (
    <Canvas {...SIZE}>
      <Swarm static={still} columns={columns} />
      <Html x={x}>
        <b>Tip</b>
      </Html>
    </Canvas>
  );
  const page = mountPage();
  page.render(scene(20));
  await frames(5);
  const tip = page.element.querySelector('b');
  const { left } = tip.getBoundingClientRect();
  const draws = [watchGl('drawElements'), watchGl('drawElementsInstanced'), watchGl('clear')];
  page.render(scene(50));
  await frames(3);
  expect(tip.getBoundingClientRect().left - left).toBe(30);
  expect(draws.flatMap(({ mock }) => mock.calls)).toEqual([]);
});

describe.each([false, true])('no pixel is left stale, with antialias=%s,', (antialias) => {
  const smear = createShader('vec4 shade(vec2 at) { return backdrop(at - vec2(60, 0)); }')();
  const dot = (ref, props) => <Circle ref={ref} x={40} y={40} radius={8} fill="gold" {...props} />;
  const pane = (props) => <Sprite x={80} y={50} width={120} height={60} color="#48f" {...props} />;
  const world = createRef();

  test.each([
    ['in a blur', (ref) => <Effect blur={6}>{dot(ref)}</Effect>],
    [
      'under a blur',
      (ref) => (
        <>
          {dot(ref)}
          <Effect blur={4} opacity={0.5}>
            {pane()}
          </Effect>
        </>
      ),
    ],
    ['by a shadow', (ref) => dot(ref, { shadow: { x: 50, y: 30, blur: 5, color: 'white' } })],
    [
      'under a blend that reads the backdrop',
      (ref) => (
        <>
          {dot(ref)}
          {pane({ blend: 'difference' })}
        </>
      ),
    ],
    [
      'under a shader that reads it',
      (ref) => (
        <>
          {dot(ref)}
          <Effect shader={smear}>{pane()}</Effect>
        </>
      ),
    ],
    [
      'under a fade that is drawn in place',
      (ref) => (
        <>
          {dot(ref)}
          <Translucent opacity={0.6}>
            {pane()}
            {pane({ blend: 'add' })}
          </Translucent>
        </>
      ),
    ],
    [
      'by a light',
      (ref) => (
        <>
          <Light ref={ref} kind="point" x={40} y={40} range={70} />
          {pane({ lit: true })}
        </>
      ),
    ],
    ["by a mask's shape", (ref) => <Mask shape={dot(ref)}>{pane()}</Mask>],
    [
      'by a hole',
      (ref) => (
        <Mask invert shape={dot(ref)}>
          {pane()}
        </Mask>
      ),
    ],
    [
      'in a View',
      (ref) => (
        <>
          <Group ref={world}>{dot(ref)}</Group>
          <View of={world} x={150} y={110} width={60} height={50} camera={{ x: 40, y: 40 }} />
        </>
      ),
    ],
    ['by a label', (ref) => <Text ref={ref} x={40} y={40} text="Wg" stroke="red" />],
  ])('%s', (_, scene) => {
    const { root, canvas, step, staleness } = open({ antialias });
    const ref = createRef();
    root.render(scene(ref));
    step();
    const before = shownOn(canvas);
    for (const x of [45, 51.5]) {
      ref.current.x = x;
      step();
    }
    expect(difference(before, shownOn(canvas))).toBeGreaterThan(10);
    expect(staleness()).toBe(0);
  });

  test('by a resize, a background, a texture or a lost context', async () => {
    const { root, canvas, step, staleness } = open({ antialias });
    const { lose, restore } = contextOf(canvas);
    const [ref, pixels] = [createRef(), { width: 1, height: 1, data: [255, 0, 0, 255] }];
    const src = createTexture(pixels);
    root.render(
      <>
        {pane({ src, color: 'white' })}
        {dot(ref)}
      </>,
    );
    step();
    for (const change of [
      () => root.configure({ width: 190 }),
      () => root.configure({ background: 'teal' }),
      () => src.update(pixels.data.fill(255)),
      () => lose().then(restore),
    ]) {
      await Promise.resolve(change());
      ref.current.x += 3;
      step();
      expect(staleness()).toBe(0);
    }
  });

  test("by one's own Draw", () => {
    const { root, canvas, step } = open({ antialias });
    let red = 0;
    root.render(<Draw draw={({ regl }) => regl.clear({ color: [red, 0, 0, 1] })} />);
    step();
    red = 1;
    expect([step(), shownOn(canvas).data[0]]).toEqual(['all', 255]);
  });
});

test('the smooth edge of a sheared shape is drawn again with what is beside it', () => {
  const { root, staleness } = open({ width: 48, height: 48, pixelRatio: 2 });
  const bar = createRef();
  root.render(
    <>
      <Sprite ref={bar} anchor={0} x={6.25} width={1} height={48} color={0} />
      <Group x={24} y={24} skewX={1.2}>
        <Rect x={-0.96} y={0.44} width={12} height={2} rotation={0.785} />
      </Group>
    </>,
  );
  root.advance(0);
  bar.current.color = 1;
  root.advance(0);
  expect(staleness()).toBe(0);
});
