// The frame is the whole contract between the builder and a back end.
import { box, Camera, Circle, Effect, Group, Light, Mask, Model, Rect, Sprite, Translucent } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { defineElement } from '../../src/elements/element.js';
import { GroupingNode, groupProps } from '../../src/elements/group.js';
import { stages } from '../../src/react/roots.js';
import { View } from '../../src/scene/view.js';
import { expectPixel, flatTexture, freshRoot, pixelsOf, sharedRoot } from '../support/pixels.js';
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
    const frame = frameOf(gl, stages.get(gl));
    expect(frame.passes.length).toBeGreaterThan(0);
    expect(frame).toEqual(frameOf(headless, headless.stage));
  }
});

class InsetNode extends GroupingNode {
  view = new View(
    { width: 12, height: 4, deviceWidth: 24, deviceHeight: 8, pixelArt: false, antialias: false },
    [0, 0, 1, 1],
  );
}
const Inset = defineElement('Inset', InsetNode, groupProps());

test('a subtree with a view of its own is drawn into that, at its size and ratio, and not on the canvas', () => {
  const root = freshRoot({ width: 8, height: 8 });
  const stage = stages.get(root);
  const [holder, sprite] = [createRef(), createRef()];
  root.render(
    <>
      <Sprite x={6} y={6} width={4} color="lime" />
      <Inset ref={holder}>
        <Translucent opacity={0.5}>
          <Sprite x={2} y={2} width={4} color="white" />
          <Sprite ref={sprite} x={2} y={2} width={4} color="red" />
        </Translucent>
      </Inset>
    </>,
  );
  const second = () => {
    root.advance(0);
    const { data, width } = stage.platform.readPixels(stage.builder.viewOf(holder.current).target.info.id);
    return (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 4)];
  };

  expectPixel(second()(7, 7), [128, 0, 128], 2);
  expectPixel(second()(8, 7), [0, 0, 255]);
  expectPixel(pixelsOf(root).at(2, 2), [0, 0, 0]);
  expectPixel(pixelsOf(root).at(6, 6), [0, 255, 0]);

  sprite.current.x = 10;
  expectPixel(second()(7, 7), [128, 128, 255], 2);
  expectPixel(second()(23, 0), [128, 0, 128], 2);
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
