import { Box } from '../math/box.js';
import { narrow } from '../math/clip.js';
import { copy, identity } from '../math/matrix.js';
import type { Drawing } from '../scene/drawing.js';
import type { Mesh } from '../scene/primitives.js';
import type { Run } from './entries.js';
import { Pool } from './pool.js';
import type { Sheet, Sheets } from './sheets.js';
import { DrawStep } from './steps.js';

export type { Drawing };

/** A turn for the user's own commands. */
export class DrawingStep extends DrawStep {
  readonly kind = 'drawing';
  drawing!: Drawing;
  /** From its own space into the world. */
  readonly world = identity();
  /** From a device pixel of the canvas to that of the target. */
  offsetX = 0;
  offsetY = 0;
  opacity = 1;
  time = 0;
}

const within = /* @__PURE__ */ new Box();

/** The part of a plan that `<Draw>` needs. */
export class Drawings {
  private readonly steps = new Pool(() => new DrawingStep());

  constructor(private readonly sheets: Sheets) {}

  nextFrame(): void {
    this.steps.length = 0;
  }

  draw({ node, drawing }: Mesh, { owner }: Run, sheet: Sheet, area: Box | null): void {
    // A capture takes back only what is inside its box, so nothing may be drawn past that.
    if (owner) area = narrow(within.clear().add(area ?? owner.ink), owner.ink);
    if (area?.empty) return;
    const step = this.sheets.takePen(sheet, this.steps.take(), area, 0);
    step.drawing = drawing!;
    copy(step.world, node.space!.world);
    step.offsetX = sheet.offsetX;
    step.offsetY = sheet.offsetY;
    step.opacity = node.space!.opacity;
    step.time = node.nearestClock.time;
  }
}
