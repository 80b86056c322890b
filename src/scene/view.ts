import type { Rgba, Viewport } from '../frame/frame.js';
import type { Point } from '../math/matrix.js';

/** Where the viewport of an export lies in the view that it stands in for. */
export interface Crop extends Point {
  /** The view's own, which cameras still centre on. */
  readonly of: Viewport;
}

/** How a subtree is drawn: its size, its pixel ratio and its background. The canvas is one view, and each has a target. */
export class View {
  /** Set while a rectangle of it is being exported. */
  crop: Crop | null = null;

  constructor(
    public viewport: Viewport,
    /** Premultiplied. */
    public background: Rgba,
  ) {}
}
