import type { RenderPass, TargetInfo } from '../frame/frame.js';

/** Scratch targets grow in steps of this many pixels, so that a moving scene does not allocate in each frame. */
const GRAIN = 128;

/** A target that has been wasteful for this many frames is made anew, or dropped. */
export const PATIENCE = 120;

/** What the pool knows of a render target. */
export abstract class PooledTarget {
  abstract readonly bytes: number;
  abstract readonly backdrops: readonly unknown[];
  /** For how many frames it has been larger than needed, or had a part that was not used. */
  wasteful = 0;
  /** The last frame that drew into it, or `Infinity` if it is kept. */
  usedIn = 0;
  /** How many backdrops this frame has used. */
  backdropsUsed = 0;

  constructor(
    readonly width: number,
    readonly height: number,
    /** False for the canvas itself. */
    readonly offscreen: boolean,
    readonly depth: boolean,
  ) {}

  abstract destroy(): void;
}

/** The render targets of a back end, by id. They are kept from frame to frame. */
export class TargetPool<Target extends PooledTarget> {
  private readonly targets = new Map<number, Target>();
  private frames = 0;

  constructor(
    private readonly create: (
      width: number,
      height: number,
      offscreen: boolean,
      depth: boolean,
      multisampled: boolean,
    ) => Target,
    /** Whether a plain, opaque frame can be drawn straight on the canvas. */
    private readonly drawsOnCanvas: boolean,
  ) {}

  get bytes(): number {
    return [...this.targets.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  get(id: number): Target {
    return this.targets.get(id)!;
  }

  /** Makes sure that each pass has a target that serves it, and drops those that no frame has used for long. */
  prepare(passes: readonly RenderPass[]): void {
    this.frames++;
    for (let i = 0; i < passes.length; i++) this.provide(passes[i]!.target);
    this.sweep(PATIENCE);
  }

  /** Drops those that have not been drawn into for more than this many frames. */
  sweep(frames: number): void {
    for (const [id, { usedIn }] of this.targets) if (this.frames - usedIn > frames) this.release(id);
  }

  release(id: number): void {
    this.targets.get(id)?.destroy();
    this.targets.delete(id);
  }

  private provide(info: TargetInfo): void {
    const old = this.targets.get(info.id);
    if (old && old.usedIn >= this.frames) return;
    const offscreen = info.role !== 'canvas' || info.depth || !info.opaque || !this.drawsOnCanvas;
    if (!old || !serves(old, info, offscreen)) {
      old?.destroy();
      const kept = old && old.wasteful <= PATIENCE ? old : null;
      const sized = (side: 'width' | 'height') =>
        info.role === 'scratch' ? Math.max(roundUp(info[side]), kept?.[side] ?? 0) : info[side];
      const depth = info.depth || !!kept?.depth;
      this.targets.set(
        info.id,
        this.create(sized('width'), sized('height'), offscreen || depth, depth, info.role !== 'kept'),
      );
    }
    this.get(info.id).usedIn = info.role === 'kept' ? Infinity : this.frames;
  }
}

/** It also counts for how many frames the target has been wasteful. */
function serves(target: PooledTarget, { role, width, height, depth }: TargetInfo, offscreen: boolean): boolean {
  const wasteful =
    target.depth !== depth ||
    target.offscreen !== offscreen ||
    target.backdropsUsed < target.backdrops.length ||
    target.width * target.height > 2 * roundUp(width) * roundUp(height);
  target.wasteful = wasteful ? target.wasteful + 1 : 0;
  target.backdropsUsed = 0;
  const fits =
    role === 'scratch'
      ? target.width >= width && target.height >= height
      : target.width === width && target.height === height;
  return fits && (target.depth || !depth) && (target.offscreen || !offscreen) && target.wasteful <= PATIENCE;
}

export function roundUp(side: number): number {
  return Math.ceil(side / GRAIN) * GRAIN;
}
