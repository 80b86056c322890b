import type { CpuContext } from '../../backends/cpu/context.js';
import { newTexel, type Raster, type Texel } from '../../backends/cpu/raster.js';
import type { CpuTexture } from '../../backends/cpu/texture.js';
import type { Point } from '../../math/matrix.js';
import type { KernelInput } from '../../scene/filter-chain.js';
import { type FilterDraw, PLANE, RECORD } from './command.js';
import type { FilterProgram } from './program.js';

const through = (m: Float32Array, at: number, x: number, y: number, out: Point): Point => {
  const w = m[at + 2]! * x + m[at + 6]! * y + m[at + 10]!;
  out.x = (m[at]! * x + m[at + 4]! * y + m[at + 8]!) / w;
  out.y = (m[at + 1]! * x + m[at + 5]! * y + m[at + 9]!) / w;
  return out;
};

/** The fragment stage of `shaders.ts`, for one record. */
export class CpuPixel implements KernelInput {
  readonly at = { x: 0, y: 0 };
  readonly own = { x: 0, y: 0 };
  readonly bounds: Float32Array;
  params: Float32Array;
  private readonly program: FilterProgram;
  /** By kernel. */
  private readonly allParams: Float32Array[];
  private readonly maps: (CpuTexture | undefined)[];
  private map: CpuTexture | undefined;
  private readonly texel = newTexel();
  private readonly point = { x: 0, y: 0 };

  constructor(
    private readonly record: Float32Array,
    draw: FilterDraw,
    private readonly source: Raster,
    { resources, objects }: CpuContext,
  ) {
    this.program = resources.get(draw.program);
    this.allParams = this.program.starts.map((start) => record.subarray(start * 4));
    this.params = this.allParams[0]!;
    this.maps = draw.maps.map((id) => objects.textures.get(id));
    this.bounds = record.subarray((RECORD.size + PLANE.bounds) * 4);
  }

  /** Takes the centre of a texel of the slot that it draws into. */
  shade(x: number, y: number, out: Texel): boolean {
    const { record, at } = this;
    const { kernels, inPlane } = this.program;
    at.x = x * record[RECORD.toCanvas * 4]! + record[RECORD.toCanvas * 4 + 2]!;
    at.y = y * record[RECORD.toCanvas * 4 + 1]! + record[RECORD.toCanvas * 4 + 3]!;
    if (inPlane) through(record, (RECORD.size + PLANE.toOwn) * 4, at.x, at.y, this.own);
    for (let i = 0; i < kernels.length; i++) {
      this.params = this.allParams[i]!;
      this.map = this.maps[i];
      kernels[i]!.run(this, out);
    }
    return true;
  }

  texelAt({ x, y }: Point): Point {
    const { record, point } = this;
    point.x = x * record[RECORD.toSource * 4]! + record[RECORD.toSource * 4 + 2]!;
    point.y = y * record[RECORD.toSource * 4 + 1]! + record[RECORD.toSource * 4 + 3]!;
    return point;
  }

  onCanvas(x: number, y: number): Point {
    return through(this.record, (RECORD.size + PLANE.toCanvas) * 4, x, y, this.point);
  }

  fetch(x: number, y: number): Texel {
    const { point } = this;
    point.x = x;
    point.y = y;
    this.texelAt(point);
    return this.tap(point.x, point.y);
  }

  tap(u: number, v: number): Texel {
    const { texel } = this;
    const insideU = this.within(u, 0);
    const insideV = this.within(v, 1);
    const isClear = this.program.edges === 'clear';
    const share = isClear ? Math.max(1 - Math.abs(u - insideU), 0) * Math.max(1 - Math.abs(v - insideV), 0) : 1;
    if (share === 0) return texel.fill(0);
    this.source.filter(insideU, insideV, texel);
    for (let i = 0; share < 1 && i < 4; i++) texel[i]! *= share;
    return texel;
  }

  readMap(u: number, v: number): Texel {
    return this.map!.sample(u, v, 1, this.texel);
  }

  /** Moves a coordinate into the frame. */
  private within(at: number, axis: number): number {
    const from = this.record[RECORD.frame * 4 + axis]!;
    const to = this.record[RECORD.frame * 4 + 2 + axis]!;
    const period = 2 * (to - from);
    if (this.program.edges === 'mirror') at = to - Math.abs(((((at - from) % period) + period) % period) - period / 2);
    return Math.min(Math.max(at, from + 0.5), to - 0.5);
  }
}
