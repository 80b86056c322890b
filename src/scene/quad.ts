import type { Bitmap } from '../assets/bitmap.js';
import type { Texture } from '../assets/texture.js';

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

  setCorner(index: number, x: number, y: number, u: number, v: number): void {
    const { corners } = this;
    corners[index * 4] = x;
    corners[index * 4 + 1] = y;
    corners[index * 4 + 2] = u;
    corners[index * 4 + 3] = v;
  }

  setWindow(left: number, top: number, right: number, bottom: number): void {
    const { window } = this;
    window[0] = left;
    window[1] = top;
    window[2] = right;
    window[3] = bottom;
  }

  /** Stretches a texture, or plain white, over a rectangle. */
  setImage(texture: Texture | null, left: number, top: number, right: number, bottom: number): void {
    this.bitmap = texture && texture.bitmap;
    const u = texture ? texture.bitmap.width : 0;
    const v = texture ? texture.bitmap.height : 0;
    this.setWindow(0, 0, u, v);
    this.setCorner(0, left, top, 0, 0);
    this.setCorner(1, right, top, u, 0);
    this.setCorner(2, left, bottom, 0, v);
    this.setCorner(3, right, bottom, u, v);
  }
}

/** Takes the quads of one item, in drawing order. */
export interface QuadSink {
  /** The quad to fill. It starts with the item's own colour. */
  readonly quad: Quad;
  add(): void;
}
