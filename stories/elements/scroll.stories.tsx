import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Sprite, Text, useFrame } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { useState } from 'react';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Scroll', tags: ['autodocs'], argTypes: propsOf('Scroll') } satisfies Meta;

/** Use the wheel, drag it, or Tab into it. Only the rows in view are painted and drawn. */
export const ScrollingList: StoryObj<{ rows: number }> = {
  args: { rows: 200 },
  argTypes: { rows: slider(0, 10_000, 100) },
  render: ({ rows }) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Hangar rows={rows} />
    </Canvas>
  ),
};

const SHIPS = ['Kestrel', 'Merlin', 'Osprey', 'Harrier', 'Shrike', 'Petrel', 'Skua', 'Gannet', 'Tern', 'Swift'];

function Hangar({ rows }: { rows: number }) {
  const [chosen, setChosen] = useState(2);
  return (
    <Flex x={140} y={25} width={360} height={310} padding={24} src="art/panel.svg" slice={24}>
      <Scroll aria-label="Hangar" flexGrow={1} flexDirection="column" gap={8} scrollY={26}>
        {Array.from({ length: rows }, (_, i) => (
          <Flex
            key={i}
            padding={[8, 16]}
            gap={14}
            alignItems="center"
            cornerRadius={10}
            fill={i === chosen ? '#1f7bff' : '#232c52'}
            cursor="pointer"
            onClick={() => setChosen(i)}
          >
            <Sprite src="art/ship.svg" width={36} height={36} color={`oklch(0.9 0.1 ${(i % 7) * 50})`} />
            <Text fontSize={20}>
              {SHIPS[i % SHIPS.length]}{' '}
              <Text fontSize={14} opacity={0.6}>
                bay {i + 1}
              </Text>
            </Text>
          </Flex>
        ))}
      </Scroll>
    </Flex>
  );
}

/** In a reversed column the newest message comes first, so the log stays at its end until you scroll away. */
export const ChatLog: StoryObj<{ width: number }> = {
  args: { width: 440 },
  argTypes: { width: slider(240, 600, 10) },
  render: ({ width }) => (
    <Canvas width={640} height={360} background="#141a33">
      <Chat width={width} />
    </Canvas>
  ),
};

const CREW = { Pilot: '#ffd166', Gunner: '#ff8ad8', You: '#bfe0ff' };
const LINES = [
  ['Pilot', 'Two minutes to the belt. Is everything tied down?'],
  ['You', 'Everything but the cat.'],
  ['Gunner', 'The cat is in the turret again, and I think that she has found the trigger.'],
  ['Pilot', 'So that is who hit the buoy.'],
  ['You', 'Best shot on board. Give her the window seat.'],
] as const;

function Chat({ width }: { width: number }) {
  const [count, setCount] = useState(6);
  useFrame((_, time) => setCount(6 + Math.floor(time / 2)));
  const newestFirst = Array.from({ length: Math.min(count, 100) }, (_, i) => count - 1 - i);
  return (
    <Scroll
      role="log"
      aria-label="Crew chat"
      x={320 - width / 2}
      y={20}
      width={width}
      height={320}
      flexDirection="column-reverse"
      padding={14}
      gap={8}
      fill="#1b2244"
      cornerRadius={16}
    >
      {newestFirst.map((id) => {
        const [who, words] = LINES[id % LINES.length]!;
        const mine = who === 'You';
        return (
          <Flex
            key={id}
            alignSelf={mine ? 'flex-end' : 'flex-start'}
            maxWidth="80%"
            padding={[8, 12]}
            cornerRadius={mine ? [14, 14, 3, 14] : [14, 14, 14, 3]}
            fill={mine ? '#1f62d0' : '#2e3968'}
          >
            <Text>
              <Text color={CREW[who]} fontWeight="bold">
                {who}
              </Text>{' '}
              {words}
            </Text>
          </Flex>
        );
      })}
    </Scroll>
  );
}
