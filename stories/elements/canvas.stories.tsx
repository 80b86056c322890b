import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Sprite, type CanvasProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Canvas', tags: ['autodocs'], argTypes: propsOf('Canvas') } satisfies Meta;

/** A scene in a react-dom tree. Its options are live. */
export const Basic: StoryObj<CanvasProps> = {
  args: { width: 480, height: 270, background: '#14204a', pixelRatio: 1, pixelArt: false },
  argTypes: { width: slider(100, 640, 1), height: slider(100, 400, 1), pixelRatio: slider(0.25, 3, 0.25) },
  render: (props) => (
    <Canvas {...props}>
      <Sprite src="art/ship.svg" x={240} y={135} scale={2} rotation={0.4} />
    </Canvas>
  ),
};
