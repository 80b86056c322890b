import { Canvas, Group, Layer, Rect, Text, type Point, type ScenePointerEvent } from 'multiplane';
import { useRef, useState } from 'react';
import { Face } from './face';
import { DEAL, fits, nameOf, play, type Card } from './rules';

const HOW_TO_PLAY = 'Drag a card to a pile of its suit or rank.';
const PILES = [
  { x: 250, y: 110 },
  { x: 390, y: 110 },
];

interface HandCardProps {
  card: Card;
  /** From the middle of the hand. */
  place: number;
  chosen: boolean;
  onChoose: () => void;
  onDrop: (at: Point) => void;
}

function HandCard({ card, place, chosen, onChoose, onDrop }: HandCardProps) {
  const home = { x: 320 + place * 72, y: 308 + place * place * 5 - (chosen ? 18 : 0) };
  const grip = useRef<Point>(null);
  const [held, setHeld] = useState<Point | null>(null);
  const follow = ({ x, y }: ScenePointerEvent) =>
    grip.current && setHeld({ x: x - grip.current.x, y: y - grip.current.y });
  return (
    <Group
      name={nameOf(card)}
      aria-label={nameOf(card)}
      aria-pressed={chosen}
      sort="tree"
      priority={held ? 'topmost' : undefined}
      cursor={held ? 'grabbing' : 'grab'}
      {...(held ?? home)}
      rotation={held ? 0 : place * 0.1}
      onClick={onChoose}
      onPointerDown={({ currentTarget, pointerId, x, y }) => {
        currentTarget.setPointerCapture(pointerId);
        grip.current = { x: x - home.x, y: y - home.y };
      }}
      onPointerMove={follow}
      onPointerUp={() => held && onDrop(held)}
      onLostPointerCapture={() => setHeld((grip.current = null))}
    >
      <Face card={card} marked={chosen} />
    </Group>
  );
}

export function CardGame() {
  const [table, setTable] = useState(DEAL);
  const [chosen, setChosen] = useState<Card>();
  const [message, setMessage] = useState(HOW_TO_PLAY);

  function tryMove(card: Card | undefined, pile: number) {
    const top = table.piles[pile];
    if (!card || !top) return;
    const next = play(table, card, pile);
    setTable(next);
    setChosen(undefined);
    if (next === table) setMessage(`The ${nameOf(card)} does not go on the ${nameOf(top)}.`);
    else setMessage(next.hand.length > 0 ? `${next.hand.length} to go.` : 'You win.');
  }

  function deal() {
    setTable(DEAL);
    setChosen(undefined);
    setMessage(HOW_TO_PLAY);
  }

  return (
    <Canvas width={640} height={420} background="#3b2416" onPointerMissed={() => setChosen(undefined)}>
      <Rect
        x={320}
        y={210}
        width={620}
        height={400}
        cornerRadius={36}
        fill="#14704a"
        stroke="#c9973f"
        strokeWidth={3}
      />
      <Text role="status" tabIndex={-1} x={320} y={208} fontSize={17} color="#e9ffe9">
        {message}
      </Text>
      <Layer priority="player" onKeyDown={({ key }) => key === 'Escape' && setChosen(undefined)}>
        {table.hand.map((card, i) => (
          <HandCard
            key={nameOf(card)}
            card={card}
            place={i - (table.hand.length - 1) / 2}
            chosen={card === chosen}
            onChoose={() => setChosen(card === chosen ? undefined : card)}
            onDrop={({ x, y }) =>
              tryMove(
                card,
                PILES.findIndex((pile) => Math.hypot(pile.x - x, pile.y - y) < 70),
              )
            }
          />
        ))}
      </Layer>
      {table.piles.map((top, i) => (
        <Group
          key={i}
          {...PILES[i]}
          name={`Pile of ${nameOf(top)}`}
          aria-label={`Pile of ${nameOf(top)}`}
          sort="tree"
          onClick={() => tryMove(chosen, i)}
        >
          <Rect width={88} height={124} cornerRadius={9} fill="#e8e2cf" rotation={i ? 0.09 : -0.07} />
          <Face card={top} marked={!!chosen && fits(chosen, top)} />
        </Group>
      ))}
      <Rect
        role="button"
        x={556}
        y={50}
        width={100}
        height={32}
        cornerRadius={16}
        fill="#0c4a31"
        stroke="#c9973f"
        cursor="pointer"
        onClick={deal}
      >
        <Text fontSize={14} color="#e9ffe9">
          Deal again
        </Text>
      </Rect>
    </Canvas>
  );
}
