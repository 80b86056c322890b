import type { LightData } from '../../assets/model.js';
import { axisLength, type Matrix } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';

type Triple = [number, number, number];

/** A directional, point or spot light in one frame, in the units of its world. */
export class Lamp {
  node!: SceneNode;
  directional = false;
  readonly power: Triple = [0, 0, 0];
  /** For a directional one, the point that its walls are relative to. */
  readonly position: Triple = [0, 0, 0];
  /** Of length 1, or 0. */
  readonly direction: Triple = [0, 0, 0];
  range = Infinity;
  /** The square of a metre, if it weakens as a file's lights do, and otherwise 0. */
  unit = 0;
  cone: LightData['cone'] = null;
  shadows = false;
  radius = 0;
  /** A sphere around all that it reaches. */
  readonly centre: Triple = [0, 0, 0];
  reach = Infinity;

  // Set by what casts its shadows.
  /** As `frame/lights.ts` lays them out. A change makes it another array. */
  walls: Float32Array | null = null;
  /** The matrix of the uniforms at which its shadow map starts, or 0. */
  map = 0;
  /** Whether that has faded casters. */
  fades = false;

  /** `m` takes the light into the world. */
  set(
    node: SceneNode,
    { kind, power, direction: [x, y, z], range, physical, cone, shadows, radius }: LightData,
    m: Readonly<Matrix>,
  ): this {
    const { direction, position } = this;
    const unit = axisLength(m, 0);
    for (let i = 0; i < 3; i++) {
      this.power[i] = power[i]!;
      direction[i] = m[i]! * x + m[4 + i]! * y + m[8 + i]! * z;
      position[i] = m[12 + i]!;
    }
    const length = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2) || 1;
    for (let i = 0; i < 3; i++) direction[i]! /= length;
    this.node = node;
    this.directional = kind === 'directional';
    this.range = this.directional ? Infinity : Math.abs(range * unit) || 1e-30;
    this.unit = physical ? unit * unit : 0;
    this.cone = cone;
    this.shadows = !!shadows;
    this.radius = (radius ?? 0) * unit;
    this.walls = null;
    this.map = 0;
    this.fades = false;
    this.surround();
    return this;
  }

  /** Whether its shader needs more than its position, range and power. */
  get isAimed(): boolean {
    return this.directional || !!this.cone || this.unit > 0 || !!this.walls;
  }

  /** A narrow cone fits in a sphere through its tip and its rim, and a wider one in the sphere of its rim. */
  private surround(): void {
    const { range, cone, position, direction } = this;
    const cos = cone && range < Infinity ? Math.max(cone[1], 0) : 0;
    const along = cos > Math.SQRT1_2 ? range / (2 * cos) : cos && range * cos;
    this.reach = cos > Math.SQRT1_2 ? along : range * Math.sqrt(1 - cos * cos);
    for (let i = 0; i < 3; i++) this.centre[i] = position[i]! + direction[i]! * along;
  }
}
