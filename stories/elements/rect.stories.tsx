import type { Meta, StoryObj } from '@storybook/react-vite';
import { blur, Canvas, Rect, saturation, Sprite, Text, type RectProps } from 'multiplane';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Rect', tags: ['autodocs'], argTypes: propsOf('Rect') } satisfies Meta;

/** Shapes are smooth at any zoom, and blend and fade as sprites do. */
export const Basic: StoryObj<RectProps> = {
  args: { stroke: '#ffffff', strokeWidth: 6, width: 260, height: 140, cornerRadius: 28, fill: '#1f7bff' },
  argTypes: { width: slider(0, 400, 1), height: slider(0, 240, 1), cornerRadius: slider(0, 120, 1) },
  render: (props) => (
    <Canvas width={420} height={260} background="#141a33">
      <Rect x={210} y={130} {...props} />
    </Canvas>
  ),
};

/** `backdropFilters` filters what is behind a shape, as CSS's `backdrop-filter` does. */
export const GlassPanel: StoryObj<{ sigma: number; vivid: number }> = {
  args: { sigma: 12, vivid: 1.6 },
  argTypes: { sigma: slider(0, 40), vivid: slider(0, 3) },
  render: ({ sigma, vivid }) => (
    <Canvas width={600} height={360}>
      <Sprite src="art/view-heath.svg" anchor={0} y={-40} />
      <Passing />
      <Rect
        x={340}
        y={190}
        width={320}
        height={180}
        cornerRadius={24}
        fill="#ffffff1c"
        stroke="#ffffff70"
        strokeWidth={1.5}
        backdropFilters={[blur(sigma), saturation(vivid)]}
      >
        <Text x={-132} y={-52} anchor={[0, 0.5]} fontSize={18} fontWeight={600}>
          On the heath
        </Text>
        <Text x={-134} y={4} anchor={[0, 0.5]} fontSize={64}>
          14°
        </Text>
        <Text x={-132} y={58} anchor={[0, 0.5]} fontSize={15}>
          Clear, with passing ships
        </Text>
      </Rect>
    </Canvas>
  ),
};

function Passing() {
  const time = useTime();
  return <Sprite src="art/hull.svg" x={((time * 50 + 530) % 760) - 80} y={115} rotation={-Math.PI / 2} />;
}
