import { Box } from '../../math/box.js';
import { ANGLE, DIRECTION, LIFE, PICK, SIZE, SPEED, SPEED_Z, SPIN, SPREAD, X, Y, Z, type Ranges } from './launch.js';

/** The floats of one particle. `pick` is a random number from 0 to 1, or the index of its text. */
export const PARTICLE = {
  size: 13,
  place: 0,
  velocity: 3,
  age: 6,
  life: 7,
  width: 8,
  angle: 9,
  spin: 10,
  pick: 11,
  color: 12,
} as const;

const { size: STRIDE, velocity: VELOCITY, age: AGE, life: LIFE_AT, angle: ANGLE_AT, spin: SPIN_AT } = PARTICLE;

/**
 * The live particles of one emitter, oldest first, whatever they look like. They follow the exact solution for constant
 * gravity and drag, so the size of the steps does not bend their paths.
 */
export class Motion {
  data = new Float32Array(0);
  count = 0;
  limit = 0;
  drag = 0;
  readonly gravity = new Float64Array(3);
  /** Around their positions. */
  readonly box = new Box();
  // Numbers that are not small integers go between the methods in arrays, where they are not boxed.
  private readonly seed = new Int32Array(1);
  private readonly drawn = new Float64Array(PICK + 1);
  /** For one step: its seconds, what is left of a velocity, and how far a unit of velocity and of gravity take a particle. */
  private readonly step = new Float64Array(4);
  /** The part of a particle that the rate has yet to make up. */
  private readonly owed = new Float64Array(1);

  get capacity(): number {
    return this.data.length / STRIDE;
  }

  restart(seed: number): void {
    this.count = this.owed[0] = 0;
    this.seed[0] = Math.imul(seed, 0x9e3779b1) ^ ((seed % 1) * 2 ** 31);
    this.box.clear();
  }

  /** Past the limit, it makes no more. A `pick` below 0 is random. */
  burst(count: number, ranges: Ranges, color: number, pick: number): void {
    for (let i = 0; i < count && this.count < this.limit; i++) {
      const at = this.spawn(ranges, color);
      if (pick >= 0) this.data[at + PARTICLE.pick] = pick;
      if (this.data[at + LIFE_AT]! > 0) this.keep(at);
    }
  }

  /** Moves all on, drops the dead, and makes `rate` a second, each as old as it would be by now. */
  advance(seconds: number, rate: number, ranges: Ranges): void {
    const { step, owed, count } = this;
    step[0] = seconds;
    this.solve();
    this.count = 0;
    this.box.clear();
    for (let i = 0; i < count; i++) this.move(i * STRIDE);

    if (!(rate > 0)) return;
    const due = Math.floor((owed[0]! += rate * seconds) + 1e-9);
    owed[0]! -= due;
    const alive = Math.ceil(Math.max(ranges.least[LIFE]!, ranges.most[LIFE]!) * rate);
    for (let left = Math.min(due, alive, this.limit * 4) - 1; left >= 0 && this.count < this.limit; left--) {
      step[0] = Math.max(left + owed[0]!, 0) / rate;
      this.solve();
      this.move(this.spawn(ranges, 0xffffff));
    }
  }

  private solve(): void {
    const { step, drag } = this;
    const seconds = step[0]!;
    const slowed = drag * seconds > 1e-6;
    step[1] = slowed ? Math.exp(-drag * seconds) : 1;
    step[2] = slowed ? (1 - step[1]) / drag : seconds;
    step[3] = slowed ? (seconds - step[2]) / drag : (seconds * seconds) / 2;
  }

  /** Takes a step, and keeps the particle if it lives. */
  private move(at: number): void {
    const { data, step, gravity } = this;
    // Ages are rounded at each step, and one that is nearly up is up.
    if (!((data[at + AGE]! += step[0]!) < data[at + LIFE_AT]! * (1 - 1e-5))) return;
    for (let axis = 0; axis < 3; axis++) {
      const velocity = data[at + VELOCITY + axis]!;
      data[at + axis]! += velocity * step[2]! + gravity[axis]! * step[3]!;
      data[at + VELOCITY + axis] = velocity * step[1]! + gravity[axis]! * step[2]!;
    }
    data[at + ANGLE_AT]! += data[at + SPIN_AT]! * step[0]!;
    this.keep(at);
  }

  private keep(at: number): void {
    const { data, box } = this;
    const to = this.count++ * STRIDE;
    if (to !== at) for (let i = 0; i < STRIDE; i++) data[to + i] = data[at + i]!;
    if (data[to]! < box.left) box.left = data[to]!;
    if (data[to]! > box.right) box.right = data[to]!;
    if (data[to + 1]! < box.top) box.top = data[to + 1]!;
    if (data[to + 1]! > box.bottom) box.bottom = data[to + 1]!;
    if (data[to + 2]! < box.far) box.far = data[to + 2]!;
    if (data[to + 2]! > box.near) box.near = data[to + 2]!;
  }

  /** Writes a new particle after the last, and returns where. */
  private spawn({ least, most }: Ranges, color: number): number {
    const { drawn, seed } = this;
    for (let i = 0; i < drawn.length; i++) {
      // A counter through a 32-bit hash.
      let bits = (seed[0] = seed[0]! + 0x6d2b79f5);
      bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
      bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
      drawn[i] = least[i]! + (most[i]! - least[i]!) * ((bits >>> 8) / 2 ** 24);
    }
    if (this.count === this.capacity) {
      const { data: old } = this;
      (this.data = new Float32Array(Math.max(old.length * 2, 64 * STRIDE))).set(old);
    }
    const { data } = this;
    const at = this.count * STRIDE;
    const heading = drawn[DIRECTION]! + drawn[SPREAD]!;
    data[at] = drawn[X]!;
    data[at + 1] = drawn[Y]!;
    data[at + 2] = drawn[Z]!;
    data[at + VELOCITY] = Math.cos(heading) * drawn[SPEED]!;
    data[at + VELOCITY + 1] = Math.sin(heading) * drawn[SPEED]!;
    data[at + VELOCITY + 2] = drawn[SPEED_Z]!;
    data[at + AGE] = 0;
    data[at + LIFE_AT] = drawn[LIFE]!;
    data[at + PARTICLE.width] = drawn[SIZE]!;
    data[at + ANGLE_AT] = drawn[ANGLE]!;
    data[at + SPIN_AT] = drawn[SPIN]!;
    data[at + PARTICLE.pick] = drawn[PICK]!;
    data[at + PARTICLE.color] = color;
    return at;
  }
}
