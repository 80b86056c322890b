import { Group, Sprite, Translucent } from 'multiplane';
import { expect, test } from 'vitest';
import { stagedRoot } from '../support/stage.js';

const part = (props) => <Sprite {...props} />;
const two = (props) => (
  <>
    {part(props)}
    {part(props)}
  </>
);
const wall = (props) => part({ alpha: false, z: 5, ...props });
const half = (children, props) => (
  <Translucent opacity={0.5} {...props}>
    {children}
  </Translucent>
);
const tester = part({ depthTest: true, z: -5 });

test.each([
  ['at full opacity', half(two({ blend: 'add' }), { opacity: 1 }), 'direct'],
  ['one normal item', half(part()), 'direct'],
  ['one multiplying item', half(part({ blend: 'multiply' })), 'direct'],
  ['one adding item, which may saturate', half(part({ blend: 'add' })), 'in-place'],
  ['normal items', half(two()), 'packed'],
  ['isolated glows, even at full opacity', half(two({ blend: 'add' }), { isolate: true, opacity: 1 }), 'packed'],
  ['glows', half(two({ blend: 'add' })), 'in-place'],
  [
    'many soft layers, nearly opaque',
    half(
      [...Array(20).keys()].map((key) => <Sprite key={key} />),
      { opacity: 0.9 },
    ),
    'in-place',
  ],
  [
    'behind a wall',
    <>
      {wall()}
      {half(two({ depthTest: true }))}
    </>,
    'in-place',
  ],
  [
    'beside a wall',
    <>
      {wall({ x: 60 })}
      {half(two({ depthTest: true }))}
    </>,
    'packed',
  ],
  [
    'in front of a wall',
    <>
      {wall({ z: -1 })}
      {half(two({ depthTest: true }))}
      {tester}
    </>,
    'packed',
  ],
  [
    'leaving depth that is tested',
    <>
      {half(two({ alpha: false }), { depthWrite: true })}
      {tester}
    </>,
    'in-place',
  ],
  ['leaving depth that nothing tests', half(two({ alpha: false }), { depthWrite: true }), 'packed'],
  ['just off screen', half(two(), { x: -42 }), 'culled'],
])('the strategy of a translucent: %s', (_, scene, strategy) => {
  const root = stagedRoot(
    <Group sort="tree" x={20} y={20}>
      {scene}
    </Group>,
  );
  expect(root.stats().captures).toBe(strategy === 'packed' || strategy === 'in-place' ? 1 : 0);
  expect(root.stage.builder.canvas.passes.groups.captureReports.map((report) => report.strategy)).toEqual([strategy]);
});

test('there is a depth buffer only when something can fail its test', () => {
  const usesDepth = (scene) => {
    const root = stagedRoot(scene);
    root.advance(0);
    return root.stage.builder.canvas.batcher.usesDepth;
  };
  expect(
    usesDepth(
      <>
        {wall()}
        {wall({ z: -3 })}
        {part()}
      </>,
    ),
  ).toBe(false);
  expect(
    usesDepth(
      <>
        {wall()}
        {tester}
      </>,
    ),
  ).toBe(true);
  expect(
    usesDepth(
      <>
        {wall()}
        {wall({ rotationY: 1 })}
      </>,
    ),
  ).toBe(true);
});
