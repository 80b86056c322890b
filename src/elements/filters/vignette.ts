import { clamp01, type Color, premultiplied } from '../../math/color.js';
import type { Kernel } from '../../scene/filter-chain.js';
import { aColor } from '../../scene/prop.js';
import { aNumber } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';

/** The options of `vignette()`. */
export interface VignetteOptions {
  /** From 0 to 1: how much of the colour the corners get. 0.5 by default. */
  strength?: number | undefined;
  /** Black by default. */
  color?: Color | undefined;
}

/** As a share of the way from the middle to a corner: up to here, nothing changes. */
const CLEAR = 0.3;

/** Its parameter is what is laid over the corners. The picture keeps its alpha. */
const DARKEN: Kernel = {
  inPlane: true,
  glsl: `float far = length((own - bounds.xy) / bounds.zw - .5) * sqrt(2.);
  vec4 paint = param(0) * smoothstep(${CLEAR}, 1., far);
  return vec4(color.rgb * (1. - paint.a) + paint.rgb * color.a, color.a);`,
  run({ own, bounds, params }, color) {
    const far =
      Math.hypot((own.x - bounds[0]!) / bounds[2]! - 0.5, (own.y - bounds[1]!) / bounds[3]! - 0.5) * Math.SQRT2;
    const along = clamp01((far - CLEAR) / (1 - CLEAR));
    const share = along * along * (3 - 2 * along);
    for (let i = 0; i < 3; i++) color[i] = color[i]! * (1 - params[3]! * share) + params[i]! * share * color[3];
  },
};

const VIGNETTE: FilterKind<VignetteOptions> = {
  name: 'vignette',
  rules: { strength: aNumber, color: aColor },
  stepOf({ strength = 0.5, color = 0 }) {
    const paint = premultiplied(color).map((channel) => channel * clamp01(strength));
    return strength > 0
      ? { inPlane: true, readsBounds: true, apply: (chain) => chain.recolor(DARKEN, paint) }
      : undefined;
  },
};

/** A filter that tints the picture more and more towards the corners of its box. */
export const vignette = (options: VignetteOptions = {}): StockFilter => stockFilter(VIGNETTE, options);
