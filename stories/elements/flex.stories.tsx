import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Sprite, Text, type SceneKeyEvent } from 'multiplane';
import { Flex, type FlexNode, type FlexProps } from 'multiplane/layout';
import { useRef, useState } from 'react';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Flex', tags: ['autodocs'], argTypes: propsOf('Flex') } satisfies Meta;

/** A box lays its children out as CSS does. */
export const Basic: StoryObj<FlexProps> = {
  args: {
    flexDirection: 'row',
    flexWrap: 'wrap',
    justifyContent: 'space-evenly',
    alignItems: 'center',
    gap: 12,
    padding: 16,
    fill: '#232c52',
    cornerRadius: 16,
  },
  argTypes: { gap: slider(0, 40, 1), padding: slider(0, 40, 1), cornerRadius: slider(0, 40, 1) },
  render: (props) => (
    <Canvas width={640} height={360} background="#141a33">
      <Flex x={20} y={20} width={600} height={320} {...props}>
        <Sprite src="art/ship.svg" width={110} />
        <Text fontSize={28} fontWeight="bold">
          Any element
        </Text>
        <Sprite src="art/gem.svg" width={56} />
        <Flex padding={[12, 20]} fill="#1f7bff" cornerRadius={24}>
          <Text fontSize={20}>is an item</Text>
        </Flex>
        <Sprite src="art/heart.svg" width={72} />
      </Flex>
    </Canvas>
  ),
};

/** It reflows with the canvas. Tab into it, and choose with the arrow keys. */
export const Inventory: StoryObj<{ width: number }> = {
  args: { width: 640 },
  argTypes: { width: slider(340, 640, 10) },
  render: ({ width }) => (
    <Canvas width={width} height={360} background="#141a33">
      <Hold />
    </Canvas>
  ),
};

const CARGO = [
  ['Star gem', 'gem', 'white', 'Worth a year of fuel at any port.'],
  ['Fire gem', 'gem', '#ff9a6b', 'Still warm from the reactor that it grew in.'],
  ['Spare heart', 'heart', 'white', 'Gives one more try, and asks no questions.'],
  ['Turret', 'turret', 'white', 'Turns to face whatever last made a noise.'],
  ['Plasma orb', 'orb', '#7de8ff', 'Keep it away from the other plasma orb.'],
  ['Other orb', 'orb', '#ff8ad8', 'Keep it away from the first plasma orb.'],
  ['Model ship', 'ship', 'white', 'One to a hundred, and it flies.'],
  ['Robot head', 'head', 'white', 'It knows the way, but will not say.'],
  ['Moss gem', 'gem', '#8dffb0', 'Needs water twice a century.'],
  ['Cold heart', 'heart', '#8fa8ff', 'Its last owner had no use for it.'],
] as const;

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SLOT = 72;
const GAP = 10;

function Hold() {
  const [chosen, setChosen] = useState(0);
  const slots = useRef<(FlexNode | null)[]>([]);
  const [name, , , story] = CARGO[chosen]!;

  // However the slots have wrapped, a neighbour is one step away on the canvas.
  function step({ key, target, preventDefault }: SceneKeyEvent) {
    const [across, down] = ARROWS[key] ?? [];
    if (across === undefined || down === undefined) return;
    preventDefault();
    const { x, y } = target.toCanvas(across * (SLOT + GAP), down * (SLOT + GAP));
    slots.current.find((slot) => Math.hypot(slot!.toLocal(x, y).x, slot!.toLocal(x, y).y) < GAP)?.focus();
  }

  return (
    <Flex width="100%" height="100%" flexDirection="column" padding={16} gap={12}>
      <Text fontSize={22} fontWeight="bold">
        Cargo hold
      </Text>
      <Flex
        role="listbox"
        aria-label="Cargo"
        tabIndex={-1}
        flexGrow={1}
        flexWrap="wrap"
        alignContent="flex-start"
        gap={GAP}
        onKeyDown={step}
      >
        {CARGO.map(([label, art, color], i) => (
          <Flex
            key={label}
            ref={(node) => void (slots.current[i] = node)}
            role="option"
            aria-label={label}
            aria-selected={i === chosen}
            tabIndex={i === chosen ? 0 : -1}
            width={SLOT}
            height={SLOT}
            justifyContent="center"
            alignItems="center"
            cornerRadius={12}
            fill="#232c52"
            stroke={i === chosen ? '#ffd166' : '#38447a'}
            cursor="pointer"
            onFocus={() => setChosen(i)}
            onClick={() => setChosen(i)}
          >
            <Sprite src={`art/${art}.svg`} height={44} color={color} />
          </Flex>
        ))}
      </Flex>
      <Flex padding={[10, 14]} cornerRadius={12} fill="#232c52">
        <Text color="#b9c4f0" maxLines={2}>
          <Text color="#ffd166" fontWeight="bold">
            {name}.
          </Text>{' '}
          {story}
        </Text>
      </Flex>
    </Flex>
  );
}
