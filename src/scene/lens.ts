import { copy, identity, setOrigin } from '../math/matrix.js';
import { isFlat, isUpright, roundHalfDown, snapEdge, snapShift } from '../math/pixel-grid.js';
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
    if (camera.scene.viewport.pixelArt && isFlat(homeProjection)) this.panOnGrid(camera.x, camera.y, camera.values.z);
    else this.pan(camera.x, camera.y, camera.values.z);
  }

  /** The camera's position is snapped as any other, so that what it follows stands still. */
  private panOnGrid(x: number, y: number, z: number): void {
    const { homeProjection: home, projection } = this;
    this.pan(x + snapShift(home, 0, x), y + snapShift(home, 1, y), z);
    if (!isUpright(home)) return;
    // The world moves by whole pixels, so that its edges round alike in every frame.
    for (let i = 12; i < 14; i++) projection[i] = roundHalfDown(home[i]!) - snapEdge(home[i]! - projection[i]!);
  }

  /** Enough when only the camera's position has changed. */
  pan(x: number, y: number, z: number): void {
    setOrigin(this.projection, this.homeProjection, -x, -y, -z);
    setOrigin(this.view, this.homeView, -x, -y, -z);
  }
}
