// The classes of shader that shapes have. Each is a material with only the parts that some usual shapes need, and the
// last of each list has them all.
import { Texture } from '../../assets/texture.js';
import type { Material } from '../../scene/material.js';
import { isGradient } from '../paints/gradient.js';
import { BOX } from './box-material.js';
import { INSIDE, PATH } from './path-material.js';
import { RIBBON } from './ribbon.js';
import { ROUND } from './round-material.js';
import type { Look } from './style.js';

const PARTS = ['FILLS', 'STROKES', 'GRADIENTS', 'TEXTURES', 'SHADOWS', 'DASHES', 'CORNERS'] as const;
const [FILLS, STROKES, GRADIENTS, TEXTURES, SHADOWS, DASHES, CORNERS] = [1, 2, 4, 8, 16, 32, 64];
const PAINTS = GRADIENTS | TEXTURES;

export interface Variant extends Material {
  readonly parts: number;
}

const variantsOf = (material: Material, ...list: [parts: number, cost: number][]): readonly Variant[] =>
  list.map(([parts, cost]) => {
    const defines = PARTS.filter((_, i) => parts & (1 << i)).map((part) => `#define ${part}`);
    return { ...material, parts, cost, includes: [...defines, ...material.includes!] };
  });

// prettier-ignore
export const VARIANTS = {
  box: /* @__PURE__ */ variantsOf(
    BOX, [0, 0.3], [STROKES, 0.6], [SHADOWS, 0.7], [GRADIENTS | SHADOWS, 1.2], [STROKES | GRADIENTS | SHADOWS, 1.5],
  ),
  round: /* @__PURE__ */ variantsOf(ROUND, [PAINTS, 6], [PAINTS | SHADOWS, 14]),
  ribbon: /* @__PURE__ */ variantsOf(RIBBON, [0, 0.5], [DASHES, 2]),
  inside: /* @__PURE__ */ variantsOf(INSIDE, [0, 0.1], [PAINTS, 3]),
  path: /* @__PURE__ */ variantsOf(
    PATH, [FILLS, 4], [STROKES, 4], [FILLS | STROKES, 6], [FILLS | STROKES | DASHES | CORNERS, 14],
    [FILLS | STROKES | DASHES | CORNERS | PAINTS, 18],
  ),
};

/** The cheapest of some variants that can draw a look. */
export function variantFor(variants: readonly Variant[], look: Look, shadowed = false): Material {
  const { fill, stroke, strokeStyle } = look;
  const { reach, cap, join, dash } = strokeStyle;
  const paintsOf = (paint: unknown) => (isGradient(paint) ? GRADIENTS : paint instanceof Texture ? TEXTURES : 0);
  // Other caps than round ones are drawn as those of a dash are.
  const pen = (dash.length > 0 || cap !== 'round' ? DASHES | CORNERS : 0) | (join === 'round' ? 0 : CORNERS);
  const wanted =
    (fill === undefined ? 0 : FILLS) |
    (reach > 0 ? STROKES | pen : 0) |
    paintsOf(fill) |
    paintsOf(stroke) |
    (shadowed ? SHADOWS : 0);
  const needed = wanted & variants.at(-1)!.parts;
  return variants.find(({ parts }) => (parts & needed) === needed)!;
}
