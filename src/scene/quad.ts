import type { Bitmap } from '../assets/bitmap.js';
import type { Matrix } from '../math/matrix.js';
import { isFlat, snapOrigin, spansSteps } from '../math/pixel-grid.js';
import type { Shading } from './shading.js';

/** One quad of a flat item, in its node's space. A node fills the same instance for each of its quads. */
export class Quad {
  /** x, y, u, v of the top left, top right, bottom left and bottom right corners. u and v are texels of `bitmap`. */
  readonly corners = new Float64Array(16);
  /** With none, the quad is white. */
  bitmap: Bitmap | null = null;
  /** The texels that filtering may read: left, top, right, bottom. */
  readonly window = new Float64Array(4);
  color = 0xffffff;
  opacity = 1;
  /** Whether, when it is upright, it moves onto the grid of device pixels. */
  aligns = false;
  shading: Shading | null = null;
  /** What the shading reads. Only the first `detailLength` count. */
  readonly detail: number[] = [];
  detailLength = 0;

  setCorner(index: number, x: number, y: number, u: number, v: number): void {
    const { corners } = this;
    corners[index * 4] = x;
    corners[index * 4 + 1] = y;
    corners[index * 4 + 2] = u;
    corners[index * 4 + 3] = v;
  }

  /** Makes it an upright rectangle, whose u and v are its own x and y. */
  setArea(left: number, top: number, right: number, bottom: number): void {
    this.bitmap = null;
    for (let i = 0; i < 4; i++) {
      const x = i & 1 ? right : left;
      const y = i & 2 ? bottom : top;
      this.setCorner(i, x, y, x, y);
    }
  }

  /** Stretches the whole of a bitmap, or plain white, over a rectangle. */
  setImage(bitmap: Bitmap | null, left: number, top: number, right: number, bottom: number): void {
    const u = bitmap ? bitmap.width : 0;
    const v = bitmap ? bitmap.height : 0;
    this.setCorner(0, left, top, 0, 0);
    this.setCorner(1, right, top, u, 0);
    this.setCorner(2, left, bottom, 0, v);
    this.setCorner(3, right, bottom, u, v);
    this.setWindow(bitmap, 0, 0, u, v);
  }

  /** Makes its corners show these texels, upright. */
  setTexels(bitmap: Bitmap, left: number, top: number, right: number, bottom: number): void {
    for (let i = 0; i < 4; i++) {
      this.corners[i * 4 + 2] = i & 1 ? right : left;
      this.corners[i * 4 + 3] = i & 2 ? bottom : top;
    }
    this.setWindow(bitmap, left, top, right, bottom);
  }

  setWindow(bitmap: Bitmap | null, left: number, top: number, right: number, bottom: number): void {
    const { window } = this;
    this.bitmap = bitmap;
    window[0] = left;
    window[1] = top;
    window[2] = right;
    window[3] = bottom;
  }

  /** Gives it a shading, whose numbers follow by `addDetail`. */
  shade(shading: Shading | null): void {
    this.shading = shading;
    this.detailLength = 0;
  }

  addDetail(x: number, y: number, z: number, w: number): void {
    const { detail } = this;
    detail[this.detailLength++] = x;
    detail[this.detailLength++] = y;
    detail[this.detailLength++] = z;
    detail[this.detailLength++] = w;
  }
}

/** Takes the quads of one item, in drawing order. */
export interface QuadSink {
  /** The quad to fill. It starts with the item's own colour, and no shading. */
  readonly quad: Quad;
  add(): void;
}

/** Under `pixelArt`, snaps the position (`x`, `y`) of a quad, which `m` takes onto the canvas, in the space of `parent`. */
export function snapQuad(
  quad: Quad,
  m: Matrix,
  parent: Readonly<Matrix>,
  x: number,
  y: number,
  scaleX: number,
  scaleY: number,
): void {
  const { corners, shading, bitmap } = quad;
  const [width, height] = [(corners[12]! - corners[0]!) * scaleX, (corners[13]! - corners[1]!) * scaleY];
  if (isFlat(parent) && ((shading && !bitmap) || spansSteps(parent, width, height))) snapOrigin(m, parent, x, y);
}
