import { BLENDS, type Blend } from '../frame/blend-modes.js';
import type { Color } from '../math/color.js';
import * as Dirty from '../scene/dirty.js';
import { aColor, boolean, number, optional, prop, type Prop } from '../scene/prop.js';
import { aBoolean, aNumber, oneOf } from '../validate/rules.js';
import type { CommonProps } from './common.js';

/** The props of every element that is drawn. */
export interface PaintProps extends CommonProps {
  /** How it is mixed with what is already there. @default 'normal' */
  blend?: Blend | undefined;
  /**
   * Whether the texture's alpha counts. To fade something, use `opacity`.
   * @default true, or as a model's material says
   */
  alpha?: boolean | undefined;
  /** Discards each pixel whose texel alpha is not above this. */
  alphaTest?: number | undefined;
  /** Multiplies the texture. Its alpha multiplies this one item's opacity. @default 0xffffff */
  color?: Color | undefined;
  /** From 0 to 1: how far the colour is mixed toward `flashColor`. @default 0 */
  flash?: number | undefined;
  /** The colour that `flash` mixes toward. @default 0xffffff */
  flashColor?: Color | undefined;
  /** Whether lights fall on it. @default true only for a model that blends normal */
  lit?: boolean | undefined;
  /** Whether it blocks the lights that have `shadows`. @default false */
  castShadow?: boolean | undefined;
  /**
   * Whether nearer things that were drawn earlier hide it.
   * @default true for a model, in a billboard, or with alpha off and a normal blend
   */
  depthTest?: boolean | undefined;
  /** Whether it hides further things that are drawn later. @default true in the solid pass */
  depthWrite?: boolean | undefined;
}

export type PaintDefaults = 'blend' | 'color' | 'flash' | 'flashColor' | 'castShadow';

export const blendProp = (change: number) => prop(oneOf(BLENDS), 'normal', change);

export const alphaProp = <T extends boolean | undefined>(initial: T): Prop<boolean | T> => ({
  rule: aBoolean,
  initial,
  change: Dirty.Geometry,
  veto: (value) =>
    typeof value === 'number'
      ? `alpha is true or false: whether the texture's alpha counts. To fade it, use opacity={${value}}.`
      : undefined,
});

export const paintProps = () => ({
  blend: blendProp(Dirty.Geometry),
  alpha: alphaProp(true),
  alphaTest: optional(aNumber, Dirty.Geometry),
  color: prop(aColor, 0xffffff, Dirty.Paint),
  flash: number(0, Dirty.Geometry),
  flashColor: prop(aColor, 0xffffff, Dirty.Geometry),
  lit: optional(aBoolean, Dirty.Geometry),
  castShadow: boolean(false, Dirty.Geometry),
  depthTest: optional(aBoolean, Dirty.Geometry),
  depthWrite: optional(aBoolean, Dirty.Geometry),
});
