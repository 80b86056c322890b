import { AVERAGING, MIPMAP_LEVELS, PLAIN_REDUCTION } from '../../frame/averaging.js';
import type { LightingCode, MaterialCode } from '../../frame/commands.js';
import * as record from '../../frame/quad-record.js';
import { PLACEMENT_TEXELS, POSE_TEXELS, TRANSFORM_TEXELS } from '../../frame/tables.js';
import { HELD_STYLE, materialShader } from './material-shader.js';
import { ATTRIBUTE_ZERO, DIRECTION, HEADER, LEVELLING, PIXEL_GRID, TABLES, TO_CLIP } from './shader-parts.js';

// The bits of a variant of the shader. Each costs time, so a draw compiles in only those that it needs.
/** Quads have placements, or show a capture. */
export const GROUPED = 1;
/** Pixels that fail a test leave no depth, or may fall outside their placement. */
export const DISCARDS = 2;
export const LIT = 4;
/** Some quads show a capture. */
export const CAPTURES = 8;
/** No quad shows a page. */
export const PAGELESS = 16;
/** Some quads are drawn small. */
export const AVERAGES = 32;
/** Quads are on up to four pages, or up to twelve. With neither, they are on one. */
export const FOUR_PAGES = 64;
export const TWELVE_PAGES = 128;
/** The rest are this many times the variant of their lighting. */
export const LIGHTING = 256;

const pageCount = (variant: number) => (variant & TWELVE_PAGES ? 12 : variant & FOUR_PAGES ? 4 : 1);

const header = (variant: number, materials: readonly MaterialCode[]) => `${HEADER}
#define LIT ${variant & LIT}
#define MATERIALS ${materials.length}
#define GROUPED ${variant & GROUPED}
#define DISCARDS ${variant & DISCARDS}
#define AVERAGES ${variant & AVERAGES}
#define PAGES ${pageCount(variant)}
#define HOLDS_STYLE ${Number(!(variant & LIT) && materials.some(({ glsl, includes }) => /style\d/.test(glsl + includes.join())))}
`;

// The output is texel * `times` + texel alpha * `plus`, which covers colour, flash, and quads with no texture. `rules`
// is the source (0 for none, 1 for the page, 2 for a capture), whether it is nearest, the alpha that must be passed,
// and whether it is averaged. WebGL2 promises 15 varyings, so a lit quad has no room for its style.
const varyings = (direction: 'in' | 'out') => `
${direction} vec2 uv;
flat ${direction} vec4 texelBounds;
flat ${direction} vec4 times;
flat ${direction} vec4 plus;
flat ${direction} vec4 rules;
#if PAGES > 1
flat ${direction} int page;
flat ${direction} vec2 texel;
#endif
#if GROUPED && DISCARDS
flat ${direction} vec4 crop;
#endif
#if MATERIALS
flat ${direction} int materialId, firstParam;
flat ${direction} vec4 param0, param1;
flat ${direction} float unit;
#endif
#if HOLDS_STYLE
flat ${direction} vec4 ${HELD_STYLE.join()};
#endif
#if LIT
${direction} vec3 world;
flat ${direction} vec3 tint;
#endif
`;

/**
 * Each vertex reads its quad from the tables: its index is four times the slot, plus the corner. `header` is (transform,
 * flags, colour, opacity), `extra` is (flash colour, flash, cut, pose), and `ids` is (material, params, placement, page).
 * `pages` has a column for each page: its id, and the size of a texel. Only the edges of a `picture` are snapped, since a
 * shape's quad is larger than the shape.
 */
