import type { Meta, StoryObj } from '@storybook/react-vite';
import { Camera, Canvas, Group, Html, Sprite, type HtmlProps } from 'multiplane';
import { useState } from 'react';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Html', tags: ['autodocs'], argTypes: propsOf('Html') } satisfies Meta;

const TAG = { padding: '6px 10px', borderRadius: 8, font: '14px sans-serif', color: 'white', background: '#1d2757' };

function Ship(html: HtmlProps) {
  const time = useTime();
  const [name, setName] = useState('Kestrel');
  return (
    <Group x={320 + Math.sin(time * 0.6) * 120} y={170} rotation={Math.cos(time * 0.6) * 0.3}>
      <Sprite src="art/engine.svg" y={48} rotation={Math.PI} blend="add" />
      <Sprite src="art/ship.svg" />
      <Html {...html}>
        <label style={TAG}>
          Call sign <input size={8} value={name} onChange={(event) => setName(event.target.value)} />
        </label>
      </Html>
    </Group>
  );
}

/** A real input rides with the ship. With `transform`, it also turns and zooms with it. */
export const Basic: StoryObj<HtmlProps> = {
  args: { y: -66, transform: false, opacity: 1 },
  argTypes: { y: slider(-100, 100, 1), opacity: slider(0, 1) },
  render: (html) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Camera zoom={1.3}>
        <Ship {...html} />
      </Camera>
    </Canvas>
  ),
};
