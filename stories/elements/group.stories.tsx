import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Group, Rect, Sprite, type GroupProps } from 'multiplane';
import { choice, slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { Robot } from '../parts/robot';

export default { title: 'Elements/Group', tags: ['autodocs'], argTypes: propsOf('Group') } satisfies Meta;

/** It draws nothing itself. With `sort` it is a unit, whose parts stay together as written: try it with none. */
export const Basic: StoryObj<GroupProps> = {
  args: { rotation: -0.2, scale: 1.2, sort: 'tree' },
  argTypes: { rotation: slider(-3.1, 3.1), scale: slider(0.5, 2), sort: choice([undefined, 'tree']) },
  render: (props) => (
    <Canvas width={640} height={360} background="#17513f">
      {['#e2445c', '#2f7bff', '#f2a52b'].map((color, i) => (
        <Group key={color} x={240 + i * 80} y={195 - i * 14} {...props}>
          <Sprite src="art/glow.svg" color="#10201c" blend="multiply" width={230} height={290} y={8} />
          <Rect width={124} height={176} cornerRadius={12} fill="#f6f1e4" />
          <Rect width={104} height={156} cornerRadius={6} fill={color} />
          <Sprite src="art/orb.svg" width={110} blend="add" />
        </Group>
      ))}
    </Canvas>
  ),
};

/** `color` and `flash` reach all that is in a group, and need no capture. */
export const ColorAndFlash: StoryObj<GroupProps> = {
  args: { color: '#7dffb0', flash: 0.6, flashColor: '#ff3355' },
  argTypes: { color: { control: 'color' }, flash: slider(0, 1), flashColor: { control: 'color' } },
  render: ({ color, ...flash }) => (
    <Canvas width={640} height={280} background="#1b2140">
      {[{}, { color }, flash].map((props, i) => (
        <Group key={i} x={130 + i * 185} y={145} {...props}>
          <Robot />
        </Group>
      ))}
    </Canvas>
  ),
};
