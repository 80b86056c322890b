import { cleanup, render, screen } from '@testing-library/react';
import * as multiplane from 'multiplane';
import { Draw } from 'multiplane/regl';
import { Headless, sceneOf } from 'multiplane/testing';
import { createRef } from 'react';
import { afterEach, expect, test, vi } from 'vitest';

const { Canvas, Rect, Sprite } = multiplane;

afterEach(cleanup);

function mount(children) {
  const canvas = (inner) => (
    <Canvas width={100} height={100}>
      {inner}
    </Canvas>
  );
  const { container, rerender } = render(canvas(children), { wrapper: Headless });
  return { scene: sceneOf(container), show: (inner) => rerender(canvas(inner)) };
}

const NEEDED = {
  AnimatedSprite: { frames: [multiplane.createTexture({ data: [0, 0, 0, 0], width: 1, height: 1 })] },
  Draw: { draw() {} },
  Swarm: { columns: { x: new Float32Array(1), y: new Float32Array(1) } },
  Mask: { shape: <Rect /> },
  Layer: { priority: 'player' },
};

test.each(
  'AnimatedSprite Camera Circle Clock Draw Effect Fade Group Layer Light Line Mask Model Particles Polygon Rect Sprite Swarm Text Translucent'.split(
    ' ',
  ),
)('<%s> accepts data-*', (name) => {
  const Element = { ...multiplane, Draw }[name];
  expect(() => mount(<Element {...NEEDED[name]} data-testid="a" data-sentry-source-file="App.tsx" />)).not.toThrow();
});

test('data-* goes on the twin, follows changes, and makes no twin itself', () => {
  const { show } = mount(<Sprite role="button" data-testid="fire" data-count={3} data-armed={false} />);
  expect(Object.fromEntries(Object.entries(screen.getByRole('button').dataset))).toEqual({
    testid: 'fire',
    count: '3',
    armed: 'false',
  });
  show(<Sprite role="button" data-testid="hold" data-count={null} />);
  expect(Object.fromEntries(Object.entries(screen.getByRole('button').dataset))).toEqual({ testid: 'hold' });
  show(<Sprite data-testid="hold" />);
  expect(screen.queryByTestId('hold')).toBe(null);
});

test('null for an input prop is its default', () => {
  const [ref, onClick] = [createRef(), vi.fn()];
  const given = {
    onClick,
    hitArea: { radius: 90 },
    cursor: 'grab',
    pointerEvents: 'auto',
    role: 'button',
    tabIndex: 2,
    'aria-label': 'Fire',
    'aria-pressed': true,
  };
  const nulls = Object.fromEntries(Object.keys(given).map((name) => [name, null]));
  const { scene, show } = mount(<Sprite ref={ref} {...nulls} />);
  show(<Sprite ref={ref} {...given} />);
  show(<Sprite ref={ref} {...nulls} />);
  scene.click(1, 1);
  expect([onClick.mock.calls, scene.hitTest(50, 50), ref.current.cursor]).toEqual([[], [], undefined]);
  expect(document.querySelector('[role]')).toBe(null);
});

test('a drag in a test starts at the middle of a hit area', () => {
  const [ref, onPointerDown] = [createRef(), vi.fn()];
  const { scene } = mount(
    <Sprite ref={ref} x={20} y={20} hitArea={{ x: 40, y: 30, radius: 2 }} onPointerDown={onPointerDown} />,
  );
  scene.drag(ref.current, [0, 0]);
  expect(onPointerDown.mock.calls).toMatchObject([[{ x: 20 + 40, y: 20 + 30 }]]);
});
