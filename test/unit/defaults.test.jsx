import { box, Camera, createTexture, Mask, Model, Rect, Sprite, Swarm, Text } from 'multiplane';
import { expect, test } from 'vitest';
import { headless } from '../support/headless.js';

const src = createTexture({ data: new Uint8Array(8 * 4 * 4), width: 8, height: 4 });
const columns = { x: new Float32Array(3), y: new Float32Array(3) };

test('null for an optional prop is its default, in JSX and through a ref', () => {
  const given = { x: 5, rotation: 1, src, color: 'red', opacity: 0.5, anchor: 0, priority: 'enemy', blend: 'add' };
  const nulls = Object.fromEntries(Object.keys(given).map((name) => [name, null]));
  const wanted = headless(<Sprite name="it" />).drawList();
  expect(headless(<Sprite name="it" {...nulls} />).drawList()).toEqual(wanted);
  const scene = headless(<Sprite name="it" {...given} />);
  scene.rerender(<Sprite name="it" {...nulls} />);
  expect(scene.drawList()).toEqual(wanted);
  scene.rerender(<Sprite name="it" {...given} />);
  Object.assign(scene.getByName('it'), nulls);
  expect(scene.drawList()).toEqual(wanted);
});

test('null centres a camera, is an empty shape for a mask, and is the default of an option', () => {
  const scene = headless(
    <Camera name="it" x={null}>
      <Mask shape={null} invert>
        <Sprite color="lime" />
      </Mask>
    </Camera>,
    { background: null, priorities: null, width: null },
  );
  expect([scene.getByName('it').x, scene.pixel(5, 5)]).toEqual([400, [0, 255, 0, 255]]);
});

test.each([
  [<Sprite name="it" />, { width: 32, height: 32 }],
  [<Sprite name="it" src={src} scale={3} />, { width: 8, height: 4 }],
  [<Sprite name="it" src={src} height={10} />, { width: 20, height: 10 }],
  [<Rect name="it" width={7} />, { width: 7, height: 7 }],
  [<Swarm name="it" src={src} columns={columns} />, { width: 8, height: 4, count: 3 }],
  [<Model name="it" geometry={box(2, 9, 4)} />, { size: 9 }],
  [<Text name="it" />, { fontSize: 16, lineHeight: 1.2 }],
])('a size that was not given reads as the one that is drawn: %#', (element, sizes) => {
  const node = headless(element).getByName('it');
  expect(Object.fromEntries(Object.keys(sizes).map((name) => [name, node[name]]))).toEqual(sizes);
});

test('a tween of width from its present value keeps the aspect', () => {
  const node = headless(<Sprite name="it" src={src} />).getByName('it');
  node.width *= 2;
  expect(node.getBounds()).toMatchObject({ width: 16, height: 8 });
});
