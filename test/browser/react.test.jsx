// These run against both of React's builds, which must behave alike.
import { Sprite } from 'multiplane';
import { Activity, memo, startTransition, Suspense, use, useState, version } from 'react';
import { createPortal } from 'react-dom';
import { expect, inject, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { frames, freshRoot, pixelsOf } from '../support/pixels.js';

test('React is in the version and the build that this project asks for', () => {
  expect(version).toMatch(inject('minor') ?? '19.');
  // Only the development build freezes elements.
  expect(Object.isFrozen(<Sprite />)).toBe(inject('build') === 'development');
});

test.runIf(Activity)(
  'a list that lost a member is whole after its Activity was hidden during a transition that waits',
  async () => {
    const act = {};
    const List = memo(() => {
      const [{ count }, setList] = useState({ count: 21 });
      act.setList = setList;
      return Array.from({ length: count }, (_, i) => <Sprite key={i} />);
    });
    const Level = memo(() => <List />);
    const never = new Promise(() => {});
    function Load() {
      const [waits, setWaits] = useState(false);
      act.setWaits = setWaits;
      return waits ? use(never) : null;
    }
    function Scene() {
      const [mode, setMode] = useState('visible');
      act.setMode = setMode;
      return (
        <Suspense>
          <Activity mode={mode}>
            <Level />
          </Activity>
          <Load />
        </Suspense>
      );
    }
    const root = freshRoot();
    root.render(<Scene />);
    const steps = [
      () => act.setList({ count: 20 }),
      () =>
        startTransition(() => {
          act.setList({ count: 20 });
          act.setWaits(true);
        }),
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
  },
);

test.each([<p>Hello</p>, 'Hello', <Sprite />])('a portal of react-dom is refused by name: %#', (contents) => {
  quietErrors();
  const root = freshRoot();
  expect(() => root.render(createPortal(contents, document.body))).toThrow(/createPortal\(\).*beside the <Canvas>/);
  root.render(<Sprite color="lime" />);
  expect(pixelsOf(root).at(4, 4)).toEqual([0, 255, 0, 255]);
});
