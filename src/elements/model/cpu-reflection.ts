import { type Lighting, type Texel, Vector } from '../../features/mesh/cpu-stage.js';
import { LEAST_ROUGHNESS } from './reflection.js';

/** `reflection.ts` on the CPU. */
export class Reflection {
  private normal!: Vector;
  private readonly eye = new Vector();
  private readonly halfway = new Vector();
  private spread = 1;
  /** Red, green and blue of `headOn`, of `atGraze` and of `turnedBack`. */
  private readonly sums = new Float64Array(9);

  constructor(private readonly lighting: Lighting) {}

  /** Turns a base colour into the light that it gives back, in place. Returns the light that falls straight on it. */
  reflect(color: Texel, at: Vector, normal: Vector, metalness: number, roughness: number): Float64Array {
    const { lighting, sums } = this;
    const a = Math.max(roughness, LEAST_ROUGHNESS) ** 2;
    const seen = Math.max((this.normal = normal).dot(this.eye.copy(lighting.towardEye(at))), 0);
    this.spread = a * a;
    sums.fill(0);
    const direct = lighting.lightAt(at, normal, false, this.mirror);
    const gloss = 1 - this.spread ** 2;
    const gain =
      a * Math.max(0.733 - 0.758 * a + seen * (-0.036 + a * (2.719 + 0.13 * a) + seen * (0.404 * a - 0.995)), 0);
    for (let i = 0; i < 3; i++) {
      const tint = 0.04 * gloss * (1 - metalness) + color[i]! * metalness;
      const mirrored = tint * sums[i]! + (gloss * (1 - metalness) + metalness) * sums[3 + i]!;
      color[i] = color[i]! * (1 - metalness) * (direct[i]! - gloss * sums[6 + i]!) + mirrored * (1 + tint * gain);
    }
    return direct;
  }

  private readonly mirror = (power: ArrayLike<number>, toward: Vector): void => {
    const { normal, eye, spread, sums } = this;
    const halfway = this.halfway.copy(toward).addScaled(eye, 1).normalize();
    const [lit, seen] = [Math.max(normal.dot(toward), 0), Math.max(normal.dot(eye), 0)];
    const graze = (1 - eye.dot(halfway)) ** 5;
    const peak = 1 + normal.dot(halfway) ** 2 * (spread - 1);
    const masking =
      lit * Math.sqrt(spread + (1 - spread) * seen ** 2) + seen * Math.sqrt(spread + (1 - spread) * lit ** 2);
    const lobe = (spread * 0.5) / (peak * peak * Math.max(masking, 1e-6));
    for (let i = 0; i < 3; i++) {
      sums[i]! += power[i]! * lobe * (1 - graze);
      sums[3 + i]! += power[i]! * lobe * graze;
      sums[6 + i]! += power[i]! * (0.04 + 0.96 * graze);
    }
  };
}
