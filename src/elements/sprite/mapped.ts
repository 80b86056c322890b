// A mapped quad knows where in its sprite each of its pixels is. Round corners and a user's shader need that.
import { DISCARDED } from '../../frame/tables.js';
import { clamp01 } from '../../math/color.js';
import type { Material } from '../../scene/material.js';
import type { Quad } from '../../scene/quad.js';
import { type Corners, pastCorners } from './framing.js';
import { scaled, TILE, TILED, tiled, TRIM, TRIMMED, trimmed } from './materials.js';

/**
 * After the style, `param0` has where the sprite's origin is from the texel bounds' corner, and what the quad shows: 0 for
 * white, 1 for a picture, 2 for a trimmed one and 3 for tiles. `param1` is the matrix from the sprite's space to texels. Then
 * come the two texels of a trim or a tile. The style is `Corners`.
 */
const MAPPED = `
#define toTexels mat2(param1)
#define originTexel (texelBounds.xy - .5 + param0.yz)

vec2 here() { return inverse(toTexels) * (uv - originTexel); }

vec4 shown(vec2 at) {
#ifdef PATCHES
  if (param0.w > 1.) return param0.w > 2. ? tiled(at, param(2)) : trimmed(at, param(3));
#endif
  return param0.w != 0. ? tap(at) : vec4(1);
}

vec4 rounded(vec4 t, vec2 at) {
  at -= style0.xy;
  vec4 x = vec4(-1, 1, 1, -1) * at.x - style0.z + style1, y = vec4(-1, -1, 1, 1) * at.y - style0.w + style1;
  x = mix(vec4(-1e9), sqrt(x * x + y * y) - style1, greaterThan(min(x, y) * style1, vec4(0)));
  float share = clamp(.5 - max(max(x.x, x.y), max(x.z, x.w)) * sqrt(abs(determinant(toTexels) / determinant(slope))), 0., 1.);
  return !opaque ? t * share : share < .5 ? vec4(0, 0, 0, ${DISCARDED}) : t;
}`;

const ROUNDED: Material = {
  cost: 0.5,
  includes: [MAPPED],
  glsl: 'vec4 material() { vec4 t = shown(uv); return param0.w < 0. ? t : rounded(t, here()); }',
  sample(fragment) {
    const { u, v, params, style, slope, texelBounds } = fragment;
    const [, originU, originV, kind, a, b, c, d] = params as unknown as Corners;
    if (kind < 0) return fragment.tap(u, v);
    const [fromU, fromV] = [u - texelBounds[0]! + 0.5 - originU, v - texelBounds[1]! + 0.5 - originV];
    const area = a * d - b * c;
    const past = pastCorners(
      style as unknown as Corners,
      (d * fromU - c * fromV) / area,
      (a * fromV - b * fromU) / area,
    );
    const share = clamp01(0.5 - past * Math.sqrt(Math.abs(area / (slope[0]! * slope[3]! - slope[1]! * slope[2]!))));
    const texel =
      kind > 2 ? tiled(fragment, u, v, params, 8) : kind > 0 ? trimmed(fragment, 12) : ([1, 1, 1, 1] as const);
    return !fragment.opaque ? scaled(texel, share) : share < 0.5 ? [0, 0, 0, DISCARDED] : texel;
  },
};

export const ROUNDED_PATCH: Material = { ...ROUNDED, cost: 1.5, includes: ['#define PATCHES', TRIMMED, TILED, MAPPED] };

/** Maps an upright quad of a sprite's picture, and rounds it. */
export function map(quad: Quad, corners: Corners): void {
  const { corners: c, texelBounds, bitmap, material, params } = quad;
  const kind = material === TILE ? 3 : material === TRIM ? 2 : bitmap ? 1 : 0;
  const patch = material ? params.slice(0, 8) : [];
  if (!bitmap) quad.setArea(c[0]!, c[1]!, c[12]!, c[13]!);
  const [width, height] = [c[4]! - c[0]! || 1, c[9]! - c[1]! || 1];
  const [uX, vX] = [(c[6]! - c[2]!) / width, (c[7]! - c[3]!) / width];
  const [uY, vY] = [(c[10]! - c[2]!) / height, (c[11]! - c[3]!) / height];
  const u = c[2]! - uX * c[0]! - uY * c[1]! - texelBounds[0]!;
  const v = c[3]! - vX * c[0]! - vY * c[1]! - texelBounds[1]!;
  quad.setMaterial(material ? ROUNDED_PATCH : ROUNDED, corners);
  quad.addParams(0, u, v, kind);
  quad.addParams(uX, vX, uY, vY);
  for (let i = 0; i < 8; i++) params[quad.paramCount++] = patch[i] ?? 0;
}

/** Leaves a plain picture as it is, but in the class of rounded ones, so that it does not part their draw. */
export function joinRounded(quad: Quad): void {
  quad.setMaterial(ROUNDED);
  quad.addParams(0, 0, 0, -1);
}
