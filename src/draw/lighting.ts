import type { Lamp } from '../assets/model.js';
import { axisLength, IDENTITY, identity, invert, type Matrix } from '../math/matrix.js';
import type { Lens } from '../scene/lens.js';
import type { LampSink, LightSource, Scene } from '../scene/scene.js';
import { warn } from '../scene/warn.js';
import { Pool } from './pool.js';

/** Directional and point lights under one camera. More would not fit the uniforms that WebGL2 promises. */
export const MOST_LAMPS = 32;

const daylight = (kind: Lamp['kind'], power: number): Lamp => ({
  kind,
  power: [power, power, power],
  direction: [0.35, 0.6, -0.72],
  range: Infinity,
  physical: false,
  cone: null,
});
const DAYLIGHT = [/* @__PURE__ */ daylight('ambient', 0.35), /* @__PURE__ */ daylight('directional', 0.8)];

/** The world under one camera, as shaders need it in this frame. */
export class Lighting implements LampSink {
  lens: Lens | null = null;
  /** From the world onto the canvas, and back. */
  projection = IDENTITY;
  readonly inverse = identity();
  /**
   * Sixteen floats that start with the ambient light and the count of the lamps, then sixteen for each of those:
   * (power, is a point), (direction, 1 / range), (position, the square of its unit or 0), and the cone's scale and offset.
   */
  readonly lamps = new Float32Array((1 + MOST_LAMPS) * 16);
  /** Whether an ambient or directional light has taken over from the default. */
  hasSky = false;
  overflows = false;
  /** How many models have brought a sun of their file's, and whether the one being admitted has. */
  suns = 0;
  private sunny = false;

  readonly admit = (light: LightSource): void => {
    if (light.space!.lens === this.lens && light.sound && light.shown) light.shine(this);
    this.suns += Number(this.sunny);
    this.sunny = false;
  };

  /** Each file's sun is exposed to light a scene alone, so those of several models are averaged. */
  shareSuns(): void {
    const { lamps } = this;
    for (let at = 16; this.suns > 1 && at <= lamps[3]! * 16; at += 16) {
      if (lamps[at + 3] === 0 && lamps[at + 11]! > 0) for (let i = at; i < at + 3; i++) lamps[i]! /= this.suns;
    }
  }

  add({ kind, power, direction, range, physical, cone }: Lamp, m: Readonly<Matrix>): void {
    const { lamps } = this;
    this.hasSky ||= kind !== 'point';
    if (kind === 'ambient') {
      for (let i = 0; i < 3; i++) lamps[i]! += power[i]!;
      return;
    }
    if ((this.overflows ||= lamps[3] === MOST_LAMPS)) return;
    this.sunny ||= physical && kind === 'directional';
    const at = ++lamps[3]! * 16;
    const unit = axisLength(m, 0);
    let length = 0;
    for (let i = 0; i < 3; i++) {
      lamps[at + i] = power[i]!;
      length += (lamps[at + 4 + i] = m[i]! * direction[0] + m[4 + i]! * direction[1] + m[8 + i]! * direction[2]) ** 2;
      lamps[at + 8 + i] = m[12 + i]!;
    }
    for (let i = 0; i < 3; i++) lamps[at + 4 + i]! /= Math.sqrt(length) || 1;
    lamps[at + 3] = kind === 'point' ? 1 : 0;
    lamps[at + 7] = 1 / (range * unit || 1e-9);
    lamps[at + 11] = physical ? unit * unit : 0;
    lamps[at + 12] = cone ? 1 / Math.max(cone[0] - cone[1], 1e-3) : 0;
    lamps[at + 13] = cone ? -cone[1] * lamps[at + 12]! : 1;
  }
}

/** The lighting of each camera that a frame needs one for. */
export class Lightings {
  private readonly pool = new Pool(() => new Lighting());

  constructor(private readonly scene: Scene) {}

  nextFrame(): void {
    this.pool.length = 0;
  }

  of(lens: Lens | null): Lighting {
    const { pool, scene } = this;
    for (let i = 0; i < pool.length; i++) if (pool.at(i).lens === lens) return pool.at(i);
    const lighting = pool.take();
    lighting.lens = lens;
    invert(lighting.inverse, (lighting.projection = lens?.projection ?? IDENTITY));
    lighting.lamps.fill(0, 0, 4);
    lighting.hasSky = lighting.overflows = false;
    lighting.suns = 0;
    scene.lights.forEach(lighting.admit);
    lighting.shareSuns();
    if (lighting.overflows && scene.firstWarning('lamps')) {
      warn(`Only the first ${MOST_LAMPS} directional and point lights under one camera count.`);
    }
    if (!lighting.hasSky) for (let i = 0; i < DAYLIGHT.length; i++) lighting.add(DAYLIGHT[i]!, IDENTITY);
    return lighting;
  }
}
