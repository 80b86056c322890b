import type { PixelRect } from '../../frame/frame.js';
import { Box, Z_LIMIT } from '../../math/box.js';

/** x, y, z and w, where x / w and y / w are device pixels of the target. Then what is to be interpolated. */
export type Vertex = Float64Array;

/** Where the varyings of a vertex start. */
export const VARYINGS = 4;

/** As on a GPU, corners lie on a grid of this many steps to a pixel, so that rounding never decides a tie. */
const SUBPIXELS = 256;

/**
 * A triangle or a convex quad, ready to be filled. It is rasterised in homogeneous coordinates (Olano and Greer,
 * 1997): each edge is a half plane of the screen, and so are the limits of z, so nothing is ever clipped.
 */
export class Polygon {
  /** The pixels that it may touch. */
  readonly bounds = new Box();
  /** Whether its corners run anticlockwise on the screen. */
  anticlockwise = false;
  /** Whether its varyings change evenly across the screen. */
  affine = true;
  /** `a`, `b` and `c` of each `a x + b y + c >= 0`. The first three, up to a factor, weigh the first three corners. */
  private readonly planes = new Float64Array(7 * 3);
  /** The planes from here on bound it. */
  private firstBound = 0;
  private planeCount = 0;
  /** The same for z / w. */
  private readonly depth = new Float64Array(3);
  private a!: Vertex;
  private b!: Vertex;
  private c!: Vertex;

  /** `d` lies opposite `a`. It snaps the corners, and returns whether any of it may be seen within `clip`. */
  set(clip: PixelRect, a: Vertex, b: Vertex, c: Vertex, d?: Vertex): boolean {
    const { planes, bounds, depth } = this;
    bounds.clear();
    this.addCorner((this.a = a));
    this.addCorner((this.b = b));
    this.addCorner((this.c = c));
    if (d) this.addCorner(d);
    bounds.left = Math.max(Math.floor(bounds.left), clip.left);
    bounds.top = Math.max(Math.floor(bounds.top), clip.top);
    bounds.right = Math.min(Math.ceil(bounds.right), clip.right);
    bounds.bottom = Math.min(Math.ceil(bounds.bottom), clip.bottom);
    if (!(bounds.left < bounds.right && bounds.top < bounds.bottom)) return false;

    const volume =
      a[0]! * (b[1]! * c[3]! - c[1]! * b[3]!) +
      a[1]! * (c[0]! * b[3]! - b[0]! * c[3]!) +
      a[3]! * (b[0]! * c[1]! - c[0]! * b[1]!);
    if (!(Math.abs(volume) > 0)) return false;
    const sign = Math.sign(volume);
    this.anticlockwise = sign < 0;
    this.affine = a[3] === b[3] && a[3] === c[3];
    this.planeCount = 0;
    this.addEdge(b, c, sign);
    this.addEdge(c, a, sign);
    this.addEdge(a, b, sign);
    this.firstBound = d ? 1 : 0;
    if (d) {
      this.addEdge(b, d, sign);
      this.addEdge(d, c, sign);
    }
    // As a difference from one corner's, a level depth is exact.
    const z = a[3]! > 0 ? a[2]! / a[3]! : 0;
    for (let i = 0; i < 3; i++) {
      const sum =
        planes[i]! * (a[2]! - z * a[3]!) + planes[3 + i]! * (b[2]! - z * b[3]!) + planes[6 + i]! * (c[2]! - z * c[3]!);
      depth[i] = sum / Math.abs(volume);
    }
    depth[2]! += z;
    for (let side = -1; side <= 1; side += 2)
      this.addPlane(side * depth[0]!, side * depth[1]!, side * depth[2]! + Z_LIMIT + 0.5);
    return true;
  }

  /** Sets `from` and `to` to the pixels whose sample at (`offset`, `y`) is inside. As in GL, left and bottom edges are in. */
  spanAt(offset: number, y: number, out: { from: number; to: number }): void {
    const { planes } = this;
    let from = this.bounds.left;
    let to = this.bounds.right;
    for (let i = this.firstBound * 3; i < this.planeCount * 3; i += 3) {
      const slope = planes[i]!;
      const rest = planes[i + 1]! * y + planes[i + 2]!;
      if (slope > 0) from = Math.max(from, Math.ceil(-rest / slope - offset));
      else if (slope < 0) to = Math.min(to, Math.ceil(-rest / slope - offset));
      else if (!(rest > 0 || (rest === 0 && planes[i + 1]! < 0))) to = -Infinity;
    }
    out.from = from;
    out.to = to;
  }

  depthAt(x: number, y: number): number {
    const { depth } = this;
    return depth[0]! * x + depth[1]! * y + depth[2]!;
  }

  /** Fills `out` with its first varyings at a point. */
  interpolate(x: number, y: number, out: Float64Array): Float64Array {
    const { planes, a, b, c } = this;
    const first = planes[0]! * x + planes[1]! * y + planes[2]!;
    const second = planes[3]! * x + planes[4]! * y + planes[5]!;
    const third = planes[6]! * x + planes[7]! * y + planes[8]!;
    const sum = first + second + third;
    for (let i = 0, at = VARYINGS; i < out.length; i++, at++)
      out[i] = a[at]! + ((b[at]! - a[at]!) * second + (c[at]! - a[at]!) * third) / sum;
    return out;
  }

  private addCorner(corner: Vertex): void {
    const w = corner[3]!;
    // What reaches behind the eye may cover anything.
    if (w <= 0) return void this.bounds.set(-Infinity, -Infinity, Infinity, Infinity);
    const x = Math.round((corner[0]! / w) * SUBPIXELS) / SUBPIXELS;
    const y = Math.round((corner[1]! / w) * SUBPIXELS) / SUBPIXELS;
    corner[0] = x * w;
    corner[1] = y * w;
    this.bounds.addPoint(x, y, 0);
  }

  /** Its neighbour's plane is the exact opposite, so each sample belongs to one of the two. */
  private addEdge(from: Vertex, to: Vertex, sign: number): void {
    this.addPlane(
      (from[1]! * to[3]! - to[1]! * from[3]!) * sign,
      (to[0]! * from[3]! - from[0]! * to[3]!) * sign,
      (from[0]! * to[1]! - to[0]! * from[1]!) * sign,
    );
  }

  private addPlane(a: number, b: number, c: number): void {
    const at = this.planeCount++ * 3;
    this.planes[at] = a;
    this.planes[at + 1] = b;
    this.planes[at + 2] = c;
  }
}
