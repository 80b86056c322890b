import { expect, test } from '@jest/globals';
import { fireEvent, render, screen } from '@testing-library/react';
import { Canvas, Model, Sprite } from 'multiplane';
import { Headless, matchers, renderScene, sceneOf } from 'multiplane/testing';
import { createElement, useState } from 'react';

expect.extend(matchers);

test('a canvas is clicked and read', () => {
  function App() {
    const [color, setColor] = useState('red');
    return createElement(
      Canvas,
      null,
      createElement(Sprite, { color, role: 'button', onClick: () => setColor('blue') }),
    );
  }
  const { container } = render(createElement(App), { wrapper: Headless });
  fireEvent.click(screen.getByRole('button'));
  expect(sceneOf(container)).toHavePixel(5, 5, 'blue');
});

test('files are read from publicDir', async () => {
  const picture = createElement(Sprite, { src: 'docs/translucent.png' });
  const scene = renderScene(createElement(Model, { src: 'stories/public/models/goblin.glb' }, picture), {
    publicDir: '.',
  });
  await scene.ready();
  const [model, sprite] = scene.drawList();
  expect([model.kind, sprite.bounds.width]).toEqual(['model', 672]);
});
