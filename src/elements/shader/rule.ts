import { optional, type Prop } from '../../scene/prop.js';
import { isRecord, rule } from '../../validate/rules.js';
import type { SpriteShader } from './shader.js';

export const aShader = /* @__PURE__ */ rule<SpriteShader>(
  'a call of what createShader() gave, such as shader={ripple()}',
  (value) => isRecord(value) && 'variant' in value,
);

/** A colour among its uniforms is read only now, when there is a root to read it. */
export const vetoColors = (value: unknown): string | undefined =>
  aShader.accepts(value) ? value.veto(value) : undefined;

/** The `shader` of what is drawn straight, with no capture. */
export const shaderProp = (change: number): Prop<SpriteShader | undefined> => ({
  ...optional(aShader, change),
  veto: (value) =>
    aShader.accepts(value) && value.variant.code.readsBackdrop
      ? 'Only an <Effect> has a backdrop().'
      : vetoColors(value),
});
