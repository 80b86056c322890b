import { hasPerspective, type Matrix } from './matrix.js';

/** An upright box on the canvas, in logical pixels. */
export interface Bounds {
  /** The left edge. */
  x: number;
  /** The top edge. */
  y: number;
  /** From the left edge to the right. */
  width: number;
  /** From the top edge to the bottom. */
  height: number;
}

/** What `getBounds` and `getLocalBounds` take. */
export interface BoundsOptions {
  /** Adds shadows, and the reach of filters. */
  visual?: boolean | undefined;
}

/** What lies further than this from z = 0 is not drawn. */
export const Z_LIMIT = 10_000;

const FAR_OUT = 1e9;

const corner = /* @__PURE__ */ new Float64Array(3);

/** An axis-aligned box that is changed in place. It starts empty. */
export class Box {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  far = Infinity;
  near = -Infinity;

  get empty(): boolean {
    return !(this.left <= this.right && this.top <= this.bottom);
  }

  clear(): this {
    this.left = this.top = this.far = Infinity;
    this.right = this.bottom = this.near = -Infinity;
    return this;
  }

  /** Makes this a rectangle in the plane z = 0. */
  set(left: number, top: number, right: number, bottom: number): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.far = this.near = 0;
    return this;
  }

  /** Makes this all of space, for what may be anywhere. */
  setEverywhere(): this {
    this.left = this.top = this.far = -Infinity;
    this.right = this.bottom = this.near = Infinity;
    return this;
  }

  get isEverywhere(): boolean {
    return this.left === -Infinity;
  }

  addPoint(x: number, y: number, z: number): void {
    if (x < this.left) this.left = x;
    if (x > this.right) this.right = x;
    if (y < this.top) this.top = y;
    if (y > this.bottom) this.bottom = y;
    if (z < this.far) this.far = z;
    if (z > this.near) this.near = z;
  }

  add(other: Box): this {
    if (other.empty) return this;
    this.addPoint(other.left, other.top, other.far);
    this.addPoint(other.right, other.bottom, other.near);
    return this;
  }

  /** Adds `other` as `m` projects it. A box that reaches behind the eye may cover anything. */
  addProjected(other: Box, m: Readonly<Matrix>): this {
    if (other.empty) return this;
    if (other.isEverywhere) return this.setEverywhere();
    if (!hasPerspective(m)) return this.addTransformed(other, m);
    const corners = other.near === other.far ? 4 : 8;
    let behind = 0;
    for (let i = 0; i < corners; i++) {
      const x = i & 1 ? other.right : other.left;
      const y = i & 2 ? other.bottom : other.top;
      const z = i & 4 ? other.near : other.far;
      const w = m[3] * x + m[7] * y + m[11] * z + m[15];
      if (w <= 0) behind++;
      else {
        this.addPoint(
          (m[0] * x + m[4] * y + m[8] * z + m[12]) / w,
          (m[1] * x + m[5] * y + m[9] * z + m[13]) / w,
          (m[2] * x + m[6] * y + m[10] * z + m[14]) / w,
        );
      }
    }
    if (behind > 0 && behind < corners) {
      this.addPoint(-FAR_OUT, -FAR_OUT, Z_LIMIT);
      this.addPoint(FAR_OUT, FAR_OUT, Z_LIMIT);
    }
    return this;
  }

  /** With no perspective, each axis adds its own least and most to each coordinate, and no corner need be visited. */
  private addTransformed({ left, top, far, right, bottom, near }: Box, m: Readonly<Matrix>): this {
    for (let end = 0; end < 2; end++) {
      for (let row = 0; row < 3; row++) {
        // prettier-ignore
        const x = m[row]!, y = m[4 + row]!, z = m[8 + row]!, most = end === 1;
        corner[row] =
          x * (x > 0 === most ? right : left) +
          y * (y > 0 === most ? bottom : top) +
          z * (z > 0 === most ? near : far) +
          m[12 + row]!;
      }
      this.addPoint(corner[0]!, corner[1]!, corner[2]!);
    }
    return this;
  }

  /** Whether the two share area on the canvas, at any depth. */
  overlaps(other: Pick<Box, 'left' | 'top' | 'right' | 'bottom'>): boolean {
    return this.left < other.right && other.left < this.right && this.top < other.bottom && other.top < this.bottom;
  }

  /** The same, where an edge or a point is enough. */
  touches(other: Box): boolean {
    const meets =
      this.left <= other.right && other.left <= this.right && this.top <= other.bottom && other.top <= this.bottom;
    return meets && !this.empty && !other.empty;
  }

  contains(x: number, y: number): boolean {
    return x >= this.left && x < this.right && y >= this.top && y < this.bottom;
  }

  toBounds(): Bounds {
    if (this.empty) return { x: 0, y: 0, width: 0, height: 0 };
    return { x: this.left + 0, y: this.top + 0, width: this.right - this.left, height: this.bottom - this.top };
  }
}

/** Not to be changed. */
export const EVERYWHERE: Box = /* @__PURE__ */ new Box().setEverywhere();

/** Larger numbers overflow the GPU's floats once they are multiplied, so they count as not finite. */
const MAX_DRAWABLE = 1e15;

export const isDrawable = (value: number): boolean => Math.abs(value) < MAX_DRAWABLE;
