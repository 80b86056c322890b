import { readdirSync, readFileSync } from 'node:fs';
import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import { createHeadless, matchers, sceneOf } from 'multiplane/testing';
import { afterEach, expect, test } from 'vitest';
import { Editor } from '../../stories/editor/editor';

expect.extend(matchers);
afterEach(cleanup);

function open() {
  const wrapper = createHeadless({ publicDir: 'stories/public', nativeCanvas: false });
  const scene = sceneOf(render(<Editor count={150} start={{ x: 380, y: 280, zoom: 1 }} />, { wrapper }).container);
  return { scene, card: (id) => scene.getByName(`card ${id}`) };
}

const status = () => screen.getByRole('status').textContent;
const key = (name) => fireEvent.keyDown(screen.getByRole('application'), { key: name });

test('a box selects cards, which then move together, and are deleted with their links', () => {
  const { scene, card } = open();
  scene.drag([5, 5], [100, 200], { shiftKey: true });
  expect(status()).toContain('2 of 150');
  const [first, second] = [card(0).x, card(1).x];
  const { x, y } = card(0).toCanvas(30, 30);
  scene.drag([x, y], [x + 20, y]);
  key('ArrowRight');
  expect([card(0).x - first, card(1).x - second]).toEqual([28, 28]);
  expect(scene).toMatchPicture('pictures/editor.png');
  key('Delete');
  expect([status(), scene.queryByName('card 0')]).toEqual([expect.stringContaining('0 of 148'), null]);
});

test('a click on the paper deselects, and a pan does not', () => {
  const { scene, card } = open();
  scene.drag(card(0), card(0));
  const { x } = card(0).toCanvas(0, 0);
  scene.drag([5, 5], [15, 5]);
  expect([card(0).toCanvas(0, 0).x - x, status()]).toEqual([10, expect.stringContaining('1 of')]);
  scene.click(5, 5);
  expect(status()).toContain('0 of');
});

test('a drag from a port to a card links them, once', () => {
  const { scene, card } = open();
  const { items } = scene.stats();
  for (let i = 0; i < 2; i++) scene.drag(scene.getByName('port 0'), card(103));
  expect(scene.stats().items).toBe(items + 1);
});

test('the wheel zooms at the pointer, and a pinch between the fingers, even from a card', () => {
  const { scene, card } = open();
  const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });
  const { x, y } = card(51).toCanvas(30, 30);
  scene.wheel(x, y, { deltaY: -400 });
  expect([card(51).toCanvas(30, 30), status()]).toEqual([near(x, y), expect.stringContaining('200%')]);
  scene.pointerDown(x, y, { pointerId: 2 });
  scene.pointerDown(x + 100, y, { pointerId: 3 });
  scene.pointerMove(x + 50, y, { pointerId: 3 });
  expect([card(51).toCanvas(30, 30), status()]).toEqual([near(x, y), expect.stringContaining('100%')]);
});

test.each(['editor', 'rpg', 'recipes/plumbing'])('%s imports only the public entries', (folder) => {
  const sources = readdirSync(`stories/${folder}`).map((name) => readFileSync(`stories/${folder}/${name}`, 'utf8'));
  const imported = sources.flatMap((source) => Array.from(source.matchAll(/from '(.*)'/g), ([, from]) => from));
  expect(imported).toContain('multiplane');
  expect(imported.filter((from) => /src|dist|multiplane\/(?!layout$)/.test(from))).toEqual([]);
});
