import {
  Camera,
  Group,
  Rect,
  Sprite,
  useSize,
  type CameraNode,
  type GroupNode,
  type Point,
  type SceneKeyEvent,
  type ScenePointerEvent,
} from 'multiplane';
import { memo, useRef, type Dispatch, type SetStateAction } from 'react';
import { usePanZoom, type View } from '../recipes/plumbing/use-pan-zoom';
import { ACCENT, CardView, LinkView, TitleInput, Wire } from './card';
import { boxAround, curveBetween, outputOf } from './diagram';
import type { Desk, Edit } from './edits';

const NUDGES: Record<string, Point> = {
  ArrowLeft: { x: -8, y: 0 },
  ArrowRight: { x: 8, y: 0 },
  ArrowUp: { x: 0, y: -8 },
  ArrowDown: { x: 0, y: 8 },
};

/** A pan or a zoom renders none of this again. */
const Graph = memo(
  ({ cards, links, selected, dispatch }: Pick<Desk, 'cards' | 'links' | 'selected'> & { dispatch: Dispatch<Edit> }) => (
    <>
      <Group pointerEvents="none">
        {links.map(([from, to]) => (
          <LinkView key={`${from} ${to}`} from={cards.get(from)!} to={cards.get(to)!} />
        ))}
      </Group>
      {Array.from(cards.values(), (card) => (
        <CardView key={card.id} card={card} selected={selected.has(card.id)} dispatch={dispatch} />
      ))}
    </>
  ),
);

interface BoardProps {
  desk: Desk;
  dispatch: Dispatch<Edit>;
  view: View;
  setView: Dispatch<SetStateAction<View>>;
  /** Whether a drag on the paper selects, as it does with Shift. Otherwise it pans. */
  selecting: boolean;
}

export function Board({
  desk: { cards, links, selected, gesture, renaming },
  dispatch,
  view,
  setView,
  selecting,
}: BoardProps) {
  const board = useRef<GroupNode>(null);
  const camera = useRef<CameraNode>(null);
  /** Whether the last press missed every card. */
  const onPaper = useRef(false);
  const { width, height } = useSize();
  const { pointers, handlers } = usePanZoom(setView);

  // A card under the pointer has heard of a press first, and has begun its own gesture.
  function onPointerDown(event: ScenePointerEvent): void {
    handlers.onPointerDown(event);
    onPaper.current = event.target === event.currentTarget;
    const at = camera.current!.toLocal(event.x, event.y);
    if (pointers.size > 1) dispatch({ type: 'cancel' });
    else if (selecting || event.shiftKey) dispatch({ type: 'begin', gesture: { kind: 'box', start: at, at } });
  }

  function onPointerMove(event: ScenePointerEvent): void {
    handlers.onPointerMove(event, !gesture);
    if (gesture) dispatch({ type: 'drag', at: camera.current!.toLocal(event.x, event.y) });
  }

  function onKeyDown({ key, preventDefault }: SceneKeyEvent): void {
    const [first] = selected;
    if (first === undefined) return;
    if (NUDGES[key]) dispatch({ type: 'nudge', by: NUDGES[key] });
    else if (key === 'Delete' || key === 'Backspace') dispatch({ type: 'delete' });
    else if (key === 'Escape') dispatch({ type: 'deselect' });
    else if (key === 'Enter') dispatch({ type: 'open', id: first });
    else return;
    preventDefault();
  }

  return (
    <Group
      ref={board}
      role="application"
      aria-label="Diagram"
      hitArea={{ width, height }}
      cursor={selecting ? 'crosshair' : 'grab'}
      {...handlers}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={() => dispatch({ type: 'drop' })}
      onPointerCancel={() => dispatch({ type: 'cancel' })}
      onClick={() => onPaper.current && dispatch({ type: 'deselect' })}
      onKeyDown={onKeyDown}
    >
      <Camera ref={camera} {...view}>
        <Sprite src="editor/dot.svg" tile width={96_000} height={96_000} pointerEvents="none" />
        <Graph cards={cards} links={links} selected={selected} dispatch={dispatch} />
        {gesture?.kind === 'link' && (
          <Wire d={curveBetween(outputOf(cards.get(gesture.from)!), gesture.at)} color={ACCENT} />
        )}
        {gesture?.kind === 'box' && (
          <Rect
            {...boxAround([gesture.start, gesture.at])}
            anchor={0}
            fill="#2563d822"
            stroke="#2563d8"
            strokeScale={false}
          />
        )}
        {renaming !== null && (
          <TitleInput
            key={renaming}
            card={cards.get(renaming)!}
            onDone={(title, byKey) => {
              dispatch({ type: 'rename', id: renaming, title });
              if (byKey) board.current!.focus();
            }}
          />
        )}
      </Camera>
    </Group>
  );
}
