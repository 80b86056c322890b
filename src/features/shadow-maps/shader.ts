import { DEPTH_RANGE, FADED_MAPS, LEAST_FILTER, MAP, MAP_LEVELS, NO_LAYER } from '../../frame/lights.js';

/** The fragment of a caster. */
export const PACK_DEPTH = `
vec4 packDepth() {
  int depth = int(clamp(gl_FragCoord.z, 0., 1.) * ${DEPTH_RANGE}.);
  return vec4(vec3(depth >> 16, (depth >> 8) & 255, depth & 255) / 255., color.a);
}`;

/** The four floats of a map that one is among. */
const four = (offset: number) => `lights[map + ${offset >> 4}][${(offset >> 2) & 3}]`;
const one = (offset: number) => `${four(offset)}[${offset & 3}]`;

/** The finest level that holds the whole filter is the last that is tried. */
const tryLevel = (level: number) => `
  tried = ${one(MAP.scales + level)};
  if (holds(${four(MAP.levels + level * MAP.levelSize)}, p.xy / p.w * tried, max(finest * tried, ${LEAST_FILTER}) + 2.)) {
    scale = tried;
    moves = ${four(MAP.levels + level * MAP.levelSize + 4)};
  }`;

/**
 * `pastModels` gives the share of a light that reaches a point, through a tent filter. Each texel is compared with the point's own
 * plane there, so a surface does not shade itself, however wide the filter or low the light.
 */
export const pastModels = (variant: number) => `
uniform sampler2D shadowMaps;

bool holds(vec4 area, vec2 spot, float margin) { return all(lessThan(vec4(area.xy, spot) + margin, vec4(spot, area.zw))); }

float blocked(vec2 texel, float depth) {
  vec4 t = texelFetch(shadowMaps, ivec2(texel.x, float(textureSize(shadowMaps, 0).y) - texel.y), 0);
  return dot(t.rgb, vec3(65536, 256, 1) * ${255 / DEPTH_RANGE}) < depth ? t.a : 0.;
}

float pastModels(int map, vec3 at, vec3 face, vec3 normal) {
  mat4 m = lights[map];
  vec4 p = m * vec4(at, 1), moves;
  float scale = 0., tried, finest = ${one(MAP.filter)};${Array.from({ length: MAP_LEVELS }, (_, i) => tryLevel(MAP_LEVELS - 1 - i)).join('')}
  if (p.w <= 0. || scale == 0.) return 1.;
  p += m * vec4(normal * (${one(MAP.texelWidth)} * p.w / scale * .5), 0);
  vec3 point = p.xyz / p.w, along = cross(face, abs(face.x) < .5 ? vec3(1, 0, 0) : vec3(0, 1, 0));
  vec4 a = m * vec4(along, 0), b = m * vec4(cross(face, along), 0);
  vec3 plane = cross(a.xyz - point * a.w, b.xyz - point * b.w);
  float deep = ${one(MAP.texelDepth)} / p.w / scale, reach = max(finest * scale, ${LEAST_FILTER});
  vec2 slope = clamp(-plane.xy / (plane.z == 0. ? 1e-30 : plane.z) / scale, -16. * deep, 16. * deep), spot = point.xy * scale;
  float depth = point.z - deep - (abs(slope.x) + abs(slope.y)) * .125;
  vec2 sum = vec2(0), from = floor(spot - reach + .5) + .5;
  for (float y = from.y; y < spot.y + reach; y++) {
    for (float x = from.x; x < spot.x + reach; x++) {
      vec2 texel = vec2(x, y), weights = reach - abs(texel - spot);
      float there = depth + min(dot(slope, texel - spot), 0.);
#if ${variant & FADED_MAPS}
      float hidden = max(moves.x < ${NO_LAYER}. ? blocked(texel + moves.xy, there) : 0., moves.z < ${NO_LAYER}. ? blocked(texel + moves.zw, there) : 0.);
#else
      float hidden = blocked(texel + moves.xy, there);
#endif
      sum += vec2(hidden, 1) * weights.x * weights.y;
    }
  }
  return 1. - sum.x / sum.y;
}
`;
