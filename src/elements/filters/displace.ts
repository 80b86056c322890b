import { Texture } from '../../assets/texture.js';
import { hasWholeBitmap, wholeBitmapOf } from '../../assets/whole-bitmap.js';
import { type Kernel, setTexel } from '../../scene/filter-chain.js';
import { aNumber, isRecord, rule } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';

/** The options of `displace()`. */
export interface DisplaceOptions {
  /** It is stretched over the box of the contents. Red moves along x and green along y, and at a half they move nothing. */
  map: Texture;
  /** How far apart the pixels are that 0 and 1 fetch. 20 by default. */
  scale?: number | undefined;
}

/** Its parameter is the scale. */
const SHIFT: Kernel = {
  inPlane: true,
  glsl: `vec2 by = readMap((own - bounds.xy) / bounds.zw).rg - .5;
  return fetch(onCanvas(own + by * param(0).x));`,
  run(pixel, color) {
    const { own, bounds, params } = pixel;
    const [red, green] = pixel.readMap((own.x - bounds[0]!) / bounds[2]!, (own.y - bounds[1]!) / bounds[3]!);
    const { x, y } = pixel.onCanvas(own.x + (red - 0.5) * params[0]!, own.y + (green - 0.5) * params[0]!);
    setTexel(color, pixel.fetch(x, y));
  },
};

const DISPLACE: FilterKind<DisplaceOptions> = {
  name: 'displace',
  rules: {
    map: /* @__PURE__ */ rule('a texture', (value) => value instanceof Texture && hasWholeBitmap(value)),
    scale: aNumber,
  },
  stepOf({ map: texture, scale = 20 }) {
    const bitmap = wholeBitmapOf(texture);
    return {
      reach: Math.abs(scale) / 2,
      inPlane: true,
      readsBounds: true,
      bitmaps: [bitmap],
      apply(chain) {
        const map = chain.textureOf(bitmap);
        if (map !== undefined) chain.replace(chain.read(chain.picture, chain.reach).add(SHIFT, [scale, 0, 0, 0], map));
      },
    };
  },
};

/** A filter that takes each pixel from where a map says, as SVG's `feDisplacementMap` does by red and green. */
export const displace = (options: DisplaceOptions): StockFilter =>
  stockFilter(DISPLACE, isRecord(options) ? { ...options, map: options.map ?? null } : options);
