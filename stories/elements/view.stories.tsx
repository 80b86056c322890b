import type { Meta, StoryObj } from '@storybook/react-vite';
import { Camera, Canvas, Circle, Group, Line, Mask, Rect, Text, TileMap, View, type GroupNode } from 'multiplane';
import { useRef, useState } from 'react';
import { slider } from '../parts/controls';
import { Hero, strollAt } from '../parts/hero';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default {
  title: 'Elements/View',
  tags: ['autodocs'],
  argTypes: propsOf('View'),
} satisfies Meta;

function TwoPlayers({ zoom }: { zoom: number }) {
  const world = useRef<GroupNode>(null);
  const time = useTime();
  const players = [strollAt(time), strollAt(time + 4)];
  return (
    <>
      <Group ref={world} visible={false}>
        <TileMap src="maps/village.tmj" layers={['ground']} />
        <Group sort="y" priority="player">
          <TileMap src="maps/village.tmj" layers={['trees', 'things']} ySort />
          {players.map((at, i) => (
            <Hero key={i} {...at} />
          ))}
        </Group>
      </Group>
      {players.map((at, i) => (
        <View key={i} of={world} camera={{ ...at, zoom }} x={i * 323} width={317} height={400} anchor={0}>
          <Label x={14} y={12} anchor={0} text={`Player ${i + 1}`} />
        </View>
      ))}
    </>
  );
}

/** The village is mounted once, and hidden. Each half of the canvas shows it through a camera of its own. */
export const SplitScreen: StoryObj<{ zoom: number }> = {
  args: { zoom: 2 },
  argTypes: { zoom: slider(1, 4, 1) },
  render: ({ zoom }) => (
    <Canvas width={640} height={400} background="#14101c" pixelArt>
      <TwoPlayers zoom={zoom} />
    </Canvas>
  ),
};

const STARS = Array.from({ length: 900 }, (_, i) => {
  const angle = i * 2.39996;
  const reach = Math.sqrt(i) * 13;
  return {
    x: Math.cos(angle) * reach,
    y: Math.sin(angle) * reach * 0.62,
    hue: 190 + i * 0.17,
    size: 1 + ((i * 7) % 5) / 2,
  };
});

function Chart({ zoom }: { zoom: number }) {
  const chart = useRef<GroupNode>(null);
  const [at, setAt] = useState({ x: 90, y: -30 });
  const [picked, setPicked] = useState(34);
  return (
    <Group
      hitArea={{ x: 0, y: 0, width: 640, height: 400 }}
      onPointerMove={({ x, y }) => setAt({ x: x - 320, y: y - 200 })}
    >
      <Camera x={0} y={0}>
        <Group ref={chart}>
          {STARS.map(({ x, y, hue, size }, i) => (
            <Group key={i} x={x} y={y} onClick={() => setPicked(i)}>
              {i >= 34 && (
                <Line
                  points={[0, 0, STARS[i - 34]!.x - x, STARS[i - 34]!.y - y]}
                  stroke="#ffffff24"
                  strokeWidth={0.4}
                />
              )}
              <Circle radius={i === picked ? 5 : size} fill={i === picked ? 'gold' : `hsl(${hue} 90% 72%)`} />
              <Text text={`HD ${1000 + i}`} y={size + 3} fontSize={2.6} color="#9aa4c8" />
            </Group>
          ))}
        </Group>
      </Camera>
      <Group x={320 + at.x} y={200 + at.y} priority="topmost">
        <Mask shape={<Circle radius={84} />}>
          <View of={chart} camera={{ ...at, zoom }} width={168} height={168} background="#121735" />
        </Mask>
        <Circle radius={85} fill="transparent" stroke="#e8ecff" strokeWidth={3} />
      </Group>
      <Rect x={12} y={362} width={250} height={26} anchor={0} cornerRadius={6} fill="#090b1ad8" priority="topmost">
        <Text x={125} y={13} fontSize={13} text={`Click a star in the lens. Picked: HD ${1000 + picked}`} />
      </Rect>
    </Group>
  );
}

/** Text and shapes are drawn again at the view's own zoom, so they stay sharp. The pointer reaches what it shows. */
export const Magnifier: StoryObj<{ zoom: number }> = {
  args: { zoom: 4 },
  argTypes: { zoom: slider(1, 10, 0.5) },
  render: ({ zoom }) => (
    <Canvas width={640} height={400} background="#090b1a">
      <Chart zoom={zoom} />
    </Canvas>
  ),
};
