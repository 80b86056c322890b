import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import { createHeadless, matchers, sceneOf } from 'multiplane/testing';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { NEW_QUEST } from '../../stories/rpg/quest';
import { Rpg } from '../../stories/rpg/rpg';

expect.extend(matchers);
afterEach(cleanup);

function start(props) {
  const wrapper = createHeadless({ publicDir: 'stories/public', nativeCanvas: false });
  const scene = sceneOf(render(<Rpg hour={12} {...props} />, { wrapper }).container);
  const run = (seconds) => scene.advance(seconds, { step: 1 / 30 });
  function press(code, seconds = 1 / 30) {
    fireEvent.keyDown(document.activeElement, { code });
    run(seconds);
    fireEvent.keyUp(document.activeElement, { code });
    run(1 / 30);
  }
  return { scene, run, press, hero: () => scene.getByName('hero') };
}

async function open(props) {
  const game = start(props);
  await game.scene.ready();
  game.run(1 / 30);
  return game;
}

const said = () => screen.queryByRole('status')?.textContent;
const carried = () =>
  screen
    .getAllByRole('option')
    .map((slot) => slot.getAttribute('aria-label'))
    .filter((name) => name !== 'Empty');

test('it is played from its loading screen, through a dialogue, to an item in the inventory', async () => {
  const { scene, run, press } = start();
  expect(screen.getByRole('progressbar', { name: 'Loading' }).getAttribute('aria-valuenow')).toBe('0');
  await scene.ready();
  run(1 / 30);
  expect(screen.queryByRole('progressbar')).toBeNull();
  expect(scene).toMatchPicture('pictures/rpg-village.png');

  press('Enter');
  expect(said()).toBeUndefined();
  press('ArrowRight', 0.3);
  press('Enter');
  expect(said()).toMatch(/^Maren.*There you are! The ghost by the graves/);
  run(1);
  expect(scene).toMatchPicture('../../docs/pictures/headless.png');
  press('Enter');
  expect(scene.getByName('line').reveal).toBe(Infinity);
  press('Enter');
  expect(said()).toContain('Take it this lamp oil');
  run(2);
  press('Enter');
  expect(said()).toBeUndefined();

  press('KeyI');
  expect(carried()).toEqual(['Lamp oil']);
  expect(scene).toMatchPicture('pictures/rpg-inventory.png');
});

test('a gamepad walks, opens the bag and chooses in it', async () => {
  const pad = { axes: [-0.5, 0], buttons: [] };
  navigator.getGamepads = () => [null, pad];
  onTestFinished(() => delete navigator.getGamepads);
  const { run, hero } = await open();
  const { x } = hero();
  run(1);
  expect(hero().x - x).toBeCloseTo(-36);
  for (const button of [3, 15]) {
    pad.buttons = Object.assign([], { [button]: { pressed: true } });
    run(0.2);
  }
  expect(
    screen
      .getAllByRole('option')
      .map((slot) => slot.getAttribute('aria-selected'))
      .indexOf('true'),
  ).toBe(1);
});

test('a finger walks without talking, and a tap talks', async () => {
  const { scene, run, hero } = await open();
  const finger = { pointerType: 'touch' };
  scene.pointerDown(100, 150, finger);
  scene.pointerMove(140, 150, finger);
  run(0.2);
  scene.pointerUp(140, 150, finger);
  run(0.2);
  expect([hero().x, said()]).toEqual([expect.closeTo(312 + 72 * 0.2), undefined]);
  scene.click(100, 150, finger);
  run(0.1);
  expect(said()).toContain('Maren');
});

test('the well stops the hero, who is drawn behind it', async () => {
  const { scene, press, hero } = await open();
  press('ArrowDown', 1);
  expect(hero().y).toBeGreaterThan(140);
  expect(hero().y).toBeLessThan(146);
  const { x, y } = hero().toCanvas(0, -12);
  const withHero = scene.pixel(x, y);
  hero().visible = false;
  expect(scene.pixel(x, y)).toEqual(withHero);
});

test('a door leads to another map, where the key opens the chest', async () => {
  const { scene, run, press, hero } = await open({ begin: { ...NEW_QUEST, from: 'cottage', bag: ['key'] } });
  press('ArrowUp', 0.2);
  await scene.ready();
  run(0.1);
  expect([hero().x, hero().y, scene.queryByName('minimap')]).toEqual([96, 128, null]);
  press('ArrowRight', 0.5);
  press('ArrowUp', 1.2);
  for (let i = 0; i < 3; i++) press('Enter');
  press('KeyI');
  expect(carried()).toEqual(['Moon pendant']);
});

test('at night, lamps light the way to a ghost that fades as one picture', async () => {
  const { scene } = await open({ hour: 23, begin: { ...NEW_QUEST, from: 'graves', found: ['key'] } });
  expect(scene.stats().captures).toBe(1);
  expect(scene).toMatchPicture('pictures/rpg-ghost.png');
});
