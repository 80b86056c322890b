import { DEPTH_RANGE, LEAST_FILTER, MAP_LEVELS, NO_LAYER } from '../../frame/lights.js';

/** The fragment of a caster. */
export const PACK_DEPTH = `
vec4 packDepth() {
  int depth = int(clamp(gl_FragCoord.z, 0., 1.) * ${DEPTH_RANGE}.);
  return vec4(vec3(depth >> 16, (depth >> 8) & 255, depth & 255) / 255., color.a);
}`;

/**
 * `pastModels` gives the share of a light that reaches a point, through a tent filter. Each texel is compared with the point's own
 * plane there, so a surface does not shade itself, however wide the filter or low the light.
 */
export const PAST_MODELS = `
uniform sampler2D shadowMaps;

float blocked(vec2 texel, float depth) {
  vec4 t = texelFetch(shadowMaps, ivec2(texel.x, float(textureSize(shadowMaps, 0).y) - texel.y), 0);
  return dot(t.rgb, vec3(65536, 256, 1) * ${255 / DEPTH_RANGE}) < depth ? t.a : 0.;
}

float pastModels(int map, vec3 at, vec3 face, vec3 normal) {
  mat4 m = lights[map], first = lights[map + 1], second = lights[map + 2];
  vec4 p = m * vec4(at, 1), sizes = first[0], area = first[2], moves = first[3];
  if (p.w <= 0.) return 1.;
  float scale = sizes.x, reach;
  for (int level = 0; level < ${MAP_LEVELS}; level++) {
    reach = max(sizes.w * scale, ${LEAST_FILTER});
    vec2 spot = p.xy / p.w * scale;
    if (all(greaterThan(spot - reach - 2., area.xy)) && all(lessThan(spot + reach + 2., area.zw))) break;
    if (level == ${MAP_LEVELS - 1}) return 1.;
    scale = level == 0 ? sizes.y : sizes.z;
    area = level == 0 ? second[0] : second[2];
    moves = level == 0 ? second[1] : second[3];
  }
  p += m * vec4(normal * (first[1].y * p.w / scale * .5), 0);
  vec3 point = p.xyz / p.w, along = cross(face, abs(face.x) < .5 ? vec3(1, 0, 0) : vec3(0, 1, 0));
  vec4 a = m * vec4(along, 0), b = m * vec4(cross(face, along), 0);
  vec3 plane = cross(a.xyz - point * a.w, b.xyz - point * b.w);
  float deep = first[1].x / p.w / scale;
  vec2 slope = clamp(-plane.xy / (plane.z == 0. ? 1e-30 : plane.z) / scale, -16. * deep, 16. * deep), spot = point.xy * scale;
  float depth = point.z - deep - (abs(slope.x) + abs(slope.y)) * .125;
  vec2 sum = vec2(0), from = floor(spot - reach + .5) + .5;
  for (float y = from.y; y < spot.y + reach; y++) {
    for (float x = from.x; x < spot.x + reach; x++) {
      vec2 off = vec2(x, y) - spot, weights = reach - abs(off);
      float there = depth + min(dot(slope, off), 0.), hidden = 0.;
      if (moves.x < ${NO_LAYER}.) hidden = blocked(vec2(x, y) + moves.xy, there);
      if (moves.z < ${NO_LAYER}.) hidden = max(hidden, blocked(vec2(x, y) + moves.zw, there));
      sum += vec2(hidden, 1) * weights.x * weights.y;
    }
  }
  return 1. - sum.x / sum.y;
}
`;
