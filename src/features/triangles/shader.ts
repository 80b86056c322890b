import { AVERAGING, PLAIN_REDUCTION } from '../../frame/averaging.js';
import { ROW_TEXELS } from '../../frame/tables.js';
import { BENDING } from '../lights/normal-maps.js';
import type { MeshProgram } from '../mesh/mesh.js';
import { USER_CODE } from '../shader/user-code.js';

/**
 * Texels of `extras` for each member: the texels of its page that are its own; those of its whole picture, trimmed
 * margins too; and the bits of `MODE`, with whether its picture wraps (1) or mirrors (2), and where its normals' `DETAIL_TEXELS` are.
 * One with a shader has three more, and then its uniforms: its bounds; the matrix from texels to u and v; and the texel at
 * which those are 0, with the point of its own space that its corners are relative to.
 */
export const MEMBER_TEXELS = 3;
export const MODE = { textured: 1, nearest: 2, averaged: 4, alpha: 8, facing: 16 } as const;

/** What the triangles of one draw need of the shader. In software, what a pixel need not do saves much time. */
export interface Needs {
  /** Whether some are lit, flash, have an `alphaTest`, or have `alpha` off. */
  readonly painted: boolean;
  /** Whether some picture wraps, or is trimmed. */
  readonly framed: boolean;
  /** Whether some that are lit have a normal map. */
  readonly bumpy: boolean;
  /** Whether they have a user's shader. */
  readonly shaded: boolean;
}

const varyings = (direction: 'in' | 'out', shaded: boolean) => `
${shaded ? `${direction} vec2 spot;\nflat ${direction} int firstParam;` : ''}
${direction} vec2 uv;
${direction} vec4 tint;
flat ${direction} vec4 stored, whole;
flat ${direction} ivec3 mode;
`;

// `own.x` is the member's first texel of `extras`.
const vertex = ({ shaded }: Needs) => `${varyings('out', shaded)}
layout(location = 0) in vec4 corner;
in vec4 cornerTint;
in float owner;

void main() {
  member = int(owner);
  world = (begin() * vec4(corner.xy, 0, 1)).xyz;
  uv = corner.zw;
  tint = cornerTint;
  stored = extra(int(own.x));
  whole = extra(int(own.x) + 1);
  mode = ivec3(extra(int(own.x) + 2).xyz);
  ${shaded ? `firstParam = int(own.x) + ${MEMBER_TEXELS + 3};\n  spot = corner.xy + extra(firstParam - 1).zw;` : ''}
  vec4 at = projection * vec4(world, 1);
  put(depth && (mode.x & ${MODE.facing}) != 0 ? level(at) : at);
}`;

/** Away from the pixel, the picture is taken to go on as it lies on this triangle. */
const SHADED = `
mat2 toTexels;

vec4 param(int texel) { return texelFetch(extras, cell(firstParam + texel), 0); }
#define bounds param(-3)
vec2 uvOf(vec2 at) { return mat2(param(-2)) * (uv + toTexels * (at - spot) - param(-1).xy); }
vec4 picture(vec2 at) { return texelAt(uv + toTexels * (at - spot)); }
${USER_CODE}`;

const BUMPY = `
uniform sampler2D normalPage;
vec4 readNormals(vec2 at, float level) { return textureLod(normalPage, at / vec2(textureSize(normalPage, 0)), level); }
vec4 detail(int texel) { return mode.z > 0 ? texelFetch(extras, ivec2((mode.z + texel) % ${ROW_TEXELS}, (mode.z + texel) / ${ROW_TEXELS}), 0) : vec4(0); }
${BENDING}`;

const fragment = ({ painted, framed, bumpy, shaded }: Needs) => `${varyings('in', shaded)}
uniform sampler2D page, extras;
#define is(bit) ((mode.x & bit) != 0)
vec2 reduction;

vec4 readPage(vec2 at, float level) { return textureLod(page, at / vec2(textureSize(page, 0)), level); }
${AVERAGING}
vec2 wrapped(vec2 at) {
#if ${Number(framed)}
  vec2 size = whole.zw - whole.xy, turns = (at - whole.xy) / max(size, 1.);
  if (is(${MODE.textured})) at = whole.xy + size * (mode.y == 0 ? clamp(turns, 0., 1.) : mode.y == 1 ? fract(turns) : 1. - abs(mod(turns, 2.) - 1.));
#endif
  return at;
}

vec4 texelAt(vec2 at) {
  at = wrapped(at);
  vec4 t = vec4(1);
  if (is(${MODE.averaged}) && max(reduction.x, reduction.y) >= ${PLAIN_REDUCTION}) t = average(at, reduction, stored, 0.);
  else if (is(${MODE.textured})) t = readPage(clamp(is(${MODE.nearest}) ? CENTRE(at) : at, stored.xy + .5, stored.zw - .5), 0.);
#if ${Number(framed)}
  if (is(${MODE.textured}) && (any(lessThan(at, stored.xy - .01)) || any(greaterThan(at, stored.zw + .01)))) t = vec4(0);
#endif
  return t;
}
${bumpy ? BUMPY : ''}${shaded ? SHADED : ''}
void main() {
  reduction = reductionOf(uv);
  ${shaded ? 'toTexels = mat2(dFdx(uv), dFdy(uv)) * inverse(mat2(dFdx(spot), dFdy(spot)));' : ''}
  vec4 t = ${shaded ? 'run(spot)' : 'texelAt(uv)'}, v = clamp(tint, 0., 1.);
#if ${Number(painted)}
  bool alpha = is(${MODE.alpha});
  vec3 rgb = t.rgb / (alpha ? max(t.a, 1e-6) : 1.) * v.rgb / max(v.a, 1e-6) * color.rgb, face = faceNormal(world);
  vec3 normal = ${bumpy ? `bentBy(face, wrapped(uv), detail(0), detail(1), detail(2), is(${MODE.nearest}), is(${MODE.averaged}) ? 0. : -1.)` : 'face'};
  if (isLit) rgb = shade(rgb, face, normal);
  finish(rgb, t.a, alpha, -1.);
  result *= v.a;
#else
  keep(t.a > 0.);
  result = t * v * vec4(color.rgb, 1. - rules.y) * color.a;
#endif
}`;

const programs: MeshProgram[] = [];

export function programFor({ painted, framed, bumpy, shaded }: Needs): MeshProgram {
  const needs = { painted, framed, bumpy, shaded };
  return (programs[Number(painted) + Number(framed) * 2 + Number(shaded) * 4 + Number(bumpy) * 8] ??= {
    lit: painted,
    variant: { name: 'triangles', options: needs },
    subject: shaded ? 'a mesh' : undefined,
    vertex: vertex(needs),
    fragment: fragment(needs),
  });
}
