import type { NumberArray } from '../../assets/gpu-array.js';
import type { CpuContext } from '../../backends/cpu/context.js';
import { Lighting } from '../../backends/cpu/lighting.js';
import { Polygon, type Vertex } from '../../backends/cpu/polygon.js';
import type { Texel } from '../../backends/cpu/raster.js';
import type { FragmentShader } from '../../backends/cpu/surface.js';
import type { CpuTexture } from '../../backends/cpu/texture.js';
import { level, snapPosition } from '../../backends/cpu/vertex-parts.js';
import { CUT_MARGIN, PLACEMENT_TEXELS } from '../../frame/tables.js';
import { clamp01 } from '../../math/color.js';
import { isAlongAxis, snapEdge } from '../../math/pixel-grid.js';
import type { ArrayRef, ArrayUpload, MeshCommand, PlainCall } from './commands.js';
import { INSTANCE } from './instances.js';

export { type Lighting, toSrgb } from '../../backends/cpu/lighting.js';
export { NormalReader, Tangents } from '../../backends/cpu/normal-reader.js';
export { Vector } from '../../backends/cpu/vector.js';
export { PageReader } from '../../backends/cpu/page-reader.js';
export { VARYINGS, type Vertex } from '../../backends/cpu/polygon.js';
export { newTexel, type Texel } from '../../backends/cpu/raster.js';
export type { CpuTexture } from '../../backends/cpu/texture.js';
export { newVertices } from '../../backends/cpu/vertex-parts.js';

/** The twin of a `MeshProgram`, for the `options` of its variant. It draws one instance of a call. */
export type CpuMeshProgram = (stage: MeshStage, options: never) => void;

/** What `shaders.ts` gives a mesh's own shaders, for one instance of one call. */
export class MeshStage {
  readonly polygon = new Polygon();
  readonly lighting: Lighting;
  /** The instance's record, as `INSTANCE` lays it out. */
  readonly record: Float32Array;
  /** Its colour's alpha, times its placement's. */
  readonly opacity: number;
  readonly lit: boolean;
  private readonly placement: Float32Array;
  private readonly discards: boolean;
  private readonly origin = { x: 0, y: 0 };

  constructor(
    private readonly command: MeshCommand,
    readonly call: PlainCall,
    private readonly instance: number,
    private readonly arrays: ReadonlyMap<number, ArrayUpload>,
    private readonly context: CpuContext,
  ) {
    const record = (this.record =
      command.record ?? (arrays.get(command.records)!.data as Float32Array).subarray(instance * INSTANCE.size));
    const placements = context.objects.tables.get(context.pass.placements)!;
    this.placement =
      command.record?.subarray(INSTANCE.size) ?? placements.subarray(record[INSTANCE.rules]! * PLACEMENT_TEXELS * 4);
    this.opacity = record[INSTANCE.color + 3]! * this.placement[2]!;
    this.lit = record[INSTANCE.rules + 2]! > 0;
    this.lighting = new Lighting(command.camera!, context);
    this.discards = command.cropped || (command.depthWrite && call.cuts);
  }

  /** The stage of a later instance, whose vertices are in the same draw. */
  member(index: number): MeshStage {
    return new MeshStage(this.command, this.call, this.instance + index, this.arrays, this.context);
  }

  get indices(): NumberArray {
    return this.arrays.get(this.call.indices)!.data;
  }

  get extras(): NumberArray {
    return this.arrays.get(this.command.extras)!.data;
  }

  /** Device pixels to a logical one, along x. */
  get pixelRatio(): number {
    const { width, deviceWidth } = this.context.pass.viewport;
    return deviceWidth / width;
  }

  /** A uniform's numbers, or all of the array that it samples. */
  uniform(name: string): ArrayLike<number> | undefined {
    const value = this.call.uniforms[name];
    return typeof value === 'number' ? [value] : value && 'array' in value ? this.arrays.get(value.array)!.data : value;
  }

  /** Reads one number of an attribute. What it lacks is 0, or 1 for the fourth, as in GL. */
  attribute(name: string): (vertex: number, index: number) => number {
    const value: ArrayRef | readonly number[] = this.call.attributes[name]!;
    if (!('array' in value)) return (_, index) => value[index] ?? Number(index === 3);
    const { data, size } = this.arrays.get(value.array)!;
    return (vertex, index) => (index < size ? data[vertex * size + index]! : Number(index === 3));
  }

  picture(name: string): CpuTexture | undefined {
    return this.context.objects.textures.get(this.command.textures[this.call.pictures[name]!]!);
  }

