import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Swarm, useFrame, type SwarmProps } from 'multiplane';
import { useMemo } from 'react';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Swarm', tags: ['autodocs'], argTypes: propsOf('Swarm') } satisfies Meta;

/** One item and one draw call, read straight from typed arrays. */
export const Galaxy: StoryObj<Omit<SwarmProps, 'columns'>> = {
  args: { count: 12_000, width: 7, blend: 'add', rotation: -0.3 },
  argTypes: { count: slider(1000, 1_000_000, 1000), width: slider(1, 24), rotation: slider(-3.1, 3.1) },
  render: (props) => (
    <Canvas width={640} height={400} background="#05060f" antialias={false}>
      <Stars {...props} />
    </Canvas>
  ),
};

function Stars({ count = 0, ...props }: Omit<SwarmProps, 'columns'>) {
  const columns = useMemo(
    () => ({
      x: new Float32Array(count),
      y: new Float32Array(count),
      color: Uint32Array.from({ length: count }, (_, i) => (i < count / 5 ? 0xffb070 : i % 7 ? 0x4070ff : 0xff60b0)),
    }),
    [count],
  );
  useFrame((_, time) => {
    for (let i = 0; i < count; i++) {
      const radius = (300 * i) / count;
      const scatter = ((i * 0.618034) % 1) * 2 - 1;
      const angle = (i % 3) * 2.094 + radius / 55 + scatter ** 3 - time * 0.2;
      columns.x[i] = Math.cos(angle) * radius;
      columns.y[i] = Math.sin(angle) * radius * 0.55 + Math.sin(i) * 6;
    }
  });
  return <Swarm src="art/glow.svg" columns={columns} x={320} y={200} {...props} />;
}
