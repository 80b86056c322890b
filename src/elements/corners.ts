import type { Box } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import { isNumbers, prop } from '../scene/prop.js';
import { rule } from '../validate/rules.js';

/** In CSS order: top left, top right, bottom right, bottom left. */
export type Radii = readonly [number, number, number, number];

export const cornerRadiusProp = () =>
  prop(
    rule<number | Radii>('a number, or four', (value) => typeof value === 'number' || isNumbers(value, 4)),
    0,
    Dirty.Description,
  );

/** As in CSS, radii that would overlap on a side of the box shrink together. */
export function fitRadii({ left, top, right, bottom }: Box, given: number | Radii): Radii {
  const at = (corner: number) => Math.max(typeof given === 'number' ? given : given[corner]!, 0);
  const [a, b, c, d] = [at(0), at(1), at(2), at(3)];
  const share = Math.min(
    1,
    Math.abs(right - left) / Math.max(a + b, c + d, Number.MIN_VALUE),
    Math.abs(bottom - top) / Math.max(a + d, b + c, Number.MIN_VALUE),
  );
  return [a * share, b * share, c * share, d * share];
}
