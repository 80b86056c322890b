import type { FragmentInput } from '../../frame/fragment.js';
import { channelOf, clamp01 } from '../../math/color.js';
import { cover, type Material } from '../../scene/material.js';
import { GLYPH, sampleGlyph } from './glyph-material.js';

// An outline is only what lies outside the letters, so that it never shows through them.

/**
 * The alpha to draw an outline with, where letters of alpha `alpha` will be drawn over it. `letters` is their share of
 * the pixel, and `whole` that of both. What is left of it afterwards is then `whole - letters`, so no seam shows.
 */
const BENEATH = `
float beneath(float whole, float letters, float alpha) {
  return clamp((whole - letters) / max(1. - letters * alpha, 1e-4), 0., 1.);
}`;

const beneath = (whole: number, letters: number, alpha: number) =>
  clamp01((whole - letters) / Math.max(1 - letters * alpha, 1e-4));

/**
 * A painted text, whose letters are white and whose outline is black. `param0` is the colours that those stand for. If
 * `param1.x` is 1 it is the outline alone, and its letters are drawn later.
 */
export const OUTLINED: Material = {
  includes: [BENEATH],
  glsl: `
vec4 material() {
  vec4 t = tap(uv);
  float letters = opaque ? t.r * t.a : t.r;
  if (param1.x > 0.) return paint(param0.zw) * beneath(t.a, letters, param0.y);
  t = paint(param0.xy) * letters + paint(param0.zw) * (t.a - letters);
  return opaque ? vec4(t.rgb / max(t.a, 1e-6), t.a) : t;
}`,
  sample(fragment) {
    const [fill = 0, fillAlpha = 0, stroke = 0, strokeAlpha = 0, alone = 0] = fragment.params;
    const [grey, , , alpha] = fragment.tap(fragment.u, fragment.v);
    const share = fragment.opaque ? grey * alpha : grey;
    const letters = alone ? 0 : share * fillAlpha;
    const outline = (alone ? beneath(alpha, share, fillAlpha) : alpha - share) * strokeAlpha;
    const whole = fragment.opaque ? Math.max(letters + outline, 1e-6) : 1;
    const channel = (i: number) => (channelOf(fill, i) * letters + channelOf(stroke, i) * outline) / whole;
    return [channel(0), channel(1), channel(2), letters + outline];
  },
};

/** Where the copies of a glyph are, on a square around it. */
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y] as const));

/** How much of a pixel a glyph covers. Outside its rectangle of the page, that is none. */
function inkAt(fragment: FragmentInput, field: readonly number[], u: number, v: number): number {
  const { texelBounds } = fragment;
  const inside = (at: number, axis: 0 | 1) => {
    const depth = Math.min(at - texelBounds[axis]!, texelBounds[axis + 2]! - at) + 0.5;
    return clamp01(depth / fragment.pixel(1 - axis, axis) + 0.5);
  };
  return Math.max(sampleGlyph(fragment, field, u, v)[3], 0) * inside(u, 0) * inside(v, 1);
}

/**
 * The outline of a glyph of a loaded font: the glyph grown as far as its distance field allows, and the rest of the way
 * by eight copies of that. `param0` is its field. `param1` is how many texels the copies are moved by: along x and y for
 * those on an axis, and for those on a diagonal. Then come the texels that it is grown by, and the alpha of the letters.
 */
export const GLYPH_OUTLINE: Material = {
  cost: 4,
  raw: true,
  includes: [GLYPH, BENEATH],
  glsl: `
float inkAt(vec4 field, vec2 at) {
  vec2 depth = min(at - texelBounds.xy, texelBounds.zw - at) + .5;
  vec2 inside = clamp(depth / vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1))) + .5, 0., 1.);
  return max(glyph(field, at).a, 0.) * inside.x * inside.y;
}

vec4 material() {
  vec2 rest = param(2).xy;
  vec4 grown = param0 - vec4(0, rest.x, 0, 0);
  float bare = 1.;
  for (int i = 0; i < (param1 == vec4(0) ? 1 : 9); i++) {
    vec2 way = vec2(i % 3, i / 3) - 1.;
    bare *= 1. - inkAt(grown, uv - way * (way.x * way.y == 0. ? param1.xy : param1.zw));
  }
  float share = beneath(1. - bare, inkAt(param0, uv), rest.y);
  return cover(vec4(share), share);
}`,
  sample(fragment) {
    const { u, v, params } = fragment;
    const [range = 0, edge = 0, channel = 0, square = 0] = params;
    const [grownBy = 0, alpha = 0] = params.subarray(8);
    const copies = params.subarray(4, 8).some(Boolean) ? AROUND : AROUND.slice(0, 1);
    const bare = copies.reduce((left, [x, y]) => {
      const at = x * y === 0 ? 4 : 6;
      const grown = [range, edge - grownBy, channel, square];
      return left * (1 - inkAt(fragment, grown, u - x * params[at]!, v - y * params[at + 1]!));
    }, 1);
    const share = beneath(1 - bare, inkAt(fragment, [range, edge, channel, square], u, v), alpha);
    return cover(fragment, [share, share, share, share], share);
  },
};

/** The same where the glyph's page is premultiplied. */
export const COLOR_GLYPH_OUTLINE: Material = /* @__PURE__ */ Object.assign({}, GLYPH_OUTLINE, { raw: false });
