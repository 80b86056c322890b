// An outline is the picture's alpha, grown by a disc. One pass finds how far the picture is along each row, and the next
// finds the nearest of those rows. Distances are smooth, so a wide outline needs them only at every few pixels.
import { FAINT } from '../../frame/tables.js';
import { clamp01, type Color, premultiplied } from '../../math/color.js';
import { COPY, type Kernel, setTexel } from '../../scene/filter-chain.js';
import { MAX_SPREAD } from '../../scene/filters.js';
import { aColor } from '../../scene/prop.js';
import { aNumber } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';

/** The options of `outline()`. */
export interface OutlineOptions {
  /** How far it reaches past the picture. 1 by default. */
  width?: number | undefined;
  /** Black by default. */
  color?: Color | undefined;
}

/** In device pixels: an outline has its distances at every second pixel from twice this width on, and so on. */
const WIDTH_TO_A_STEP = 6;

/**
 * Its parameter is how many pixels it looks each way. It gives the highest alpha among those, and the distance to that
 * as a share of how far it looked, in two bytes. A pixel that is half as opaque counts as half a pixel further off.
 */
const ALONG_ROWS: Kernel = {
  glsl: `float reach = param(0).x, peak = 0., sum = 0.;
  for (float i = 0.; i <= reach; i++) {
    peak = max(peak, max(fetch(at + vec2(i, 0)).a, fetch(at - vec2(i, 0)).a));
    sum += peak;
  }
  float far = 255. * (1. - sum / max(peak, ${FAINT}) / (reach + 1.));
  return vec4(floor(far) / 255., fract(far), 0, peak);`,
  run(pixel, color) {
    const { x, y } = pixel.at;
    const reach = pixel.params[0]!;
    let [peak, sum] = [0, 0];
    for (let i = 0; i <= reach; i++) {
      peak = Math.max(peak, pixel.fetch(x + i, y)[3], pixel.fetch(x - i, y)[3]);
      sum += peak;
    }
    const far = 255 * (1 - sum / Math.max(peak, FAINT) / (reach + 1));
    setTexel(color, [Math.floor(far) / 255, far % 1, 0, peak]);
  },
};

/**
 * Its parameters are how far it and `ALONG_ROWS` look, the width, and the length of a ramp that is 0.5 at the outline's
 * edge. It gives that ramp and the alpha of the row that covers most.
 */
const NEAREST_ROW: Kernel = {
  glsl: `float reach = param(0).x, width = param(0).y, ramp = param(0).z;
  // From here to the centre of the nearest row.
  float past = floor(at.y + .25) + .5 - at.y;
  vec4 above = vec4(0), row = fetch(at + vec2(0, past - reach));
  for (float i = -reach; i <= reach; i++) {
    vec4 below = fetch(at + vec2(0, past + i + 1.)), outer = i < 0. ? above : i > 0. ? below : row;
    // A row that is fainter than the next one out is the smooth edge of that.
    float strength = max(row.a, outer.a), share = row.a / max(strength, ${FAINT});
    vec2 bytes = mix(outer.rg, row.rg, share), away = vec2((bytes.x + bytes.y / 255.) * (reach + 1.), abs(past + i) + 1. - share);
    float inside = clamp(.5 + (width + .5 - length(away)) / ramp, 0., 1.);
    if (inside * strength > color.r * color.a) color = vec4(inside, 0, 0, strength);
    above = row;
    row = below;
  }
  return color;`,
  run(pixel, color) {
    const { at, params } = pixel;
    const [reach, width, ramp] = [params[0]!, params[1]!, params[2]!];
    const past = Math.floor(at.y + 0.25) + 0.5 - at.y;
    const rows = Array.from({ length: 2 * reach + 3 }, (_, i) => {
      const [high, low, , alpha] = pixel.fetch(at.x, at.y + past + i - reach - 1);
      return { across: (high + low / 255) * (reach + 1), alpha: i === 0 ? 0 : alpha };
    });
    color.fill(0);
    for (let i = -reach; i <= reach; i++) {
      const [row, outer] = [rows[i + reach + 1]!, rows[i + reach + 1 + Math.sign(i)]!];
      const strength = Math.max(row.alpha, outer.alpha);
      const share = row.alpha / Math.max(strength, FAINT);
      const away = Math.hypot(outer.across + (row.across - outer.across) * share, Math.abs(past + i) + 1 - share);
      const inside = clamp01(0.5 + (width + 0.5 - away) / ramp);
      if (inside * strength > color[0] * color[3]) setTexel(color, [inside, 0, 0, strength]);
    }
  },
};

/** Turns that ramp into an edge. Its parameters are the colour, and the ramp's length. */
const EDGE: Kernel = {
  glsl: 'return param(0) * color.a * clamp(.5 + (color.r - .5) * param(1).x, 0., 1.);',
  run: ({ params }, color) => setTexel(color, params, color[3] * clamp01(0.5 + (color[0] - 0.5) * params[4]!)),
};

const OUTLINE: FilterKind<OutlineOptions> = {
  name: 'outline',
  rules: { width: aNumber, color: aColor },
  stepOf({ width: ownWidth = 1, color = 0 }) {
    if (!(ownWidth > 0)) return undefined;
    const paint = premultiplied(color);
    return {
      reach: ownWidth,
      apply(chain) {
        const width = Math.min(ownWidth * chain.scale.density, MAX_SPREAD);
        const step = Math.max(Math.floor(width / WIDTH_TO_A_STEP), 1);
        const ramp = step > 1 ? step * 3 : 1;
        const reach = Math.ceil(width + (ramp - 1) / 2);
        const rows = chain.store(chain.read(chain.picture, reach).add(ALONG_ROWS, [reach, 0, 0, 0]), step, 1, 2);
        const nearest = chain.read(rows, reach + 2).add(NEAREST_ROW, [reach, width, ramp, 0]);
        const last = step > 1 ? chain.read(chain.store(nearest, step, step, 1), 0).add(COPY, []) : nearest;
        chain.blend(last.add(EDGE, [...paint, ramp, 0, 0, 0]), 'behind');
      },
    };
  },
};

/** A filter that lays an outline with round corners behind the picture. */
export const outline = (options: OutlineOptions = {}): StockFilter => stockFilter(OUTLINE, options);
