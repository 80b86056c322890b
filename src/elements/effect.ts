import { effectFeature } from '../features/effect/index.js';
import type { Blend } from '../frame/blend-modes.js';
import { isColor, premultiplied, type Color } from '../math/color.js';
import { chain, type ColorMatrix } from '../math/color-matrix.js';
import * as Dirty from '../scene/dirty.js';
import type { Filters, Halo } from '../scene/filters.js';
import type { Grouping } from '../scene/grouping.js';
import { isNumbers, number, optional, type ValuesOf } from '../scene/prop.js';
import { isRecord, rule } from '../validate/rules.js';
import type { NodeOf, TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { GroupingNode } from './group.js';
import { blendProp } from './paint.js';
import { aShader, vetoColors } from './shader/rule.js';
import type { Shader } from './shader/shader.js';
import { captureProps, type CaptureProps } from './translucent.js';

/** The `glow` of an `Effect`. */
export interface Glow {
  /** A standard deviation, as `blur` is. 8 by default. */
  radius?: number | undefined;
  /** 1 by default. */
  strength?: number | undefined;
  /** From 0 to 1: only what is brighter than this glows. */
  threshold?: number | undefined;
  /** A halo of this colour lies behind the picture. With none, the picture's own light is added to it. */
  color?: Color | undefined;
}

export interface EffectProps extends CaptureProps, TreeProps<EffectNode> {
  /** A standard deviation in its own pixels, as in CSS. @default 0 */
  blur?: number | undefined;
  /** A radius, or `{ radius, strength, threshold, color }`. */
  glow?: number | Glow | false | undefined;
  /** Twenty numbers, such as `greyscale()` gives, or a list of such matrices to apply in turn. */
  colorMatrix?: ColorMatrix | readonly ColorMatrix[] | undefined;
  /** The result of calling a function from `createShader`. */
  shader?: Shader | undefined;
  /** How far past the contents the shader draws, and reads the backdrop. @default 0 */
  padding?: number | undefined;
  /** How the picture is laid down. @default 'normal' */
  blend?: Blend | undefined;
}

export interface EffectNode extends NodeOf<EffectProps, 'blur' | 'padding' | 'blend' | 'flatten'> {}

const isGlowField = ([name, value]: [string, unknown]) =>
  name === 'color'
    ? value === undefined || isColor(value)
    : ['radius', 'strength', 'threshold'].includes(name) && (value === undefined || typeof value === 'number');

const aGlow = /* @__PURE__ */ rule<number | Glow | false>(
  'a radius, or { radius, strength, threshold, color }',
  (value) =>
    value === false || typeof value === 'number' || (isRecord(value) && Object.entries(value).every(isGlowField)),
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
  padding: number(0, Dirty.Transform),
});

type Values = ValuesOf<ReturnType<typeof effectProps>>;

function haloOf(glow: number | Glow): Halo | undefined {
  const { radius = 8, strength = 1, threshold = 0, color }: Glow = typeof glow === 'number' ? { radius: glow } : glow;
  if (!(radius > 0 && strength > 0)) return undefined;
  return { radius, strength, threshold, color: color === undefined ? undefined : premultiplied(color) };
}

function filtersOf({ blur, glow, colorMatrix = [], shader, padding }: Values): Filters | undefined {
  const list = (typeof colorMatrix[0] === 'number' ? [colorMatrix] : colorMatrix) as readonly ColorMatrix[];
  const filters = {
    blur: Math.max(blur, 0),
    glow: haloOf(glow || 0),
    colorMatrix: list.length > 0 ? list.reduce(chain) : undefined,
    shader,
    padding: shader ? Math.max(padding, 0) : 0,
  };
  return filters.blur > 0 || filters.glow || filters.colorMatrix || shader ? filters : undefined;
}

class EffectElement extends GroupingNode<Values> {
  override onChange(name: string, old: unknown): void {
    const before = this.grouping!.filters;
    super.onChange(name, old);
    const after = this.grouping!.filters;
    // These decide whether a translucent around it can be packed.
    if (!before?.shader !== !after?.shader || !before?.glow !== !after?.glow) this.markDirty(Dirty.Order);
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
    });
  }
}

/** Draws its children as one picture, and filters that: `blur`, then `glow`, then `colorMatrix`, then `shader`. */
export const Effect: SceneElement<EffectProps> = /* @__PURE__ */ defineElement(
  'Effect',
  EffectElement,
  /* @__PURE__ */ effectProps(),
  [effectFeature],
);
