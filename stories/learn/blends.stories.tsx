import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, Group, Html, linearGradient, Rect, Text } from 'multiplane';

export default { title: 'Learn/Blends' } satisfies Meta;

// prettier-ignore
const BLENDS = [
  'normal', 'multiply', 'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn',
  'hard-light', 'soft-light', 'difference', 'exclusion', 'hue', 'saturation', 'color', 'luminosity',
] as const;
const STOPS = ['#ffd166', '#ef476f', '#1b3a8f'];

/** In each pair, the left is drawn in the scene and the right by the browser, with CSS's `mix-blend-mode`. */
export const BesideCss: StoryObj<{ color: string }> = {
  args: { color: '#35c9a8' },
  argTypes: { color: { control: 'color' } },
  render: ({ color }) => (
    <Canvas width={640} height={400} background="#101733">
      {BLENDS.map((blend, i) => (
        <Group key={blend} x={83 + (i % 4) * 158} y={44 + Math.floor(i / 4) * 97}>
          <Group x={-34} sort="tree">
            <Rect width={64} cornerRadius={8} fill={linearGradient({ stops: STOPS })} />
            <Circle radius={24} fill={color} blend={blend} />
          </Group>
          <Html x={34} transform>
            <div style={{ padding: 8, borderRadius: 8, background: `linear-gradient(${STOPS.join()})` }}>
              <div style={{ width: 48, height: 48, borderRadius: 24, background: color, mixBlendMode: blend }} />
            </div>
          </Html>
          <Text y={45} fontSize={13} color="#aab6e8" text={blend} />
        </Group>
      ))}
    </Canvas>
  ),
};
