import type { ChangeSet } from '../scene/changes.js';
import type { Haste } from '../scene/quad.js';
import type { Scene } from '../scene/scene.js';
import { MOVED, RESCALED, RESTEPPED, type Space } from './instance.js';
import type { QuadPrimitive } from './quad-primitive.js';
import type { ViewTransform } from './view-transform.js';

/** Work is counted in quads that are written, each of which takes about a third of a microsecond. */
const BUDGET = 6000;
/** The same for what comes into view, which has nothing better than a stand-in to show meanwhile. */
const BUDGET_FOR_NEW = 16_000;
/** What it takes to ask a node for its quads, and to paint a picture. */
const ASKING = 40;
const PAINTING = 100;

/**
 * Spreads over frames the work that a move of the view brings all at once. Past a frame's budget, quads that still serve
 * stay as they are, and text that comes into view has a stand-in. What the app itself changes or mounts never waits.
 */
export class Pacer {
  /** Those that are to be written when a frame has time. */
  private readonly owed = new Set<QuadPrimitive>();
  /** Those with stand-ins. Some may keep them for as long as they are too small to read. */
  private readonly rough = new Set<QuadPrimitive>();
  /** Those whose turn has come. */
  private readonly due = new Set<QuadPrimitive>();
  /** The spaces whose carriers have riders that are waiting. */
  private readonly anchors = new Set<Space>();
  private spent = 0;
  private spentOnNew = 0;
  /** Whether the primitive that is being written has only just come into view. */
  private isNew = false;
  private mounts = true;
  private exact = false;
  private caughtUp = false;

  constructor(private readonly scene: Scene) {}

  get isBehind(): boolean {
    return this.owed.size + this.anchors.size > 0;
  }

  /**
   * Call before the views take in a set of changes. The oldest of what is owed get another turn, once in each frame:
   * with its first changes, so that one round of batching serves both, or else when it `draws`.
   */
  update({ added, order, size }: ChangeSet, draws: boolean): void {
    this.mounts ||= added.length > 0 || order;
    if (this.caughtUp || !(draws || size > 0)) return;
    this.caughtUp = true;
    this.wakeAnchors();
    for (const primitive of this.owed) {
      if (this.due.size * ASKING > BUDGET) break;
      this.ask(primitive);
    }
  }

  endFrame(): void {
    this.due.clear();
    this.spent = this.spentOnNew = 0;
    this.mounts = this.caughtUp = false;
  }

  /** Runs `draw` with nothing put off. */
  withoutStandIns(draw: () => void): void {
    for (const primitive of [...this.owed, ...this.rough]) this.ask(primitive);
    this.wakeAnchors();
    this.exact = true;
    try {
      draw();
    } finally {
      this.exact = false;
    }
  }

  /** Whether a primitive whose quads are stale is to keep them for now. */
  postpones(primitive: QuadPrimitive): boolean {
    return this.spent > BUDGET && this.mayWait(primitive.transform) && !!this.owed.add(primitive);
  }

  /** Whether its turn has come to replace a stand-in. */
  isDue(primitive: QuadPrimitive): boolean {
    return this.due.has(primitive) && this.rough.has(primitive);
  }

  /** Call before a primitive is written. */
  hasteFor(primitive: QuadPrimitive): Haste {
    const { rasterization } = primitive;
    this.isNew = !rasterization || !!rasterization.standsIn;
    if (!this.mayWait(primitive.transform)) return 'none';
    return this.isNew && this.spentOnNew > BUDGET_FOR_NEW && !this.mounts ? 'all' : 'unreadable';
  }

  /** Call after it has been. */
  note(primitive: QuadPrimitive, paintings: number): void {
    const { rasterization, quadCount } = primitive;
    this.forget(primitive);
    if (!rasterization) return;
    this.spent += ASKING + quadCount + paintings * PAINTING;
    if (this.isNew) this.spentOnNew += paintings * (ASKING + PAINTING);
    if (rasterization.standsIn) this.rough.add(primitive);
    if (rasterization.standsIn === 'all') this.owed.add(primitive);
  }

  forget(primitive: QuadPrimitive): void {
    if (this.owed.size > 0) this.owed.delete(primitive);
    if (this.rough.size > 0) this.rough.delete(primitive);
  }

  mayWait({ owner }: ViewTransform): boolean {
    // Without a limit to textures there is no GPU, and no one is watching.
    return !this.exact && owner === this.scene.canvas && this.scene.textureLimit < Infinity;
  }

  /** Has a space computed again in the next frame. */
  resume(anchor: Space): void {
    this.anchors.add(anchor);
  }

  private wakeAnchors(): void {
    for (const { instance, keeper } of this.anchors) {
      if (!instance.gone) keeper!.noteDirty(instance, MOVED);
      this.scene.invalidate();
    }
    this.anchors.clear();
  }

  private ask(primitive: QuadPrimitive): void {
    const { instance } = primitive;
    this.owed.delete(primitive);
    if (instance.gone) return;
    this.due.add(primitive);
    instance.space.keeper!.noteDirty(instance, RESCALED | RESTEPPED);
    this.scene.invalidate();
  }
}
