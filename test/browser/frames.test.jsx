// The frame is the whole contract between the builder and a back end.
import { box, Camera, Circle, Effect, Group, Light, Mask, Model, Rect, Sprite, Translucent } from 'multiplane';
import { expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { flatTexture, freshRoot, pixelsOf, sharedRoot } from '../support/pixels.js';
import { stagedRoot } from '../support/stage.js';
import { frameOf } from '../support/work.js';

const SIZE = { width: 48, height: 48, pixelRatio: 1, background: 'black', antialias: false };
const src = flatTexture([255, 200, 40, 160]);
const cube = box(1, 1, 1);
const pair = [<Sprite key={0} src={src} width={12} />, <Sprite key={1} x={4} width={12} blend="add" />];

const everything = (x) => (
  <Group x={x} y={20}>
    <Translucent opacity={0.5}>{pair}</Translucent>
    <Effect blur={2}>{pair}</Effect>
    <Mask shape={<Circle radius={6} />}>{pair}</Mask>
    <Rect width={9} height={5} cornerRadius={2} />
    <Light />
    <Model geometry={cube} scale={8} />
  </Group>
);

const world = (x) => (
  <Camera x={x} y={280}>
    {Array.from({ length: 5000 }, (_, i) => (
      <Sprite key={i} x={(i % 71) * 8} y={Math.floor(i / 71) * 8} width={7} />
    ))}
  </Camera>
);

test.each([
  ['captures, effects, masks and models', everything],
  ['a world that is culled', world],
])('the headless and the GL back end get equal plain frames for %s', (_, scene) => {
  const gl = freshRoot(SIZE);
  const headless = stagedRoot(null, SIZE);
  gl.advance(0);
  headless.advance(0);
  for (const x of [20, 21, 21, 25, 30, 30]) {
    gl.render(scene(x));
    headless.render(scene(x));
    // Only a canvas that keeps its picture gets a part of one.
    stages.get(gl).scene.invalidate();
    const frame = frameOf(gl, stages.get(gl));
    expect(frame.passes.length).toBeGreaterThan(0);
    expect(frame).toEqual(frameOf(headless, headless.stage));
  }
});

test('a blend that reads the backdrop copies only its bounds, and neighbours share a copy and a draw unless they overlap', () => {
  const root = sharedRoot({ width: 100, height: 100, background: 'white' });
  const copiesOf = (places) => {
    root.render(places.map((x) => <Sprite key={x} x={x} y={50} width={6} blend="difference" />));
    const commands = frameOf(root, stages.get(root)).passes.flatMap((pass) => pass.commands);
    return commands
      .filter(({ kind }) => kind === 'copy')
      .map(({ scissor }) => [scissor.left, scissor.top, scissor.right, scissor.bottom]);
  };
  expect([copiesOf([10, 20, 30]), root.stats().drawCalls]).toEqual([[[6, 46, 34, 54]], 1]);
  expect(copiesOf([10, 20, 30, 33])).toEqual([
    [6, 46, 34, 54],
    [29, 46, 37, 54],
  ]);
  // White less white less white.
  expect([28, 31].map((x) => pixelsOf(root).at(x, 50)[0])).toEqual([0, 255]);
});
