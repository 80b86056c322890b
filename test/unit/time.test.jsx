import { Clock, Sprite, useFrame } from 'multiplane';
import { createRef, useEffect, useState } from 'react';
import { expect, test } from 'vitest';
import { stagedRoot } from '../support/stage.js';

const Frame = ({ run, ...options }) => useFrame(run, options);

test('useFrame runs by order, then in mount order, also after it is disabled for a while', () => {
  let log = '';
  const frame = (name, options) => <Frame key={name} run={() => (log += name)} {...options} />;
  const root = stagedRoot([frame('a'), frame('b', { order: 1 }), frame('c', { order: -1 })]);
  const run = (children) => ((log = ''), root.render(children), root.advance(0), log);
  expect(run([frame('d'), frame('a', { enabled: false }), frame('b', { order: 1 }), frame('c', { order: -1 })])).toBe(
    'cdb',
  );
  expect(run([frame('d'), frame('a'), frame('b'), frame('c', { order: 2 })])).toBe('abdc');
});

test('clocks scale time, nest, and pause through their ref', () => {
  const seen = {};
  const probe = (name) => <Frame run={(...times) => (seen[name] = times)} />;
  const ref = createRef();
  const root = stagedRoot(
    <>
      {probe('top')}
      <Clock speed={0.5} ref={ref}>
        {probe('half')}
        <Clock speed={4}>{probe('double')}</Clock>
      </Clock>
    </>,
  );
  root.advance(1);
  root.advance(2);
  expect(seen).toEqual({ top: [2, 3], half: [1, 1.5], double: [4, 6] });
  ref.current.speed = 0;
  root.advance(1);
  expect(seen).toEqual({ top: [1, 4], half: [0, 1.5], double: [0, 6] });
});

test('state set in a frame, and by the effects that follow, is in that frame', () => {
  function Counter() {
    const [count, setCount] = useState(0);
    const [echo, setEcho] = useState(0);
    useFrame(() => setCount(count + 1));
    useEffect(() => setEcho(count), [count]);
    return <Sprite name={`${count},${echo}`} />;
  }
  const root = stagedRoot(<Counter />);
  root.advance(0);
  root.advance(0);
  expect(root.stage.builder.canvas.sorter.priorities[0][0].node.name).toBe('2,2');
});

test('reading the picture does not move the clock', () => {
  let calls = 0;
  const root = stagedRoot(<Frame run={() => calls++} />);
  root.drawList();
  root.stats();
  expect(calls).toBe(0);
});

test('a callback that throws is reported once, and stops no other', () => {
  let calls = 0;
  const fail = () => {
    throw new Error('boom');
  };
  const root = stagedRoot(
    <>
      <Frame run={fail} />
      <Frame run={() => calls++} />
    </>,
  );
  expect(() => root.advance(0)).toThrow('boom');
  root.advance(0);
  expect(calls).toBe(2);
});
