import { Texture } from '../../assets/texture.js';
import { hasWholeBitmap, wholeBitmapOf } from '../../assets/whole-bitmap.js';
import { FAINT } from '../../frame/tables.js';
import { coverageOf, type Kernel } from '../../scene/filter-chain.js';
import { rule } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';

/** Its parameter is the side of a square. The sampler mixes red and green, and two taps mix blue. */
const LOOK_UP: Kernel = {
  glsl: `float coverage = coverageOf(color), side = param(0).x;
  if (coverage < ${FAINT}) return vec4(0);
  vec3 cell = color.rgb / coverage * (side - 1.);
  float square = min(floor(cell.b), side - 2.);
  vec2 uv = (cell.rg + .5 + vec2(square * side, 0)) / vec2(side * side, side);
  return vec4(mix(readMap(uv).rgb, readMap(uv + vec2(1. / side, 0)).rgb, cell.b - square) * coverage, color.a);`,
  run(pixel, color) {
    const coverage = coverageOf(color);
    const side = pixel.params[0]!;
    if (coverage < FAINT) return void color.fill(0);
    const cell = (channel: number) => (color[channel]! / coverage) * (side - 1);
    const square = Math.min(Math.floor(cell(2)), side - 2);
    const [u, v, share] = [(cell(0) + 0.5 + square * side) / side ** 2, (cell(1) + 0.5) / side, cell(2) - square];
    const below = [...pixel.readMap(u, v)];
    const above = pixel.readMap(u + 1 / side, v);
    for (let i = 0; i < 3; i++) color[i] = (below[i]! + (above[i]! - below[i]!) * share) * coverage;
  },
};

/** One that has yet to come has no size. */
function isStrip(value: unknown): boolean {
  if (!(value instanceof Texture && hasWholeBitmap(value))) return false;
  const [width, height] = [value.width, value.height].map((side) => Math.round(side * value.resolution));
  return width === 0 || (height! > 1 && width === height! ** 2);
}

const LUT: FilterKind<{ texture: Texture }> = {
  name: 'lut',
  rules: {
    texture: /* @__PURE__ */ rule('a texture that is a strip of n squares of n x n, such as 256 x 16', isStrip),
  },
  stepOf({ texture }) {
    const bitmap = wholeBitmapOf(texture);
    return {
      bitmaps: [bitmap],
      apply(chain) {
        const map = chain.textureOf(bitmap, true);
        if (map !== undefined) chain.recolor(LOOK_UP, [bitmap.height, 0, 0, 0], map);
      },
    };
  },
};

/** A filter that looks each colour up in a strip of n squares of n x n: red across, green down, and blue by square. */
export const lut = (texture: Texture): StockFilter => stockFilter(LUT, { texture: texture ?? null });
