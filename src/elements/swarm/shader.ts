import type { MeshProgram } from '../../features/mesh/mesh.js';
import { USER_CODE } from '../../features/shader/user-code.js';
import { AVERAGING, PLAIN_REDUCTION } from '../../frame/averaging.js';
import { COLUMN_NAMES, type Columns, decoderOf } from './columns.js';

/**
 * Texels for each frame in the `frames` table: its corners; the texel of its top left and the step to its top right;
 * the step to its bottom left, its page, and 1 if it is nearest plus 2 if it is averaged; its texel bounds; and its corners
 * with the margins that were trimmed off.
 */
export const FRAME_TEXELS = 5;

const DEFAULTS = { x: '0.', y: '0.', z: '0.', rotation: '0.', scale: '1.', opacity: '1.', color: '0.', frame: '0.' };

/** What a crowd's shaders must handle. In software, each thing that a pixel need not do makes a frame much quicker. */
export interface Needs {
  readonly pages: number;
  readonly lit: boolean;
  readonly nearest: boolean;
  /** Whether some may be drawn small. */
  readonly averages: boolean;
  /** Whether it is unlit, its alpha counts, and it has no flash and no `alphaTest`. */
  readonly plain: boolean;
  /** Whether its members are billboards. */
  readonly turned: boolean;
  /** Whether it has a user's shader. */
  readonly shaded: boolean;
}

const varyings = (direction: 'in' | 'out', { pages, shaded }: Needs) => `
${direction} vec2 uv;
flat ${direction} vec4 texelBounds, tint;
${pages > 1 ? `flat ${direction} int page;` : ''}
${shaded ? `${direction} vec2 spot;\nflat ${direction} vec4 whole, toTexels;` : ''}
`;

/** With one page and nothing to choose, the vertex shader makes `uv` a share of the page. */
const isDirect = ({ pages, nearest, averages, shaded }: Needs) => pages === 1 && !nearest && !averages && !shaded;

/** A shader may draw in the margins that were trimmed off, so its quad takes those in. */
const UNTRIM = `toTexels = vec4(across.zw / (area.z - area.x), down.xy / (area.w - area.y));
  whole = texelFetch(frames, cell(first + 4), 0);
  spot = mix(whole.xy, whole.zw, corner);
  uv = across.xy + mat2(toTexels) * (spot - area.xy);
  area = whole;`;

const reader = (name: keyof Columns, columns: Columns) =>
  columns[name]
    ? `uniform usampler2D ${name}Column;
float ${name}At(ivec2 at) { uvec4 bits = texelFetch(${name}Column, at, 0); return ${decoderOf(columns[name])}; }`
    : `float ${name}At(ivec2 at) { return ${DEFAULTS[name]}; }`;

// `own.x` is the count of the frames.
const vertex = (
  columns: Columns,
  needs: Needs,
  { pages, nearest, averages, plain } = needs,
) => `${varyings('out', needs)}
uniform sampler2D frames, page0;
uniform vec2 base;
uniform mat3 turn;

float fromDouble(uvec2 bits) {
  int exponent = int((bits.y >> 20) & 0x7ffu) - 896;
  if (exponent <= 0) return 0.;
  return uintBitsToFloat((bits.y & 0x80000000u) | (uint(min(exponent, 254)) << 23) | ((bits.y & 0xfffffu) << 3) | (bits.x >> 29));
}
${COLUMN_NAMES.map((name) => reader(name, columns)).join('\n')}

void main() {
  begin();
  ivec2 at = cell(gl_VertexID >> 2);
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  vec3 origin = vec3(vec2(xAt(at), yAt(at)) - base, zAt(at));
  float angle = rotationAt(at), size = scaleAt(at), frame = frameAt(at);
  tint = vec4(1, 1, 1, clamp(opacityAt(at), 0., 1.));
  ${columns.color ? `tint.rgb = unpack(${columns.color.BYTES_PER_ELEMENT === 4 && !(columns.color instanceof Float32Array) ? 'float(texelFetch(colorColumn, at, 0).x & 0xffffffu)' : 'colorAt(at)'});` : ''}
  bool drawn = dot(abs(origin), vec3(1)) + abs(angle) + abs(size) < 1e15 && frame >= 0. && frame < own.x && tint.a > 0.;
  tint *= color;
  ${plain ? 'tint = vec4(tint.rgb, 1. - rules.y) * tint.a;' : ''}
  int first = int(drawn ? frame : 0.) * ${FRAME_TEXELS};
  vec4 area = texelFetch(frames, cell(first), 0), across = texelFetch(frames, cell(first + 1), 0), down = texelFetch(frames, cell(first + 2), 0);
  texelBounds = texelFetch(frames, cell(first + 3), 0);
  // The signs of the left and top edges say whether it is nearest, and whether it is averaged.
  ${nearest || averages ? 'texelBounds.xy *= vec2(1 - 2 * (int(down.w) & 1), 1 - (int(down.w) & 2));' : ''}
  uv = across.xy + across.zw * corner.x + down.xy * corner.y;
  ${pages > 1 ? 'page = int(down.z);' : ''}
  ${needs.shaded ? UNTRIM : ''}
  ${isDirect(needs) ? 'vec2 texel = 1. / vec2(textureSize(page0, 0));\n  uv *= texel;\n  texelBounds *= texel.xyxy;' : ''}
  vec2 offset = mix(area.xy, area.zw, corner) * size;
  ${columns.rotation ? 'vec2 axis = direction(angle * .636619772);\n  offset = axis * offset.x + vec2(-axis.y, axis.x) * offset.y;' : ''}
  placeFlat(origin, ${needs.turned ? 'turn * ' : ''}vec3(offset, 0), (area.zw - area.xy) * size, angle == 0.);
  gl_Position = drawn ? gl_Position : vec4(2, 2, 2, 1);
}`;

