import { CUT_MARGIN, PLACEMENT_TEXELS } from '../draw/record.js';
import { INSTANCE, type Program } from '../draw/steps.js';
import { lightingShader } from './lighting-shader.js';
import { DECODING, DIRECTION, HEADER, LEVELLING, TABLES, TO_CLIP } from './shader-parts.js';

// What goes around the shaders that a mesh brings.

const varyings = (direction: 'in' | 'out') => `
flat ${direction} vec4 color, flash, rules, crop;
${direction} vec3 world;
`;

export const vertexShader = ({
  vertex,
}: Program) => `${HEADER}${varyings('out')}${TABLES}${TO_CLIP}${DECODING}${LEVELLING}${DIRECTION}
uniform sampler2D instances, extras, placements;
uniform mat4 projection;
uniform vec2 scale;
uniform int firstInstance;
uniform bool snap;
vec4 own;
vec2 shift;

vec4 extra(int texel) { return texelFetch(extras, cell(texel), 0); }
vec4 field(int offset) { return texelFetch(instances, cell(((firstInstance + gl_InstanceID) * ${INSTANCE.size} + offset) / 4), 0); }
mat4 fromRows(vec4 x, vec4 y, vec4 z) { return transpose(mat4(x, y, z, 0, 0, 0, 1)); }

mat4 begin() {
  color = field(${INSTANCE.color});
  flash = field(${INSTANCE.flash});
  rules = field(${INSTANCE.rules});
  own = field(${INSTANCE.own});
  vec4 moved = read(placements, int(rules.x), ${PLACEMENT_TEXELS}, 0);
  shift = moved.xy;
  color.a *= moved.z;
  crop = read(placements, int(rules.x), ${PLACEMENT_TEXELS}, 1).xwzy;
  crop.yw = target.y - crop.yw;
  return fromRows(field(0), field(4), field(8));
}

void put(vec4 at) {
  gl_Position = toClip(vec4(at.xy * scale + shift * at.w, at.zw));
  gl_PointSize = scale.x;
}

void place(vec4 point) {
  world = point.xyz;
  put(projection * point);
}

void placeFlat(mat4 m, vec3 origin, vec2 offset, bool upright) {
  vec4 point = vec4(origin.xy + offset, origin.z, 1);
  world = (m * point).xyz;
  m = projection * m;
  vec4 at = m * point;
  if (m[0].zw == vec2(0) && m[1].zw == vec2(0)) at = level(at);
  if (snap && m[0].w == 0. && m[1].w == 0. && m[2].w == 0.) {
    vec2 held = upright && abs(m[0].x * m[0].y) < 1e-5 ? at.xy : (m * vec4(origin, 1)).xy;
    at.xy += floor(held + .501) - held;
  }
  put(at);
}
${vertex}`;

export const fragmentShader = ({ fragment }: Program, discards: boolean) => `${HEADER}${varyings('in')}${lightingShader}
out vec4 result;
#define isLit (rules.z > 0.)

// "test" holds unless the instance has an alphaTest of its own.
void finish(vec3 rgb, float texelAlpha, bool alpha, float test) {
  bool kept = texelAlpha > max(alpha ? 0. : -1., (rules.w > ${INSTANCE.noTest}. ? rules.w : test) + ${CUT_MARGIN});
  ${discards ? 'if (!kept || any(lessThan(gl_FragCoord.xy, crop.xy)) || any(greaterThan(gl_FragCoord.xy, crop.zw))) discard;' : ''}
  float a = kept ? color.a * (alpha ? texelAlpha : 1.) : 0.;
  result = vec4(mix(clamp(rgb, 0., 1.), flash.rgb, flash.a), 1. - rules.y) * a;
}
${fragment}`;
