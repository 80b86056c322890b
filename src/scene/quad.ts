import type { Bitmap, Filter } from '../assets/bitmap.js';
import type { Frame } from '../assets/texture.js';
import type { Matrix } from '../math/matrix.js';
import { isFlat, snapOrigin, spansSteps } from '../math/pixel-grid.js';
import type { PaintedCache } from './detail.js';
import type { Footprint } from './footprint.js';
import type { Material } from './material.js';

/** One quad of a flat item, in its node's space. A node fills the same instance for each of its quads. */
export class Quad {
  /** x, y, u, v of the top left, top right, bottom left and bottom right corners. u and v are texels of `bitmap`. */
  readonly corners = new Float64Array(16);
  /** With none, the quad is white. */
  bitmap: Bitmap | null = null;
  /** Where its whole picture is in that, unless it is all of it. */
  frame: Frame | undefined;
  /** The texels that filtering may read: left, top, right, bottom. */
  readonly texelBounds = new Float64Array(4);
  color = 0xffffff;
  opacity = 1;
  /** Whether it is `color` all over, as strongly as its texels' alpha says, whatever its item's paint. */
  silhouette = false;
  /** Whether, when it is upright, it moves onto the grid of device pixels. */
  aligns = false;
  /** For a picture that is painted to fit: the most texels that a device pixel will span. At 1 it is never averaged. */
  maxReduction = Infinity;
  /** How far its item's quads reach past what they show, on every side, to leave room for a smooth edge. */
  antialiasMargin = 0;
  material: Material | null = null;
  /** What the material reads. Only the first `paramCount` count. */
  readonly params: number[] = [];
  paramCount = 0;
  /** Parameters that all the quads of its item share, and that can change without them. The first of its own is set to where these are. */
  style: readonly number[] | null = null;

  /** Whether its picture is averaged where it is drawn small, given its filter. */
  isAveraged(filter: Filter): boolean {
    return (filter === 'linear' || !!this.bitmap?.sampling.mipmaps) && !this.material?.raw && this.maxReduction > 1;
  }

  /** Along its x (0) or its y (1). Its texels run along that axis, or else along the other. */
  texelsPerUnit(axis: 0 | 1): number {
    const { corners } = this;
    const next = 4 + axis * 4;
    const texels = Math.abs(corners[next + 2]! - corners[2]!) + Math.abs(corners[next + 3]! - corners[3]!);
    return texels / (Math.abs(corners[next]! - corners[0]!) + Math.abs(corners[next + 1]! - corners[1]!));
  }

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
    this.setTexelBounds(bitmap, 0, 0, u, v);
  }

  setTexelBounds(bitmap: Bitmap | null, left: number, top: number, right: number, bottom: number, frame?: Frame): void {
    const { texelBounds } = this;
    this.frame = frame;
    this.bitmap = bitmap;
    texelBounds[0] = left;
    texelBounds[1] = top;
    texelBounds[2] = right;
    texelBounds[3] = bottom;
  }

  /** Gives it a material, whose parameters follow by `addParams`. */
  setMaterial(material: Material | null, style: Quad['style'] = null): void {
    this.material = material;
    this.style = style;
    this.paramCount = 0;
  }

  addParams(x: number, y: number, z: number, w: number): void {
    const { params } = this;
    params[this.paramCount++] = x;
    params[this.paramCount++] = y;
    params[this.paramCount++] = z;
    params[this.paramCount++] = w;
  }
}

/** Makes the corners of a quad show these texels, upright. */
export function setTexels(quad: Quad, bitmap: Bitmap, left: number, top: number, right: number, bottom: number): void {
  for (let i = 0; i < 4; i++) {
    quad.corners[i * 4 + 2] = i & 1 ? right : left;
    quad.corners[i * 4 + 3] = i & 2 ? bottom : top;
  }
  quad.setTexelBounds(bitmap, left, top, right, bottom);
}

/** What may have a stand-in, so that it need not be painted: nothing, what is too small to read, or anything. */
export type Haste = 'none' | 'unreadable' | 'all';

/** Takes the quads of one item, in drawing order. */
export interface QuadSink {
  /** The quad to fill. It starts with the item's own colour, and no material. */
  readonly quad: Quad;
  readonly footprint: Footprint;
  readonly painted: PaintedCache;
  readonly haste?: Haste;
  add(): void;
}

/** For quads that are the same in any view. */
export type BareSink = Pick<QuadSink, 'quad' | 'add'>;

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
  const { corners, material, bitmap } = quad;
  const [width, height] = [(corners[12]! - corners[0]!) * scaleX, (corners[13]! - corners[1]!) * scaleY];
  if (isFlat(parent) && ((material && !bitmap) || spansSteps(parent, width, height))) snapOrigin(m, parent, x, y);
}
