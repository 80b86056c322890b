import { NONE } from '../frame/frame.js';
import { copy, evenScaleOf, type Matrix, translate } from '../math/matrix.js';
import { isUpright } from '../math/pixel-grid.js';
import { findOrigin } from '../scene/origin.js';
import { stepOf } from '../scene/steps.js';
import { Transform } from '../scene/transform.js';

/** A `Transform` that lasts from frame to frame, and tells what its last recomputation changed. */
export class ViewTransform extends Transform {
  declare readonly parent: ViewTransform | null;
  /** Its record in the table of transforms, once it has one. */
  index = NONE;
  /** A point of its space that is near the view. The GPU is given positions relative to this. */
  readonly origin = { x: 0, y: 0 };
  /** The most texels that a unit of it has held, in any quad that is averaged. */
  texelsPerUnit = 0;
  /** Whether something in it is sorted by y, and whether something that it places is off its plane. */
  sortsByY = false;
  sortsByZ = false;
  /** The step that its zoom is in, or NaN if it has none, as when it is stretched. */
  step = NaN;
  // What its last recomputation changed.
  /** The sort key of something in it. */
  rekeyed = false;
  /** The size that it is drawn at, or whether it is upright. */
  rescaled = false;
  /** The same, unless that was a zoom within one step. */
  restepped = false;
  /** Its origin. */
  rebased = false;
  /** What it passes on to paints: its modulation, or whether it is in a billboard. */
  remodulated = false;
  private stretch = 0;
  private upright = true;

  /** Sets `out` to take positions relative to its origin into the world, relative to the origin of that. */
  rebasedWorld(out: Matrix): Matrix {
    translate(copy(out, this.world), this.origin.x, this.origin.y, 0);
    return this.camera?.rebase(out) ?? out;
  }

  /** Without `moved`, only the camera has changed. */
  recompute(moved: boolean): void {
    const { toCanvas: m, toView: view, toWorld: world, origin, sortsByZ, modulation, inBillboard } = this;
    const { x: originX, y: originY } = origin;
    const depth = depthDigestOf(m, view, sortsByZ);
    const y = this.sortsByY ? digestOf(world, 1) - this.snappedY : 0;
    this.compute(moved);
    this.remodulated = modulation !== this.modulation || inBillboard !== this.inBillboard;
    this.rekeyed =
      depth !== depthDigestOf(m, view, sortsByZ) || (this.sortsByY && y !== digestOf(world, 1) - this.snappedY);
    findOrigin(origin, view, this.viewport);
    this.rebased = originX !== origin.x || originY !== origin.y;
    // The weight only keeps a change along x from cancelling one along y.
    const stretch = (m[0] * m[0] + m[1] * m[1] + Math.PI * (m[4] * m[4] + m[5] * m[5])) / (m[15] * m[15]);
    const upright = isUpright(m);
    // Under perspective, size depends on position too.
    this.rescaled = !this.facing || upright !== this.upright || !(Math.abs(stretch - this.stretch) <= stretch * 1e-9);
    this.restepped = false;
    if (!this.rescaled) return;
    const step = this.flat ? stepOf(evenScaleOf(m), this.viewport) : NaN;
    this.restepped = step !== this.step || upright !== this.upright;
    this.step = step;
    this.stretch = stretch;
    this.upright = upright;
  }
}

/** One number that changes whenever a row of a matrix does. The weights only keep one change from cancelling another. */
const digestOf = (m: Readonly<Matrix>, row: number, withZ = true): number =>
  m[row]! * 1013.1 + m[4 + row]! * 1409.7 + (withZ ? m[8 + row]! * 1753.3 : 0) + m[12 + row]!;

const depthDigestOf = (m: Readonly<Matrix>, view: Readonly<Matrix>, withZ: boolean): number =>
  digestOf(m, 2, withZ) + digestOf(m, 3) * Math.PI + digestOf(view, 2, withZ) * Math.E;
