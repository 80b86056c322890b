// All that the editor knows, and the function that changes it. Points are in the diagram's space.
import type { Point } from 'multiplane';
import { boxAround, touches, type Card, type Diagram } from './diagram';
import { KINDS, type KindName } from './kinds';

/** What a held pointer is doing. `at` is where it is. */
export type Gesture =
  { kind: 'move'; at: Point } | { kind: 'box'; start: Point; at: Point } | { kind: 'link'; from: number; at: Point };

export interface Desk extends Diagram {
  readonly selected: ReadonlySet<number>;
  readonly gesture: Gesture | null;
  /** The id of the card whose title is being typed. */
  readonly renaming: number | null;
}

export type Edit =
  | { type: 'grab'; id: number; at: Point; extend: boolean }
  | { type: 'begin'; gesture: Gesture }
  | { type: 'drag'; at: Point }
  | { type: 'drop' | 'cancel' | 'deselect' | 'delete' }
  | { type: 'nudge'; by: Point }
  | { type: 'add'; kind: KindName; at: Point }
  | { type: 'open'; id: number }
  | { type: 'rename'; id: number; title: string };

export const deskOf = (diagram: Diagram): Desk => ({ ...diagram, selected: new Set(), gesture: null, renaming: null });

const withCards = (desk: Desk, changed: readonly Card[]): Desk => ({
  ...desk,
  cards: changed.reduce((all, card) => all.set(card.id, card), new Map(desk.cards)),
});

export const selectedCards = ({ cards, selected }: Desk) => [...selected].map((id) => cards.get(id)!);

const nudge = (desk: Desk, by: Point) =>
  withCards(
    desk,
    selectedCards(desk).map((card) => ({ ...card, x: card.x + by.x, y: card.y + by.y })),
  );

function drag(desk: Desk, gesture: Gesture, at: Point): Desk {
  const next = { ...desk, gesture: { ...gesture, at } };
  if (gesture.kind === 'move') return nudge(next, { x: at.x - gesture.at.x, y: at.y - gesture.at.y });
  if (gesture.kind === 'link') return next;
  const box = boxAround([gesture.start, at]);
  return {
    ...next,
    selected: new Set([...desk.cards.values()].filter((card) => touches(card, box)).map(({ id }) => id)),
  };
}

function link(desk: Desk, from: number, at: Point): Desk {
  const to = [...desk.cards.values()].findLast((card) =>
    touches(card, { x: at.x - 8, y: at.y, width: 16, height: 0 }),
  )?.id;
  const isNew = to !== undefined && to !== from && !desk.links.some(([a, b]) => a === from && b === to);
  return isNew ? { ...desk, links: [...desk.links, [from, to]] } : desk;
}

export function applyEdit(desk: Desk, edit: Edit): Desk {
  const { cards, links, selected, gesture } = desk;
  switch (edit.type) {
    case 'grab': {
      const kept = edit.extend || selected.has(edit.id) ? selected : [];
      return gesture
        ? desk
        : { ...desk, selected: new Set([...kept, edit.id]), gesture: { kind: 'move', at: edit.at } };
    }
    case 'begin':
      return gesture ? desk : { ...desk, gesture: edit.gesture };
    case 'drag':
      return gesture ? drag(desk, gesture, edit.at) : desk;
    case 'drop':
      return { ...(gesture?.kind === 'link' ? link(desk, gesture.from, gesture.at) : desk), gesture: null };
    case 'cancel':
      return { ...desk, gesture: null };
    case 'deselect':
      return { ...desk, selected: new Set() };
    case 'nudge':
      return nudge(desk, edit.by);
    case 'delete':
      return deskOf({
        cards: new Map([...cards].filter(([id]) => !selected.has(id))),
        links: links.filter((ends) => !ends.some((id) => selected.has(id))),
      });
    case 'add': {
      const id = Math.max(-1, ...cards.keys()) + 1;
      const card = { id, kind: edit.kind, title: `New ${KINDS[edit.kind].label.toLowerCase()}`, ...edit.at };
      return { ...withCards(desk, [card]), selected: new Set([id]), renaming: id };
    }
    case 'open':
      return { ...desk, renaming: edit.id };
    case 'rename':
      return { ...withCards(desk, [{ ...cards.get(edit.id)!, title: edit.title }]), renaming: null };
  }
}
