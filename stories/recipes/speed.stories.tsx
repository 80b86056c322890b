import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Rect, Sprite, Swarm, Text, useFrame, useRoot, type SpriteNode, type TextNode } from 'multiplane';
import { useMemo, useRef } from 'react';
import { choice, slider } from '../parts/controls';
import { useTime } from '../parts/use-time';

const SPARK = { src: 'art/glow.svg', width: 12, blend: 'add' } as const;
const COLORS = [0xff8a3d, 0x38a0ff, 0xc04dff];
const range = (count: number) => Array.from({ length: count }, (_, i) => i);

/** Three arms of a galaxy. */
const radius = (i: number, count: number) => 10 + 290 * ((i + 0.5) / count) ** 0.8;
const angle = (i: number, count: number, time: number) =>
  (i % 3) * 2.094 - radius(i, count) / 70 + Math.sin(i * i * 12.99) ** 3 * 0.6 + time / 4;
const xOf = (i: number, count: number, time: number) => 320 + Math.cos(angle(i, count, time)) * radius(i, count);
const yOf = (i: number, count: number, time: number) => 215 + Math.sin(angle(i, count, time)) * radius(i, count) * 0.55;

function ByProps({ count }: { count: number }) {
  const time = useTime();
  return range(count).map((i) => (
    <Sprite key={i} {...SPARK} color={COLORS[i % 3]} x={xOf(i, count, time)} y={yOf(i, count, time)} />
  ));
}

function ByRefs({ count }: { count: number }) {
  const sprites = useRef<SpriteNode[]>([]);
  useFrame((_, time) => {
    for (let i = 0; i < count; i++) {
      sprites.current[i]!.x = xOf(i, count, time);
      sprites.current[i]!.y = yOf(i, count, time);
    }
  });
  return range(count).map((i) => (
    <Sprite key={i} {...SPARK} color={COLORS[i % 3]} ref={(node) => void (sprites.current[i] = node!)} />
  ));
}

function BySwarm({ count }: { count: number }) {
  const columns = useMemo(
    () => ({
      x: new Float32Array(count),
      y: new Float32Array(count),
      color: Uint32Array.from(range(count), (i) => COLORS[i % 3]!),
    }),
    [count],
  );
  useFrame((_, time) => {
    for (let i = 0; i < count; i++) {
      columns.x[i] = xOf(i, count, time);
      columns.y[i] = yOf(i, count, time);
    }
  });
  return <Swarm {...SPARK} columns={columns} />;
}

/** The mean time from one frame to the next, over half a second. */
function Meter({ count }: { count: number }) {
  const root = useRoot();
  const label = useRef<TextNode>(null);
  const lap = useRef({ start: 0, frames: 0 });
  useFrame(() => {
    const time = performance.now() - (lap.current.start ||= performance.now());
    const frames = ++lap.current.frames;
    if (time < 500) return;
    lap.current = { start: performance.now(), frames: 0 };
    label.current!.text = `${count.toLocaleString('en')} sprites, ${(time / frames).toFixed(1)} ms a frame, draw calls: ${root.stats().drawCalls}`;
  });
  return (
    <Rect priority="topmost" x={320} y={22} width={400} height={28} cornerRadius={14} fill="#1a2148">
      <Text ref={label} text="Measuring" />
    </Rect>
  );
}

const WAYS = { props: ByProps, refs: ByRefs, Swarm: BySwarm };

export default { title: 'Recipes/Speed' } satisfies Meta;

/** Raise the count until the frame time rises, and then try the next way of moving the sprites. */
export const RaiseTheCount: StoryObj<{ way: keyof typeof WAYS; thousands: number }> = {
  args: { way: 'refs', thousands: 3 },
  argTypes: { way: choice(Object.keys(WAYS)), thousands: slider(1, 300, 1) },
  render: ({ way, thousands }) => {
    const Way = WAYS[way];
    return (
      <Canvas width={640} height={400} background="#070a1c" antialias={false}>
        <Way count={thousands * 1000} />
        <Meter count={thousands * 1000} />
      </Canvas>
    );
  },
};
