import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanup, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { Canvas, createTexture, Group, Model, Rect, Sprite, Text, Translucent, useAtlas, useFrame } from 'multiplane';
import { createHeadless, formatDrawList, Headless, matchers, sceneOf } from 'multiplane/testing';
import { PNG } from 'pngjs';
import { useState } from 'react';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { CardGame } from '../../stories/recipes/cards/card-game';
import { expectWin } from '../support/card-steps.js';
import { headless } from '../support/headless.js';

expect.extend(matchers);
afterEach(cleanup);

test('the card game is won with Testing Library', async () => {
  const scene = sceneOf(render(<CardGame />, { wrapper: Headless }).container);
  await expectWin({
    drag: (from, to) => scene.drag(scene.getByName(from), scene.getByName(to)),
    type: (keys) => userEvent.keyboard(keys),
  });
});

test('Testing Library clicks a node by its role, and a label stays text', async () => {
  function App() {
    const [count, setCount] = useState(0);
    return (
      <>
        <output>{count}</output>
        <Canvas>
          <Sprite aria-label="<b>Fire</b>" onClick={() => setCount(count + 1)} />
          <Text role="heading">{'<i>Title</i>'}</Text>
        </Canvas>
      </>
    );
  }
  const { container } = render(<App />, { wrapper: createHeadless({ width: 50 }) });
  await userEvent.click(screen.getByRole('button', { name: '<b>Fire</b>' }));
  expect(screen.getByRole('status').textContent).toBe('1');
  expect(screen.getByRole('heading').textContent).toBe('<i>Title</i>');
  expect(container.querySelector('b, i')).toBeNull();
});

test('advance runs one frame, or steps', () => {
  const deltas = [];
  const Timer = () => useFrame((delta) => deltas.push(delta));
  const scene = headless(<Timer />);
  scene.advance(2);
  scene.advance(1.25, { step: 0.5 });
  expect(deltas).toEqual([2, 0.5, 0.5, 0.25]);
});

test('queries say what there is', () => {
  const scene = headless([<Sprite key={1} name="a" />, <Sprite key={2} name="a" />]);
  expect(() => scene.getByName('b')).toThrow('No node is named "b". The names in the scene: "a".');
  expect(() => scene.getByName('a')).toThrow('2 nodes are named "a"');
  expect([scene.queryByName('b'), scene.getAllByName('a').length]).toEqual([null, 2]);
});

test('pixel follows the law of a fade, and names what it cannot compute', () => {
  const scene = headless(
    <>
      <Translucent opacity={0.6}>
        <Sprite color="red" />
        <Sprite color="red" />
      </Translucent>
      <Text name="score" x={50} y={50}>
        99
      </Text>
    </>,
    { background: 'blue' },
  );
  expect(scene.pixel(5, 5)).toEqual([153, 0, 102, 255]);
  expect(() => scene.pixel(50, 50)).toThrow('<Text name="score">');
});

describe('URLs', () => {
  const publicDir = mkdtempSync(join(tmpdir(), 'public-'));
  afterAll(() => rmSync(publicDir, { recursive: true }));
  mkdirSync(join(publicDir, 'my art'));
  const image = PNG.sync.write({ width: 2, height: 1, data: Buffer.from([255, 0, 0, 255, 0, 255, 0, 255]) });
  writeFileSync(join(publicDir, 'my art/pair.png'), image);
  writeFileSync(
    join(publicDir, 'my art/pair.json'),
    JSON.stringify({ frames: { right: { frame: { x: 1, y: 0, w: 1, h: 1 } } } }),
  );
  writeFileSync(join(publicDir, 'cut.png'), image.subarray(0, 40));

  test('come from assets, then publicDir, and with none are a white square', () => {
    const assets = { 'blue.png': createTexture({ data: [0, 0, 255, 255], width: 1, height: 1 }) };
    const sprites = ['blue.png', '/my%20art/pair.png?v=2'].map((src, y) => (
      <Sprite key={src} src={src} anchor={0} y={y} />
    ));
    const scene = headless(sprites, { publicDir, assets });
    expect([
      scene.pixel(0, 0),
      scene.pixel(1, 1),
      headless(<Sprite src="other.png" anchor={0} />).pixel(31, 31),
    ]).toEqual([
      [0, 0, 255, 255],
      [0, 255, 0, 255],
      [255, 255, 255, 255],
    ]);
  });

  test('of atlases and models are read too', async () => {
    const Frame = () => <Sprite src={useAtlas('my art/pair.json').frame('right')} width={10} />;
    const sprite = headless(<Frame />, { publicDir });
    await sprite.ready();
    expect(sprite).toHavePixel(2, 2, 'lime');
    const model = headless(<Model src="models/goblin.glb" size={50} />, { publicDir: 'stories/public' });
    await model.ready();
    expect(model.drawList()).toMatchObject([{ kind: 'model', pass: 'solid' }]);
  });

  test('of damaged files are named', async () => {
    const scene = headless(<Sprite src="cut.png" onError={() => {}} />, { publicDir });
    await expect(scene.ready()).rejects.toThrow('Could not load "cut.png": it is damaged, or not an image.');
  });
});

describe('a failure is explained', () => {
  const sample = () =>
    headless(
      <>
        <Sprite name="shot" priority="shot" color="blue" opacity={0.5} />
        <Sprite name="glow" blend="add" color="red" />
        <Sprite name="near" z={5} color="black" />
        <Group name="card" sort="tree" x={60}>
          <Rect width={10} height={20} />
        </Group>
        <Sprite name="gone" visible={false} />
      </>,
    );

  test.each([
    ['glow', 'shot', 'priority "background" comes before "shot"'],
    ['near', 'glow', 'pass "alpha" comes before "add"'],
    ['card', 'near', 'the depth key 0 comes before 5'],
  ])('by toBeDrawnAbove: %s under %s', (lower, upper, reason) => {
    const { getByName } = sample();
    expect(getByName(upper)).toBeDrawnAbove(getByName(lower));
    expect(() => expect(getByName(lower)).toBeDrawnAbove(getByName(upper))).toThrow(reason);
  });

  test('by toBeDrawnAbove, for a node that is not drawn', () => {
    const { getByName } = sample();
    expect(() => expect(getByName('gone')).not.toBeDrawnAbove(getByName('near'))).toThrow('it has visible={false}');
  });

  test('by toHavePixel', () => {
    const scene = sample();
    expect(scene).toHavePixel(5, 5, [128, 0, 128]);
    expect(() => expect(scene).toHavePixel(5, 5, 'red')).toThrow(
      /is \[128, 0, 128, 255\].*"near".*"glow".*Pass "add".*"shot"/s,
    );
  });

  test('by the draw list as text', () => {
    expect(formatDrawList(sample().drawList()).split('\n')).toEqual([
      'background',
      '  alpha    group #card at 55,-10 size 10x20',
      '    alpha    rect at 55,-10 size 10x20',
      '  alpha    sprite #near at -16,-16 size 32x32',
      '  add      sprite #glow at -16,-16 size 32x32',
      'shot',
      '  alpha    sprite #shot at -16,-16 size 32x32 opacity 0.5',
    ]);
  });
});
