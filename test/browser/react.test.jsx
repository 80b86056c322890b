// These run against both of React's builds, which must behave alike.
import { Sprite } from 'multiplane';
import { Activity, memo, startTransition, Suspense, use, useState } from 'react';
import { createPortal } from 'react-dom';
import { expect, inject, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { frames, freshRoot, pixelsOf } from '../support/pixels.js';

test('React is in the build that this project asks for', () => {
  // Only the development build freezes elements.
  expect(Object.isFrozen(<Sprite />)).toBe(inject('build') === 'development');
});

test('a list that lost a member is whole after its Activity was hidden during a transition that waits', async () => {
  const List = memo(({ count }) => Array.from({ length: count }, (_, i) => <Sprite key={i} />));
  const never = new Promise(() => {});
  const Load = ({ waits }) => (waits ? use(never) : null);
  let act;
  function Level() {
    const [count, setCount] = useState(21);
    const [waits, setWaits] = useState(false);
    act = { ...act, setCount, setWaits };
    return (
      <Suspense>
        <List count={count} waits={waits} />
        <Load waits={waits} />
      </Suspense>
    );
  }
  const level = <Level />;
  function Scene() {
    const [mode, setMode] = useState('visible');
    act = { ...act, setMode };
    return <Activity mode={mode}>{level}</Activity>;
  }
  const root = freshRoot();
  root.render(<Scene />);
  const steps = [
    () => act.setCount(20),
    () => startTransition(() => act.setWaits(true)),
    () => act.setMode('hidden'),
    () => act.setMode('visible'),
  ];
  const counts = [];
  for (const step of steps) {
    step();
    await frames(3);
    counts.push(root.drawList().length);
  }
  expect(counts).toEqual([20, 20, 0, 20]);
});

test.each([<p>Hello</p>, 'Hello', <Sprite />])('a portal of react-dom is refused by name: %#', (contents) => {
  quietErrors();
  const root = freshRoot();
  expect(() => root.render(createPortal(contents, document.body))).toThrow(/createPortal\(\).*beside the <Canvas>/);
  root.render(<Sprite color="lime" />);
  expect(pixelsOf(root).at(4, 4)).toEqual([0, 255, 0, 255]);
});
