import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  Canvas,
  Circle,
  Group,
  Line,
  linearGradient,
  Mask,
  Path,
  radialGradient,
  Rect,
  Text,
  type PathProps,
} from 'multiplane';
import { slider } from '../parts/controls';
import { ICONS } from '../parts/icons';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Path', tags: ['autodocs'], argTypes: propsOf('Path') } satisfies Meta;

/** It takes SVG path data. The stroke crosses itself and is translucent, and still covers no pixel twice. */
export const Basic: StoryObj<PathProps> = {
  args: {
    d: 'M-200 60C-120-190 60 190 130-70L200 70C60-160-60 200-200-50',
    stroke: '#7ee7ffb0',
    strokeWidth: 22,
    strokeJoin: 'miter',
    strokeCap: 'round',
  },
  argTypes: { strokeWidth: slider(0.5, 50), stroke: { control: 'color' } },
  render: (path) => (
    <Canvas width={640} height={320} background="#101733">
      <Circle x={320} y={160} radius={110} fill={radialGradient({ stops: ['#ff5f9e', '#ff5f9e00'] })} />
      <Path x={320} y={165} {...path} />
    </Canvas>
  ),
};

/** One icon, each time ten times as large about the tip of its needle. Its curves stay curves. */
export const ZoomedAThousandTimes: StoryObj = {
  render: () => (
    <Canvas width={640} height={220} background="#101733">
      {[1, 10, 100, 1000].map((zoom, i) => (
        <Group key={zoom} x={83 + i * 158} y={96}>
          <Mask shape={<Rect width={146} cornerRadius={14} />}>
            <Rect width={146} fill="#1d2757" />
            <Group scale={zoom}>
              <Path x={-16.69} y={-7.31} d={ICONS.compass} stroke="#ffd166" strokeWidth={2} />
            </Group>
          </Mask>
          <Text y={96} color="#aab6e8">
            × {zoom}
          </Text>
        </Group>
      ))}
    </Canvas>
  ),
};

const VISITS = [38, 52, 47, 80, 71, 108, 96, 140, 128, 171];
const STEP = 60;
const FLOOR = 250;

/** A curve that is level at each value. */
const curveOf = (values: readonly number[]) =>
  values.map((value, i) => `${i === 0 ? 'M' : `S${(i - 0.45) * STEP} ${-value} `}${i * STEP} ${-value}`).join('');

function Chart() {
  const curve = curveOf(VISITS);
  return (
    <Group x={56} y={FLOOR}>
      {[0, 50, 100, 150, 200].map((value) => (
        <Group key={value} y={-value}>
          <Line points={[0, 0.5, 540, 0.5]} stroke="#ffffff30" dash={value > 0 ? [2, 5] : undefined} strokeCap="butt" />
          <Text x={-10} anchor={[1, 0.5]} fontSize={12} color="#8894c8" text={value} />
        </Group>
      ))}
      <Path d={`${curve}V0H0z`} fill={linearGradient({ stops: ['#4cc9f0a0', '#4cc9f000'] })} />
      <Path
        d={curveOf(VISITS.map((_, i) => 30 + i * i * 1.1))}
        stroke="#ff8fb1"
        strokeWidth={2}
        dash={[7, 7]}
        dashOffset={-useTime() * 14}
      />
      <Path
        d={curve}
        stroke={linearGradient({ from: [0, 0], to: [540, 0], stops: ['#4cc9f0', '#b5f57a'] })}
        strokeWidth={3}
      />
      {VISITS.map((value, i) => (
        <Circle key={i} x={i * STEP} y={-value} radius={4} fill="#101733" stroke="white" strokeWidth={2} />
      ))}
    </Group>
  );
}

/** Curves, an area, and dashes that march. Moving the dashes rebuilds nothing. */
export const LineChart: StoryObj = {
  render: () => (
    <Canvas width={640} height={290} background="#101733">
      <Chart />
    </Canvas>
  ),
};

const CARDS = [
  ['Explore', ICONS.compass, '#6a5cff', '#3bb4ff'],
  ['Charge', ICONS.bolt, '#ff7a45', '#ffc23d'],
  ['Water', ICONS.drop, '#00a6c9', '#4be3c1'],
  ['Grow', ICONS.leaf, '#1fa463', '#a4d93c'],
] as const;

/** Cards with gradients, shadows, icons and labels. However many there are, they take a few draws. */
export const CardsWithShadows: StoryObj<{ blur: number }> = {
  args: { blur: 12 },
  argTypes: { blur: slider(0, 30) },
  render: ({ blur }) => (
    <Canvas width={640} height={320} background="#eef1f8">
      {CARDS.map(([label, icon, from, to], i) => (
        <Rect
          key={label}
          x={125 + i * 130}
          y={150 + Math.abs(i - 1.5) * 14}
          rotation={(i - 1.5) * 0.11}
          width={150}
          height={200}
          cornerRadius={[36, 12, 36, 12]}
          fill={linearGradient({ from: [-60, -100], to: [60, 100], stops: [to, from] })}
          shadow={{ y: 12, blur, color: '#1a225066' }}
        >
          <Path
            x={-42}
            y={-62}
            scale={3}
            d={icon}
            stroke="white"
            strokeWidth={1.8}
            shadow={{ y: 0.8, blur: 0.7, color: '#0005' }}
          />
          <Text x={-6} y={52} fontSize={22} fontWeight="bold" shadow={{ y: 2, blur: 2, color: '#0006' }} text={label} />
        </Rect>
      ))}
    </Canvas>
  ),
};
