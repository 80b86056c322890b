import type { Frame, SheetNeeds } from '../draw/steps.js';
import type { Gpu } from './adapter.js';
import { Target } from './target.js';

/** Sheets grow in steps of this many pixels, so that a moving scene does not allocate each frame. */
const GRAIN = 128;
/** A target that has been wasteful for this many frames is made anew, or dropped. */
export const PATIENCE = 120;

const addBytes = (sum: number, target: Target | undefined) => sum + (target?.bytes ?? 0);

/** One target for each sheet of a frame, kept from frame to frame. */
export class Targets {
  readonly list: (Target | undefined)[] = [];
  private readonly samples: number;
  /** A canvas whose context was made by someone else may be multisampled, and then cannot be copied or blitted to. */
  readonly plainCanvas: boolean;

  constructor(
    private readonly gpu: Gpu,
    antialias: boolean,
  ) {
    const { gl } = gpu;
    const attributes = gl.getContextAttributes();
    this.samples = antialias ? Math.min(4, gl.getParameter(gl.MAX_SAMPLES) as number) : 0;
    this.plainCanvas = !attributes?.antialias && !!attributes?.alpha;
  }

  get bytes(): number {
    return this.list.reduce(addBytes, 0);
  }

  sync({ sheets, background }: Frame): void {
    for (let i = 0; i < sheets.length; i++) {
      const needs = sheets[i]!;
      const offscreen = i > 0 || needs.depth || this.samples > 0 || background[3] < 1 || !this.plainCanvas;
      const old = this.list[i];
      if (old && this.serves(old, needs, offscreen, i === 0)) continue;
      old?.destroy();
      const growing = old && old.wasteful <= PATIENCE;
      const width = i === 0 ? needs.width : Math.max(roundUp(needs.width), growing ? old.width : 0);
      const height = i === 0 ? needs.height : Math.max(roundUp(needs.height), growing ? old.height : 0);
      const depth = needs.depth || (!!growing && old.depth);
      this.list[i] =
        needs.width > 0 ? new Target(this.gpu, width, height, offscreen || depth, this.samples, depth) : undefined;
    }
  }

  private serves(target: Target, { width, height, depth }: SheetNeeds, offscreen: boolean, exact: boolean): boolean {
    const wasteful =
      target.depth !== depth ||
      target.offscreen !== offscreen ||
      target.backdropsUsed < target.backdrops.length ||
      target.width * target.height > 2 * roundUp(width) * roundUp(height);
    target.wasteful = wasteful ? target.wasteful + 1 : 0;
    target.backdropsUsed = 0;
    const fits = exact
      ? target.width === width && target.height === height
      : target.width >= width && target.height >= height;
    return fits && (target.depth || !depth) && (target.offscreen || !offscreen) && target.wasteful <= PATIENCE;
  }
}

export function roundUp(side: number): number {
  return Math.ceil(side / GRAIN) * GRAIN;
}
