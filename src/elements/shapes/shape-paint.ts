import type { FragmentInput } from '../../frame/fragment.js';
import type { Rgba } from '../../frame/frame.js';
import type { Point } from '../../math/matrix.js';
import { paintAt } from '../paints/paint-style.js';
import { STYLE } from './style.js';

/**
 * The stroke over the fill. `filled` is how much of the pixel is inside the edge, `ring` how much is under the stroke,
 * and `both` how much is both. Other paints than colours take a loop, so that a compiler has one copy of `paintAt`.
 */
export const PAINT_SHAPE = `
vec4 paintShape(vec2 point, float filled, float ring, float both) {
#if !defined(GRADIENTS) && !defined(TEXTURES)
  return paint(style1.yz) * ring + paint(style0.yz) * (filled - both * style1.z);
#else
  vec4 sum = vec4(0);
  for (int header = ring > 0. ? ${STYLE.stroke} : ${STYLE.fill}; header >= (filled > 0. ? ${STYLE.fill} : ${STYLE.stroke}); header--) {
    vec4 color = paintAt(header, point);
    sum += color * (header == ${STYLE.stroke} ? ring : filled);
    filled -= both * color.a;
  }
  return sum;
#endif
}`;

const CLEAR: Rgba = [0, 0, 0, 0];

export function paintShape(
  fragment: FragmentInput,
  x: number,
  y: number,
  filled: number,
  ring: number,
  both: number,
): Rgba {
  const stroke = ring > 0 ? paintAt(fragment, STYLE.stroke, x, y) : CLEAR;
  const under = filled - both * stroke[3];
  const fill = under > 0 ? paintAt(fragment, STYLE.fill, x, y) : CLEAR;
  return [
    stroke[0] * ring + fill[0] * under,
    stroke[1] * ring + fill[1] * under,
    stroke[2] * ring + fill[2] * under,
    stroke[3] * ring + fill[3] * under,
  ];
}

/** A shape's u and v count from the corner of its texture, wherever that has been put. */
export const pointOf = ({ u, v, texelBounds }: FragmentInput): Point => ({
  x: u - (texelBounds[0]! - 0.5),
  y: v - (texelBounds[1]! - 0.5),
});
