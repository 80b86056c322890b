import { MIPMAP_LEVELS } from '../../frame/averaging.js';
import type { QuadsCommand } from '../../frame/commands.js';
import { NONE, type Rgba } from '../../frame/frame.js';
import { DETAIL_TEXELS } from '../../frame/lights.js';
import * as record from '../../frame/quad-record.js';
import { TABLE_IDS } from '../../frame/tables.js';
import { channelOf } from '../../math/color.js';
import type { CpuContext, CpuFeatures, CpuFragment } from './context.js';
import { Lighting } from './lighting.js';
import { NormalReader } from './normal-reader.js';
import { PageReader } from './page-reader.js';
import { Polygon, VARYINGS } from './polygon.js';
import { QuadVertices, WORLD } from './quad-vertices.js';
import { newTexel, shifted, type Raster, type Texel } from './raster.js';
import type { FragmentShader } from './surface.js';
import { Vector } from './vector.js';

export function drawQuads(command: QuadsCommand, context: CpuContext, features: CpuFeatures): void {
  if (!context.surface.begin(command)) return;
  const indices = context.objects.indexBuffers.get(context.pass.indices)!;
  const shader = new QuadShader(command, context, features);
  for (let i = command.first; i < command.first + command.count; i++) shader.draw(indices[i * 6]! / 4);
}

/** The fragment stage of `webgl/quad-shader.ts`. It is also what a material is given. */
class QuadShader extends PageReader implements FragmentShader, CpuFragment {
  params: Float32Array;
  private shared: Float32Array | undefined;
  opaque = false;
  private readonly vertices: QuadVertices;
  private readonly materials: (((fragment: CpuFragment) => Rgba) | undefined)[] = [];
  private readonly paramTable: Float32Array;
  private readonly lighting: Lighting | null;
  private readonly normals = new NormalReader(this.polygon, MIPMAP_LEVELS);
  private readonly discards: boolean;

  // Of the present quad. Its colour is texel * `times` + texel alpha * `plus`.
  private material: ((fragment: CpuFragment) => Rgba) | undefined;
  private capture: Raster | undefined;
  private shape: Raster | undefined;
  private readonly times = newTexel();
  private readonly plus = newTexel();
  private tint = 0;
  private cut = 0;
  /** Whether it is one colour all over, and then if that has been worked out, whether it is kept. */
  private uniform = false;
  private kept: boolean | undefined;

  // Of the present pixel.
  private x = 0;
  private y = 0;
  /** Where its picture was first read, if a material has. */
  private firstTap: readonly [u: number, v: number] | undefined;
  private readonly texel = newTexel();
  private readonly color = newTexel();
  private readonly varyings = new Float64Array(5);
  private readonly world = new Vector();

  constructor(
    private readonly command: QuadsCommand,
    private readonly context: CpuContext,
    features: CpuFeatures,
  ) {
    super(new Polygon(), MIPMAP_LEVELS);
    const materials = context.resources.get(command.materials);
    for (const { id, glsl, sample } of materials) this.materials[id] = sample ?? features.materials.get(glsl);
    this.vertices = new QuadVertices(
      command,
      context,
      command.placed || command.source !== NONE || materials.length > 0,
    );
    this.params = this.paramTable = context.objects.tables.get(TABLE_IDS.materialParams)!;
    this.lighting = command.camera && new Lighting(command.camera, context);
    this.discards = command.depthWrite || command.cropped || command.stencil === 'mark';
  }

  draw(slot: number): void {
    const { vertices, polygon } = this;
    const { surface } = this.context;
    const { corners } = vertices;
    const at = slot * record.TEXELS * 4;
    vertices.place(at);
    if (!polygon.set(surface.clip, corners[0], corners[1], corners[2], corners[3])) return;
    this.readRecord(at);
    if (this.lighting) this.readDetails(slot, this.lighting);
    surface.fill(polygon, this);
  }

  shade(x: number, y: number, out: Texel): boolean {
    const { color } = this;
    if (!this.uniform || this.kept === undefined) this.kept = this.paint(x, y);
    if (this.discards && !(this.kept && this.isPlaced(x, y))) return false;
    for (let i = 0; i < 4; i++) out[i] = this.kept ? color[i]! : 0;
    return true;
  }

  get unit(): number {
    return this.vertices.unit;
  }

  get style(): Float32Array {
    return (this.shared ??= this.paramTable.subarray(this.params[0]! * 4));
  }

  pixel(u: number, v: number): number {
    const { slope } = this;
    return Math.max(Math.sqrt((u * slope[0]! + v * slope[1]!) ** 2 + (u * slope[2]! + v * slope[3]!) ** 2), 1e-9);
  }

  tap(u: number, v: number, reduction: readonly number[] = this.reduction): Rgba {
    this.firstTap ??= [u, v];
    return this.read(u, v, reduction, newTexel());
  }

