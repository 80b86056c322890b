import * as record from '../draw/record.js';
import type { ShadingCode } from '../draw/steps.js';
import { lightingShader } from './lighting-shader.js';
import { DECODING, DIRECTION, HEADER, LEVELLING, PIXEL_GRID, TABLES, TO_CLIP } from './shader-parts.js';
import { shadingShader } from './shading-shader.js';

// The features of a variant of the shader. Each costs time, so a draw compiles in only those that it needs.
/** Quads have placements, or show a capture. */
export const GROUPED = 1;
/** Pixels that fail a test leave no depth, or may fall outside their placement. */
export const DISCARDS = 2;
export const LIT = 4;
/** Some quads show a capture. */
export const CAPTURES = 8;
/** No quad shows a page. */
export const PAGELESS = 16;
/** The bits from here up are the shadings, by id. */
export const SHADED = 32;

const header = (features: number) => `${HEADER}
#define LIT ${features & LIT}
#define SHADED ${Number(features >= SHADED)}
#define GROUPED ${features & GROUPED}
#define DISCARDS ${features & DISCARDS}
`;

const varyings = (direction: 'in' | 'out') => `
${direction} vec2 uv;
flat ${direction} vec4 window;
flat ${direction} vec4 times;
flat ${direction} vec4 plus;
flat ${direction} vec3 rules;
#if GROUPED && DISCARDS
flat ${direction} vec4 crop;
#endif
#if SHADED
flat ${direction} ivec2 shading;
flat ${direction} vec4 first, second;
#endif
#if LIT
${direction} vec3 world;
flat ${direction} vec3 tint;
#endif
`;

/**
 * Each vertex reads its quad from the tables: the index is four times the slot, plus the corner.  The output
 * is texel * `times` + texel alpha * `plus`, which covers colour, flash, and quads with no texture.
 */
