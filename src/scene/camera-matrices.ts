import type { BlendState } from '../frame/blend-modes.js';
import type { Fog } from '../frame/commands.js';
import type { Viewport } from '../frame/frame.js';
import { copy, exact, identity, type Matrix, multiply, translate } from '../math/matrix.js';
import { isFlat, isUpright, roundHalfDown, snapEdge, snapShift } from '../math/pixel-grid.js';
import { CameraFog, type FogSource } from './fog.js';
import { findOrigin } from './origin.js';

/** The size of the canvas that cameras centre on, in logical pixels. */
export interface ScreenSize {
  readonly width: number;
  readonly height: number;
}

/** The role of a camera. */
export interface CameraSource {
  /** The x (0), y (1) or z (2) of the point of the world that it looks at. */
  focusAlong(axis: 0 | 1 | 2, screen: ScreenSize): number;
  /** Appends the camera's transform to `m`, but for its position. */
  applyCamera(m: Matrix, screen: ScreenSize, withPerspective: boolean): void;
  readonly lens?: FogSource;
  /** For one view of it. */
  createMatrices(): CameraMatrices;
}

export const isCamera = (node: object): node is CameraSource => 'applyCamera' in node;

/** What a camera does to the world under it. */
export class CameraMatrices {
  /** From the world onto the canvas. */
  readonly projection = identity();
  /** The same without perspective: its z is the depth that items are sorted by. */
  readonly view = identity();
  /** The transforms above the camera. A camera further down applies them too. */
  readonly above = identity();
  /** The point of the world that it looks at. */
  readonly focus = { x: 0, y: 0, z: 0 };

  /** A point of the world that is near the view. Shaders are given the world relative to this. */
  readonly origin = { x: 0, y: 0 };

  private fog: CameraFog | undefined;

  constructor(readonly source: CameraSource) {}

  /** What a draw with this blend gets. It is the same object for as long as there is fog. */
  fogFor(blend: BlendState): Fog | undefined {
    return this.fog?.for(blend);
  }

  /** Works out a space's other matrices. With `exactly`, one that faces the camera but for rounding does so exactly. */
  project(world: Readonly<Matrix>, toCanvas: Matrix, toView: Matrix, exactly: boolean): void {
    multiply(toCanvas, this.projection, world);
    multiply(toView, this.view, world);
    for (let i = 0; exactly && i < 8; i++) [toCanvas[i], toView[i]] = [exact(toCanvas[i]!), exact(toView[i]!)];
  }

  /** Turns the axes of a matrix from those of the world to its own. If `upright`, y stays the world's. */
  turn(m: Matrix, upright: boolean): void {
    const { view } = this;
    const across = Math.hypot(view[0], view[8]);
    const [cos, sin] = across > 0 ? [view[0] / across, view[8] / across] : [1, 0];
    const level = [cos, 0, sin, 0, 1, 0, -sin, 0, cos];
    for (let axis = 0; axis < 3; axis++) {
      const size = m[axis * 5]!;
      const length = Math.hypot(view[axis]!, view[4 + axis]!, view[8 + axis]!) || 1;
      for (let i = 0; i < 3; i++)
        m[axis * 4 + i] = size * (upright ? level[axis * 3 + i]! : view[i * 4 + axis]! / length);
    }
  }

  /** Makes a matrix into the world one that is relative to its origin. */
  rebase(m: Matrix): Matrix {
    m[12] -= this.origin.x;
    m[13] -= this.origin.y;
    return m;
  }

  /** Call once `above` is up to date. */
  update(screen: ScreenSize, viewport: Viewport): void {
    const { source, above, projection, view, focus } = this;
    focus.x = source.focusAlong(0, screen);
    focus.y = source.focusAlong(1, screen);
    focus.z = source.focusAlong(2, screen);
    source.applyCamera(copy(projection, above), screen, true);
    source.applyCamera(copy(view, above), screen, false);
    this.fog = source.lens?.fog && (this.fog ?? new CameraFog()).set(source.lens, above);
    const snaps = viewport.pixelArt && isFlat(projection);
    // The camera's position is snapped as any other, so that what it follows stands still.
    const x = focus.x + (snaps ? snapShift(projection, 0, focus.x) : 0);
    const y = focus.y + (snaps ? snapShift(projection, 1, focus.y) : 0);
    const centreX = projection[12];
    const centreY = projection[13];
    translate(projection, -x, -y, -focus.z);
    translate(view, -x, -y, -focus.z);
    findOrigin(this.origin, view, viewport);
    if (!snaps || !isUpright(projection)) return;
    // The world moves by whole pixels, so that its edges round alike in every frame.
    projection[12] = roundHalfDown(centreX) - snapEdge(centreX - projection[12]);
    projection[13] = roundHalfDown(centreY) - snapEdge(centreY - projection[13]);
  }
}
