import type { Meta, StoryObj } from '@storybook/react-vite';
import { box, Canvas, Particles, Sprite, useFrame, type ParticlesNode, type ParticlesProps } from 'multiplane';
import { useRef } from 'react';
import { BLENDS, choice, slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Particles', tags: ['autodocs'], argTypes: propsOf('Particles') } satisfies Meta;

/** One emitter, whose paths are solved exactly at any frame rate. */
export const Fountain: StoryObj<ParticlesProps> = {
  args: { rate: 500, spread: 0.5, gravity: 380, drag: 0.2, seed: 1, blend: 'add' },
  argTypes: {
    rate: slider(0, 20_000, 100),
    spread: slider(0, 6.28),
    gravity: slider(-200, 900),
    drag: slider(0, 4),
    blend: choice(BLENDS),
  },
  render: (props) => (
    <Canvas width={640} height={360} background="#0c1026">
      <Particles
        src="art/glow.svg"
        x={320}
        y={340}
        direction={-Math.PI / 2}
        speed={[300, 520]}
        life={[1.4, 2.4]}
        size={[8, 26]}
        colorOverLife={['white', '#38e0ff', '#5a3cff']}
        opacityOverLife={[1, 0.8, 0]}
        {...props}
      />
    </Canvas>
  ),
};

/** Fire, debris and a score share their motion. They differ in what they draw: a bitmap, a model, and text. */
export const Explosions: StoryObj<{ interval: number }> = {
  args: { interval: 0.35 },
  argTypes: { interval: slider(0.05, 2) },
  render: ({ interval }) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Barrage interval={interval} />
    </Canvas>
  ),
};

function Barrage({ interval }: { interval: number }) {
  const fire = useRef<ParticlesNode>(null);
  const debris = useRef<ParticlesNode>(null);
  const score = useRef<ParticlesNode>(null);
  const fired = useRef(-1);
  useFrame((_, time) => {
    const shot = Math.floor(time / interval);
    if (shot === fired.current) return;
    fired.current = shot;
    const at = { x: 320 + Math.sin(shot * 2.4) * 220, y: 190 + Math.cos(shot * 1.7) * 90 };
    fire.current!.emit(40, at);
    debris.current!.emit(14, at);
    score.current!.emit(1, { ...at, text: 100 * (1 + (shot % 5)) });
  });
  return (
    <>
      <Particles
        ref={debris}
        priority="enemy"
        model={box(10, 6, 4)}
        color="#a9b4dc"
        size={[6, 16]}
        speed={[60, 220]}
        spin={[-9, 9]}
        gravity={260}
        life={1.4}
      />
      <Particles
        ref={fire}
        priority="shot"
        src="art/glow.svg"
        blend="add"
        size={[30, 70]}
        speed={[20, 240]}
        drag={3}
        life={[0.5, 1.1]}
        colorOverLife={['#fff2b0', '#ff7a2e', '#a3173a']}
        opacityOverLife={[1, 0]}
      />
      <Particles
        ref={score}
        name="points"
        priority="topmost"
        fontSize={22}
        fontWeight="bold"
        stroke="black"
        strokeWidth={4}
        direction={-Math.PI / 2}
        speed={50}
        opacityOverLife={[1, 1, 0]}
      />
    </>
  );
}
