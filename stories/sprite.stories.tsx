import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  AnimatedSprite,
  Canvas,
  Sprite,
  Text,
  useAtlas,
  useFrame,
  type AnimatedSpriteProps,
  type SpriteNode,
  type SpriteProps,
} from 'multiplane';
import { useRef } from 'react';
import { BLENDS, choice, slider } from './parts/controls';

export default { title: 'Elements/Sprite' } satisfies Meta;

export const Basic: StoryObj<SpriteProps> = {
  args: { rotation: 0.3, scale: 2, opacity: 1, flash: 0, color: '#ffffff', blend: 'normal' },
  argTypes: {
    rotation: slider(-3.14, 3.14),
    scale: slider(0.5, 4),
    opacity: slider(0, 1),
    flash: slider(0, 1),
    color: { control: 'color' },
    blend: choice(BLENDS),
  },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Sprite src="art/ship.svg" x={320} y={180} {...props} />
    </Canvas>
  ),
};

/** An atlas names its frames and its animations. */
export const Animated: StoryObj<Omit<AnimatedSpriteProps, 'frames'>> = {
  args: { fps: 14, playing: true, loop: true },
  argTypes: { fps: slider(1, 60, 1) },
  render: (props) => (
    <Canvas width={640} height={360} background="#0c1026">
      <Blast {...props} />
    </Canvas>
  ),
};

function Blast(props: Omit<AnimatedSpriteProps, 'frames'>) {
  const { animations } = useAtlas('art/blast.json');
  return (
    <>
      <AnimatedSprite frames={animations.blast} x={320} y={150} scale={2} blend="add" {...props} />
      {animations.blast!.map((frame, i) => (
        <Sprite key={i} src={frame} x={45 + i * 50} y={320} width={50} blend="add" />
      ))}
    </>
  );
}

/** `slice` keeps the corners at their size, and `tile` repeats a picture, here scrolled through a ref. */
export const SliceAndTile: StoryObj<{ width: number; height: number; speed: number }> = {
  args: { width: 380, height: 160, speed: 40 },
  argTypes: { width: slider(40, 620, 1), height: slider(40, 340, 1), speed: slider(-200, 200, 1) },
  render: ({ width, height, speed }) => (
    <Canvas width={640} height={360}>
      <Floor speed={speed} />
      <Sprite src="art/panel.svg" slice={24} x={320} y={180} width={width} height={height}>
        <Text fontSize={22} color="#bfefff">
          {width} x {height}
        </Text>
      </Sprite>
    </Canvas>
  ),
};

function Floor({ speed }: { speed: number }) {
  const floor = useRef<SpriteNode>(null);
  useFrame((delta) => {
    floor.current!.tileOffsetY += speed * delta;
  });
  return <Sprite ref={floor} src="art/plates.svg" tile anchor={0} width={640} height={360} />;
}
