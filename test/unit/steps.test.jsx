import fc from 'fast-check';
import { Clock, useFrame } from 'multiplane';
import { useState } from 'react';
import { expect, test } from 'vitest';
import { headless } from '../support/headless.js';

const Frame = ({ run, ...options }) => useFrame(run, options);

/** Callbacks that write their names in one log, which `after` takes. */
function logged() {
  const log = [];
  return {
    frame: (name, options) => <Frame key={name} run={() => log.push(name)} {...options} />,
    after: (scene, seconds) => (scene.advance(seconds), log.splice(0).join('')),
  };
}

test.each([144, 60, 30, 10])('a bullet stops at a wall that is one step thick, at %i frames a second', (rate) => {
  const bullet = { x: 0, speed: 600 };
  const scene = headless(
    <>
      <Frame step={1 / 60} run={(delta) => (bullet.x += bullet.speed * delta)} />
      <Frame step={1 / 60} run={() => bullet.x > 105 && bullet.x < 115 && (bullet.speed = 0)} />
    </>,
  );
  scene.advance(1, { step: 1 / rate });
  expect(bullet.x).toBeCloseTo(110);
});

test('a callback that mounts later, or is enabled later, steps on the same frames as the others', () => {
  const { frame, after } = logged();
  const scene = headless([frame('a', { step: 0.1 }), frame('c', { step: 0.1, enabled: false })]);
  expect(after(scene, 0.07)).toBe('');
  scene.rerender(['a', 'b', 'c'].map((name) => frame(name, { step: 0.1 })));
  expect([0.04, 0.08, 0.13].map((seconds) => after(scene, seconds))).toEqual(['acb', '', 'acbacb']);
});

test('steps of any length, under any clocks, run in one order however time is cut into frames', () => {
  const stepper = fc.record({
    step: fc.constantFrom(1 / 120, 1 / 60, 1 / 20, 0.03),
    order: fc.integer({ min: -1, max: 1 }),
    speed: fc.constantFrom(1, 1, 0.5, 3),
  });
  const property = fc.property(
    fc.array(stepper, { minLength: 2, maxLength: 5 }),
    fc.integer({ min: 1, max: 90 }),
    (steppers, frames) => {
      const { frame, after } = logged();
      const scene = headless(
        steppers.map(({ speed, ...options }, i) => (
          <Clock key={i} speed={speed}>
            {frame(String(i), options)}
          </Clock>
        )),
      );
      // In 3,600ths of a second, each step ends at a whole number.
      const wanted = steppers
        .flatMap(({ step, order, speed }, name) => {
          const length = Math.round((step / speed) * 3600);
          return Array.from({ length: Math.floor(1800 / length) }, (_, i) => ({ end: (i + 1) * length, order, name }));
        })
        .sort((a, b) => a.end - b.end || a.order - b.order || a.name - b.name);
      const ran = Array.from({ length: frames }, () => after(scene, 0.5 / frames));
      expect(ran.join('')).toBe(wanted.map(({ name }) => name).join(''));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a callback with no step runs once, when all those before it have finished', () => {
  const { frame, after } = logged();
  const step = 0.1;
  const scene = headless([frame('<'), frame('a', { step }), frame('-'), frame('b', { step }), frame('>')]);
  expect([0.05, 0.05, 0.2].map((seconds) => after(scene, seconds))).toEqual(['<->', '<a-b>', '<aba-b>']);
});

test('frames that are one step long each have one step, after days too', () => {
  const { frame, after } = logged();
  const scene = headless(null);
  scene.advance(2 ** 20);
  scene.rerender(frame('a', { step: 1 / 60 }));
  expect(new Set(Array.from({ length: 3000 }, () => after(scene, 1 / 60)))).toEqual(new Set(['a']));
});

test('a step that changes counts on from its last run, so that its deltas add up to the time', () => {
  const deltas = [];
  function Game() {
    const [level, setLevel] = useState(0);
    useFrame((delta) => (deltas.push(delta), setLevel(deltas.length)), { step: 0.97 ** level });
  }
  headless(<Game />).advance(20, { step: 1 / 60 });
  // The first 30 powers of 0.97 add up to 19.97.
  expect(deltas).toEqual(Array.from({ length: 30 }, (_, i) => 0.97 ** i));
});
