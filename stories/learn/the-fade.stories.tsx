import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Group, Layer, Model, Sprite, Translucent } from 'multiplane';
import { choice, slider } from '../parts/controls';
import { CLIPS, GOBLIN } from '../parts/goblin';
import { Label } from '../parts/label';
import { Robot } from '../parts/robot';

export default { title: 'Learn/The fade' } satisfies Meta;

/** On the left each part is faded, and shows the ones behind it. On the right the figure is faded. */
export const OverlapFadesOnce: StoryObj<{ opacity: number }> = {
  args: { opacity: 0.55 },
  argTypes: { opacity: slider(0, 1) },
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
export const GlowsAndShadows: StoryObj<{ opacity: number }> = {
  args: { opacity: 0.55 },
  argTypes: { opacity: slider(0, 1) },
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

/** Faded triangle by triangle, he shows his eyeballs and his far arm. `Translucent` fades what you would see of him. */
export const CharacterFadesOnce: StoryObj<{ opacity: number; animation: string; turn: number }> = {
  args: { opacity: 0.6, animation: 'Walk', turn: 0.6 },
  argTypes: { opacity: slider(0, 1), animation: choice(CLIPS), turn: slider(-3.1, 3.1) },
  render: ({ opacity, animation, turn }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} y={-40} />
      <Layer priority="player" y={335}>
        <Model src={GOBLIN} x={170} size={290} rotationY={turn} animation={animation} opacity={opacity} />
        <Translucent x={470} opacity={opacity}>
          <Model src={GOBLIN} size={290} rotationY={turn} animation={animation} />
        </Translucent>
        <Label x={170} y={38}>
          opacity
        </Label>
        <Label x={470} y={38}>
          Translucent
        </Label>
      </Layer>
    </Canvas>
  ),
};
