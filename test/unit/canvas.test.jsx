import { cleanup, render, screen } from '@testing-library/react';
import { Canvas, Sprite, useFrame } from 'multiplane';
import { Headless } from 'multiplane/testing';
import { afterEach, expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';

afterEach(cleanup);

test('with no WebGL2, the fallback is shown in the div', () => {
  render(
    <Canvas width={20} height={10} data-testid="game" fallback={<p>No WebGL2</p>}>
      <Sprite />
    </Canvas>,
  );
  expect(screen.getByTestId('game').innerHTML).toBe('<p>No WebGL2</p>');
});

test('a canvas that cannot start says why', () => {
  quietErrors();
  expect(() => render(<Canvas background="red" />)).toThrow('multiplane needs WebGL2');
  expect(() => render(<Canvas fit="all" />, { wrapper: Headless })).toThrow('<Canvas> got fit="all". Allowed values:');
});

test('a hook outside a scene says where it belongs', () => {
  quietErrors();
  const Outside = () => useFrame(() => {});
  expect(() => render(<Outside />)).toThrow('useFrame() works only inside a scene');
});
