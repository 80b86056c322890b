import {
  newTexel,
  Tangents,
  toSrgb,
  VARYINGS,
  Vector,
  type CpuTexture,
  type MeshStage,
  type Texel,
  type Vertex,
} from '../../features/mesh/cpu-stage.js';
import { INSTANCE } from '../../features/mesh/instances.js';
import { DEPTH_RANGE } from '../../frame/lights.js';
import { Z_LIMIT } from '../../math/box.js';
import { clamp01, toLinear } from '../../math/color.js';
import { Reflection } from './cpu-reflection.js';
import { VARYING, vertexShader } from './cpu-vertices.js';
import type { Features } from './shader.js';

/** `shader.ts` on the CPU. */
export function drawModel(stage: MeshStage, features: Features): void {
  const { indices, call } = stage;
  const vertexAt = vertexShader(stage, features);
  const shader = new SurfaceShader(stage, features);
  const corners = { triangles: 3, lines: 2, points: 1 }[call.primitive];
  for (let i = 0; i + corners <= call.count; i += corners) {
    const [first, last] = [vertexAt(indices[i]!), vertexAt(indices[i + corners - 1]!)];
    const polygon: [Vertex, Vertex, Vertex, Vertex?] =
      corners === 3 ? [first, vertexAt(indices[i + 1]!), last] : stage.widen(first, last);
    if (!stage.begin(...polygon)) continue;
    stage.lighting.setFace(polygon[0], polygon[1], polygon[2], VARYINGS + VARYING.world);
    if (features.NORMAL_MAP)
      shader.tangents.setFace(
        polygon[0],
        polygon[1],
        polygon[2],
        VARYINGS + VARYING.world,
        VARYINGS + VARYING.normalUv,
      );
    stage.fill(shader);
  }
}

const brightest = (color: Readonly<Texel>) => Math.max(color[0], color[1], color[2]);

class SurfaceShader {
  readonly tangents = new Tangents();
  private readonly reflection: Reflection;
  private readonly map: CpuTexture | undefined;
  private readonly emissiveMap: CpuTexture | undefined;
  private readonly transmissionMap: CpuTexture | undefined;
  /** Metalness, roughness, whether it is unlit, and whether alpha counts. */
  private readonly surface: ArrayLike<number>;
  private readonly emissive: ArrayLike<number>;
  private readonly color: ArrayLike<number>;
  private readonly linearColor: number[];

  // Of the present pixel.
  private x = 0;
  private y = 0;
  private readonly varyings = new Float64Array(VARYING.count);
  private readonly beside = new Float64Array(VARYING.world);
  private readonly world = new Vector();
  private readonly facing = new Vector();
  private readonly bumpy = new Vector();
  private readonly base = newTexel();
  private readonly glow = newTexel();
  private readonly texel = newTexel();

  constructor(
    private readonly stage: MeshStage,
    private readonly features: Features,
  ) {
    this.map = stage.picture('map');
    this.emissiveMap = stage.picture('emissiveMap');
    this.transmissionMap = stage.picture('transmissionMap');
    this.reflection = new Reflection(stage.lighting);
    this.surface = stage.uniform('surface') ?? [0, 1, 0, 1];
    this.emissive = stage.uniform('emissive')!;
    this.color = stage.record.subarray(INSTANCE.color, INSTANCE.color + 3);
    this.linearColor = Array.from(this.color, toLinear);
  }

  shade(x: number, y: number, out: Texel): boolean {
    const { stage, surface, base, glow, facing, varyings } = this;
    stage.polygon.interpolate((this.x = x), (this.y = y), varyings);
    this.world.read(varyings, VARYING.world);
    this.readColors();
    if (this.features.DEPTH) return this.packDepth(out);
    facing.read(varyings, VARYING.facing);
    const side = stage.frontFacing ? 1 : -1;
    let normal = facing.dot(facing) < 1e-6 ? stage.lighting.faceNormal : facing.normalize().scale(side);
    if (this.features.NORMAL_MAP) normal = this.bend(normal, side);
    if (stage.lit && surface[2] === 0) this.light(normal, out);
    else for (let i = 0; i < 3; i++) out[i] = toSrgb(base[i]! + glow[i]!) * this.color[i]!;
    out[3] = base[3];
    if (!this.features.TRANSMISSION) return stage.finish(x, y, out, surface[3]! > 0, this.emissive[3]!);
    this.transmit(normal, out);
    return stage.finish(x, y, out, true, -1);
  }

  /** Sets `base` and `glow`, in linear light. */
  private readColors(): void {
    const { base, glow, map, emissiveMap } = this;
    for (let i = 0; i < 4; i++) base[i] = this.varyings[VARYING.tinted + i]!;
    if (map) {
      const texel = this.features.FRAME ? this.sampleFrame(map) : this.sample(map, VARYING.uv);
      for (let i = 0; i < 3; i++)
        base[i]! *= toLinear(texel[i]! / (this.surface[3]! > 0 ? Math.max(texel[3], 1e-6) : 1));
      base[3] *= texel[3];
    }
    const texel = emissiveMap && this.sample(emissiveMap, VARYING.emissiveUv);
    for (let i = 0; i < 3; i++) glow[i] = this.emissive[i]! * (texel ? toLinear(texel[i]!) : 1);
  }

