import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Group, Layer, Sprite, Translucent } from 'multiplane';
import { slider } from './parts/controls';
import { Label } from './parts/label';
import { Robot } from './parts/robot';

export default {
  title: 'Translucent',
  args: { opacity: 0.55 },
  argTypes: { opacity: slider(0, 1) },
} satisfies Meta;

type Story = StoryObj<{ opacity: number }>;

/** On the left each part is faded, and shows the ones behind it. On the right the figure is faded. */
export const OverlapFadesOnce: Story = {
  render: ({ opacity }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} y={-40} />
      <Layer priority="player" y={190}>
        <Group x={170} scale={1.4} opacity={opacity}>
          <Robot />
        </Group>
        <Translucent x={470} scale={1.4} opacity={opacity}>
          <Robot />
        </Translucent>
        <Label x={170} y={180}>
          Group
        </Label>
        <Label x={470} y={180}>
          Translucent
        </Label>
      </Layer>
    </Canvas>
  ),
};

/** Inside the fade, engines still add and the shadow still multiplies. `isolate` is what other renderers do. */
export const GlowsAndShadows: Story = {
  render: ({ opacity }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} y={-80} />
      {['Opaque', 'Translucent', 'Translucent isolate'].map((label, i) => (
        <Layer key={label} priority="enemy" x={115 + i * 205} y={170}>
          <Translucent sort="tree" scale={1.3} opacity={i === 0 ? 1 : opacity} isolate={i === 2}>
            <Sprite src="art/glow.svg" color="#3a2260" blend="multiply" y={100} width={190} height={70} />
            <Sprite src="art/hull.svg" />
            <Sprite src="art/turret.svg" y={-6} />
            <Sprite src="art/engine.svg" blend="add" x={-21} y={-68} />
            <Sprite src="art/engine.svg" blend="add" x={21} y={-68} />
          </Translucent>
          <Label y={200}>{label}</Label>
        </Layer>
      ))}
    </Canvas>
  ),
};
