import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, Line, type LineProps } from 'multiplane';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Line', tags: ['autodocs'], argTypes: propsOf('Line') } satisfies Meta;

/** A line covers no pixel twice, so it fades evenly, at its joins and where it crosses itself. */
export const Basic: StoryObj<Omit<LineProps, 'points'>> = {
  args: { stroke: '#38e0ff', strokeWidth: 22, opacity: 0.6 },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Circle x={210} y={130} radius={70} fill="#8c1d46" />
      <Line x={210} y={130} points={[-170, 70, -90, -80, 40, 80, 90, -70, -110, 20, 170, 40]} {...props} />
    </Canvas>
  ),
};
