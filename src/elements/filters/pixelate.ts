import { type Kernel, setTexel } from '../../scene/filter-chain.js';
import { aNumber } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';

/** Its parameter is the side of a block. A pixel whose centre is on the line between two takes the later one. */
const BLOCKS: Kernel = {
  inPlane: true,
  glsl: `float side = param(0).x;
  return fetch(onCanvas((floor(own / side + 1e-3) + .5) * side));`,
  run(pixel, color) {
    const side = pixel.params[0]!;
    const middle = (at: number) => (Math.floor(at / side + 1e-3) + 0.5) * side;
    const { x, y } = pixel.onCanvas(middle(pixel.own.x), middle(pixel.own.y));
    setTexel(color, pixel.fetch(x, y));
  },
};

const PIXELATE: FilterKind<{ size: number }> = {
  name: 'pixelate',
  rules: { size: aNumber },
  stepOf: ({ size }) =>
    size > 0
      ? {
          reach: size / 2,
          inPlane: true,
          apply: (chain) => chain.replace(chain.read(chain.picture, chain.reach).add(BLOCKS, [size, 0, 0, 0])),
        }
      : undefined,
};

/** A filter that cuts the picture into squares of this size, from its element's origin, and gives each the colour at its middle. */
export const pixelate = (size: number): StockFilter => stockFilter(PIXELATE, { size: size ?? null });
