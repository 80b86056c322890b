import type { Box } from '../../math/box.js';
import type { Material } from '../../scene/material.js';
import type { Quad } from '../../scene/quad.js';
import type { Gradient } from '../paints/gradient.js';
import { GRADIENTS, OWN_SPACE, PAINT_INCLUDES, paintAt, solid, writePaint } from '../paints/paint-style.js';
import { GLYPH, sampleGlyph } from './glyph-material.js';

/** A texel that is further than this from a grey has a colour of its own, as an emoji's do. */
const GREY = 0.02;

/**
 * Letters in a gradient. `param0` is the style, 1 for a glyph of a loaded font, and the colour of a painted text's
 * outline. `param1` is a scale and an offset from texels to the text's own space, and then comes the glyph's field.
 */
export const GRADIENT: Material = {
  cost: 4,
  includes: [GRADIENTS, ...PAINT_INCLUDES, GLYPH],
  glsl: `
vec4 material() {
  vec4 ink = paintAt(0, (uv - texelBounds.xy) * param1.xy + param1.zw);
  if (param0.y > 0.) return glyph(param(2), uv) * ink;
  vec4 t = tap(uv);
  if (max(abs(t.r - t.g), abs(t.r - t.b)) > ${GREY}) return t;
  float letters = opaque ? t.r * t.a : t.r;
  t = ink * letters + paint(param0.zw) * (t.a - letters);
  return opaque ? vec4(t.rgb / max(t.a, 1e-6), t.a) : t;
}`,
  sample(fragment) {
    const { u, v, params, texelBounds, opaque } = fragment;
    const ink = paintAt(
      fragment,
      0,
      (u - texelBounds[0]!) * params[4]! + params[6]!,
      (v - texelBounds[1]!) * params[5]! + params[7]!,
    );
    if (params[1]! > 0) {
      const glyph = sampleGlyph(fragment, params.subarray(8));
      return [glyph[0] * ink[0], glyph[1] * ink[1], glyph[2] * ink[2], glyph[3] * ink[3]];
    }
    const texel = fragment.tap(u, v);
    if (Math.max(Math.abs(texel[0] - texel[1]), Math.abs(texel[0] - texel[2])) > GREY) return texel;
    const letters = opaque ? texel[0] * texel[3] : texel[0];
    const outline = solid(params[2]!, params[3]! * (texel[3] - letters));
    const alpha = ink[3] * letters + outline[3];
    const channel = (i: number) => (ink[i]! * letters + outline[i]!) / (opaque ? Math.max(alpha, 1e-6) : 1);
    return [channel(0), channel(1), channel(2), alpha];
  },
};

const RAW_GRADIENT: Material = /* @__PURE__ */ Object.assign({}, GRADIENT, { raw: true });

/** The style of a text whose lines fill `box`. */
export function gradientStyle(gradient: Gradient, box: Box): number[] {
  const style = [0, 0, 0, 0];
  writePaint(style, 0, gradient, () => box, OWN_SPACE);
  return style;
}

/** Gives an upright quad the gradient. With `outline` it shows a painted text, and otherwise a glyph, whose field it has. */
export function applyGradient(quad: Quad, style: readonly number[], outline?: { rgb: number; alpha: number }): void {
  const { corners: c, texelBounds, material } = quad;
  const [range = 0, edge = 0, channel = 0, square = 0] = quad.params;
  const [scaleX, scaleY] = [(c[12]! - c[0]!) / (c[14]! - c[2]!), (c[13]! - c[1]!) / (c[15]! - c[3]!)];
  quad.setMaterial(material?.raw ? RAW_GRADIENT : GRADIENT, style);
  quad.addParams(0, outline ? 0 : 1, outline?.rgb ?? 0, outline?.alpha ?? 0);
  quad.addParams(
    scaleX,
    scaleY,
    c[0]! + (texelBounds[0]! + 0.5 - c[2]!) * scaleX,
    c[1]! + (texelBounds[1]! + 0.5 - c[3]!) * scaleY,
  );
  quad.addParams(range, edge, channel, square);
}
