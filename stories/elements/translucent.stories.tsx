import type { Meta, StoryObj } from '@storybook/react-vite';
import { box, Camera, Canvas, Group, Light, Model, Sprite, Translucent, type TranslucentProps } from 'multiplane';
import { slider } from '../parts/controls';
import { GOBLIN } from '../parts/goblin';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Translucent', tags: ['autodocs'], argTypes: propsOf('Translucent') } satisfies Meta;

/** It fades its children as one picture, in which glows still add and shadows still multiply. */
export const Basic: StoryObj<TranslucentProps> = {
  args: { opacity: 0.6, isolate: false, blend: 'normal' },
  argTypes: { opacity: slider(0, 1) },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/dusk.svg" anchor={0} y={-80} />
      <Translucent x={320} y={165} scale={1.3} sort="tree" {...props}>
        <Sprite src="art/glow.svg" color="#3a2260" blend="multiply" y={100} width={190} height={70} />
        <Sprite src="art/hull.svg" />
        <Sprite src="art/turret.svg" y={-6} />
        <Sprite src="art/engine.svg" blend="add" x={-21} y={-68} />
        <Sprite src="art/engine.svg" blend="add" x={21} y={-68} />
      </Translucent>
    </Canvas>
  ),
};

function Ghost({ phase, color, opacity }: { phase: number; color: string; opacity: number }) {
  const angle = useTime() * 0.35 + phase;
  return (
    <Translucent opacity={opacity} x={Math.sin(angle) * 215} z={Math.cos(angle) * 150}>
      <Model src={GOBLIN} size={135} rotationY={angle + Math.PI / 2} animation="Walk" flash={0.4} flashColor={color} />
    </Translucent>
  );
}

/** Ghosts are drawn far to near, whatever their order in JSX, and a pillar hides the part that is behind or in it. */
export const GhostsAndPillars: StoryObj<{ opacity: number }> = {
  args: { opacity: 0.65 },
  argTypes: { opacity: slider(0, 1) },
  render: ({ opacity }) => (
    <Canvas width={640} height={400} background="#141228">
      <Camera x={0} y={-45} rotationX={0.38} perspective={900}>
        <Light kind="ambient" color="#8f8fd0" intensity={0.45} />
        <Light kind="point" color="#ffc98a" intensity={1.6} y={-170} z={120} range={620} />
        <Model geometry={box(620, 24, 440)} y={12} color="#69648a" />
        {[-200, 0, 200].flatMap((x) =>
          [-135, 75].map((z) => (
            <Group key={`${x} ${z}`} x={x} z={z}>
              <Model geometry={box(38, 170, 38)} y={-85} color="#d8cdbb" />
              <Model geometry={box(56, 14, 56)} y={-7} color="#a99c8c" />
              <Model geometry={box(54, 12, 54)} y={-172} color="#a99c8c" />
            </Group>
          )),
        )}
        {['#7df9ff', '#ff9de2', '#fff3a0', '#a5ffb5', '#b9a5ff'].map((color, i) => (
          <Ghost key={color} phase={i * 1.257 - 0.25} color={color} opacity={opacity} />
        ))}
      </Camera>
    </Canvas>
  ),
};
