import { PATIENCE, roundUp, type PooledTarget } from '../../backends/target-pool.js';
import type { PixelRect } from '../../frame/frame.js';

// How both back ends make a blur: shrink the picture, and smear it across and then down.

/** In device pixels. A wider blur is drawn as this one. */
const WIDEST = 512;
/** A picture is shrunk until its blur is about this many texels: enough that stretching it again shows no facets. */
const LEAST_SIGMA = 2.5;
/** From here on, halving the picture saves more than it spoils. */
const FIRST_HALVED = 3.5;

/** How many times to shrink a picture, so that a wider blur costs no more. */
export const factorOf = (sigma: number): number =>
  Math.max(Math.floor(Math.min(sigma, WIDEST) / LEAST_SIGMA / 2) * 2, sigma < FIRST_HALVED ? 1 : 2);

/** The blur that is left for the shrunk picture, in its texels. Shrinking and stretching blur by themselves, and variances add. */
export function shrunkSigmaOf(sigma: number): number {
  const factor = factorOf(sigma);
  const spent = factor > 1 ? (factor * factor - 1) / 12 + (factor * factor) / 6 : 0;
  return Math.max(Math.sqrt(Math.min(sigma, WIDEST) ** 2 - spent) / factor, 0.1);
}

/** The index of the target that is between passes. The two before it hold results. */
export const BETWEEN = 2;

/** The three targets that blurs are made in. */
export class BlurTargets<Target extends PooledTarget> {
  private readonly slots = [0, 1, BETWEEN].map(() => ({ target: null as Target | null, peak: 0 }));
  private frames = 0;

  constructor(private readonly create: (width: number, height: number) => Target) {}

  get bytes(): number {
    return this.slots.reduce((sum, { target }) => sum + (target?.bytes ?? 0), 0);
  }

  /** One of them, with room for `field` at 1 / `factor` of its size. */
  take(index: number, field: PixelRect, factor: number): Target {
    const slot = this.slots[index]!;
    const { target } = slot;
    const width = roundUp((field.right - field.left) / factor);
    const height = roundUp((field.bottom - field.top) / factor);
    slot.peak = Math.max(slot.peak, width * height);
    if (target && target.width >= width && target.height >= height) return target;
    target?.destroy();
    return (slot.target = this.create(Math.max(width, target?.width ?? 0), Math.max(height, target?.height ?? 0)));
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
