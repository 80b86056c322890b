import { SURFACES } from '../../backends/webgl/lighting-shader.js';
import { LIGHT_TILES, MAX_LIGHTS } from '../../frame/commands.js';

/**
 * `shade()` for any lights. Metal keeps its diffuse colour, since there is no environment for it to mirror.
 *
 * A `planar` thing is a picture, which a point light in its own plane must still light. It takes the light as coming
 * from at least half its range above it: below that, a light that came nearer would leave some of it dimmer.
 *
 * With `SUNLIT` defined, it is only for lights of which `isSunlit` holds, and has no loop.
 */
export const LIGHTING = `${SURFACES}
vec3 diffuse, highlight;

void receive(vec3 power, vec3 toward, vec3 normal, vec3 eye, float shine) {
  power *= max(dot(normal, toward), 0.);
  diffuse += power;
  if (shine > 0.) highlight += power * pow(max(dot(normal, normalize(toward + eye + 1e-6)), 1e-6), shine) * shine / 8.;
}

vec3 shade(vec3 base, vec3 at, vec3 normal, float metalness, float roughness, bool planar) {
  diffuse = lights[0][0].rgb;
  highlight = vec3(0);
  float shine = roughness < 1. ? 2. / max(roughness * roughness * roughness * roughness, 1e-3) - 2. : 0.;
  vec3 eye = towardEye(at);
#ifdef SUNLIT
  receive(lights[1][0].rgb, -lights[1][1].xyz, normal, eye, shine);
#else
  ivec2 tile = ivec2(clamp((at.xy - lights[0][1].xy) * lights[0][1].zw, 0., ${LIGHT_TILES - 1}.)), block = tile / 4 + ${1 + MAX_LIGHTS};
  ivec2 misses = ivec2(lights[block.x][tile.x & 3].xy) | ivec2(lights[block.y][tile.y & 3].zw);
  int count = int(lights[0][0].w);
  for (uint near = ~uint(misses.x | misses.y << 16) & (count > 0 ? ~0u >> 32 - count : 0u); near != 0u; near &= near - 1u) {
    int i = (floatBitsToInt(float(near & ~(near - 1u))) >> 23) - 126;
    vec3 power = lights[i][0].rgb, toward = -lights[i][1].xyz;
    if (lights[i][0].w > 0.) {
      vec3 away = lights[i][2].xyz - at;
      float squared = max(dot(away, away), 1e-9), reach = squared * lights[i][1].w * lights[i][1].w, unit = lights[i][2].w;
      away *= inversesqrt(squared);
      float left = clamp(1. - (unit > 0. ? reach * reach : reach), 0., 1.) * clamp(dot(away, toward) * lights[i][3].x + lights[i][3].y, 0., 1.);
      power *= left * left * (unit > 0. ? min(unit / squared, 100.) : 1.);
      toward = away;
      float height = dot(normal, away) * sqrt(squared), least = .5 / max(lights[i][1].w, 1e-9);
      if (planar && unit == 0. && height > -.5 - .01 * sqrt(squared))
        toward = normalize(away * sqrt(squared) + normal * max(least - height, 0.));
    }
    receive(power, toward, normal, eye, shine);
  }
#endif
  return base * diffuse + mix(vec3(.04), base, metalness) * highlight;
}
`;

/** Whether one directional light is all that there is beside the ambient one, as in the default daylight. */
export function isSunlit(lights: Float32Array): boolean {
  const [count, firstIsPoint] = [lights[3], lights[16 + 3]];
  return count === 1 && firstIsPoint === 0;
}
