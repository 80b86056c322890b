import { PLAIN_REDUCTION } from '../../frame/averaging.js';
import { PageReader } from './page-reader.js';
import { VARYINGS, type Polygon, type Vertex } from './polygon.js';
import { newTexel, type Texel } from './raster.js';
import type { CpuTexture } from './texture.js';
import { Vector } from './vector.js';

// The formulas of `features/lights/normal-maps.ts`.

/** The directions in which a picture's x and y rise, on one triangle. */
export class Tangents {
  readonly right = new Vector();
  readonly below = new Vector();
  private readonly across = new Vector();
  private readonly down = new Vector();
  private readonly first = new Vector();
  private readonly second = new Vector();
  /** How u and v change along `across`, and then along `down`. */
  private readonly slope = [0, 0, 0, 0];

  /** Each corner has its place in the world at `world`, and its u and v at `uv`. `m` takes those to the picture's x and y. */
  setFace(a: Vertex, b: Vertex, c: Vertex, world: number, uv: number, m: ArrayLike<number> = [1, 0, 0, 1]): void {
    this.across.read(b, world).addScaled(this.first.read(a, world), -1);
    this.down.read(c, world).addScaled(this.first, -1);
    for (const [i, corner] of [b, c].entries()) {
      const [u, v] = [corner[uv]! - a[uv]!, corner[uv + 1]! - a[uv + 1]!];
      this.slope[i * 2] = m[0]! * u + m[2]! * v;
      this.slope[i * 2 + 1] = m[1]! * u + m[3]! * v;
    }
  }

  /** Sets `right` and `below`, square to a normal. */
  around(normal: Vector): this {
    const { first, second, slope } = this;
    const sign = Math.sign(first.cross(this.down, normal).dot(this.across));
    second.cross(normal, this.across);
    this.right.copy(first).scale(slope[0]!).addScaled(second, slope[2]!).normalize().scale(sign);
    this.below.copy(first).scale(slope[1]!).addScaled(second, slope[3]!).normalize().scale(sign);
    return this;
  }

  /** Sets `out` to a normal as a texel turns it. */
  tilt(out: Vector, normal: Vector, texel: Readonly<Texel>, strength = 1): Vector {
    const decoded = (i: number) => (texel[i]! * 255 - 128) / 127;
    out.copy(normal).scale(decoded(2) + 1e-6);
    return out
      .addScaled(this.right, decoded(0) * strength)
      .addScaled(this.below, -decoded(1) * strength)
      .normalize();
  }
}

/** Reads the normal map of a flat picture, whose first two varyings are its texels. */
export class NormalReader {
  private readonly reader: PageReader;
  private readonly tangents = new Tangents();
  private readonly normal = new Vector();
  private readonly texel = newTexel();
  private readonly spans = [1, 1];
  private details!: ArrayLike<number>;

  constructor(polygon: Polygon, levels: number) {
    this.reader = new PageReader(polygon, levels);
  }

  /** `details` are laid out as `DETAIL_TEXELS` says. With no page, there are no normals. */
  setFace(
    [a, b, c]: readonly Vertex[],
    world: number,
    face: Vector,
    page: CpuTexture | undefined,
    details: ArrayLike<number>,
  ): void {
    this.reader.page = page;
    if (!page) return;
    this.details = details;
    for (let i = 0; i < 4; i++) this.reader.texelBounds[i] = details[8 + i]!;
    const turns = details[3]! & 3;
    const [cos, sin] = [(1 - turns) % 2, (2 - turns) % 2];
    const upright = [4, 6].flatMap((at) => [
      details[at]! * cos + details[at + 1]! * sin,
      details[at + 1]! * cos - details[at]! * sin,
    ]);
    this.tangents.setFace(a!, b!, c!, world, VARYINGS, upright);
    this.tangents.around(face);
  }

  /** At a point of the picture that another reader is on. It holds until the next call. */
  normalAt(u: number, v: number, { slope, nearest, averaged }: PageReader, face: Vector): Vector {
    const { reader, details: d, spans } = this;
    if (!reader.page) return face;
    for (let i = 0; i < 2; i++)
      spans[i] = Math.max(
        Math.hypot(d[4 + i]! * slope[0]! + d[6 + i]! * slope[1]!, d[4 + i]! * slope[2]! + d[6 + i]! * slope[3]!),
        1,
      );
    if (!averaged || Math.max(...spans) < PLAIN_REDUCTION) spans.fill(1);
    reader.nearest = nearest;
    reader.read(d[4]! * u + d[6]! * v + d[0]!, d[5]! * u + d[7]! * v + d[1]!, spans, this.texel);
    return this.tangents.tilt(this.normal, face, this.texel);
  }
}
