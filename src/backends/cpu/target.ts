import { PooledTarget } from '../target-pool.js';

/** Stands for the target that a GPU would keep, so that `gpuBytes` is what a browser would report. */
export class CountedTarget extends PooledTarget {
  readonly backdrops: true[] = [];
  /** Whether its samples have been resolved into a texture. */
  resolved = false;

  constructor(
    width: number,
    height: number,
    offscreen: boolean,
    depth: boolean,
    private readonly multisampled: boolean,
  ) {
    super(width, height, offscreen, depth);
  }

  get bytes(): number {
    const { multisampled, offscreen, depth, resolved, backdrops } = this;
    const own = offscreen ? (multisampled ? 4 : 1) * (depth ? 2 : 1) : 0;
    return this.width * this.height * 4 * (own + Number(multisampled && resolved) + backdrops.filter(Boolean).length);
  }

  copy(backdrop: number): void {
    this.backdrops[backdrop] = true;
    this.backdropsUsed = Math.max(this.backdropsUsed, backdrop + 1);
  }

  destroy(): void {}
}
