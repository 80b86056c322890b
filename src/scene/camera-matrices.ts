import { copy, identity, translate, type Matrix } from '../math/matrix.js';
import { isFlat, isUpright, roundHalfDown, snapEdge, snapShift } from '../math/pixel-grid.js';

/** What `CameraMatrices` reads of a camera's node. */
export interface CameraSource {
  readonly x: number;
  readonly y: number;
  readonly values: { readonly z: number };
  /** Appends the camera's transform to `m`, but for its position. */
  applyCamera(m: Matrix, withPerspective: boolean): void;
}

/** What a camera does to the world under it. */
export class CameraMatrices {
  /** From the world onto the canvas. */
  readonly projection = identity();
  /** The same without perspective: its z is the depth that items are sorted by. */
  readonly view = identity();
  /** The transforms above the camera. A camera further down applies them too. */
  readonly above = identity();

  /** Call once `above` is up to date. */
  update(camera: CameraSource, pixelArt: boolean): void {
    const { above, projection, view } = this;
    camera.applyCamera(copy(projection, above), true);
    camera.applyCamera(copy(view, above), false);
    const snaps = pixelArt && isFlat(projection);
    // The camera's position is snapped as any other, so that what it follows stands still.
    const x = camera.x + (snaps ? snapShift(projection, 0, camera.x) : 0);
    const y = camera.y + (snaps ? snapShift(projection, 1, camera.y) : 0);
    const centreX = projection[12];
    const centreY = projection[13];
    translate(projection, -x, -y, -camera.values.z);
    translate(view, -x, -y, -camera.values.z);
    if (!snaps || !isUpright(projection)) return;
    // The world moves by whole pixels, so that its edges round alike in every frame.
    projection[12] = roundHalfDown(centreX) - snapEdge(centreX - projection[12]);
    projection[13] = roundHalfDown(centreY) - snapEdge(centreY - projection[13]);
  }
}
