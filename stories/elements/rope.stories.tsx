import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Rope, Sprite } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Rope', tags: ['autodocs'], argTypes: propsOf('Rope') } satisfies Meta;

const POINTS = 60;

function Comet({ seconds, width, lead }: { seconds: number; width: number; lead: number }) {
  const now = useTime() + lead;
  const shares = Array.from({ length: POINTS }, (_, i) => i / (POINTS - 1));
  const points = shares
    .map((share) => now - (1 - share) * seconds)
    .map((time) => ({ x: 320 + Math.sin(time * 1.3) * 250, y: 180 + Math.sin(time * 2.6 + lead) * 120 }));
  return (
    <>
      <Rope
        src="art/streak.svg"
        points={points}
        width={shares.map((share) => share * Math.sqrt(1 - share ** 40) * width)}
        blend="add"
      />
      <Sprite src="art/glow.svg" {...points.at(-1)} width={width * 2.6} color="#ffd9a0" blend="add" />
    </>
  );
}

/** One picture along where each comet has been, with a width for each point. */
export const Trail: StoryObj<{ seconds: number; width: number }> = {
  args: { seconds: 1.5, width: 34 },
  argTypes: { seconds: slider(0.2, 3), width: slider(4, 60, 1) },
  render: (props) => (
    <Canvas width={640} height={360} background="#0a0820">
      {[0, 1.6, 3.2].map((lead) => (
        <Comet key={lead} lead={lead} {...props} />
      ))}
    </Canvas>
  ),
};
