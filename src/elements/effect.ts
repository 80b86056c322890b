import { effectFeature } from '../features/effect/index.js';
import type { Blend } from '../frame/blend-modes.js';
import { chain, type ColorMatrix } from '../math/color-matrix.js';
import * as Dirty from '../scene/dirty.js';
import { type Filters, spreadBy } from '../scene/filters.js';
import type { Grouping } from '../scene/grouping.js';
import { isNumbers, number, optional, type ValuesOf } from '../scene/prop.js';
import { faultOfOptions, rule } from '../validate/rules.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { blur } from './filters/blur.js';
import { type Filter, filtersProp, stepsOf } from './filters/filter.js';
import { gaussianFeature } from './filters/gaussian.js';
import { type Glow, GLOW, glow } from './filters/glow.js';
import { GroupingNode } from './group.js';
import { blendProp } from './paint.js';
import { aShader, vetoColors } from './shader/rule.js';
import type { Shader } from './shader/shader.js';
import { captureProps, type CaptureProps } from './translucent.js';

export interface EffectProps extends CaptureProps, TreeProps<EffectNode> {
  /** A standard deviation in its own pixels, as in CSS. @default 0 */
  blur?: number | undefined;
  /** A radius, or `{ radius, strength, threshold, color }`. */
  glow?: number | Glow | false | undefined;
  /** Twenty numbers, such as `greyscale()` gives, or a list of such matrices to apply in turn. */
  colorMatrix?: ColorMatrix | readonly ColorMatrix[] | undefined;
  /** The result of calling a function from `createShader`. */
  shader?: Shader | undefined;
  /** Filters that run in order, after those four: stock ones such as `outline()`, colour matrices and shaders. */
  filters?: readonly Filter[] | undefined;
  /** How far past the contents a shader draws, and reads the backdrop. @default 0 */
  padding?: number | undefined;
  /** How the picture is laid down. @default 'normal' */
  blend?: Blend | undefined;
}

export interface EffectNode extends NodeOf<EffectProps, 'blur' | 'padding' | 'blend' | 'flatten'> {}

const aGlow = /* @__PURE__ */ rule<number | Glow | false>(
  'a radius, or { radius, strength, threshold, color }',
  (value) => value === false || typeof value === 'number' || !faultOfOptions('glow', value as Glow, GLOW.rules),
);

const aColorMatrix = /* @__PURE__ */ rule<ColorMatrix | readonly ColorMatrix[]>(
  '20 numbers in four rows, such as greyscale() gives, or a list of such matrices',
  (value) => isNumbers(value, 20) || (Array.isArray(value) && value.every((item) => isNumbers(item, 20))),
);

// A change of `Dirty.Transform` asks for a frame with no sort, and has a number that is not finite hide the contents.
const effectProps = () => ({
  ...captureProps(),
  blend: blendProp(Dirty.Order),
  blur: number(0, Dirty.Transform),
  glow: optional(aGlow, Dirty.Transform),
  colorMatrix: optional(aColorMatrix, Dirty.Transform),
  shader: { ...optional(aShader, Dirty.Transform), veto: vetoColors },
  filters: filtersProp('filters', Dirty.Transform, true),
  padding: number(0, Dirty.Transform),
});

type Values = ValuesOf<ReturnType<typeof effectProps>>;

function filtersOf(values: Values): Filters | undefined {
  const { colorMatrix = [], shader, filters = [], padding } = values;
  const matrices = (typeof colorMatrix[0] === 'number' ? [colorMatrix] : colorMatrix) as readonly ColorMatrix[];
  const list = [
    blur(values.blur),
    !!values.glow && glow(values.glow),
    matrices.length > 0 && matrices.reduce(chain),
    shader as Shader | undefined,
  ];
  return stepsOf([...list, ...filters], Math.max(padding, 0));
}

/** What the order goes by: whether a translucent around it can be packed, and whether it needs all its contents. */
const traitsOf = (filters: Filters = []) =>
  `${filters.some(({ addsLight }) => addsLight)} ${filters.some(({ readsBounds }) => readsBounds)}`;

class EffectElement extends GroupingNode<Values> {
  override onChange(name: string, old: unknown): void {
    const before = this.grouping!.filters;
    super.onChange(name, old);
    const after = this.grouping!.filters;
    if (!before !== !after || traitsOf(before) !== traitsOf(after)) this.markDirty(Dirty.Order);
  }

  /** The items of the last sort hold the same object, and so see each new filter. */
  protected override group(): Grouping {
    const { sort, flatten, blend, depthWrite } = this.values;
    const filters = filtersOf(this.values);
    return Object.assign(this.grouping ?? {}, {
      sort,
      translucent: true,
      isolate: true,
      flatten,
      blend,
      depthWrite,
      filters,
      spread: spreadBy,
    });
  }
}

/** Draws its children as one picture, and filters that: by `blur`, `glow`, `colorMatrix` and `shader`, and then by `filters`. */
export const Effect: SceneElement<EffectProps> = /* @__PURE__ */ defineElement(
  'Effect',
  EffectElement,
  /* @__PURE__ */ effectProps(),
  [effectFeature, gaussianFeature],
);
