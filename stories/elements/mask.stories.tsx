import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, Group, Mask, Rect, Sprite, Text, type MaskProps } from 'multiplane';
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

/** An upright rectangle only crops, so it costs no capture. Rows that are out of it cannot be clicked. */
export const ScrollingList: StoryObj = {
  render: () => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Hangar />
    </Canvas>
  ),
};

const SHIPS = ['Kestrel', 'Merlin', 'Osprey', 'Harrier', 'Shrike', 'Petrel', 'Skua', 'Gannet', 'Tern', 'Swift'];

function Hangar() {
  const [scroll, setScroll] = useState(30);
  const [chosen, setChosen] = useState('Osprey');
  const scrollBy = (pixels: number) => setScroll((now) => Math.min(Math.max(now + pixels, 0), SHIPS.length * 60 - 260));
  return (
    <Sprite
      src="art/panel.svg"
      slice={24}
      x={320}
      y={180}
      width={360}
      height={310}
      onWheel={({ deltaY }) => scrollBy(deltaY)}
    >
      <Mask shape={<Rect width={320} height={260} />}>
        {SHIPS.map((name, i) => (
          <Rect
            key={name}
            y={i * 60 - 100 - scroll}
            width={300}
            height={52}
            cornerRadius={10}
            fill={name === chosen ? '#1f7bff' : '#232c52'}
            cursor="pointer"
            onClick={() => setChosen(name)}
          >
            <Sprite src="art/ship.svg" x={-115} width={38} color={`oklch(0.9 0.1 ${i * 50})`} />
            <Text x={-80} anchor={[0, 0.5]} fontSize={20}>
              {name}
            </Text>
          </Rect>
        ))}
      </Mask>
      <Rect x={162} y={scroll / 2 - 85} width={4} height={90} cornerRadius={2} fill="#38e0ff" />
    </Sprite>
  );
}