/** Sets `t` to the texel at `at`. */
function readTexel(needs: Needs): string {
  if (needs.pages === 0) return 't = vec4(1);';
  if (isDirect(needs)) return 't = textureLod(page0, clamp(at, texelBounds.xy, texelBounds.zw), 0.);';
  const plain = 't = readPage(clamp(texelBounds.x < 0. ? CENTRE(at) : at, abs(texelBounds.xy), texelBounds.zw), 0.);';
  if (!needs.averages) return plain;
  return `if (texelBounds.y < 0. && max(reduction.x, reduction.y) >= ${PLAIN_REDUCTION}) t = average(at, reduction, abs(texelBounds) + vec4(-.5, -.5, .5, .5), 0.);
  else ${plain}`;
}

const SHADED = `
uniform sampler2D params;
#define bounds vec4(whole.xy, whole.zw - whole.xy)

vec4 param(int texel) { return texelFetch(params, cell(texel), 0); }
vec4 picture(vec2 at) {
  vec2 there = uv + mat2(toTexels) * (at - spot);
  vec4 beyond = max(vec4(abs(texelBounds.xy) - there, there - texelBounds.zw) - .5, vec4(whole.xy - at, at - whole.zw));
  return any(greaterThan(beyond, vec4(1e-3))) ? vec4(0) : texelAt(there);
}
${USER_CODE}`;

function pageShader({ pages, averages }: Needs): string {
  const names = Array.from({ length: Math.max(pages, 1) }, (_, i) => `page${i}`);
  const reads = names.map(
    (name, i) =>
      `${i < pages - 1 ? `if (page == ${i}) ` : ''}return textureLod(${name}, at / vec2(textureSize(${name}, 0)), level);`,
  );
  return `uniform sampler2D ${names.join(', ')};

vec4 readPage(vec2 at, float level) {
  ${reads.join('\n  ')}
}
${averages ? AVERAGING : ''}`;
}

const fragment = (needs: Needs) => `${varyings('in', needs)}
uniform bool alpha;
vec2 reduction;
${pageShader(needs)}
vec4 texelAt(vec2 at) {
  vec4 t;
  ${readTexel(needs)}
  return t;
}
${needs.shaded ? SHADED : ''}
void main() {
  ${needs.averages ? 'reduction = reductionOf(uv);' : ''}
  vec4 t = ${needs.shaded ? 'run(clamp(spot, whole.xy, whole.zw))' : 'texelAt(uv)'};
#if ${Number(needs.plain)}
  keep(t.a > 0.);
  result = t * tint;
#else
  vec3 rgb = (alpha ? t.rgb / max(t.a, 1e-6) : t.rgb) * tint.rgb;
  ${needs.lit ? 'vec3 face = faceNormal(world);\n  rgb = shade(rgb, face, face);' : ''}
  finish(rgb, t.a, alpha, -1.);
  result *= tint.a / max(color.a, 1e-6);
#endif
}`;

const programs = /* @__PURE__ */ new Map<string, MeshProgram>();

/** Each vertex reads its sprite straight from the columns: the index is four times the sprite, plus the corner. */
export function programFor(columns: Columns, needs: Needs): MeshProgram {
  const key = [JSON.stringify(needs), ...COLUMN_NAMES.map((name) => columns[name]?.[Symbol.toStringTag])].join();
  if (!programs.has(key))
    programs.set(key, {
      variant: { name: 'crowd', options: needs },
      single: true,
      lit: needs.lit,
      subject: needs.shaded ? 'a crowd' : undefined,
      vertex: vertex(columns, needs),
      fragment: fragment(needs),
    });
  return programs.get(key)!;
}
