import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Fade, Layer, Sprite, type FadeProps } from 'multiplane';
import { slider } from '../parts/controls';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Fade', tags: ['autodocs'], argTypes: propsOf('Fade') } satisfies Meta;

/** A bare `Fade` is drawn first in the last priority, so it dims the game and not the HUD. */
export const Basic: StoryObj<FadeProps> = {
  args: { opacity: 0.6, color: '#05030f', over: false },
  argTypes: { opacity: slider(0, 1) },
  render: (fade) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/space.svg" anchor={0} />
      <Layer priority="enemy">
        <Sprite src="art/hull.svg" x={220} y={110} />
        <Sprite src="art/hull.svg" x={430} y={130} />
      </Layer>
      <Sprite priority="player" src="art/ship.svg" x={320} y={320} />
      <Layer priority="topmost">
        {[0, 1, 2].map((i) => (
          <Sprite key={i} src="art/heart.svg" x={32 + i * 36} y={30} />
        ))}
        <Label x={320} y={220}>
          Paused
        </Label>
      </Layer>
      <Fade {...fade} />
    </Canvas>
  ),
};
