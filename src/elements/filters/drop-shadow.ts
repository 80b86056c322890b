import { premultiplied } from '../../math/color.js';
import { type Kernel, setTexel } from '../../scene/filter-chain.js';
import { BLUR_REACH } from '../../scene/filters.js';
import { aColor } from '../../scene/prop.js';
import { aNumber } from '../../validate/rules.js';
import type { Shadow } from '../paints/shadow.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';
import { blurred } from './gaussian.js';

/** Its parameter is the colour. */
const SILHOUETTE: Kernel = {
  glsl: 'return param(0) * color.a;',
  run: ({ params }, color) => setTexel(color, params, color[3]),
};

const DROP_SHADOW: FilterKind<Shadow> = {
  name: 'dropShadow',
  rules: { x: aNumber, y: aNumber, blur: aNumber, color: aColor },
  stepOf({ x = 0, y = 0, blur = 0, color = 0 }) {
    const sigma = Math.max(blur, 0);
    const params = premultiplied(color);
    return {
      reach: sigma * BLUR_REACH,
      offset: { x, y },
      apply(chain) {
        const offset = chain.scale.vectorOf({ x, y });
        chain.blend(blurred(chain, sigma, { offset }).add(SILHOUETTE, params), 'behind');
      },
    };
  },
};

/** A filter that lays the picture's shadow behind it, as CSS's `drop-shadow()` does. */
export const dropShadow = (options: Shadow = {}): StockFilter => stockFilter(DROP_SHADOW, options);
