import fc from 'fast-check';
import { Circle, Effect, Group, Mask, Sprite, Translucent } from 'multiplane';
import { createRef } from 'react';
import { expect, test, vi } from 'vitest';
import { plannedRoot } from '../support/stage.js';

const SIZE = { width: 300, height: 200 };
const parts = (count, props) =>
  [...Array(count).keys()].map((i) => <Sprite key={i} x={i * 3} width={20} height={12} {...props} />);

/** All that a back end would be given: the steps, the sheets, and the record and placement of each quad drawn. */
function frameOf({ planner, background }) {
  const { steps, sheets, indices, cold, placements } = planner.planFrame(background);
  const recordOf = ({ data, stride }, index) => Array.from(data.subarray(index * stride, (index + 1) * stride));
  const quadsOf = ({ first, count }) =>
    Array.from({ length: count }, (_, i) => recordOf(cold, indices.slotAt(first + i)));
  return {
    steps: steps.items.slice(0, steps.length).map((step) => JSON.stringify([step, quadsOf(step)])),
    sheets: sheets.map(({ width, height }) => [width, height]),
    placements: planner.entries.captures.map(
      ({ path, placement }) => path === 'culled' || recordOf(placements, placement),
    ),
    captures: planner.plan.captures,
  };
}

/** Checks that the frame is what a new plan would make it, and returns whether it did without one. */
function keptPlan(stage) {
  const plans = vi.spyOn(stage.planner.plan, 'update');
  const frame = frameOf(stage);
  const kept = plans.mock.calls.length === 0;
  plans.mockRestore();
  stage.scene.orderStale = true;
  expect(frame).toEqual(frameOf(stage));
  return kept;
}

test('translucents that move, turn, grow and fade give the frame of a new plan', () => {
  const CONTENTS = [parts(1), parts(2), parts(9), parts(2, { width: 290 }), parts(2, { blend: 'add' }), null];
  const ghost = fc.record({ children: fc.constantFrom(...CONTENTS), isolate: fc.boolean() });
  const number = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
  const change = fc.oneof(
    fc.record({ x: number(-60, 360), y: number(-40, 240) }),
    fc.record({ rotation: number(-7, 7) }),
    fc.record({ scale: number(0.5, 2) }),
    fc.record({ opacity: number(0.3, 0.95) }),
  );
  const counts = { kept: 0, planned: 0 };
  fc.assert(
    fc.property(
      fc.array(ghost, { minLength: 1, maxLength: 4 }),
      fc.array(fc.tuple(fc.nat(), change), { minLength: 8, maxLength: 8 }),
      (ghosts, changes) => {
        const nodes = [];
        const keep = (node) => void nodes.push(node);
        const { stage, unmount } = plannedRoot(
          <Group ref={keep}>
            {ghosts.map((props, i) => (
              <Translucent key={i} ref={keep} x={150} y={40 + i * 30} opacity={0.5} {...props} />
            ))}
          </Group>,
          SIZE,
        );
        frameOf(stage);
        for (const [which, props] of changes) {
          Object.assign(nodes[which % nodes.length], props);
          counts[keptPlan(stage) ? 'kept' : 'planned']++;
        }
        unmount();
      },
    ),
    { seed: 1, numRuns: 150 },
  );
  expect(Math.min(counts.kept, counts.planned)).toBeGreaterThan(300);
});

const pair = <Translucent opacity={0.5}>{parts(2)}</Translucent>;

test.each([
  ['moves', pair, { x: 160 }, true],
  ['comes to hang off the canvas', pair, { x: 0 }, true],
  ['leaves the canvas', pair, { x: -100 }, false],
  ['grows until it must be cropped', pair, { scale: 20 }, false],
  [
    'is nested',
    <Translucent opacity={0.5}>
      {pair}
      {parts(1)}
    </Translucent>,
    { x: 160 },
    false,
  ],
  ['glows', <Translucent opacity={0.5}>{parts(2, { blend: 'add' })}</Translucent>, { x: 160 }, false],
  ['is a mask', <Mask shape={<Circle radius={5} />}>{parts(2)}</Mask>, { x: 160 }, false],
  ['is an effect', <Effect blur={2}>{parts(2)}</Effect>, { x: 160 }, false],
  [
    'shares a scene with depth',
    <>
      {parts(1, { alpha: false, z: 5 })}
      {parts(1, { depthTest: true })}
      {pair}
    </>,
    { x: 160 },
    false,
  ],
])('whether the plan is kept for a translucent that %s', (_, element, props, kept) => {
  const ref = createRef();
  const { stage } = plannedRoot(
    <Group ref={ref} x={150} y={100}>
      {element}
    </Group>,
    SIZE,
  );
  stage.scene.orderStale = true;
  frameOf(stage);
  Object.assign(ref.current, props);
  expect(keptPlan(stage)).toBe(kept);
});

test('translucents that outgrow their sheet get a new plan', () => {
  const ref = createRef();
  const ghosts = [...Array(60).keys()].map((i) => (
    <Translucent key={i} opacity={0.5}>
      {parts(2, { height: 20 })}
    </Translucent>
  ));
  const { stage } = plannedRoot(
    <Group ref={ref} x={150} y={100}>
      {ghosts}
    </Group>,
    SIZE,
  );
  const keptAt = (scale) => Object.assign(ref.current, { scale }) && keptPlan(stage);
  expect([2, 10].map(keptAt)).toEqual([true, false]);
});

test('a turned part is measured to the pixel, however long it is', () => {
  const ref = createRef();
  const { stage } = plannedRoot(
    <Translucent opacity={0.5}>
      <Sprite ref={ref} width={100_000} height={2} anchor={[0, 0.5]} />
    </Translucent>,
    SIZE,
  );
  for (let angle = -7; angle < 7; angle += 0.25) {
    ref.current.rotation = angle;
    frameOf(stage);
    const { plan, entries } = stage.planner;
    plan.measure.nextFrame();
    const { left, top, right, bottom } = plan.measure.run(entries.runs[0]);
    const { x, y, width, height } = ref.current.getBounds();
    const margins = [x - left, y - top, right - x - width, bottom - y - height];
    expect(Math.min(...margins)).toBeGreaterThan(0.2);
    expect(Math.max(...margins)).toBeLessThan(1.3);
  }
});
