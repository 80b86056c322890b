import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, Group, Layer, Sprite, type LayerProps } from 'multiplane';
import { choice } from '../parts/controls';
import { propsOf } from '../parts/props';
import { Robot } from '../parts/robot';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Layer', tags: ['autodocs'], argTypes: propsOf('Layer') } satisfies Meta;

/** A group with a priority. With `sort="y"`, who stands lower is drawn later. */
export const Basic: StoryObj<LayerProps> = {
  args: { priority: 'player', sort: 'y' },
  argTypes: { priority: choice(['before-enemy', 'player']), sort: choice(['y', 'tree']) },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/plates.svg" tile anchor={0} width={640} height={360} />
      <Circle
        priority="enemy"
        x={320}
        y={230}
        radius={190}
        scaleY={0.42}
        fill="#38e0ff30"
        stroke="#38e0ff"
        strokeWidth={4}
      />
      <Layer {...props}>
        <Dancers />
      </Layer>
    </Canvas>
  ),
};

function Dancers() {
  const time = useTime();
  return [0, 1, 2, 3, 4, 5, 6].map((i) => (
    <Group
      key={i}
      sort="tree"
      x={320 + Math.sin(time / 2 + i * 0.898) * 150}
      y={170 + Math.cos(time / 2 + i * 0.898) * 55}
      scale={0.8}
    >
      <Robot />
    </Group>
  ));
}