export const vertexShader = (
  features: number,
) => `${header(features)}${varyings('out')}${TABLES}${TO_CLIP}${DECODING}${LEVELLING}${DIRECTION}${PIXEL_GRID}
uniform sampler2D hot, cold, details, spaces, placements, page, capture;
uniform vec2 scale;
uniform int placement;
uniform bool snap, depth;
uniform mat4 toWorld;

#define COLD(offset) read(cold, slot, ${record.COLD_TEXELS}, (offset) / 4)
#define SPACE(texel) read(spaces, int(look.x), 5, texel)

void main() {
  int slot = gl_VertexID >> 2;
  vec4 corner = COLD(${record.CORNERS} + (gl_VertexID & 3) * 4), look = COLD(${record.SPACE_INDEX}), extra = COLD(${record.FLASH_COLOR});
  vec4 rowX = SPACE(0), rowY = SPACE(1);
  int flags = int(look.y);
  float opacity = look.w * rowX.w;
#if SHADED
  shading = ivec2(int(extra.y) & ${2 ** record.SHADING_BITS - 1}, (int(extra.y) >> ${record.SHADING_BITS}) * ${record.DETAIL_GRAIN});
  first = texelFetch(details, cell(shading.y), 0);
  second = texelFetch(details, cell(shading.y + 1), 0);
#endif

  vec4 at = vec4(corner.xy, 0, 1);
  if ((flags & ${record.COVERS}) == 0) {
    vec4 place = read(hot, slot, 1, 0);
    bool picture = extra.y == 0. || (flags & ${record.TEXTURED}) != 0;
    if (snap && rowY.w == 0.) {
      vec2 size = picture ? COLD(${record.CORNERS + 12}).xy - COLD(${record.CORNERS}).xy : vec2(0);
      place.xy = snapPosition(place.xy, size, vec2(rowX.x, rowY.x), vec2(rowX.y, rowY.y));
    }
    vec2 axis = direction(place.z);
    vec3 local = vec3(place.xy + axis * corner.x + vec2(-axis.y, axis.x) * corner.y, 1);
    at.xy = vec2(dot(rowX.xyz, local), dot(rowY.xyz, local));
    if (LIT > 0 || depth || rowY.w > 0.) {
      vec4 point = vec4(local.xy, place.w, 1), rowZ = SPACE(2), rowW = SPACE(3);
      at = vec4(at.xy + SPACE(4).xy * place.w, dot(rowZ, point), dot(rowW, point));
#if LIT
      world = (toWorld * at).xyz;
#endif
      if (rowZ.xy == vec2(0) && rowW.xy == vec2(0)) at = level(at);
    }
    bool aligns = (flags & ${record.ALIGNS}) != 0;
    if ((snap || aligns) && rowY.w == 0.) {
      vec2 across = vec2(dot(rowX.xy, axis), dot(rowY.xy, axis));
      if (picture && abs(across.x * across.y) < 1e-5) at.xy = aligns ? snapEdge(at.xy * scale) / scale : snapEdge(at.xy);
    }
  }

  at.xy *= scale;
  uv = corner.zw;
  float source = (flags & ${record.TEXTURED}) == 0 && extra.y == 0. ? 0. : 1.;
#if GROUPED
  int index = placement < 0 ? int(extra.w) : placement;
  vec4 moved = read(placements, index, ${record.PLACEMENT_TEXELS}, 0);
  at.xy += moved.xy * at.w;
  opacity *= moved.z;
  if ((flags & ${record.CAPTURED}) != 0) {
    source = 2.;
    uv.y = float(textureSize(capture, 0).y) - uv.y;
  }
#if DISCARDS
  crop = read(placements, index, ${record.PLACEMENT_TEXELS}, 1).xwzy;
  crop.yw = target.y - crop.yw;
#endif
#endif
  gl_Position = toClip(at);

  float flashed = float(flags >> ${record.FLAG_BITS}) / ${record.FULL_FLASH}.;
  vec3 color = unpack(look.z) * (1. - flashed), flash = unpack(extra.x) * flashed;
  times = vec4(source > 0. ? color : vec3(0), (flags & ${record.ADDS}) == 0) * opacity;
  plus = vec4((source > 0. ? flash : flash + color) * opacity, (flags & ${record.ALPHA}) == 0);
#if LIT
  tint = unpack(look.z);
  times.rgb = vec3((1. - flashed) * opacity);
  plus.rgb = flash * opacity;
#endif
  window = COLD(${record.WINDOW});
  rules = vec3(source, (flags & ${record.NEAREST}) != 0, extra.z);
}`;

function readTexel(features: number): string {
  const capture = 't = texelFetch(capture, ivec2(uv), 0);';
  const page = 't = texture(page, clamp(rules.y > 0. ? CENTRE(uv) : uv, window.xy, window.zw) * texel);';
  return features & PAGELESS ? capture : features & CAPTURES ? `if (rules.x > 1.5) ${capture} else ${page}` : page;
}

export const fragmentShader = (
  features: number,
  shadings: readonly ShadingCode[],
) => `${header(features)}${varyings('in')}${features & LIT ? lightingShader : ''}
uniform sampler2D page, capture;
uniform vec2 texel;
out vec4 result;
${shadings.length > 0 ? DECODING + shadingShader(shadings) : ''}

void main() {
  vec4 t;
  ${readTexel(features)}
  if (rules.x == 0.) t = vec4(1);
#if SHADED
  t = shaded(t);
#endif
#if LIT
  float coverage = max(max(t.a, plus.a), 1e-6);
  t.rgb = coverage * min(toSrgb(shade(toLinear(t.rgb / coverage * tint), world, faceNormal(world), 0., 1., true)), 1.);
#endif
  bool kept = t.a > rules.z;
#if DISCARDS
#if GROUPED
  kept = kept && all(greaterThan(gl_FragCoord.xy, crop.xy)) && all(lessThan(gl_FragCoord.xy, crop.zw));
#endif
  if (!kept) discard;
#endif
  float alpha = max(t.a, plus.a);
  result = kept ? vec4(t.rgb * times.rgb + alpha * plus.rgb, alpha * times.a) : vec4(0);
}`;