const quadVertexShader = (
  variant: number,
  materials: readonly MaterialCode[],
) => `${header(variant, materials)}${varyings('out')}${TABLES}${TO_CLIP}${LEVELLING}${DIRECTION}${PIXEL_GRID}${ATTRIBUTE_ZERO}
uniform sampler2D quadPoses, quadRecords, materialParams, transforms, placements, capture;
uniform mat4 pages[3];
uniform vec2 scale;
uniform int placement;
uniform bool snap, depth;
uniform mat4 toWorld;

#define RECORD(offset) read(quadRecords, slot, ${record.TEXELS}, (offset) / 4)
#define TRANSFORM(texel) read(transforms, int(header.x), ${TRANSFORM_TEXELS}, texel)

void main() {
  int slot = gl_VertexID >> 2;
  vec4 corner = RECORD(${record.CORNERS} + (gl_VertexID & 3) * 4);
  vec4 header = RECORD(${record.TRANSFORM}), extra = RECORD(${record.FLASH_COLOR}), ids = vec4(0);
#if MATERIALS || GROUPED || PAGES > 1
  ids = RECORD(${record.MATERIAL});
#endif
#if PAGES > 1
  page = 0;
  for (int i = 1; i < PAGES; i++) if (pages[i / 4][i % 4].x == ids.w) page = i;
  texel = pages[page / 4][page % 4].yz;
#endif
  vec4 rowX = TRANSFORM(0), rowY = TRANSFORM(1);
  int flags = int(header.y);
  bool textured = (flags & ${record.TEXTURED}) != 0;
  float opacity = header.w * rowX.w;
#if MATERIALS
  materialId = int(ids.x);
  firstParam = int(ids.y);
  unit = 1. / length(vec2(rowX.x, rowY.x));
  param0 = texelFetch(materialParams, cell(firstParam), 0);
  param1 = texelFetch(materialParams, cell(firstParam + 1), 0);
#endif
#if HOLDS_STYLE
${HELD_STYLE.map((name, i) => `${name} = texelFetch(materialParams, cell(int(param0.x) + ${i}), 0);`).join('')}
#endif

  vec4 at = vec4(corner.xy, zero, 1);
  if ((flags & ${record.COVERS}) == 0) {
    vec4 pose = read(quadPoses, int(extra.w), ${POSE_TEXELS}, 0);
    bool picture = ids.x == 0. || textured;
    if (snap && rowY.w == 0.) {
      vec2 size = picture ? RECORD(${record.CORNERS + 12}).xy - RECORD(${record.CORNERS}).xy : vec2(0);
      pose.xy = snapPosition(pose.xy, size, vec2(rowX.x, rowY.x), vec2(rowX.y, rowY.y));
    }
    vec2 axis = direction(pose.z);
    vec3 local = vec3(pose.xy + axis * corner.x + vec2(-axis.y, axis.x) * corner.y, 1);
    at.xy = vec2(dot(rowX.xyz, local), dot(rowY.xyz, local));
    if (LIT > 0 || depth || rowY.w > 0.) {
      vec4 point = vec4(local.xy, pose.w, 1), rowZ = TRANSFORM(2), rowW = TRANSFORM(3);
      at = vec4(at.xy + TRANSFORM(4).xy * pose.w, dot(rowZ, point), dot(rowW, point));
#if LIT
      world = (toWorld * at).xyz;
#endif
      if (rowZ.xy == vec2(0) && rowW.xy == vec2(0)) at = level(at);
    }
    bool aligns = (flags & ${record.ALIGNS}) != 0;
    if ((snap || aligns) && rowY.w == 0.) {
      vec2 across = vec2(dot(rowX.xy, axis), dot(rowY.xy, axis));
      if (picture && isAlongAxis(across)) at.xy = aligns ? snapEdge(at.xy * scale) / scale : snapEdge(at.xy);
    }
  }
  at.xy *= scale;
  uv = corner.zw;
  float source = textured || ids.x > 0. ? 1. : 0.;

#if GROUPED
  int index = placement < 0 ? int(ids.z) : placement;
  vec4 moved = read(placements, index, ${PLACEMENT_TEXELS}, 0);
  at.xy += moved.xy * at.w;
  opacity *= moved.z;
  if ((flags & ${record.CAPTURED}) != 0) {
    source = 2.;
    uv.y = float(textureSize(capture, 0).y) - uv.y;
  }
#if DISCARDS
  crop = read(placements, index, ${PLACEMENT_TEXELS}, 1).xwzy;
  crop.yw = target.y - crop.yw;
#endif
#endif
  gl_Position = toClip(at);

  float flashed = extra.y;
  vec3 color = unpack(header.z) * (1. - flashed), flash = unpack(extra.x) * flashed;
  times = vec4(source > 0. ? color : vec3(0), (flags & ${record.ADDS}) == 0) * opacity;
  plus = vec4((source > 0. ? flash : flash + color) * opacity, (flags & ${record.ALPHA}) == 0);
#if LIT
  tint = unpack(header.z);
  times.rgb = vec3((1. - flashed) * opacity);
  plus.rgb = flash * opacity;
#endif
  texelBounds = RECORD(${record.TEXEL_BOUNDS});
  rules = vec4(source, (flags & ${record.NEAREST}) != 0, extra.z, (flags & ${record.AVERAGED}) != 0);
}`;

