import type { Layer } from '../../assets/maps/layer.js';
import { type Matrix, scale, translate, unproject } from '../../math/matrix.js';
import type { Transform, TransformSource } from '../../scene/transform.js';

/** The space of a layer with parallax, in one view. Its position follows from that of the nearest camera. */
export class ParallaxSpace implements TransformSource {
  readonly values = {};
  readonly ownOpacity = 1;
  readonly grouping = null;

  constructor(
    /** That of the map. */
    private readonly transform: Transform,
    private readonly layer: Layer,
  ) {}

  get x(): number {
    return this.shiftAlong('x');
  }

  get y(): number {
    return this.shiftAlong('y');
  }

  applyTransform(m: Matrix): void {
    const size = this.transform.camera ? this.layer.parallaxScale : 1;
    translate(m, this.x, this.y, 0);
    scale(m, size, size, size);
  }

  private shiftAlong(axis: 'x' | 'y'): number {
    const { camera, world } = this.transform;
    const focus = camera ? unproject(world, camera.focus.x, camera.focus.y)[axis] : NaN;
    return Number.isFinite(focus) ? (focus - this.layer.parallaxOrigin[axis]) * (1 - this.layer.parallax[axis]) : 0;
  }
}
