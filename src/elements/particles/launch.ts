import { isNumbers } from '../../scene/prop.js';
import { aNumber, rule, type Rules } from '../../validate/rules.js';

/** One value for all, or `[min, max]` for a random one each. */
export type Range = number | readonly [min: number, max: number];

/** How a particle starts. Each is a prop, and can be overridden in `emit`. */
export interface Launch {
  /** How long each lives, in seconds. @default 1 */
  life?: Range | undefined;
  /** How fast each starts, in pixels a second. @default 100 */
  speed?: Range | undefined;
  /** The way that they go, in radians. 0 is to the right. @default 0 */
  direction?: Range | undefined;
  /** The whole angle of the fan around `direction`. @default a full turn, or 0 with a direction */
  spread?: number | undefined;
  /** Toward the viewer, in pixels a second. @default 0 */
  speedZ?: Range | undefined;
  /** A picture's width or a model's longest side, in pixels. @default the picture's or the model's own */
  size?: Range | undefined;
  /** The rotation that it starts with. @default 0 */
  angle?: Range | undefined;
  /** In radians a second. A model tumbles. @default 0 */
  spin?: Range | undefined;
}

export const aRange = /* @__PURE__ */ rule<Range>(
  'a number or [min, max]',
  (value) => typeof value === 'number' || isNumbers(value, 2),
);

export const LAUNCH_RULES: Rules<Launch> = {
  life: aRange,
  speed: aRange,
  direction: aRange,
  spread: aNumber,
  speedZ: aRange,
  size: aRange,
  angle: aRange,
  spin: aRange,
};

/** The order of the values in `Ranges`. */
export const [X, Y, Z, LIFE, SPEED, DIRECTION, SPREAD, SPEED_Z, SIZE, ANGLE, SPIN, PICK] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
] as const;

/** The least and the most of each value that a particle starts with. A size of -1 is its own. */
export class Ranges {
  readonly least = new Float64Array(PICK + 1);
  readonly most = new Float64Array(PICK + 1);

  read(launch: Launch, x: Range = 0, y: Range = 0, z: Range = 0): this {
    const { life = 1, speed = 100, direction, speedZ = 0, size = -1, angle = 0, spin = 0 } = launch;
    const { spread = direction === undefined ? 2 * Math.PI : 0 } = launch;
    const all: Range[] = [
      x,
      y,
      z,
      life,
      speed,
      direction ?? 0,
      [-spread / 2, spread / 2],
      speedZ,
      size,
      angle,
      spin,
      [0, 1],
    ];
    for (const [i, range] of all.entries())
      [this.least[i], this.most[i]] = typeof range === 'number' ? [range, range] : range;
    return this;
  }
}