  /** Projects a vertex whose place in the world is at `at`. With `facing`, it is of a flat thing that faces the screen. */
  place(vertex: Vertex, at: number, facing = false): void {
    const m = this.command.camera!.projection;
    for (let i = 0; i < 4; i++)
      vertex[i] = m[i]! * vertex[at]! + m[4 + i]! * vertex[at + 1]! + m[8 + i]! * vertex[at + 2]! + m[12 + i]!;
    vertex[2]! -= this.record[INSTANCE.setback]! * vertex[3]!;
    if (facing && (this.command.depthTest || this.command.depthWrite)) level(vertex);
    this.put(vertex);
  }

  /**
   * For a `single` program. Each corner holds its offset from (`x`, `y`, `z`), and gets its place in the world at `at`.
   * The size is that of an upright picture.
   */
  placeFlat(
    corners: readonly Vertex[],
    at: number,
    x: number,
    y: number,
    z: number,
    width: number,
    height: number,
    upright: boolean,
  ): void {
    const { record: r, origin, command } = this;
    const snaps = this.context.pass.viewport.pixelArt && r[51] === 0 && r[55] === 0 && r[59] === 0;
    const levels =
      (command.depthTest || command.depthWrite) && r[50] === 0 && r[51] === 0 && r[54] === 0 && r[55] === 0;
    origin.x = x;
    origin.y = y;
    if (snaps) snapPosition(origin, width, height, Math.hypot(r[48]!, r[49]!), Math.hypot(r[52]!, r[53]!));
    for (const corner of corners) {
      const across = origin.x + corner[0]!;
      const down = origin.y + corner[1]!;
      const deep = z + corner[2]!;
      for (let i = 0; i < 4; i++) corner[i] = r[48 + i]! * across + r[52 + i]! * down + r[56 + i]! * deep + r[60 + i]!;
      for (let i = 0; i < 3; i++)
        corner[at + i] = r[i * 4]! * across + r[i * 4 + 1]! * down + r[i * 4 + 2]! * deep + r[i * 4 + 3]!;
      if (levels) level(corner);
      if (snaps && upright && isAlongAxis(r[48]!, r[49]!)) for (let i = 0; i < 2; i++) corner[i] = snapEdge(corner[i]!);
      this.put(corner);
    }
  }

  /** Sets up the polygon, and returns whether any of it is to be drawn. */
  begin(a: Vertex, b: Vertex, c: Vertex, d?: Vertex): boolean {
    const { call } = this;
    return this.polygon.set(this.context.surface.clip, a, b, c, d) && (call.doubleSided || this.frontFacing);
  }

  get frontFacing(): boolean {
    return this.call.primitive !== 'triangles' || this.polygon.anticlockwise !== this.command.mirrored;
  }

  fill(shader: FragmentShader): void {
    this.context.surface.fill(this.polygon, shader);
  }

  /** The corners of a line one pixel wide, or of a point, which is a line from a vertex to itself. */
  widen(from: Vertex, to: Vertex): [Vertex, Vertex, Vertex, Vertex] {
    const [x, y] = [0, 1].map((i) => to[i]! / to[3]! - from[i]! / from[3]!) as [number, number];
    const moved = (vertex: Vertex, right: number, down: number) =>
      vertex.map((value, i) => (i < 2 ? value + (i === 0 ? right : down) * vertex[3]! : value));
    if (from === to) {
      const half = this.pixelRatio / 2;
      return [moved(from, -half, -half), moved(from, half, -half), moved(from, -half, half), moved(from, half, half)];
    }
    const [right, down] = [-y / Math.hypot(x, y) / 2, x / Math.hypot(x, y) / 2];
    return [moved(from, right, down), moved(to, right, down), moved(from, -right, -down), moved(to, -right, -down)];
  }

  /** Turns a straight colour, with its texel's alpha, into the result. Returns false to discard the pixel. */
  finish(x: number, y: number, color: Texel, alpha: boolean, test: number, opacity = 1): boolean {
    const { record, placement } = this;
    const own = record[INSTANCE.rules + 3]!;
    const kept = color[3] > Math.max(alpha ? 0 : -1, (own > INSTANCE.noTest ? own : test) + CUT_MARGIN);
    if (this.discards && (!kept || x < placement[4]! || y < placement[5]! || x > placement[6]! || y > placement[7]!))
      return false;
    const coverage = kept ? this.opacity * opacity * (alpha ? color[3] : 1) : 0;
    const flash = record[INSTANCE.flash + 3]!;
    for (let i = 0; i < 3; i++)
      color[i] = (clamp01(color[i]!) * (1 - flash) + record[INSTANCE.flash + i]! * flash) * coverage;
    color[3] = (1 - record[INSTANCE.rules + 1]!) * coverage;
    return true;
  }

  private put(vertex: Vertex): void {
    const { width, height, deviceWidth, deviceHeight } = this.context.pass.viewport;
    vertex[0] = (vertex[0]! * deviceWidth) / width + this.placement[0]! * vertex[3]!;
    vertex[1] = (vertex[1]! * deviceHeight) / height + this.placement[1]! * vertex[3]!;
  }
}
