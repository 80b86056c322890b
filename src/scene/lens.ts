import { copy, identity, setOrigin } from '../math/matrix.js';
import type { SceneNode } from './node.js';

/** What a camera does to the world under it. */
export class Lens {
  /** From the world onto the canvas. */
  readonly projection = identity();
  /** The same without perspective: its z is the depth that items are sorted by. */
  readonly view = identity();
  /** The transforms above the camera. A camera further down applies them too. */
  readonly above = identity();
  /** The first two, were the camera at the origin. */
  private readonly homeProjection = identity();
  private readonly homeView = identity();

  /** Call once `above` is up to date. */
  aim(camera: SceneNode): void {
    const { above, homeProjection, homeView } = this;
    camera.aim(copy(homeProjection, above), true);
    camera.aim(copy(homeView, above), false);
    copy(this.projection, homeProjection);
    copy(this.view, homeView);
    this.pan(camera.x, camera.y, camera.values.z);
  }

  /** Enough when only the camera's position has changed. */
  pan(x: number, y: number, z: number): void {
    setOrigin(this.projection, this.homeProjection, -x, -y, -z);
    setOrigin(this.view, this.homeView, -x, -y, -z);
  }
}
