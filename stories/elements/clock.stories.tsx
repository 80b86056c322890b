import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Clock, Particles, type ClockProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Clock', tags: ['autodocs'], argTypes: propsOf('Clock') } satisfies Meta;

/** It scales time for all that is under it. The same fountain runs on the left without one. */
export const Basic: StoryObj<ClockProps> = {
  args: { speed: 0.25 },
  argTypes: { speed: slider(0, 3) },
  render: (props) => (
    <Canvas width={640} height={300} background="#0c1026">
      <Fountain x={180} />
      <Clock {...props}>
        <Fountain x={460} />
      </Clock>
    </Canvas>
  ),
};

function Fountain({ x }: { x: number }) {
  return (
    <Particles
      src="art/orb.svg"
      x={x}
      y={280}
      blend="add"
      rate={120}
      direction={-Math.PI / 2}
      spread={0.6}
      speed={[300, 460]}
      gravity={450}
      life={1.8}
      size={26}
    />
  );
}
