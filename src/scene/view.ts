import type { Rgba, Viewport } from '../frame/frame.js';

/** How a subtree is drawn: its size, its pixel ratio and its background. The canvas is one view, and each has a target. */
export class View {
  constructor(
    public viewport: Viewport,
    /** Premultiplied. */
    public background: Rgba,
  ) {}
}
