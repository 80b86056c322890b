import type { CameraUniforms } from '../../frame/commands.js';
import { NONE } from '../../frame/frame.js';
import * as layout from '../../frame/lights.js';
import { clamp01, toLinear } from '../../math/color.js';
import type { CpuContext } from './context.js';
import { pastModels } from './map-shadows.js';
import type { Raster, Texel } from './raster.js';
import { Vector } from './vector.js';
import { pastWalls } from './wall-shadows.js';

// The formulas of `features/lights/shader.ts`, which says why they are as they are.

export const toSrgb = (light: number): number =>
  light < 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;

/** Hears of the light that one lamp puts on a surface. */
type Mirror = (power: ArrayLike<number>, toward: Vector) => void;

const WHOLE = { left: 0, top: 0, right: Infinity, bottom: Infinity };

/** Lights points of the world under one camera. */
export class Lighting {
  /** That of the present triangle, on the side that is seen. */
  readonly faceNormal = new Vector();
  /** The owner of the walls that do not shade it. */
  ownWalls = 0;
  private readonly table: Float32Array | undefined;
  private maps: Raster | undefined;
  private readonly eye = new Vector();
  private readonly toward = new Vector();
  private readonly away = new Vector();
  private readonly power = new Float64Array(3);
  private readonly sum = new Float64Array(3);

  constructor(
    private readonly camera: CameraUniforms,
    private readonly context: CpuContext,
  ) {
    this.table = context.objects.tables.get(camera.lamps?.table ?? NONE);
  }

  get ambient(): Float32Array {
    return this.camera.lights;
  }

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

  /** Lights the colour of a matte picture, in place. */
  shade(color: Texel, at: Vector, normal = this.faceNormal): Texel {
    const direct = this.lightAt(at, normal, true);
    for (let i = 0; i < 3; i++) color[i] = toSrgb(toLinear(color[i]!) * (this.ambient[i]! + direct[i]!));
    return color;
  }

  /** The light that falls straight on a point. It holds until the next call. */
  lightAt(at: Vector, normal: Vector, planar: boolean, mirror?: Mirror): Float64Array {
    const { table, toward } = this;
    const { lights } = this.camera;
    this.sum.fill(0);
    toward.read(lights, layout.SUN_DIRECTION).scale(-1);
    this.away.read(lights, layout.SUN_ANCHOR).addScaled(at, -1);
    const sunlit = this.unshaded(lights[layout.SUN + 3]!, lights[layout.SUN_DIRECTION + 3]!, true, at, normal);
    this.receive(lights, layout.SUN, sunlit, normal, mirror);
    if (!table || !lights[layout.TILES + 12]) return this.sum;
    const [first, everywhere, tiles] = [
      lights[layout.CONTENTS]!,
      lights[layout.CONTENTS + 1]!,
      lights[layout.CONTENTS + 2]!,
    ];
    const tile = (tiles + this.tileAlong(1, at) * lights[layout.TILES + 12]! + this.tileAlong(0, at)) * 4;
    for (let i = table[tile]! - everywhere; i < table[tile + 1]!; i++) {
      const lamp = (first + layout.LAMP_TEXELS * (i < table[tile]! ? i - table[tile]! + everywhere : table[i]!)) * 4;
      this.receive(table, lamp + 4, this.aim(table, lamp, at, normal, planar), normal, mirror);
    }
    return this.sum;
  }

  private tileAlong(axis: number, at: Vector): number {
    const { lights } = this.camera;
    const along = (row: number) =>
      this.toward.read(lights, layout.TILES + row * 4).dot(at) + lights[layout.TILES + row * 4 + 3]!;
    return Math.min(Math.max(Math.floor(along(axis) / along(2)) || 0, 0), lights[layout.TILES + 12 + axis]! - 1);
  }

  private receive(powers: Float32Array, at: number, share: number, normal: Vector, mirror: Mirror | undefined): void {
    const { power, sum, toward } = this;
    const arriving = share * normal.dot(toward);
    if (!(arriving > 0)) return;
    for (let i = 0; i < 3; i++) sum[i]! += power[i] = powers[at + i]! * arriving;
    mirror?.(power, toward);
  }

  /** Sets `toward` to a lamp, and returns the share of its power that arrives. */
  private aim(table: Float32Array, lamp: number, at: Vector, normal: Vector, planar: boolean): number {
    const { toward, faceNormal } = this;
    const away = this.away.read(table, lamp).addScaled(at, -1);
    const [rate, unit, walls, map] = [table[lamp + 3]!, table[lamp + 7]!, table[lamp + 13]!, table[lamp + 14]!];
    toward.read(table, lamp + 8).scale(-1);
    if (rate < 0) return this.unshaded(walls, map, true, at, normal);
    const squared = Math.max(away.dot(away), 1e-9);
    const distance = Math.sqrt(squared);
    const reach = squared * rate * rate;
    const cone = clamp01((away.dot(toward) / distance) * table[lamp + 11]! + table[lamp + 12]!);
    const share =
      unit > 0
        ? (clamp01(1 - reach * reach) * cone) ** 2 * Math.min(unit / squared, 100)
        : (clamp01(1 - reach) * cone) ** 2 * (3 - 2 * cone);
    if (share === 0) return 0;
    const height = faceNormal.dot(away);
    const lifts = planar && unit === 0 && height > -0.5 - 0.01 * distance;
    toward
      .copy(away)
      .addScaled(faceNormal, lifts ? Math.max(0.5 / Math.max(rate, 1e-9) - height, 0) : 0)
      .normalize();
    return share * this.unshaded(walls, map, false, at, normal);
  }

  /** The share of a lamp that no shadow takes. It is `away` from the point, and if it is directional, lies `toward` it. */
  private unshaded(walls: number, map: number, parallel: boolean, at: Vector, normal: Vector): number {
    const { lights, lamps } = this.camera;
    const { away, toward, table, ownWalls } = this;
    const share = walls
      ? pastWalls(table!, walls, away, parallel ? toward : null, lights[layout.AMBIENT + 3]!, ownWalls)
      : 1;
    if (!map || share === 0) return share;
    this.maps ??= this.context.pictureOf(lamps!.shadowMaps, WHOLE);
    return share * pastModels(lights.subarray(map * 16), this.maps, at, this.faceNormal, normal);
  }
}
