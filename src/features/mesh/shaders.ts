import {
  ATTRIBUTE_ZERO,
  DIRECTION,
  HEADER,
  LEVELLING,
  PIXEL_GRID,
  TABLES,
  TO_CLIP,
} from '../../backends/webgl/shader-parts.js';
import type { LightingCode } from '../../frame/commands.js';
import { CUT_MARGIN, PLACEMENT_TEXELS } from '../../frame/tables.js';
import { INSTANCE } from './instances.js';
import type { MeshProgram } from './mesh.js';

// What goes around the shaders that a mesh brings.

const varyings = (direction: 'in' | 'out', single: boolean | undefined) => `
${direction} vec3 world;
${single ? SINGLE : `flat ${direction} vec4 color, flash, rules, crop;`}
`;

/** The instance's record, then the record of its placement, and last its matrix onto the canvas. */
const SINGLE = `
uniform mat4 record[4];
uniform vec2 size;
#define field(offset) record[offset / 16][offset / 4 % 4]
#define color (field(${INSTANCE.color}) * vec4(1, 1, 1, field(${INSTANCE.size}).z))
#define flash field(${INSTANCE.flash})
#define rules field(${INSTANCE.rules})
#define crop (record[2][0].xwzy * vec4(1, -1, 1, -1) + vec4(0, 1, 0, 1) * size.y)
`;

const BEGIN_SINGLE = `${ATTRIBUTE_ZERO}
mat4 begin() {
  own = field(${INSTANCE.own});
  shift = field(${INSTANCE.size}).xy + zero;
  return fromRows(field(0), field(4), field(8));
}`;

const PLACE_FLAT = `${PIXEL_GRID}
void placeFlat(vec3 origin, vec3 offset, vec2 size, bool upright) {
  mat4 m = record[3];
  bool snaps = snap && m[0].w == 0. && m[1].w == 0. && m[2].w == 0.;
  if (snaps) origin.xy = snapPosition(origin.xy, size, m[0].xy, m[1].xy);
  vec4 point = vec4(origin + offset, 1), at = m * point;
  world = point * mat3x4(field(0), field(4), field(8));
  if (depth && m[0].zw == vec2(0) && m[1].zw == vec2(0)) at = level(at);
  if (snaps && upright && isAlongAxis(m[0].xy)) at.xy = snapEdge(at.xy);
  put(at);
}`;

const BEGIN_INSTANCE = `
int member = 0;
vec4 field(int offset) { return texelFetch(instances, cell(((firstInstance + gl_InstanceID + member) * ${INSTANCE.size} + offset) / 4), 0); }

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
}`;

const meshVertexShader = ({
  vertex,
  single,
}: MeshProgram) => `${HEADER}${varyings('out', single)}${TABLES}${TO_CLIP}${LEVELLING}${DIRECTION}
uniform sampler2D instances, extras, placements;
uniform mat4 projection;
uniform vec2 scale;
uniform int firstInstance;
uniform bool snap, depth;
vec4 own;
vec2 shift;

vec4 extra(int texel) { return texelFetch(extras, cell(texel), 0); }
mat4 fromRows(vec4 x, vec4 y, vec4 z) { return transpose(mat4(x, y, z, 0, 0, 0, 1)); }
${single ? BEGIN_SINGLE : BEGIN_INSTANCE}

void put(vec4 at) {
  gl_Position = toClip(vec4(at.xy * scale + shift * at.w, at.zw));
  gl_PointSize = scale.x;
}

void place(vec4 point) {
  world = point.xyz;
  vec4 at = projection * point;
  put(vec4(at.xy, at.z - own.w * at.w, at.w));
}

${single ? PLACE_FLAT : ''}
${vertex}`;

const meshFragmentShader = (
  { fragment, single, subject, prelude = '' }: MeshProgram,
  discards: boolean,
  lighting = '',
) => `${HEADER}${subject ? TABLES : ''}${varyings('in', single)}${prelude}${lighting}
out vec4 result;
#define isLit (rules.z > 0.)

void keep(bool kept) {
  ${discards ? 'if (!kept || any(lessThan(gl_FragCoord.xy, crop.xy)) || any(greaterThan(gl_FragCoord.xy, crop.zw))) discard;' : ''}
}

// "test" holds unless the instance has an alphaTest of its own.
void finish(vec3 rgb, float texelAlpha, bool alpha, float test) {
  bool kept = texelAlpha > max(alpha ? 0. : -1., (rules.w > ${INSTANCE.noTest}. ? rules.w : test) + ${CUT_MARGIN});
  keep(kept);
  float a = kept ? color.a * (alpha ? texelAlpha : 1.) : 0.;
  result = vec4(mix(clamp(rgb, 0., 1.), flash.rgb, flash.a), 1. - rules.y) * a;
}
${fragment}`;

/** A program that is `lit` needs its lighting. */
export const sourcesOf = (program: MeshProgram, discards = false, lighting?: LightingCode) =>
  [meshVertexShader(program), meshFragmentShader(program, discards, lighting?.glsl)] as const;
