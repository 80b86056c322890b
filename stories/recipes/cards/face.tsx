import { Circle, Group, Polygon, Rect, Text, type GroupProps } from 'multiplane';
import type { Card, Suit } from './rules';

const INKS = { hearts: '#d62246', diamonds: '#d62246', spades: '#1d2440', clubs: '#1d2440' };
// prettier-ignore
const PIPS = {
  hearts: { lobes: [[-9, -8], [9, -8]], body: [-17.5, -1.5, 0, -8, 17.5, -1.5, 0, 20] },
  diamonds: { lobes: [], body: [0, -22, 17, 0, 0, 22, -17, 0] },
  spades: { lobes: [[-9, 4], [9, 4]], body: [0, -23, 17.5, -2.5, 1, 6, 6, 22, -6, 22, -1, 6, -17.5, -2.5] },
  clubs: { lobes: [[0, -12], [-11, 4], [11, 4]], body: [0, -8, 8, 0, 1, 6, 6, 22, -6, 22, -1, 6, -8, 0] },
};

const Pip = ({ suit, ...props }: { suit: Suit } & GroupProps) => (
  <Group {...props}>
    <Polygon points={PIPS[suit].body} fill={INKS[suit]} />
    {PIPS[suit].lobes.map(([x, y], i) => (
      <Circle key={i} x={x} y={y} radius={10.7} fill={INKS[suit]} />
    ))}
  </Group>
);

export const Face = ({ card: { rank, suit }, marked }: { card: Card; marked: boolean }) => (
  <>
    <Rect width={92} height={128} y={4} cornerRadius={11} fill="#04281866" pointerEvents="none" />
    <Rect
      width={88}
      height={124}
      cornerRadius={9}
      fill="#fffdf6"
      stroke={marked ? '#ffc53d' : '#d9d2bd'}
      strokeWidth={marked ? 5 : 1}
    />
    <Pip suit={suit} y={2} />
    {[0, Math.PI].map((rotation) => (
      <Group key={rotation} rotation={rotation}>
        <Text x={-31} y={-47} fontSize={20} fontWeight={700} color={INKS[suit]}>
          {rank}
        </Text>
        <Pip suit={suit} x={-31} y={-28} scale={0.3} />
      </Group>
    ))}
  </>
);
