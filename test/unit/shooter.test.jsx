import { readdirSync, readFileSync } from 'node:fs';
import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import { defaultPriorities } from 'multiplane';
import { Headless, sceneOf } from 'multiplane/testing';
import { afterEach, expect, test } from 'vitest';
import { autopilot } from '../../stories/shooter/rules/autopilot';
import { advance } from '../../stories/shooter/rules/game';
import { createGame, STEP } from '../../stories/shooter/rules/state';
import { Shooter } from '../../stories/shooter/shooter';
import { itemsOf } from '../support/draw-list.js';

afterEach(cleanup);

async function open() {
  const game = createGame();
  const scene = sceneOf(render(<Shooter begin={() => game} />, { wrapper: Headless }).container);
  await scene.ready();
  const key = (code, down = true) => fireEvent[down ? 'keyDown' : 'keyUp'](document.activeElement, { code });
  return { game, scene, key, run: (seconds) => scene.advance(seconds, { step: STEP }) };
}

const banner = () => screen.queryByRole('status')?.textContent ?? '';

test('it is played by the keyboard from the title, through the boss, to the next stage', async () => {
  const { game, scene, key, run } = await open();
  run(1);
  expect(banner()).toContain('OVERCAST');
  key('Enter');
  run(STEP);
  expect(banner()).toContain('STAGE 1');

  const seen = {
    priorities: new Set(),
    passes: new Set(),
    names: new Set(),
    bullets: 0,
    boss: 1,
    curtain: 0,
    shake: 0,
  };
  while (game.stage === 1 && game.mode === 'playing' && game.tick < 90 / STEP) {
    const { x, y } = autopilot(game);
    for (const [code, down] of Object.entries({
      ArrowLeft: x < 0,
      ArrowRight: x > 0,
      ArrowUp: y < 0,
      ArrowDown: y > 0,
    }))
      key(code, down);
    run(STEP * 2);
    if (game.tick % 10 > 1) continue;
    for (const { priority, pass, name, opacity } of itemsOf(scene.drawList())) {
      seen.priorities.add(priority);
      seen.passes.add(pass);
      seen.names.add(name);
      if (name === 'boss') seen.boss = Math.min(seen.boss, opacity);
      if (name === 'curtain' && game.cleared) seen.curtain = Math.max(seen.curtain, opacity);
    }
    seen.bullets = Math.max(seen.bullets, scene.getByName('bullets').count);
    seen.shake = Math.max(seen.shake, scene.getByName('field').x);
  }

  expect(banner()).toContain('STAGE 2');
  expect(Number(scene.getByName('score').text)).toBeGreaterThan(20_000);
  expect(seen.priorities).toEqual(new Set(defaultPriorities));
  expect(seen.passes).toEqual(new Set(['solid', 'alpha', 'add', 'subtract', 'multiply']));
  expect([...seen.names]).toEqual(expect.arrayContaining(['boss', 'engine', 'debris']));
  expect(seen.bullets).toBeGreaterThan(2000);
  expect(seen.boss).toBeLessThan(0.5);
  expect(seen.curtain).toBeGreaterThan(0.9);
  expect(seen.shake).toBeGreaterThan(3);
});

test('a finger starts it, and the ship moves as far as the finger does', async () => {
  const { scene, run } = await open();
  scene.pointerDown(100, 600, { pointerType: 'touch' });
  scene.pointerMove(160, 560, { pointerType: 'touch' });
  run(0.3);
  expect(scene.getByName('player')).toMatchObject({ x: 240 + 60, y: 530 - 40 });
  scene.pointerUp(160, 560, { pointerType: 'touch' });
  scene.pointerMove(20, 20);
  run(0.3);
  expect(scene.getByName('player').x).toBe(300);
});

test('a pause stops everything, by the key or by the button', async () => {
  const { scene, key, run } = await open();
  key('Space');
  run(2);
  key('KeyP');
  run(STEP);
  const paused = scene.drawList();
  run(1);
  expect(banner()).toContain('PAUSED');
  expect(scene.drawList()).toEqual(paused);
  fireEvent.click(screen.getByRole('button', { name: 'Pause' }));
  run(0.5);
  expect(banner()).toBe('');
  expect(scene.drawList()).not.toEqual(paused);
});

test('a ship that flies into everything is shot down, and Enter starts again', async () => {
  const { game, scene, key, run } = await open();
  key('ArrowUp');
  for (let second = 0; second < 120 && game.mode === 'playing'; second++) advance(game, 1);
  run(STEP);
  expect(banner()).toContain('SHOT DOWN');
  key('Enter');
  run(STEP);
  expect([banner().slice(0, 7), scene.getByName('score').text]).toEqual(['STAGE 1', '0000000']);
});

test('it goes the same at any frame rate', () => {
  const [smooth, choppy] = [createGame(), createGame()];
  for (let i = 0; i < 1440; i++) advance(smooth, 1 / 144);
  for (let i = 0; i < 100; i++) advance(choppy, 0.1);
  expect({ ...smooth, spare: 0 }).toEqual({ ...choppy, spare: 0 });
});

test('the rules import only each other', () => {
  const folder = 'stories/shooter/rules';
  const imports = readdirSync(folder).flatMap(
    (name) => readFileSync(`${folder}/${name}`, 'utf8').match(/(?<=from ')[^']+/g) ?? [],
  );
  expect(imports.filter((path) => !path.startsWith('./'))).toEqual([]);
});

test('Enter starts again unpaused, also if the pause button had the focus', async () => {
  const { game, key, run } = await open();
  key('Space');
  run(STEP);
  screen.getByRole('button', { name: 'Pause' }).focus();
  run(STEP);
  expect(game.mode).toBe('playing');
  game.player.shields = 0;
  run(STEP * 2);
  fireEvent.keyDown(document.activeElement, { code: 'Enter', key: 'Enter' });
  expect(game.mode).toBe('playing');
});

test('a second finger does not move the ship', async () => {
  const { scene, run } = await open();
  scene.pointerDown(100, 600, { pointerId: 2 });
  scene.pointerDown(400, 200, { pointerId: 3 });
  scene.pointerMove(410, 200, { pointerId: 3 });
  scene.pointerUp(410, 200, { pointerId: 3 });
  scene.pointerMove(120, 600, { pointerId: 2 });
  run(0.3);
  expect(scene.getByName('player')).toMatchObject({ x: 260, y: 530 });
});

test('it pauses when the focus leaves', async () => {
  const { game, key, run } = await open();
  key('Space');
  document.activeElement.blur();
  run(STEP);
  expect(game.mode).toBe('paused');
});

test('a ship that dies with the boss stays dead', () => {
  const game = { ...createGame(), mode: 'playing', cleared: true };
  game.player.shields = 0;
  advance(game, 5);
  expect([game.mode, game.stage, game.player.shields]).toEqual(['over', 1, 0]);
});
