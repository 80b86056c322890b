import type { CameraUniforms } from '../../frame/commands.js';
import { clamp01 } from '../../math/color.js';
import type { Texel } from './raster.js';

// The formulas of `features/lights/shader.ts`, which says why they are as they are.

export const toSrgb = (light: number): number =>
  light < 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;

/** A direction or a place in three dimensions. */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  read(from: ArrayLike<number>, at: number): this {
    return this.set(from[at]!, from[at + 1]!, from[at + 2]!);
  }

  dot({ x, y, z }: Vector): number {
    return this.x * x + this.y * y + this.z * z;
  }

  scale(by: number): this {
    return this.set(this.x * by, this.y * by, this.z * by);
  }

  addScaled({ x, y, z }: Vector, by: number): this {
    return this.set(this.x + x * by, this.y + y * by, this.z + z * by);
  }

  cross(a: Vector, b: Vector): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  normalize(): this {
    return this.scale(1 / Math.sqrt(Math.max(this.dot(this), 1e-36)));
  }
}

/** Lights points of the world under one camera. */
export class Lighting {
  /** That of the present triangle, on the side that is seen. */
  readonly faceNormal = new Vector();
  private readonly eye = new Vector();
  private readonly toward = new Vector();
  private readonly away = new Vector();
  private readonly diffuse = new Float64Array(3);
  private readonly highlight = new Float64Array(3);

  constructor(private readonly camera: CameraUniforms) {}

  /** Each corner has its place in the world at `at`. */
  setFace(a: Float64Array, b: Float64Array, c: Float64Array, at: number): void {
    const { faceNormal, toward, away } = this;
    const first = this.eye.read(a, at);
    faceNormal.cross(toward.read(b, at).addScaled(first, -1), away.read(c, at).addScaled(first, -1)).normalize();
    if (faceNormal.dot(this.towardEye(first)) < 0) faceNormal.scale(-1);
  }

  /** The result holds until the next call. */
  towardEye({ x, y, z }: Vector): Vector {
    const m = this.camera.inverse;
    return this.eye.set(m[8] - x * m[11], m[9] - y * m[11], m[10] - z * m[11]).normalize();
  }

  /** Turns the linear colour of a surface into the light that it gives, in place. */
  shade(color: Texel, at: Vector, normal: Vector, metalness: number, roughness: number, planar: boolean): Texel {
    const { diffuse, highlight, toward } = this;
    const { lights } = this.camera;
    const shine = 2 / Math.max(roughness ** 4, 1e-3) - 2;
    const eye = this.towardEye(at);
    for (let i = 0; i < 3; i++) diffuse[i] = lights[i]!;
    highlight.fill(0);
    for (let light = 16; light <= lights[3]! * 16; light += 16) {
      toward.read(lights, light + 4).scale(-1);
      const reaching = lights[light + 3]! > 0 ? this.aimAtPoint(light, at, normal, planar) : 1;
      const share = reaching * Math.max(normal.dot(toward), 0);
      if (share === 0) continue;
      const gloss =
        roughness < 1 ? (Math.max(normal.dot(toward.addScaled(eye, 1).normalize()), 1e-6) ** shine * shine) / 8 : 0;
      for (let i = 0; i < 3; i++) {
        diffuse[i]! += lights[light + i]! * share;
        highlight[i]! += lights[light + i]! * share * gloss;
      }
    }
    for (let i = 0; i < 3; i++)
      color[i] = color[i]! * diffuse[i]! + (0.04 + (color[i]! - 0.04) * metalness) * highlight[i]!;
    return color;
  }

  /** Turns `toward` from the axis of a point light to the light itself, and returns the share of its power that arrives. */
  private aimAtPoint(light: number, at: Vector, normal: Vector, planar: boolean): number {
    const { toward } = this;
    const { lights } = this.camera;
    const away = this.away.read(lights, light + 8).addScaled(at, -1);
    const squared = Math.max(away.dot(away), 1e-9);
    const distance = Math.sqrt(squared);
    const reach = squared * lights[light + 7]! ** 2;
    const unit = lights[light + 11]!;
    const cone = clamp01((away.dot(toward) / distance) * lights[light + 12]! + lights[light + 13]!);
    const left = clamp01(1 - (unit > 0 ? reach * reach : reach)) * cone;
    const height = normal.dot(away);
    if (planar && unit === 0 && height > -0.5 - 0.01 * distance)
      away.addScaled(normal, Math.max(0.5 / Math.max(lights[light + 7]!, 1e-9) - height, 0));
    toward.set(away.x, away.y, away.z).normalize();
    return left * left * (unit > 0 ? Math.min(unit / squared, 100) : 1);
  }
}
