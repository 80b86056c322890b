import type { Meta, StoryObj } from '@storybook/react-vite';
import { AnimatedSprite, Canvas, Sprite, useAtlas, type AnimatedSpriteProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default {
  title: 'Elements/AnimatedSprite',
  tags: ['autodocs'],
  argTypes: propsOf('AnimatedSprite'),
} satisfies Meta;

/** An atlas names its frames and its animations. */
export const Basic: StoryObj<Omit<AnimatedSpriteProps, 'frames'>> = {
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
