import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, type CircleProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Circle', tags: ['autodocs'], argTypes: propsOf('Circle') } satisfies Meta;

/** It is centred on its position. */
export const Basic: StoryObj<CircleProps> = {
  args: { stroke: '#ffffff', strokeWidth: 6, radius: 90, fill: '#f0607a' },
  argTypes: { radius: slider(0, 125) },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Circle x={210} y={130} {...props} />
    </Canvas>
  ),
};
