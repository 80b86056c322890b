import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, Group, Sprite, Translucent, useFrame, type GroupNode } from 'multiplane';
import { useRef, useState } from 'react';
import { slider } from '../parts/controls';

export default { title: 'Learn/First steps' } satisfies Meta;

/** A canvas, and a picture in it. The origin is at the top left, and a sprite is centred on its position. */
export const FirstSprite: StoryObj<{ x: number; y: number }> = {
  args: { x: 320, y: 150 },
  argTypes: { x: slider(0, 640, 1), y: slider(0, 300, 1) },
  render: ({ x, y }) => (
    <Canvas width={640} height={300} background="#14204a">
      <Sprite src="art/ship.svg" x={x} y={y} />
    </Canvas>
  ),
};

/** Children move with their parent. `useFrame` writes through a ref, so React renders nothing. */
export const InMotion: StoryObj = {
  render: () => (
    <Canvas width={640} height={300} background="#14204a">
      <Orbit />
    </Canvas>
  ),
};

function Orbit() {
  const arm = useRef<GroupNode>(null);
  useFrame((delta) => {
    arm.current!.rotation -= delta;
  });
  return (
    <Group ref={arm} x={320} y={150}>
      <Circle radius={95} stroke="#3b4f94" strokeWidth={2} />
      <Sprite src="art/orb.svg" width={130} blend="add" />
      <Sprite src="art/ship.svg" x={95} scale={0.8}>
        <Sprite src="art/engine.svg" y={52} rotation={Math.PI} blend="add" />
      </Sprite>
    </Group>
  );
}

/** Handlers are React's. With a label, the keyboard and screen readers reach it too. */
export const Clickable: StoryObj = {
  render: () => (
    <Canvas width={640} height={300}>
      <Sprite src="art/space.svg" anchor={0} />
      <CloakingShip />
    </Canvas>
  ),
};

function CloakingShip() {
  const [cloaked, setCloaked] = useState(false);
  return (
    <Translucent
      x={320}
      y={125}
      scale={1.5}
      opacity={cloaked ? 0.35 : 1}
      aria-label="Ship"
      cursor="pointer"
      onClick={() => setCloaked(!cloaked)}
    >
      <Sprite src="art/ship.svg" />
      <Sprite src="art/engine.svg" y={52} rotation={Math.PI} blend="add" />
    </Translucent>
  );
}
