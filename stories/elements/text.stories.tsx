import type { Meta, StoryObj } from '@storybook/react-vite';
import { Camera, Canvas, Rect, Text, type TextProps } from 'multiplane';
import { choice, slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Text', tags: ['autodocs'], argTypes: propsOf('Text') } satisfies Meta;

/** In a CSS family or a bitmap font, and sharp at any zoom. */
export const Basic: StoryObj<TextProps> = {
  args: {
    text: 'Stage clear! Bonus for every hull plate left standing',
    font: 'sans-serif',
    fontSize: 40,
    fontWeight: 800,
    align: 'center',
    maxWidth: 500,
    color: '#ffd166',
    stroke: '#8c1d46',
    strokeWidth: 8,
    letterSpacing: 0,
  },
  argTypes: {
    font: choice(['sans-serif', 'serif', 'monospace']),
    fontSize: slider(8, 96, 1),
    fontWeight: slider(100, 900, 100),
    align: choice(['left', 'center', 'right']),
    maxWidth: slider(80, 620, 1),
    color: { control: 'color' },
    stroke: { control: 'color' },
    strokeWidth: slider(0, 16, 1),
    letterSpacing: slider(-2, 12),
  },
  render: (props) => (
    <Canvas width={640} height={360} background="#141a33">
      <Text x={320} y={180} {...props} />
    </Canvas>
  ),
};

/** Lines break by the rules of each script, and the letters are painted again as the camera zooms. */
export const Scripts: StoryObj<{ zoom: number; maxWidth: number }> = {
  args: { zoom: 1, maxWidth: 170 },
  argTypes: { zoom: slider(0.5, 6), maxWidth: slider(60, 190, 1) },
  render: ({ zoom, maxWidth }) => (
    <Canvas width={640} height={360} background="#141a33">
      <Camera zoom={zoom}>
        {[
          'The fleet leaves at dawn. Do not be late!',
          '艦隊は夜明けに出発する。「遅れるな！」',
          '함대는 새벽에 출발합니다. 늦지 마세요!',
          'يغادر الأسطول عند الفجر. لا تتأخر!',
          'הצי יוצא עם שחר. אל תאחרו!',
          '🚀 🌅 ⏰ 👩‍🚀 🛰️ 🪐 ✨ 🌍',
        ].map((line, i) => (
          <Rect
            key={line}
            x={112 + (i % 3) * 208}
            y={96 + Math.floor(i / 3) * 168}
            width={maxWidth + 24}
            height={150}
            cornerRadius={10}
            fill="#232c52"
          >
            <Text fontSize={20} maxWidth={maxWidth}>
              {line}
            </Text>
          </Rect>
        ))}
      </Camera>
    </Canvas>
  ),
};
