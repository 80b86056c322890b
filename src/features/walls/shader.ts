import { SEGMENT_TEXELS } from '../../frame/lights.js';

/**
 * `pastWalls` gives the share of a lamp that a point sees, where `from` is that point less the lamp's position. A beam goes from
 * the width of the pixel to that of the lamp, and each segment hides a stretch of that. Stretches that meet add up exactly. For those that overlap,
 * the sum is held to the 32nds of the lamp that any of them touches.
 */
export const PAST_WALLS = `
float ownWalls = 0.;

float hiddenShare(float sum, uint bits) {
  bits -= (bits >> 1) & 0x55555555u;
  bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
  bits = (bits + (bits >> 4)) & 0x0f0f0f0fu;
  bits += bits >> 8;
  return min(sum * 1.001, float((bits + (bits >> 16)) & 63u) / 32.);
}

float pastWalls(int first, vec2 from, vec2 toward, bool parallel) {
  vec4 header = lampTexel(first);
  vec2 way = normalize(parallel ? toward : vec2(1e-6, 0) - from), side = vec2(-way.y, way.x);
  float depth = -dot(from, way), far = parallel ? 1e9 : max(depth, 1e-6), key = parallel ? dot(from, side) : atan(-way.y, -way.x);
  ivec2 bin = first + ivec2(lampTexel(first + 1 + int(clamp((key - header.y) * header.z, 0., header.x - 1.))).xy);
  float light = 1., sum = 0., opacity = 1., group = 0.;
  uint bits = 0u;
  for (int i = bin.x; i < bin.y; i += ${SEGMENT_TEXELS}) {
    vec4 about = lampTexel(i + 1);
    if (about.x > depth || (sum > .999 && bits == ~0u && opacity == 1.)) break;
    if (about.w != group) {
      light *= 1. - opacity * hiddenShare(sum, bits);
      sum = 0.;
      bits = 0u;
      opacity = about.z;
      group = about.w;
    }
    vec4 ends = lampTexel(i) - from.xyxy;
    vec2 x = way * mat2(ends), y = side * mat2(ends), cut = clamp(x, 0., far);
    if (about.y == ownWalls || max(x.x, x.y) <= 0. || min(x.x, x.y) >= far) continue;
    if (x.x != x.y) y += (cut - x) * ((y.y - y.x) / (x.y - x.x));
    vec2 beam = parallel ? vec2(header.w + lights[0][0].w) : mix(lights[0][0].ww, vec2(max(header.w, 1e-3)), cut / far);
    y = clamp(y / beam * .5 + .5, 0., 1.);
    if (y.y <= y.x) continue;
    sum += y.y - y.x;
    bits |= (~0u << min(int(y.x * 32.), 31)) & (~0u >> 32 - max(int(ceil(y.y * 32.)), 1));
  }
  return light * (1. - opacity * hiddenShare(sum, bits));
}
`;
