import { axisLength, type Matrix } from '../math/matrix.js';

/** Whether something turns to face the camera. With `'y'`, it turns only about the world's y. */
export type Billboard = boolean | 'y';

interface Viewer {
  /** Turns the axes of `m` from those of the world to its own. */
  turn(m: Matrix, upright: boolean): void;
}

/** Turns a matrix into the world about its own origin, so that it faces a camera or else the canvas. It keeps its sizes. */
export function faceCamera(m: Matrix, billboard: Billboard, camera?: Viewer | null): void {
  for (let axis = 0; axis < 3; axis++) {
    const length = axisLength(m, axis);
    m.fill(0, axis * 4, axis * 4 + 3)[axis * 5] = length;
  }
  camera?.turn(m, billboard === 'y');
}
