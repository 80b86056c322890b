import { PATIENCE, type PooledTarget, roundUp } from '../../backends/target-pool.js';
import { type FilterCommand, SLOTS } from './command.js';

/** The targets of the slots that a back end keeps for filters. */
export class WorkTargets<Target extends PooledTarget> {
  private readonly slots = Array.from({ length: SLOTS }, () => ({ target: null as Target | null, peak: 0 }));
  private frames = 0;

  constructor(private readonly create: (width: number, height: number) => Target) {}

  get bytes(): number {
    return this.slots.reduce((sum, { target }) => sum + (target?.bytes ?? 0), 0);
  }

  at(slot: number): Target {
    return this.slots[slot]!.target!;
  }

  /** Makes each large enough for a command. */
  prepare({ sizes }: FilterCommand): void {
    for (const [i, slot] of this.slots.entries()) {
      const { target } = slot;
      const [width, height] = [roundUp(sizes[i]!.width), roundUp(sizes[i]!.height)];
      slot.peak = Math.max(slot.peak, width * height);
      if (width === 0 || (target && target.width >= width && target.height >= height)) continue;
      target?.destroy();
      slot.target = this.create(Math.max(width, target?.width ?? 0), Math.max(height, target?.height ?? 0));
    }
  }

  /** Drops those that have long been too large. */
  endFrame(): void {
    if (++this.frames % PATIENCE === 0) this.sweep();
  }

  /** Drops those that have been too large since the last call, or with `all`, all. */
  sweep(all = false): void {
    for (const slot of this.slots) {
      if (slot.target && slot.target.width * slot.target.height > (all ? 0 : 2 * slot.peak)) {
        slot.target.destroy();
        slot.target = null;
      }
      slot.peak = 0;
    }
  }
}