function readTexel(variant: number): string {
  const capture = 't = texelFetch(capture, ivec2(uv), 0);';
  const page = 't = tap(uv);';
  return variant & PAGELESS ? capture : variant & CAPTURES ? `if (rules.x > 1.5) ${capture} else ${page}` : page;
}

/** `tap` gives the quad's picture at a point, filtered as the quad asks. */
function pageShader(variant: number): string {
  const names = Array.from({ length: pageCount(variant) }, (_, i) => `page${i}`);
  const reads = names.map(
    (name, i) => `${i < names.length - 1 ? `if (page == ${i}) ` : ''}return textureLod(${name}, at * texel, level);`,
  );
  return `
uniform sampler2D ${names.join(', ')};
#if PAGES == 1
uniform vec2 texel;
#endif
vec2 reduction = vec2(1);

vec4 readPage(vec2 at, float level) {
  ${reads.join('\n  ')}
}
${variant & AVERAGES ? AVERAGING : ''}
vec4 tap(vec2 at) {
#if AVERAGES
  if (reduction != vec2(1)) return average(at, reduction, texelBounds + vec4(-.5, -.5, .5, .5), ${MIPMAP_LEVELS}.);
#endif
  return readPage(clamp(rules.y > 0. ? CENTRE(at) : at, texelBounds.xy, texelBounds.zw), 0.);
}`;
}

const quadFragmentShader = (
  variant: number,
  materials: readonly MaterialCode[],
  lighting = '',
) => `${header(variant, materials)}${varyings('in')}${lighting}
uniform sampler2D capture;
out vec4 result;
${pageShader(variant)}
${materials.length > 0 ? materialShader(materials) : ''}
void main() {
  vec4 t;
#if AVERAGES
  reduction = reductionOf(uv);
  if (rules.w == 0. || max(reduction.x, reduction.y) < ${PLAIN_REDUCTION}) reduction = vec2(1);
#endif
#if MATERIALS
  slope = mat2(dFdx(uv), dFdy(uv));
  if (materialId > 0) t = applyMaterial();
  else
#endif
  {
    ${readTexel(variant)}
    if (rules.x == 0.) t = vec4(1);
  }
#if LIT
  float coverage = max(max(t.a, plus.a), 1e-6);
  vec3 face = faceNormal(world), c = t.rgb / coverage * tint;
  t.rgb = coverage * min(shade(c, face, bent(face)), 1.);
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

/** A variant that is `LIT` needs its lighting. */
export function quadShaders(
  variant: number,
  materials: readonly MaterialCode[],
  lighting?: LightingCode | null,
): [vertex: string, fragment: string] {
  const vertex = quadVertexShader(variant, materials);
  const fragment = quadFragmentShader(variant, materials, lighting?.glsl);
  return lighting?.extendQuads?.(vertex, fragment) ?? [vertex, fragment];
}
