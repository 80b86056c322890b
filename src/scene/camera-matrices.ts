import type { Viewport } from '../frame/frame.js';
import { copy, identity, type Matrix, translate } from '../math/matrix.js';
import { isFlat, isUpright, roundHalfDown, snapEdge, snapShift } from '../math/pixel-grid.js';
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

  constructor(readonly source: CameraSource) {}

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
