import { isGeometry, type Geometry } from '../../assets/geometry.js';
import type { ModelAsset, Vector } from '../../assets/model.js';
import { isColor, type Color } from '../../math/color.js';
import * as Dirty from '../../scene/dirty.js';
import { aColor, handler, isNumbers, number, optional, prop, type Prop, type ValuesOf } from '../../scene/prop.js';
import { aNumber, aSize, oneOf, rule, type Rule, type Rules } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { aModel } from '../model/source.js';
import { alphaProp, type PaintDefaults } from '../paint.js';
import { crowdProps, type CrowdProps } from '../swarm/crowd-node.js';
import { someText, styleProps, type TextStyleProps } from '../text/style.js';
import type { OverLife } from './appearance.js';
import { aRange, LAUNCH_RULES, type Launch, type Range } from './launch.js';

export interface ParticlesProps extends CrowdProps, Launch, OverLife, TextStyleProps, TreeProps<ParticlesNode> {
  /** Makes each particle a model: a glTF URL, a loaded model or a geometry. */
  model?: string | ModelAsset | Geometry | undefined;
  /** Makes each particle this text. `emit` can give each its own. */
  text?: string | number | undefined;
  /** Whether `frames` play over each particle's life, or each particle keeps a random one. @default 'life' */
  frameBy?: 'life' | 'random' | undefined;
  /** The same seed and steps give the same picture. A new seed starts the emitter again. @default 1 */
  seed?: number | undefined;
  /** How many start at once, when it mounts. @default 0 */
  burst?: number | undefined;
  /** How many start each second. @default 0 */
  rate?: number | undefined;
  /** The x at which they start. Move this, and not `x`, to leave a trail. @default 0 */
  spawnX?: Range | undefined;
  /** The y at which they start. @default 0 */
  spawnY?: Range | undefined;
  /** The z at which they start. @default 0 */
  spawnZ?: Range | undefined;
  /** In pixels a second, each second: downward, or `[x, y]` or `[x, y, z]`. @default 0 */
  gravity?: number | readonly [x: number, y: number] | Vector | undefined;
  /** Slows them: a speed falls to `exp(-drag)` of itself each second. @default 0 */
  drag?: number | undefined;
  /** While this many are alive, no more start. @default 1000000 */
  limit?: number | undefined;
  /** Runs when the last particle has died, and there is no `rate`. */
  onComplete?: (() => void) | undefined;
}

/** What `emit` can set for the particles that it starts. */
export interface EmitOverrides extends Launch {
  /** In the emitter's own space. */
  x?: Range | undefined;
  /** The y at which these start. */
  y?: Range | undefined;
  /** The z at which these start. */
  z?: Range | undefined;
  /** Multiplies the emitter's. */
  color?: Color | undefined;
  /** What these say. */
  text?: string | number | undefined;
}

export interface ParticlesNode extends NodeOf<
  ParticlesProps,
  PaintDefaults | 'seed' | 'burst' | 'rate' | 'drag' | 'limit'
> {
  /** How many are alive. */
  readonly count: number;
  /** Starts more. */
  emit(count?: number, overrides?: EmitOverrides): void;
}

export const emitRules = (): Rules<EmitOverrides> => ({
  ...LAUNCH_RULES,
  x: aRange,
  y: aRange,
  z: aRange,
  color: aColor,
  text: someText,
});

const listOf = <T>(what: string, accepts: (item: unknown) => boolean) =>
  optional(
    rule<readonly T[]>(
      `a list of one or more ${what}`,
      (list) => Array.isArray(list) && list.length > 0 && list.every(accepts),
    ),
    Dirty.Geometry,
  );

const launchProps = () =>
  Object.fromEntries(Object.entries<Rule<unknown>>(LAUNCH_RULES).map(([name, each]) => [name, optional(each, 0)])) as {
    [Name in keyof Launch]-?: Prop<Launch[Name]>;
  };

export const particlesProps = () => ({
  ...crowdProps(),
  ...launchProps(),
  ...styleProps(),
  alpha: alphaProp(undefined),
  model: optional(
    rule<string | ModelAsset | Geometry>(
      'a URL, a loaded model or a geometry',
      (value) => aModel.accepts(value) || isGeometry(value),
    ),
    Dirty.Geometry,
  ),
  text: optional(someText, Dirty.Geometry),
  frameBy: prop(oneOf(['life', 'random']), 'life', Dirty.Geometry),
  seed: number(1, 0),
  burst: number(0, 0),
  rate: number(0, 0),
  spawnX: optional(aRange, 0),
  spawnY: optional(aRange, 0),
  spawnZ: optional(aRange, 0),
  gravity: prop(
    rule<number | readonly number[]>(
      'a number, [x, y] or [x, y, z]',
      (value) => aNumber.accepts(value) || isNumbers(value, 2) || isNumbers(value, 3),
    ),
    0,
    0,
  ),
  drag: prop(aSize, 0, 0),
  limit: prop(aSize, 1e6, 0),
  colorOverLife: listOf<Color>('colours', isColor),
  sizeOverLife: listOf<number>('numbers', (item) => aNumber.accepts(item)),
  opacityOverLife: listOf<number>('numbers', (item) => aNumber.accepts(item)),
  onComplete: handler<[]>(),
});

export type ParticlesValues = ValuesOf<ReturnType<typeof particlesProps>>;
