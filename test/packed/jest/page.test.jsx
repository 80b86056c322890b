import { expect, test } from '@jest/globals';
import { fireEvent, render, screen } from '@testing-library/react';
import { Canvas, Html, Model, Sprite, Text } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { matchers, renderScene, sceneOf } from 'multiplane/testing';
import { useState } from 'react';

expect.extend(matchers);

function Page() {
  const [color, setColor] = useState('red');
  return (
    <main>
      <h1>Welcome</h1>
      <Canvas>
        <Sprite color={color} role="button" onClick={() => setColor('blue')} />
        <Sprite src="logo.png" x={300} />
        <Text x={400} y={300} maxWidth={60}>
          Words that wrap
        </Text>
        <Html x={100} y={100}>
          <p>It is {color}</p>
        </Html>
      </Canvas>
    </main>
  );
}

test('a page that contains a canvas needs no wrapper', () => {
  const { container } = render(<Page />);
  expect(screen.getByRole('heading').textContent).toBe('Welcome');
  fireEvent.click(screen.getByRole('button'));
  expect(screen.getByRole('paragraph').textContent).toBe('It is blue');
  expect(sceneOf(container)).toHavePixel(5, 5, 'blue');
});

test('files are read from publicDir', async () => {
  const scene = renderScene(
    <>
      <Model name="goblin" src="goblin.glb" />
      <Model name="square" src="square.glb" />
      <Sprite name="picture" src="picture.png" />
    </>,
    { publicDir: 'public' },
  );
  await scene.ready();
  expect(
    scene
      .drawList()
      .map(({ name }) => name)
      .sort((a, b) => a.localeCompare(b)),
  ).toEqual(['goblin', 'picture', 'square']);
  expect(scene.getByName('picture').width).toBe(256);
  expect(scene).toMatchPicture('scene.png');
});

test('a box lays its items out', async () => {
  const scene = renderScene(
    <Flex padding={10} gap={5}>
      <Sprite />
      <Sprite name="second" />
    </Flex>,
  );
  await scene.ready();
  expect(scene.getByName('second').getBounds()).toEqual({ x: 47, y: 10, width: 32, height: 32 });
});
