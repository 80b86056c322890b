import { FAINT } from '../../frame/tables.js';
import { clamp01 } from '../../math/color.js';
import type { ColorMatrix } from '../../math/color-matrix.js';
import { coverageOf, type Kernel } from '../../scene/filter-chain.js';
import type { FilterStep } from '../../scene/filters.js';

/** Its parameters are the five columns. A premultiplied colour may have more light than alpha. */
export const RECOLOR: Kernel = {
  glsl: `float coverage = coverageOf(color);
  if (coverage < ${FAINT}) return vec4(0);
  mat4 weights = mat4(param(0), param(1), param(2), param(3));
  vec4 straight = clamp(weights * vec4(color.rgb / coverage, coverage) + param(4), 0., 1.);
  return vec4(straight.rgb, color.a / coverage) * straight.a;`,
  run({ params: m }, color) {
    const coverage = coverageOf(color);
    if (coverage < FAINT) return void color.fill(0);
    const [red, green, blue, alpha] = color;
    const row = (i: number) =>
      clamp01((m[i]! * red + m[4 + i]! * green + m[8 + i]! * blue) / coverage + m[12 + i]! * coverage + m[16 + i]!);
    const share = row(3);
    for (let i = 0; i < 3; i++) color[i] = row(i) * share;
    color[3] = (alpha / coverage) * share;
  },
};

export function colorMatrixStep(rows: ColorMatrix): FilterStep {
  const columns = rows.map((_, i) => rows[(i % 4) * 5 + (i >> 2)]!);
  return { apply: (chain) => chain.recolor(RECOLOR, columns) };
}
