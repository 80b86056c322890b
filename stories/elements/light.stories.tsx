import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Light, Model, plane, sphere, Sprite, type LightProps } from 'multiplane';
import { slider } from '../parts/controls';
import { GOBLIN } from '../parts/goblin';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Light', tags: ['autodocs'], argTypes: propsOf('Light') } satisfies Meta;

/** It lights what is under the same camera. */
export const Basic: StoryObj<LightProps> = {
  args: { kind: 'point', color: '#ffb870', intensity: 2, x: 230, y: 90, z: 170, range: 520 },
  argTypes: {
    intensity: slider(0, 4),
    x: slider(0, 640, 1),
    y: slider(0, 360, 1),
    z: slider(-60, 400, 1),
    range: slider(100, 900, 1),
  },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Light kind="ambient" color="#6f7fff" intensity={0.15} />
      <Light {...props} />
      <Model geometry={plane(640, 360)} x={320} y={180} z={-90} color="#8a8a99" />
      <Model geometry={sphere(85)} x={320} y={190} />
    </Canvas>
  ),
};

function Lantern({ color, phase, range }: { color: string; phase: number; range: number }) {
  const angle = useTime() * 0.8 + phase;
  return (
    <Light
      kind="point"
      color={color}
      intensity={2}
      range={range}
      x={320 + Math.sin(angle) * 220}
      y={170 + Math.cos(angle) * 90}
      z={110}
    >
      <Sprite src="art/glow.svg" color={color} blend="add" width={70} />
      <Model geometry={sphere(5)} lit={false} />
    </Light>
  );
}

/** Lights fall on models, and on any flat thing that is `lit`: the right-hand ship is a sprite. */
export const Lanterns: StoryObj<{ ambient: number; sun: number; range: number }> = {
  args: { ambient: 0.05, sun: 0.15, range: 300 },
  argTypes: { ambient: slider(0, 1), sun: slider(0, 1), range: slider(120, 600) },
  render: ({ ambient, sun, range }) => (
    <Canvas width={640} height={400}>
      <Light kind="ambient" intensity={ambient} />
      <Light kind="directional" intensity={sun} direction={[1, 1, -1]} />
      <Lantern color="#ff8a4c" phase={-1.9} range={range} />
      <Lantern color="#4cc3ff" phase={1.2} range={range} />
      <Model geometry={plane(640, 400)} x={320} y={200} z={-70} color="#8a8a99" />
      <Model geometry={sphere(68)} x={125} y={215} />
      <Model src={GOBLIN} size={230} x={320} y={325} animation="Idle" />
      <Sprite src="art/hull.svg" x={520} y={215} scale={1.3} lit />
    </Canvas>
  ),
};
