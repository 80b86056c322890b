import type { Bounds, Point } from 'multiplane';
import { KINDS, type KindName } from './kinds';

export const CARD = { width: 184, height: 60 };

/** `x` and `y` are its top left. */
export interface Card extends Point {
  readonly id: number;
  readonly kind: KindName;
  readonly title: string;
}

/** The ids of two cards. */
export type Link = readonly [from: number, to: number];

export interface Diagram {
  readonly cards: ReadonlyMap<number, Card>;
  readonly links: readonly Link[];
}

export const inputOf = ({ x, y }: Point): Point => ({ x, y: y + CARD.height / 2 });
export const outputOf = ({ x, y }: Point): Point => ({ x: x + CARD.width, y: y + CARD.height / 2 });

/** Path data that leaves one port and reaches the other level. */
export function curveBetween(from: Point, to: Point): string {
  const bend = Math.max(Math.abs(to.x - from.x) / 2, 40);
  return `M${from.x} ${from.y}C${from.x + bend} ${from.y} ${to.x - bend} ${to.y} ${to.x} ${to.y}`;
}

export function boxAround(points: readonly Point[], size = { width: 0, height: 0 }): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + size.width, height: Math.max(...ys) - y + size.height };
}

export const touches = (card: Card, { x, y, width, height }: Bounds) =>
  card.x <= x + width && card.y <= y + height && card.x + CARD.width >= x && card.y + CARD.height >= y;

const SUBJECTS = ['Orders', 'Returns', 'Sign-ups', 'Invoices', 'Parcels', 'Reviews', 'Refunds'];
const DETAILS = ['by week', 'from the northern warehouse', 'today', 'that are more than a month late', 'by city'];
const ROWS = 50;

/** The same diagram each time: columns of cards, each fed by one in the column before. */
export function sampleDiagram(count: number): Diagram {
  const kinds = Object.keys(KINDS) as KindName[];
  const pick = (id: number, salt: number, choices: number) =>
    Math.floor((Math.abs(Math.sin(id * 12.9 + salt) * 43758.5) % 1) * choices);
  const cards = Array.from({ length: count }, (_, id): Card => ({
    id,
    kind: id < ROWS ? 'source' : kinds[1 + pick(id, 1, kinds.length - 1)]!,
    title: `${SUBJECTS[pick(id, 2, SUBJECTS.length)]} ${id + 1} ${DETAILS[pick(id, 3, DETAILS.length)]}`,
    x: Math.floor(id / ROWS) * 280 + pick(id, 4, 16),
    y: (id % ROWS) * 116 + pick(id, 5, 36),
  }));
  const feeder = (id: number) =>
    id - (id % ROWS) - ROWS + Math.min(Math.max((id % ROWS) + pick(id, 6, 3) - 1, 0), ROWS - 1);
  return {
    cards: new Map(cards.map((card) => [card.id, card])),
    links: cards.slice(ROWS).map(({ id }) => [feeder(id), id]),
  };
}
