import type { FragmentInput } from '../../frame/fragment.js';
import type { Rgba } from '../../frame/frame.js';
import { clamp01 } from '../../math/color.js';
import { cover, type Material } from '../../scene/material.js';

/** In place of a channel: the median of the colours, or the lesser of that and alpha, where one tool or another puts it. */
export const MEDIAN = 4;
export const EITHER = 5;
/** In place of a channel: the texel as it is. */
export const RGBA = 6;

/** Where to sample, so that a device pixel of `footprint` texels gets the average of what it covers. */
function sharpen(at: number, footprint: number): number {
  const seam = Math.floor(at + 0.5);
  return seam - 0.5 + clamp01((at - seam) / Math.min(footprint, 1) + 0.5);
}

/**
 * A glyph that is a distance field, or one channel of its page. `field` is the field's range in texels or 0, where in
 * that range its edge is, the channel, and 1 to keep enlarged texels square: they then mix only in the device pixel that
 * their edge crosses.
 */
export const GLYPH = `
vec4 glyph(vec4 field, vec2 at) {
  vec2 seam = floor(at + .5), footprint = min(vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1))), 1.);
  vec4 t = tap(field.w > 0. ? seam + clamp((at - seam) / footprint, -.5, .5) : at);
  int channel = int(field.z);
  if (channel == ${RGBA}) return t;
  float share = max(min(t.r, t.g), min(max(t.r, t.g), t.b));
  if (channel != ${MEDIAN}) share = channel == ${EITHER} ? min(share, t.a) : t[channel & 3];
  if (field.x > 0.) {
    // However small it is drawn, the ends of the range are clear and solid.
    float step = min((pixel(vec2(1, 0)) + pixel(vec2(0, 1))) / 2., 2. * min(field.y, field.x - field.y));
    share = clamp((share * field.x - field.y) / max(step, 1e-6) + .5, 0., 1.);
  }
  return cover(vec4(share), share);
}`;

/** The same on the CPU. */
export function sampleGlyph(fragment: FragmentInput, field: Iterable<number>, u = fragment.u, v = fragment.v): Rgba {
  const [range = 0, edge = 0, channel = 0, square = 0] = field;
  const texel = square
    ? fragment.tap(sharpen(u, fragment.pixel(1, 0)), sharpen(v, fragment.pixel(0, 1)))
    : fragment.tap(u, v);
  if (channel === RGBA) return texel;
  const median = texel.slice(0, 3).sort((a, b) => a - b)[1]!;
  let share = channel === MEDIAN ? median : channel === EITHER ? Math.min(median, texel[3]) : texel[channel]!;
  if (range > 0) {
    const step = Math.min((fragment.pixel(1, 0) + fragment.pixel(0, 1)) / 2, 2 * Math.min(edge, range - edge));
    share = clamp01((share * range - edge) / Math.max(step, 1e-6) + 0.5);
  }
  return cover(fragment, [share, share, share, share], share);
}

export const FIELD: Material = {
  raw: true,
  includes: [GLYPH],
  glsl: 'vec4 material() { return glyph(param0, uv); }',
  sample: (fragment) => sampleGlyph(fragment, fragment.params),
};

/** The same for the channel `RGBA`, whose page is premultiplied. */
export const COLOR_GLYPH: Material = /* @__PURE__ */ Object.assign({}, FIELD, { raw: false });
