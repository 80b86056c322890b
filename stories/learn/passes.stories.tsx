import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Layer, Sprite, type Pass } from 'multiplane';
import { BLENDS, slider } from '../parts/controls';
import { Label } from '../parts/label';

export default { title: 'Learn/Passes' } satisfies Meta;

/** Each blend, with the texture's alpha counting and not. */
export const EightBlends: StoryObj<{ opacity: number }> = {
  args: { opacity: 1 },
  argTypes: { opacity: slider(0, 1) },
  render: ({ opacity }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} />
      {[true, false].map((alpha, row) =>
        BLENDS.map((blend, column) => (
          <Layer key={`${blend} ${alpha}`} priority="enemy" x={88 + column * 155} y={105 + row * 175}>
            <Sprite src="art/gem.svg" width={124} blend={blend} alpha={alpha} opacity={opacity} />
            <Label y={80}>{alpha ? `${blend}, alpha` : blend}</Label>
          </Layer>
        )),
      )}
    </Canvas>
  ),
};

const ORDERS: Record<string, Pass[] | 'none'> = {
  default: ['solid', 'alpha', 'add', 'subtract', 'multiply'],
  'shadows first': ['solid', 'multiply', 'subtract', 'alpha', 'add'],
  'glows first': ['add', 'solid', 'alpha', 'subtract', 'multiply'],
  'as written': 'none',
};

/** One priority holds a sprite of each pass. Its `blendOrder` decides what covers what. */
export const BlendOrder: StoryObj<{ order: string }> = {
  args: { order: 'default' },
  argTypes: { order: { control: 'inline-radio', options: Object.keys(ORDERS) } },
  render: ({ order }) => (
    <Canvas width={640} height={400} priorities={['sky', { name: 'mix', blendOrder: ORDERS[order] }, 'labels']}>
      <Sprite src="art/space.svg" anchor={0} />
      <Layer priority="mix" x={320} y={190}>
        <Sprite color="#ffd166" blend="multiply" x={130} y={50} width={170} height={120} />
        <Sprite src="art/glow.svg" color="#00ffff" blend="subtract" x={-95} y={60} width={220} />
        <Sprite src="art/orb.svg" blend="add" x={70} y={-55} width={220} />
        <Sprite src="art/hull.svg" width={190} />
        <Sprite color="#8593c9" alpha={false} width={330} height={170} />
      </Layer>
      <Layer priority="labels">
        <Label x={195} y={92}>
          solid
        </Label>
        <Label x={320} y={290}>
          alpha
        </Label>
        <Label x={430} y={70}>
          add
        </Label>
        <Label x={185} y={310}>
          subtract
        </Label>
        <Label x={490} y={316}>
          multiply
        </Label>
      </Layer>
    </Canvas>
  ),
};
