// What would make garbage in every frame, tested by its cause: counts of bytes depend on when V8 compiles.
import { setFlagsFromString } from 'node:v8';
import { runInThisContext } from 'node:vm';
import { Group, Model, Sprite } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { namesOf } from '../support/headless.js';
import { plannedRoot } from '../support/stage.js';

setFlagsFromString('--allow-natives-syntax');
const boxesNumbers = runInThisContext('(array) => %HasObjectElements(array)');

test('a skinned model has no matrix that boxes its numbers', async () => {
  const root = plannedRoot(<Model src="models/goblin.glb" animation="Walk" />, { publicDir: 'stories/public' });
  await root.ready();
  const { bones } = root.stage.scene.root.first.player.pose.skeleton;
  expect(bones.length).toBeGreaterThan(1);
  expect(bones.filter(({ bind }) => boxesNumbers(bind))).toEqual([]);
});

test('a reordering refills the lists of the last, and leaves nothing over in them', () => {
  const a = createRef();
  const unit = (names) => (
    <Group sort="y">
      {names.map((name, y) => (
        <Sprite key={name} ref={name === 'a' ? a : null} name={name} y={y} />
      ))}
    </Group>
  );
  const root = plannedRoot(unit(['a', 'b', 'c']));
  const { order } = root.stage.planner;
  const names = () => namesOf(root.drawList()[0].children);
  expect(names()).toBe('a b c');
  const [outer] = order.priorities;
  const inner = outer[0].items;

  a.current.y = 9;
  expect(names()).toBe('b c a');
  expect(order.priorities[0]).toBe(outer);
  expect(outer[0].items).toBe(inner);

  root.render(unit(['c']));
  expect(names()).toBe('c');
  root.render(null);
  expect(root.drawList()).toEqual([]);
});
