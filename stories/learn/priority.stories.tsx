import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, defaultPriorities, Layer, Sprite } from 'multiplane';
import { slider } from '../parts/controls';
import { Label } from '../parts/label';

export default { title: 'Learn/Priority' } satisfies Meta;

/** The cards are written from `topmost` down, and still stack by their priorities. */
export const TenPriorities: StoryObj = {
  render: () => (
    <Canvas width={640} height={400} background="#10162f">
      {defaultPriorities
        .map((priority, i) => (
          <Layer key={priority} priority={priority} sort="tree" x={125 + i * 43} y={65 + i * 30}>
            <Sprite src="art/glow.svg" color="black" width={330} height={160} y={6} opacity={0.8} />
            <Sprite color={`oklch(0.66 0.16 ${260 - i * 27})`} width={190} height={84} />
            <Label y={-27}>{priority}</Label>
          </Layer>
        ))
        .reverse()}
    </Canvas>
  ),
};

/** Each is drawn in its priority, wherever it is written: the shadow belongs to the ship, and lies under the enemy. */
export const AcrossPriorities: StoryObj<{ x: number }> = {
  args: { x: 270 },
  argTypes: { x: slider(100, 540, 1) },
  render: ({ x }) => (
    <Canvas width={640} height={300}>
      <Layer priority="player" x={x} y={110} scale={1.4}>
        <Sprite src="art/ship.svg" />
        <Sprite src="art/ship.svg" priority="before-enemy" x={26} y={56} color="#505878" blend="multiply" />
      </Layer>
      <Sprite src="art/hull.svg" priority="enemy" x={370} y={170} />
      <Sprite src="art/dusk.svg" anchor={0} y={-130} />
    </Canvas>
  ),
};
