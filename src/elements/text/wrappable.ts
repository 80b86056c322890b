import type { Box } from '../../math/box.js';

/** A node whose size depends on the room that a box gives it. */
export interface Wrappable {
  /** It is another object whenever its size may have changed. */
  readonly content: object;
  /** The least room in which no word is broken. One that may be cut off needs none. */
  leastRoom(): number;
  /** `baseline` is how far down its first line stands. */
  sizeIn(room: number): { width: number; height: number; baseline: number };
  /** Wraps it. Returns its box in its own space, and how much of any spare room goes before it. */
  wrapTo(room: number): { area: Box; share: number };
}
