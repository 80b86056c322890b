// What games need beside pictures, with no GPU: clicks on maps, frames of animations, fixed steps and progress.
import {
  AnimatedSprite,
  Camera,
  createTexture,
  createTileMap,
  RenderTexture,
  Sprite,
  TileMap,
  useAtlas,
  useFrame,
  useProgress,
  useRenderTexture,
} from 'multiplane';
import { Suspense } from 'react';
import { expect, test } from 'vitest';
import { headless } from '../support/headless.js';

const block = (width, height, alphaAt = () => 255) =>
  createTexture({
    width,
    height,
    data: Array.from({ length: width * height * 4 }, (_, i) => (i % 4 < 3 ? 255 : alphaAt((i >> 2) % width))),
  });

test('a click tells the layer and the cell, also on the ink of a tile that rises over other cells', () => {
  const tree = block(10, 20, (x) => (x < 5 ? 255 : 0));
  const map = createTileMap({ frames: [block(10, 10), tree], data: [0, -1, 0, 1, -1, -1], columns: 3 });
  const hits = [];
  const scene = headless(
    <Camera x={25} y={25} zoom={2}>
      <TileMap src={map} onClick={({ tile }) => hits.push(tile)} />
    </Camera>,
  );
  for (const [x, y] of [
    [50, 10],
    [4, 10],
    [16, 10],
    [30, 10],
    [16, 30],
  ])
    scene.click(x, y);
  const hit = (column, row, tile) => ({ layer: 'tiles', column, row, tile });
  expect(hits).toEqual([hit(2, 0, 0), hit(0, 1, 1), hit(0, 0, 0), hit(0, 1, 1)]);
});

test('a map loads from publicDir', async () => {
  const scene = headless(<TileMap name="map" src="maps/village.tmj" />, { publicDir: 'stories/public' });
  await scene.ready();
  const { map } = scene.getByName('map');
  const [red, green, blue] = scene.pixel(8, 8);
  expect([map.layers.map(({ name }) => name), green > Math.max(red, blue)]).toEqual([
    ['ground', 'trees', 'things'],
    true,
  ]);
});

test('a render texture accumulates with no GPU', () => {
  function Board({ x }) {
    const texture = useRenderTexture(10, 10);
    return (
      <Sprite src={texture} anchor={0}>
        <RenderTexture texture={texture} accumulate background="blue">
          <Sprite x={x} width={2} anchor={0} color="red" />
        </RenderTexture>
      </Sprite>
    );
  }
  const scene = headless(<Board x={0} />);
  scene.advance(0);
  scene.rerender(<Board x={4} />);
  expect([1, 3, 5].map((x) => scene.pixel(x, 1).join())).toEqual(['255,0,0,255', '0,0,255,255', '255,0,0,255']);
});

const frames = [1, 2, 3, 4].map((width) => block(width, 1));

test('onFrame hears of every frame, also of those that a long step skips, at any speed', () => {
  const heard = [];
  const scene = headless(
    <AnimatedSprite name="it" frames={frames} fps={10} speed={2} onFrame={(index) => heard.push(index)} />,
  );
  const node = scene.getByName('it');
  scene.advance(0.3);
  expect([heard.splice(0), node.currentFrame, node.width]).toEqual([[1, 2, 3, 0, 1, 2], 2, 3]);
  node.speed = -1;
  scene.advance(0.3);
  expect(heard).toEqual([1, 0, 3]);
});

test('currentFrame can be set, and playing goes on from there', () => {
  const scene = headless(<AnimatedSprite name="it" frames={frames} fps={10} loop={false} currentFrame={2} />);
  const node = scene.getByName('it');
  expect(node.width).toBe(3);
  scene.advance(1);
  node.currentFrame = 0;
  scene.advance(0.15);
  expect(node.currentFrame).toBe(1);
  expect(() => (node.currentFrame = -1)).toThrow('<AnimatedSprite> got currentFrame={-1}. Expected a whole number');
});

test('a fixed step runs as often as the time allows, and keeps the rest', () => {
  const calls = [];
  function Physics() {
    useFrame((delta, time) => calls.push([delta, Number(time.toFixed(6))]), { step: 0.1 });
  }
  const scene = headless(<Physics />);
  const after = (seconds) => (scene.advance(seconds), calls.splice(0));
  expect([0.05, 0.2, 0.05].map(after)).toEqual([
    [],
    [
      [0.1, 0.1],
      [0.1, 0.2],
    ],
    [[0.1, 0.3]],
  ]);
});

test('useProgress counts each file of the scene once, for a fallback too', async () => {
  const seen = [];
  function Bar() {
    const { loaded, total } = useProgress();
    seen.push(`${loaded}/${total}`);
  }
  const Blast = () => <AnimatedSprite frames={useAtlas('art/blast.json').animations.blast} />;
  const scene = headless(
    <>
      <Suspense fallback={<Bar />}>
        <Blast />
      </Suspense>
      <TileMap src="maps/village.tmj" />
      <TileMap src="maps/village.tmj" />
      <Bar />
    </>,
    { publicDir: 'stories/public' },
  );
  await scene.ready();
  expect([seen[0], seen.at(-1)]).toEqual(['0/1', '2/2']);
});
