import { Texture } from '../../assets/texture.js';
import type { Material } from '../../scene/material.js';
import { isGradient } from '../paints/gradient.js';
import { GRADIENTS, TEXTURES } from '../paints/paint-style.js';
import type { Look } from './style.js';

const PARTS = [GRADIENTS, TEXTURES, '#define SHADOWS', '#define DASHES', '#define SHARP'];

const variants = /* @__PURE__ */ new Map<Material, Material[]>();

/** A shape's material with the parts that a look needs. Each slows every shape down, so none is compiled in before it is met. */
export function variantOf(material: Material, { fill, stroke, strokeStyle }: Look, shadowed = false): Material {
  const bits =
    Number(isGradient(fill) || isGradient(stroke)) |
    (Number(fill instanceof Texture || stroke instanceof Texture) << 1) |
    (Number(shadowed) << 2) |
    (Number(strokeStyle.dash.length > 0) << 3) |
    (Number(strokeStyle.reach > 0 && (strokeStyle.cap !== 'round' || strokeStyle.join !== 'round')) << 4);
  if (!variants.has(material)) variants.set(material, [material]);
  return (variants.get(material)![bits] ??= {
    ...material,
    includes: [...PARTS.filter((_, i) => bits & (1 << i)), ...material.includes!],
  });
}
