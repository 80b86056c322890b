import type { Scaled } from './density.js';
import { FIT, KEY, SPACE, type SceneNode } from './node.js';
import { Regulars } from './regulars.js';
import type { Scene } from './scene.js';
import { BLOCK_BITS, type Table } from './table.js';

const MOST_LEADERS = 512;

/**
 * The nodes that have moved. A setter writes its float and leaves a notice here, and `settle` later works out what
 * that has made stale. So the code that the engine must inline into a user's loop stays short.
 */
export class Moves {
  /** That of `hot`, one step nearer to the setters. */
  data: Float32Array;
  /** The block of `hot` that the last notice was for, which needs no other, or -1. */
  open = -1;
  /** Goes up when notices are settled. A node gives at most one in each. */
  round = 1;
  /** How many notices wait. */
  count = 0;
  /** For each block marked since `forgetLeaders`, the first node to move in it. The count goes on once this is full. */
  readonly leaders = Array.from<SceneNode | null>({ length: MOST_LEADERS }).fill(null);
  leaderCount = 0;
  readonly regulars = new Regulars();

  // These two spare `settle` a look at each node, which would be a cache miss.
  private readonly blocks: number[] = [];
  private changes = 0;
  private readonly nodes: (SceneNode | null)[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly hot: Table,
  ) {
    this.data = hot.data;
  }

  /** The one way to grow `hot`. */
  reserve(slot: number): void {
    this.hot.reserve(slot);
    this.data = this.hot.data;
  }

  add(node: SceneNode): void {
    const at = this.count++;
    node.movedIn = this.round;
    this.blocks[at] = this.open = node.slot >> BLOCK_BITS;
    this.nodes[at] = node;
    this.changes |= node.onMove;
    if (at === 0) this.begin();
  }

  /** The scene stays stale for as long as notices wait, so only the first need say so. */
  private begin(): void {
    this.regulars.prefetch();
    this.scene.invalidate();
  }

  settle(): void {
    const { scene, hot, nodes, blocks, count, changes } = this;
    if (changes & KEY) scene.orderStale = true;
    for (let i = 0; i < count; i++) {
      const node = nodes[i]!;
      const block = blocks[i]!;
      nodes[i] = null;
      if (changes & SPACE && node.onMove & SPACE) scene.moveSpace(node.space!);
      if (changes & FIT && node.onMove & FIT) scene.refit(node as Scaled);
      if (block < 0 || hot.dirty[block] !== 0) continue;
      hot.mark(block);
      if (this.leaderCount++ < MOST_LEADERS) this.leaders[this.leaderCount - 1] = node;
    }
    this.count = this.changes = 0;
    this.open = -1;
    this.round++;
  }

  forgetLeaders(): void {
    const { leaders, leaderCount } = this;
    for (let i = 0; i < leaderCount && i < MOST_LEADERS; i++) leaders[i] = null;
    this.leaderCount = 0;
  }
}
