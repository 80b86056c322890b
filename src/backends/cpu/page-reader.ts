import { PLAIN_REDUCTION } from '../../frame/averaging.js';
import type { Polygon } from './polygon.js';
import type { Texel } from './raster.js';
import { centreOf, type CpuTexture } from './texture.js';

/** Reads the picture of one quad, whose first two varyings are its texels. */
export class PageReader {
  page: CpuTexture | undefined;
  nearest = false;
  averaged = false;
  /** The centres of the outermost texels that it may read. */
  readonly texelBounds = new Float32Array(4);
  /** Of the present pixel. */
  u = 0;
  v = 0;
  readonly reduction: [u: number, v: number] = [1, 1];
  /** How u and v change to the next pixel on the right, and then to the one below. */
  readonly slope = new Float64Array(4);
  private sloped = false;
  private readonly uv = new Float64Array(2);

  constructor(
    protected readonly polygon: Polygon,
    /** How many mipmaps an average may use. */
    private readonly levels: number,
  ) {}

  /** Call when the polygon has changed. */
  restart(): void {
    this.sloped = false;
  }

  moveTo(x: number, y: number): void {
    const { polygon, uv, slope, reduction } = this;
    polygon.interpolate(x, y, uv);
    this.u = uv[0]!;
    this.v = uv[1]!;
    if (this.sloped && polygon.affine) return;
    this.sloped = true;
    for (let axis = 0; axis < 2; axis++) {
      polygon.interpolate(x + 1 - axis, y + axis, uv);
      slope[axis * 2] = uv[0]! - this.u;
      slope[axis * 2 + 1] = uv[1]! - this.v;
    }
    for (let i = 0; i < 2; i++) reduction[i] = Math.max(Math.sqrt(slope[i]! ** 2 + slope[2 + i]! ** 2), 1);
    if (!this.averaged || Math.max(reduction[0], reduction[1]) < PLAIN_REDUCTION) reduction.fill(1);
  }

  read(u: number, v: number, reduction: readonly number[], out: Texel): Texel {
    const { page, texelBounds: within } = this;
    if (!page) return out.fill(1);
    if (reduction[0] !== 1 || reduction[1] !== 1)
      return page.average(u, v, reduction[0]!, reduction[1]!, within, this.levels, out);
    const x = Math.min(Math.max(this.nearest ? centreOf(u) : u, within[0]!), within[2]!);
    const y = Math.min(Math.max(this.nearest ? centreOf(v) : v, within[1]!), within[3]!);
    return page.level(0).filter(x, y, out);
  }
}
