export type Suit = 'hearts' | 'diamonds' | 'spades' | 'clubs';

export interface Card {
  readonly rank: number;
  readonly suit: Suit;
}

export interface Table {
  readonly hand: readonly Card[];
  /** The top card of each pile. */
  readonly piles: readonly Card[];
}

export const nameOf = ({ rank, suit }: Card) => `${rank} of ${suit}`;

/** A card goes on one of its own suit, or of its own rank. */
export const fits = (card: Card, top: Card) => card.suit === top.suit || card.rank === top.rank;

export const DEAL: Table = {
  hand: [
    { rank: 9, suit: 'hearts' },
    { rank: 3, suit: 'clubs' },
    { rank: 9, suit: 'diamonds' },
    { rank: 8, suit: 'clubs' },
    { rank: 2, suit: 'diamonds' },
  ],
  piles: [
    { rank: 5, suit: 'hearts' },
    { rank: 3, suit: 'spades' },
  ],
};

/** A move that the rules refuse changes nothing. */
export function play(table: Table, card: Card, pile: number): Table {
  if (!fits(card, table.piles[pile]!)) return table;
  return { hand: table.hand.filter((each) => each !== card), piles: table.piles.with(pile, card) };
}
