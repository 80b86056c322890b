import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Rect, type RectProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Rect', tags: ['autodocs'], argTypes: propsOf('Rect') } satisfies Meta;

/** Shapes are smooth at any zoom, and blend and fade as sprites do. */
export const Basic: StoryObj<RectProps> = {
  args: { stroke: '#ffffff', strokeWidth: 6, width: 260, height: 140, cornerRadius: 28, fill: '#1f7bff' },
  argTypes: { width: slider(0, 400, 1), height: slider(0, 240, 1), cornerRadius: slider(0, 120, 1) },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Rect x={210} y={130} {...props} />
    </Canvas>
  ),
};
