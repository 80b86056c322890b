import { type Color, premultiplied } from '../../math/color.js';
import { coverageOf, type Kernel, setTexel } from '../../scene/filter-chain.js';
import { BLUR_REACH } from '../../scene/filters.js';
import { aColor } from '../../scene/prop.js';
import { aNumber } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';
import { blurred } from './gaussian.js';

/** The options of `glow()`, and the `glow` of an `Effect`. */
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

/** Its parameters are the strength, and then the colour, whose alpha is negative if the light keeps its own. */
const HALO: Kernel = {
  glsl: `color *= param(0).x;
  return param(1).a < 0. ? color : param(1) * min(coverageOf(color), 1.);`,
  run({ params }, color) {
    setTexel(color, color, params[0]);
    if (params[7]! >= 0) setTexel(color, params.subarray(4), Math.min(coverageOf(color), 1));
  },
};

export const GLOW: FilterKind<Glow> = {
  name: 'glow',
  rules: { radius: aNumber, strength: aNumber, threshold: aNumber, color: aColor },
  stepOf({ radius = 8, strength = 1, threshold = 0, color }) {
    if (!(radius > 0 && strength > 0)) return undefined;
    const params = [strength, 0, 0, 0, ...(color === undefined ? [0, 0, 0, -1] : premultiplied(color))];
    return {
      reach: radius * BLUR_REACH,
      addsLight: true,
      apply(chain) {
        const halo = blurred(chain, radius, { threshold: Math.max(threshold, 0) }).add(HALO, params);
        chain.blend(halo, color === undefined ? 'add' : 'behind');
      },
    };
  },
};

/** A filter that adds a blur of the picture's light to it, or lays a halo behind it. A number is the radius. */
export const glow = (options: number | Glow = {}): StockFilter =>
  stockFilter(GLOW, typeof options === 'number' ? { radius: options } : options);
