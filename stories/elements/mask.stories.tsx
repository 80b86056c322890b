import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, Group, Mask, Sprite, type MaskProps } from 'multiplane';
import { useState } from 'react';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { Robot } from '../parts/robot';

export default { title: 'Elements/Mask', tags: ['autodocs'], argTypes: propsOf('Mask') } satisfies Meta;

/** A soft sprite as the shape lights a patch of the night. Move the pointer over it. */
export const Spotlight: StoryObj<Omit<MaskProps, 'shape'>> = {
  args: { invert: false, opacity: 1 },
  argTypes: { opacity: slider(0, 1) },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Night {...props} />
    </Canvas>
  ),
};

function Night(props: Omit<MaskProps, 'shape'>) {
  const [beam, setBeam] = useState({ x: 290, y: 190 });
  const shape = (
    <Group {...beam}>
      <Sprite src="art/glow.svg" width={520} />
      <Circle radius={95} />
    </Group>
  );
  return (
    <>
      <Sprite src="art/dusk.svg" anchor={0} y={-60} color="#262c55" onPointerMove={({ x, y }) => setBeam({ x, y })} />
      <Mask shape={shape} {...props}>
        <Sprite src="art/dusk.svg" anchor={0} y={-60} />
        {[110, 260, 390, 540].map((x) => (
          <Group key={x} x={x} y={210 + (x % 3) * 14}>
            <Robot />
          </Group>
        ))}
      </Mask>
    </>
  );
}