  private packDepth(out: Texel): boolean {
    const { stage } = this;
    const steps = Math.floor(clamp01(0.5 - stage.polygon.depthAt(this.x, this.y) / (2 * Z_LIMIT + 1)) * DEPTH_RANGE);
    for (let i = 0; i < 3; i++) out[i] = ((steps >> (16 - i * 8)) & 255) / 255;
    out[3] = stage.opacity;
    return this.base[3] > this.emissive[3]!;
  }

  private bend(normal: Vector, side: number): Vector {
    const { stage, tangents, varyings } = this;
    const { right, below } = tangents;
    const handed = Math.sign(varyings[VARYING.rightward + 3]!);
    if (handed === 0) tangents.around(normal);
    else {
      right.read(varyings, VARYING.rightward).addScaled(normal, -normal.dot(right)).normalize();
      below.cross(normal, right).scale(-handed * side);
    }
    const texel = this.sample(stage.picture('normalMap')!, VARYING.normalUv);
    return tangents.tilt(this.bumpy, normal, texel, stage.uniform('strengths')![0]! * side);
  }

  private light(normal: Vector, out: Texel): void {
    const { base, glow, linearColor, surface, world, stage, features } = this;
    const { lighting } = stage;
    const occluded = features.OCCLUSION_MAP
      ? 1 - this.sample(stage.picture('occlusionMap')!, VARYING.occlusionUv)[0]
      : 0;
    const open = 1 - occluded * stage.uniform('strengths')![1]!;
    const [, rough, metal] = features.METAL_ROUGH_MAP
      ? this.sample(stage.picture('metalRoughMap')!, VARYING.metalRoughUv)
      : this.texel.fill(1);
    for (let i = 0; i < 3; i++) out[i] = base[i]! * linearColor[i]!;
    const direct = features.SHINY
      ? this.reflection.reflect(out, world, normal, surface[0]! * metal, surface[1]! * rough)
      : lighting.lightAt(world, normal, false);
    let excess = 1;
    for (let i = 0; i < 3; i++) {
      const ambient = lighting.ambient[i]! * open;
      out[i] = out[i]! * (features.SHINY ? 1 : direct[i]!) + base[i]! * linearColor[i]! * ambient;
      if (features.OWN_LIGHTS) excess = Math.max(excess, ambient + direct[i]!);
    }
    for (let i = 0; i < 3; i++) out[i] = toSrgb(out[i]! / excess + glow[i]! * linearColor[i]!);
  }

  private transmit(normal: Vector, out: Texel): void {
    const { stage, base, glow, color, transmissionMap } = this;
    const graze = Math.max(1 - Math.abs(normal.dot(stage.lighting.towardEye(this.world))), 0);
    const mapped = transmissionMap ? this.sample(transmissionMap, VARYING.transmissionUv)[0] : 1;
    const through = stage.uniform('transmission')![0]! * 0.96 * (1 - graze ** 5) * mapped;
    const { texel: tint } = this;
    for (let i = 0; i < 3; i++) tint[i] = toSrgb(base[i]!) * color[i]!;
    const grey = Math.max(Math.min(tint[0], tint[1], tint[2]), brightest(tint) / 3);
    for (let i = 0; i < 3; i++) {
      const painted = Math.min(out[i]!, 1) * (1 - through * Math.min(grey / Math.max(tint[i]!, 1e-6), 1));
      out[i] = Math.max(painted, Math.min(toSrgb(glow[i]!) * color[i]!, 1));
    }
    const cover = Math.max(1 - through * grey, brightest(out), 0.01);
    for (let i = 0; i < 3; i++) out[i]! /= cover;
    out[3] = cover * (this.surface[3]! > 0 ? base[3] : Number(base[3] > this.emissive[3]!));
  }

  private sample(texture: CpuTexture, at: number): Texel {
    const { width, height } = texture.setup;
    return texture.sample(
      this.varyings[at]!,
      this.varyings[at + 1]!,
      this.reductionOf(texture, at, width, height),
      this.texel,
    );
  }

  private sampleFrame(texture: CpuTexture): Texel {
    const [toX, toY, within] = ['frameX', 'frameY', 'texelBounds'].map((name) => this.stage.uniform(name)!);
    const [u, v] = [this.varyings[VARYING.uv]!, this.varyings[VARYING.uv + 1]!];
    const at = [toX!, toY!].map((row) => row[0]! * u + row[1]! * v + row[2]!);
    if (at.some((value, i) => value < within![i]! - 0.01 || value > within![i + 2]! + 0.01)) return this.texel.fill(0);
    const [x, y] = at.map((value, i) => Math.min(Math.max(value, within![i]! + 0.5), within![i + 2]! - 0.5));
    const reduction = this.reductionOf(texture, VARYING.uv, toX![0]! + toY![0]!, toX![1]! + toY![1]!);
    return texture.sample(x! / texture.setup.width, y! / texture.setup.height, reduction, this.texel);
  }

  /** The texels that a pixel spans, where the u and v at `at` span `width` and `height`. */
  private reductionOf({ mipmapped }: CpuTexture, at: number, width: number, height: number): number {
    const { varyings, beside } = this;
    let most = 0;
    for (let axis = 0; mipmapped && axis < 2; axis++) {
      this.stage.polygon.interpolate(this.x + 1 - axis, this.y + axis, beside);
      most = Math.max(
        most,
        ((beside[at]! - varyings[at]!) * width) ** 2 + ((beside[at + 1]! - varyings[at + 1]!) * height) ** 2,
      );
    }
    return Math.sqrt(most);
  }
}
