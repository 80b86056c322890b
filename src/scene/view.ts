import type { Rgba, Viewport } from '../frame/frame.js';
import { Box } from '../math/box.js';
import { grow } from '../math/clip.js';
import type { Point } from '../math/matrix.js';
import type { ScreenSize } from './camera-matrices.js';
import { MAX_SPREAD } from './filters.js';

/** In pixels: how far past a view something may be, and still touch it by filtering or snapping. */
export const SLACK = 4;

/** Where the viewport of an export lies in the view that it stands in for. */
export interface Crop extends Point {
  /** The view's own, which cameras still centre on. */
  readonly of: Viewport;
}

/** How a subtree is drawn: its size, its pixel ratio and its background. The canvas is one view, and each has a target. */
export class View {
  /** Set while a rectangle of it is being exported. */
  crop: Crop | null = null;
  private windows: { of: Viewport; plain: Box; spread: Box } | undefined;

  constructor(
    public viewport: Viewport,
    /** Premultiplied. */
    public background: Rgba,
  ) {}

  /** What its cameras centre on. */
  get screen(): ScreenSize {
    return this.crop?.of ?? this.viewport;
  }

  /** Where things may show from, in logical pixels. An effect spreads them in from further off. */
  windowFor(inEffect: boolean): Box {
    const { viewport } = this;
    if (this.windows?.of !== viewport) {
      const { width, height, deviceWidth } = viewport;
      const around = (margin: number) => grow(new Box().set(0, 0, width, height), margin);
      const pixel = width / deviceWidth || 1;
      const slack = SLACK * Math.max(pixel, 1);
      this.windows = { of: viewport, plain: around(slack), spread: around(slack + MAX_SPREAD * pixel) };
    }
    return inEffect ? this.windows.spread : this.windows.plain;
  }
}
