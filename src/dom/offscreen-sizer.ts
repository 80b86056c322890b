import type { Stage } from '../runtime/stage.js';
import type { CanvasBackend } from './backend.js';
import { LARGEST_AREA } from './drawing-buffer.js';
import type { Dimensions } from './layout.js';

/** Sizes an `OffscreenCanvas` by the options alone. It has no parent to fit, and no screen to match. */
export class OffscreenSizer {
  private readonly original: Dimensions;

  constructor(
    canvas: OffscreenCanvas,
    private readonly stage: Stage,
    private readonly backend: CanvasBackend,
  ) {
    this.original = { width: canvas.width, height: canvas.height };
  }

  update(): void {
    const { width = this.original.width, height = this.original.height, pixelRatio = 1 } = this.stage.options;
    const side = this.backend.textureLimit;
    const ratio = Math.min(pixelRatio, side / width, side / height, Math.sqrt(LARGEST_AREA / (width * height)));
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    this.backend.sizeCanvas(this.stage.pixelsFor(width, across) || 1, this.stage.pixelsFor(height, down) || 1);
    this.stage.resize({ width, height, pixelRatio }, across, down);
  }

  dispose(): void {
    this.backend.sizeCanvas(this.original.width, this.original.height);
  }
}
