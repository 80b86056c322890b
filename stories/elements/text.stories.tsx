import type { Meta, StoryObj } from '@storybook/react-vite';
import { Camera, Canvas, Group, Rect, Sprite, Text, type GlyphBox, type TextNode, type TextProps } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { useLayoutEffect, useRef, useState } from 'react';
import { choice, slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { Robot } from '../parts/robot';
import { useTime } from '../parts/use-time';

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

/** `reveal` types it out, spans colour its words, and `glyphs()` places the letters that wave. Click the link to hear it again. */
export const Dialogue: StoryObj<{ lettersPerSecond: number; wave: number }> = {
  args: { lettersPerSecond: 110, wave: 3 },
  argTypes: { lettersPerSecond: slider(5, 150, 5), wave: slider(0, 8, 0.5) },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/dusk.svg" anchor={0} y={-60} />
      <Group x={110} y={150}>
        <Robot />
      </Group>
      <Speech {...props} />
    </Canvas>
  ),
};

function Speech({ lettersPerSecond, wave }: { lettersPerSecond: number; wave: number }) {
  const time = useTime();
  const [start, setStart] = useState(0);
  const sentence = useRef<TextNode>(null);
  const spooky = useRef<TextNode>(null);
  const [letters, setLetters] = useState<(GlyphBox & { index: number })[]>([]);
  useLayoutEffect(() => {
    const own = spooky.current!.glyphs();
    const first = sentence.current!.glyphs().findIndex(({ x, y }) => x === own[0]!.x && y === own[0]!.y);
    setLetters(own.map((glyph, i) => ({ ...glyph, index: first + i })));
  }, []);
  const reveal = Math.floor((time - start) * lettersPerSecond);
  return (
    <Flex x={24} y={214} width={592} padding={[22, 28]} src="art/panel.svg" slice={24}>
      <Text ref={sentence} width={536} anchor={0} fontSize={21} lineHeight={1.3} reveal={reveal}>
        Bring me{' '}
        <Text color="#ffd166" fontWeight="bold">
          three gems
        </Text>{' '}
        from the <Text color="#38e0ff">old reactor</Text>. But take care: they say that it is{' '}
        <Text ref={spooky} opacity={0}>
          haunted
        </Text>{' '}
        after dark.
        {'\n'}
        <Text color="#8dffb0" fontStyle="italic" cursor="pointer" onClick={() => setStart(time)}>
          Say that again?
        </Text>
        {letters.map(({ text, x, y, index }) => (
          <Text
            key={index}
            x={x}
            y={y + Math.sin(time * 6 + index) * wave}
            anchor={0}
            fontSize={21}
            lineHeight={1.3}
            color="#ff8ad8"
            visible={index < reveal}
          >
            {text}
          </Text>
        ))}
      </Text>
    </Flex>
  );
}
