import { Circle, Html, linearGradient, Path, Rect, Text, type ScenePointerEvent } from 'multiplane';
import { memo, type Dispatch } from 'react';
import { CARD, curveBetween, inputOf, outputOf, type Card } from './diagram';
import type { Edit } from './edits';
import { KINDS } from './kinds';

export const ACCENT = '#1b2a6b';
const TITLE = { x: 52, y: 29, width: CARD.width - 66, fontSize: 14 };

interface CardViewProps {
  card: Card;
  selected: boolean;
  dispatch: Dispatch<Edit>;
}

export const CardView = memo(({ card, selected, dispatch }: CardViewProps) => {
  const { id, x, y, title } = card;
  const { label, colors, icon } = KINDS[card.kind];
  const grab = ({ button, localX, localY, shiftKey }: ScenePointerEvent) =>
    button === 0 && dispatch({ type: 'grab', id, at: { x: x + localX, y: y + localY }, extend: shiftKey });
  return (
    <Rect
      name={`card ${id}`}
      x={x}
      y={y}
      anchor={0}
      {...CARD}
      cornerRadius={14}
      fill={linearGradient({ stops: colors })}
      stroke={selected ? ACCENT : undefined}
      strokeWidth={3}
      shadow={{ y: 5, blur: 6, color: '#1b2a6b48' }}
      cursor="move"
      onPointerDown={grab}
      onDoubleClick={() => dispatch({ type: 'open', id })}
    >
      <Path x={16} y={18} d={icon} stroke="white" strokeWidth={2} />
      <Text x={TITLE.x} y={12} anchor={0} fontSize={10} fontWeight="bold" letterSpacing={1} opacity={0.8}>
        {label.toUpperCase()}
      </Text>
      <Text {...TITLE} anchor={0} maxLines={1}>
        {title}
      </Text>
      <Circle
        name={`port ${id}`}
        x={CARD.width}
        y={CARD.height / 2}
        radius={5}
        fill="white"
        stroke={colors[1]}
        strokeWidth={2}
        hitArea={{ radius: 12 }}
        cursor="crosshair"
        onPointerDown={() => dispatch({ type: 'begin', gesture: { kind: 'link', from: id, at: outputOf(card) } })}
      />
    </Rect>
  );
});

export const Wire = ({ d, color }: { d: string; color: string }) => (
  <Path d={d} stroke={color} strokeWidth={2} dash={[7, 6]} />
);

export const LinkView = memo(({ from, to }: { from: Card; to: Card }) => (
  <Wire d={curveBetween(outputOf(from), inputOf(to))} color={KINDS[from.kind].colors[1]} />
));

/** A real input over a card's title, which pans and zooms with it. */
export function TitleInput({ card, onDone }: { card: Card; onDone: (title: string, byKey: boolean) => void }) {
  return (
    <Html x={card.x + TITLE.x - 4} y={card.y + TITLE.y - 3} anchor={0} transform>
      <input
        aria-label="Title"
        autoFocus
        defaultValue={card.title}
        style={{
          display: 'block',
          width: TITLE.width,
          padding: '3px 4px',
          border: 0,
          borderRadius: 5,
          font: `${TITLE.fontSize}px sans-serif`,
        }}
        onFocus={({ target }) => target.select()}
        onBlur={({ target }) => onDone(target.value, false)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape') currentTarget.value = card.title;
          if (key === 'Enter' || key === 'Escape') onDone(currentTarget.value, true);
        }}
      />
    </Html>
  );
}
