import type { Meta, StoryObj } from '@storybook/react-vite';
import { box, Canvas, Group, Model, sphere, Sprite, type ModelProps } from 'multiplane';
import { choice, slider } from '../parts/controls';
import { CLIPS, GOBLIN } from '../parts/goblin';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Model', tags: ['autodocs'], argTypes: propsOf('Model') } satisfies Meta;

/** A glTF file or a simple shape, which blends, fades and takes its place in the order as a sprite does. */
export const Basic: StoryObj<ModelProps> = {
  args: { animation: 'Walk', rotationY: 0.6, size: 280, speed: 1 },
  argTypes: { animation: choice(CLIPS), rotationY: slider(-3.1, 3.1), size: slider(80, 340, 1), speed: slider(0, 3) },
  render: (props) => (
    <Canvas width={640} height={360} background="#1b1740">
      <Model geometry={box(90)} x={120} y={230} rotationX={0.5} rotationY={0.6} color="#ff9f68" />
      <Model src={GOBLIN} x={320} y={330} {...props} />
      <Model geometry={sphere(58)} x={520} y={230} color="#62c3ff" />
    </Canvas>
  ),
};

/** A child with `attachTo` follows a joint. Changing `animation` fades from one clip into the next. */
export const HeldSword: StoryObj<{ animation: string; hand: string }> = {
  args: { animation: 'Swing', hand: 'Hand.R' },
  argTypes: { animation: choice(CLIPS), hand: choice(['Hand.R', 'Hand.L']) },
  render: ({ animation, hand }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} y={-40} />
      <Model priority="player" src={GOBLIN} size={240} x={290} y={375} rotationY={0.9} animation={animation}>
        <Group attachTo={hand}>
          <Model geometry={sphere(8)} z={-22} color="#f2c14e" />
          <Model geometry={box(7, 7, 40)} color="#5b3a29" />
          <Model geometry={box(9, 46, 8)} z={20} color="#f2c14e" />
          <Model geometry={box(4, 17, 120)} z={82} color="#e6f4ff" />
          <Model geometry={box(4, 12, 12)} z={142} rotationX={Math.PI / 4} color="#e6f4ff" />
        </Group>
      </Model>
    </Canvas>
  ),
};
