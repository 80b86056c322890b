import type { Scene } from '../scene/scene.js';
import { RECORDS_PER_ROW } from '../scene/table.js';
import type { Slots } from './slots.js';
import type { Splices } from './splices.js';

/** Fewer uploads than this are not worth saving. */
const FEWEST = 16;
/** Marked blocks that are closer than this, on average, go up together anyway. */
const APART = 16;
/** A sprite is gathered when it has moved in this many frames. */
const PATIENCE = 3;
/** Each leaves a hole in the tables, until a new quad fills it. */
const MOST_HOLES = 4096;

/** A few sprites that keep moving among many still ones take an upload each. This gives them slots side by side. */
export function gatherMovers({ moves, hot, textureLimit }: Scene, slots: Slots, splices: Splices): void {
  const { leaders, leaderCount } = moves;
  if (leaderCount < FEWEST || leaderCount > leaders.length || hot.to - hot.from < leaderCount * APART) return;
  const { cold } = slots;
  const end = Math.min(cold.size + MOST_HOLES, textureLimit * RECORDS_PER_ROW - 1);
  for (let i = 0; i < leaderCount && cold.last < end; i++) {
    const { plain, queued } = leaders[i]!;
    if (!plain || queued || ++plain.moves !== PATIENCE) continue;
    moves.regulars.add(plain.node);
    splices.replace(plain.slot, slots.relocate(plain));
  }
}
