import { SURFACES } from '../../backends/webgl/lighting-shader.js';
import type { LightingCode } from '../../frame/commands.js';
import * as layout from '../../frame/lights.js';
import { ROW_TEXELS } from '../../frame/tables.js';
import { withDetails } from './detail-shader.js';
import type { ShadowKind } from './lit-world.js';

/** Four floats of `CameraUniforms.lights`. */
const column = (offset: number) => `lights[${offset >> 4}][${(offset >> 2) & 3}]`;

/**
 * `lightAt` sums the light that falls straight on a point. A shader that defines `GLOSSY`, with `mirror(power, toward)`, hears
 * of each light.
 *
 * A `planar` thing is a picture, which a point light in its own plane must still light. It takes the light as coming from at
 * least half its range above it: below that, a light that came nearer would leave some of it dimmer.
 */
const lightAt = (variant: number) => {
  const only = (bits: number, code: string) => (variant & bits ? code : '');
  const sun = `
  vec3 sum = ${column(layout.SUN)}.rgb, toSun = -${column(layout.SUN_DIRECTION)}.xyz;
  ${only(layout.SUN_WALLS, `sum *= pastWalls(int(${column(layout.SUN)}.w), at.xy - ${column(layout.SUN_ANCHOR)}.xy, toSun.xy, true);`)}
  ${only(layout.SUN_MAP, `if (dot(normal, toSun) > 0.) sum *= pastModels(int(${column(layout.SUN_DIRECTION)}.w), at, face, normal);`)}
  sum = receive(sum, toSun, normal);`;
  const aim = `
    vec4 axis = lampTexel(first + 2), rest = lampTexel(first + 3);
    float cone = clamp(rest.x - dot(toward, axis.xyz) * axis.w, 0., 1.);
    left = power.w > 0. ? clamp(1. - reach * reach, 0., 1.) * cone : left;
    share = power.w > 0. ? left * left * min(power.w / squared, 100.) : share * cone * cone * (3. - 2. * cone);
    bool parallel = place.w < 0.;
    lifts = lifts && power.w == 0. && !parallel;
    share = parallel ? 1. : share;
    toward = parallel ? -axis.xyz : toward;
    ${only(layout.LAMP_WALLS, 'if (share > 0. && rest.y > 0.) share *= pastWalls(int(rest.y), -away.xy, toward.xy, parallel);')}
    ${only(layout.LAMP_MAPS, 'if (share > 0. && rest.z > 0.) share *= pastModels(int(rest.z), at, face, normal);')}`;
  const lamps = `
  vec3 onGrid = (vec4(at, 1) * lights[${layout.TILES >> 4}]).xyz;
  ivec2 size = ivec2(${column(layout.TILES + 12)}.xy), tile = clamp(ivec2(onGrid.xy / onGrid.z), ivec2(0), size - 1);
  ivec3 contents = ivec3(${column(layout.CONTENTS)}.xyz);
  ivec2 list = ivec2(lampTexel(contents.z + tile.y * size.x + tile.x).xy);
  for (int i = list.x - contents.y; i < list.y; i++) {
    int first = contents.x + ${layout.LAMP_TEXELS} * (i < list.x ? i - list.x + contents.y : int(lampTexel(i >> 2)[i & 3]));
    vec4 place = lampTexel(first), power = lampTexel(first + 1);
    vec3 away = place.xyz - at;
    float squared = max(dot(away, away), 1e-9), inverse = inversesqrt(squared), height = dot(face, away);
    float reach = squared * place.w * place.w, left = max(1. - reach, 0.), share = left * left;
    vec3 toward = away * inverse;
    bool lifts = planar && height > -.5 - .01 * squared * inverse;
    ${only(layout.AIMED, aim)}
    if (lifts) toward = normalize(away + face * max(.5 / max(place.w, 1e-9) - height, 0.));
    sum += receive(power.rgb * share, toward, normal);
  }`;
  return `
vec3 receive(vec3 power, vec3 toward, vec3 normal) {
  power *= max(dot(normal, toward), 0.);
#ifdef GLOSSY
  mirror(power, toward);
#endif
  return power;
}

vec3 lightAt(vec3 at, vec3 face, vec3 normal, bool planar) {${sun}${only(layout.LAMPS, lamps)}
  return sum;
}
`;
};

const TABLE = `
uniform mat4 lights[${layout.LIGHT_FLOATS / 16}];
uniform sampler2D lampTable;
vec4 lampTexel(int texel) { return texelFetch(lampTable, ivec2(texel & ${ROW_TEXELS - 1}, texel >> ${Math.log2(ROW_TEXELS)}), 0); }
`;

export function lightingOf(variant: number, kinds: readonly ShadowKind[] = []): LightingCode {
  const shadows = kinds.flatMap(({ bits, glsl }) => (variant & bits ? glsl(variant) : [])).join('\n');
  const glsl = `${SURFACES}${TABLE}${shadows}${lightAt(variant)}`;
  const [normals, walls] = [variant & layout.NORMALS, variant & (layout.LAMP_WALLS | layout.SUN_WALLS)];
  // The core's daylight has the variant 0.
  const code = { variant: variant + 1, glsl };
  return normals || walls
    ? { ...code, extendQuads: withDetails(!!normals, !!walls) }
    : { ...code, glsl: `${glsl}\n#define bent\n` };
}
