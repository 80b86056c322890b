import { NONE } from '../frame/frame.js';
import { axisLength, identity, invert, type Matrix, project, unproject } from '../math/matrix.js';
import { isUpright } from '../math/pixel-grid.js';
import { Transform } from '../scene/transform.js';

/** In logical pixels. A GPU's floats place a point this far from an origin to within a five-hundredth of a pixel. */
const FAR = 2 ** 14;

const inverse = /* @__PURE__ */ identity();

/** A `Transform` that lasts from frame to frame, and tells what its last recomputation changed. */
export class ViewTransform extends Transform {
  declare readonly parent: ViewTransform | null;
  /** Its record in the table of transforms, once it has one. */
  index = NONE;
  /** A point of its space that is near the view. The GPU is given positions relative to this. */
  originX = 0;
  originY = 0;
  /** The most texels that a unit of it has held, in any quad that is averaged. */
  texelsPerUnit = 0;
  /** Whether something in it is sorted by y. */
  sortsByY = false;
  // What its last recomputation changed.
  /** The sort key of something in it. */
  rekeyed = false;
  /** The size that it is drawn at, or whether it is upright. */
  rescaled = false;
  /** Its origin. */
  rebased = false;
  private stretch = 0;
  private upright = true;

  /** Without `moved`, only the camera has changed. */
  recompute(moved: boolean): void {
    const { matrix: m, view, world, originX, originY } = this;
    const depth = depthDigestOf(m, view);
    const y = this.sortsByY ? digestOf(world, 1) - this.snappedY : 0;
    this.compute(moved);
    this.rekeyed = depth !== depthDigestOf(m, view) || (this.sortsByY && y !== digestOf(world, 1) - this.snappedY);
    this.findOrigin();
    this.rebased = originX !== this.originX || originY !== this.originY;
    // The weight only keeps a change along x from cancelling one along y.
    const stretch = (m[0] * m[0] + m[1] * m[1] + Math.PI * (m[4] * m[4] + m[5] * m[5])) / (m[15] * m[15]);
    const upright = isUpright(m);
    // Under perspective, size depends on position too.
    this.rescaled = !this.facing || upright !== this.upright || !(Math.abs(stretch - this.stretch) <= stretch * 1e-9);
    if (!this.rescaled) return;
    this.stretch = stretch;
    this.upright = upright;
  }

  /** It follows from the matrix alone, so that a picture does not depend on how the camera came to be where it is. */
  private findOrigin(): void {
    const { view: m } = this;
    this.originX = this.originY = 0;
    if (Math.abs(m[12]) + Math.abs(m[13]) + Math.abs(m[14]) < FAR) return;
    const { width, height, pixelArt } = this.viewport;
    const middle = this.facing
      ? unproject(m, width / 2, height / 2)
      : project(invert(inverse, m), width / 2, height / 2);
    // Under `pixelArt`, positions snap to steps that divide a unit.
    const nearest = (at: number, axis: number) => {
      const grain = Math.max(2 ** Math.floor(Math.log2(FAR / axisLength(m, axis))), pixelArt ? 1 : 0);
      return Math.round(at / grain) * grain || 0;
    };
    if (!Number.isFinite(middle.x + middle.y)) return;
    this.originX = nearest(middle.x, 0);
    this.originY = nearest(middle.y, 1);
  }
}

/** One number that changes whenever a row of a matrix does. The weights only keep one change from cancelling another. */
const digestOf = (m: Readonly<Matrix>, row: number): number =>
  m[row]! * 1013.1 + m[4 + row]! * 1409.7 + m[8 + row]! * 1753.3 + m[12 + row]!;

const depthDigestOf = (m: Readonly<Matrix>, view: Readonly<Matrix>): number =>
  digestOf(m, 2) + digestOf(m, 3) * Math.PI + digestOf(view, 2) * Math.E;