  captured(): Rgba {
    return this.capture?.read(Math.floor(this.u), Math.floor(this.v), this.texel) ?? this.texel.fill(1);
  }

  shapeAt(x: number, y: number): number {
    const shape = (this.shape ??= this.context.pictureOf(this.command.mask, shifted(this.polygon.bounds, x, y)));
    return shape.data[shape.indexOf(Math.floor(this.x + x), Math.floor(this.y + y)) + 3]! / 255;
  }

  private readRecord(at: number): void {
    const { times, plus, command, lighting } = this;
    const { records, opacity } = this.vertices;
    const flags = records[at + record.FLAGS]!;
    const flashed = records[at + record.FLASH]!;
    this.restart();
    this.material = this.materials[records[at + record.MATERIAL]!];
    if (this.material) this.params = this.paramTable.subarray(records[at + record.PARAMS]! * 4);
    this.capture = flags & record.CAPTURED ? this.sourceOfQuad() : undefined;
    this.page = flags & record.TEXTURED ? this.context.objects.textures.get(records[at + record.PAGE]!) : undefined;
    this.shape = this.shared = this.kept = undefined;
    this.uniform = !this.material && !this.capture && !this.page && !lighting;
    this.nearest = (flags & record.NEAREST) !== 0;
    this.averaged = (flags & record.AVERAGED) !== 0 && command.averages;
    this.opaque = !(flags & record.ALPHA);
    this.cut = records[at + record.CUT]!;
    this.tint = records[at + record.COLOR]!;
    for (let i = 0; i < 4; i++) this.texelBounds[i] = records[at + record.TEXEL_BOUNDS + i]!;
    for (let i = 0; i < 3; i++) {
      times[i] = (lighting ? 1 : channelOf(this.tint, i)) * (1 - flashed) * opacity;
      plus[i] = channelOf(records[at + record.FLASH_COLOR]!, i) * flashed * opacity;
    }
    times[3] = flags & record.ADDS ? 0 : opacity;
  }

  private readDetails(slot: number, lighting: Lighting): void {
    const { corners, records } = this.vertices;
    const { tables, textures } = this.context.objects;
    const isDetailed = records[slot * record.TEXELS * 4 + record.FLAGS]! & record.DETAILED;
    const details = isDetailed
      ? tables.get(this.command.camera!.lamps!.details)!.subarray(slot * DETAIL_TEXELS * 4)
      : [0, 0, 0, 0];
    lighting.setFace(corners[0], corners[1], corners[2], WORLD);
    lighting.ownWalls = details[3]! >> 2;
    this.normals.setFace(corners, WORLD, lighting.faceNormal, textures.get(details[2]!), details);
  }

  /** A capture is laid down pixel for pixel. */
  private sourceOfQuad(): Raster {
    const { command, context } = this;
    if (command.backdrop !== NONE) return context.surface.backdrops[command.backdrop]!;
    const [corner] = this.vertices.corners;
    const [x, y] = [0, 1].map((i) => Math.round(corner[VARYINGS + i]! - corner[i]!));
    return context.pictureOf(command.source, shifted(this.polygon.bounds, x!, y!));
  }

  /** Sets `color`, and returns whether the pixel is kept. */
  private paint(x: number, y: number): boolean {
    const { color, times, plus } = this;
    this.firstTap = undefined;
    this.moveTo((this.x = x), (this.y = y));
    let texel =
      this.material?.(this) ?? (this.capture ? this.captured() : this.read(this.u, this.v, this.reduction, this.texel));
    const alpha = this.opaque ? 1 : texel[3];
    const kept = texel[3] > this.cut;
    if (this.lighting) texel = this.light(this.lighting, texel, Math.max(alpha, 1e-6));
    for (let i = 0; i < 3; i++) color[i] = texel[i]! * times[i]! + alpha * plus[i]!;
    color[3] = alpha * times[3];
    return kept;
  }

  private light(lighting: Lighting, texel: Rgba, coverage: number): Rgba {
    const { texel: lit } = this;
    const world = this.world.read(this.polygon.interpolate(this.x, this.y, this.varyings), WORLD - VARYINGS);
    const [u, v] = this.firstTap ?? [this.u, this.v];
    for (let i = 0; i < 3; i++) lit[i] = (texel[i]! / coverage) * channelOf(this.tint, i);
    lighting.shade(lit, world, this.normals.normalAt(u, v, this, lighting.faceNormal));
    for (let i = 0; i < 3; i++) lit[i] = coverage * Math.min(lit[i]!, 1);
    return lit;
  }

  /** Whether a pixel is within the rectangle of the quad's placement. */
  private isPlaced(x: number, y: number): boolean {
    const { placements: p, placement: at } = this.vertices;
    return at === NONE || (x > p[at + 4]! && y > p[at + 5]! && x < p[at + 6]! && y < p[at + 7]!);
  }
}
