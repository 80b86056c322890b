import { clamp01 } from '../../math/color.js';
import { cover, SHADING_IDS, type Shading } from '../../scene/shading.js';

/** In place of a channel: the median of the colours, or the lesser of that and alpha, where one tool or another puts it. */
export const MEDIAN = 4;
export const EITHER = 5;

/**
 * A glyph that is a distance field, or one channel of its page. `first` is the field's range in texels or 0, how many
 * texels to grow the glyph by, and the channel.
 */
export const FIELD: Shading = {
  id: SHADING_IDS.field,
  raw: true,
  glsl: `
vec4 shading${SHADING_IDS.field}() {
  vec4 t = tap(uv);
  int channel = int(first.z);
  float share = max(min(t.r, t.g), min(max(t.r, t.g), t.b));
  if (channel != ${MEDIAN}) share = channel == ${EITHER} ? min(share, t.a) : t[channel & 3];
  if (first.x > 0.) {
    float step = (pixel(vec2(1, 0)) + pixel(vec2(0, 1))) / 2., edge = first.x / 2. - first.y;
    share = clamp((share * first.x - edge) / min(step, edge * 2.) + .5, 0., 1.);
  }
  return cover(vec4(share), share);
}`,

  sample(spot) {
    const [range = 0, grown = 0, channel = 0] = spot.detail;
    const texel = spot.tap(spot.u, spot.v);
    const median = texel.slice(0, 3).sort((a, b) => a - b)[1]!;
    let share = channel === MEDIAN ? median : channel === EITHER ? Math.min(median, texel[3]) : texel[channel]!;
    if (range > 0) {
      const edge = range / 2 - grown;
      share = clamp01((share * range - edge) / Math.min((spot.pixel(1, 0) + spot.pixel(0, 1)) / 2, edge * 2) + 0.5);
    }
    return cover(spot, [share, share, share, share], share);
  },
};
