import { ATTRIBUTE_ZERO, HEADER, TABLES, TO_CLIP } from '../../backends/webgl/shader-parts.js';
import type { Edges } from '../../scene/filter-chain.js';
import { PLANE, RECORD } from './command.js';
import type { FilterProgram } from './program.js';

// What goes around the kernels of a pass. Texels of the source are in GL's order here, bottom row first.

/** WebGL2 promises 15 varyings. Parameters that do not fit in those are read from the table for each pixel. */
const heldOf = ({ inPlane, starts, stride }: FilterProgram) => Math.min(stride - starts[0]!, inPlane ? 6 : 11);

const common = (program: FilterProgram, direction: 'in' | 'out') => `${HEADER}${TABLES}
#define PLANAR ${Number(program.inPlane)}
#define HELD ${heldOf(program)}
uniform sampler2D records;
uniform vec2 sourceSize;
${direction} vec2 here;
flat ${direction} int record;
flat ${direction} vec4 toSource, frame;
#if PLANAR
${direction} vec3 onPlane;
flat ${direction} vec3 acrossPlane, downPlane, planeOrigin;
flat ${direction} vec4 bounds;
#endif
#if HELD
flat ${direction} vec4 held[HELD];
#endif
vec4 field(int texel) { return texelFetch(records, cell(record + texel), 0); }
`;

const plane = (texel: number) => `field(${RECORD.size + texel})`;

const vertexShader = (program: FilterProgram) => `${common(program, 'out')}${TO_CLIP}${ATTRIBUTE_ZERO}
uniform int first;

void main() {
  // Each record is two triangles, whose corners are 0, 1, 2 and 1, 2, 3.
  record = first + gl_VertexID / 6 * ${program.stride};
  int corner = gl_VertexID % 6 - gl_VertexID % 6 / 3 * 2;
  vec4 area = field(${RECORD.area}), toCanvas = field(${RECORD.toCanvas});
  vec2 texel = vec2(corner % 2 == 0 ? area.x : area.z, corner < 2 ? area.y : area.w);
  gl_Position = toClip(vec4(texel, zero, 1));
  here = texel * toCanvas.xy + toCanvas.zw;
  vec4 flip = vec4(1, -1, 1, -1);
  toSource = field(${RECORD.toSource}) * flip + vec4(0, 0, 0, sourceSize.y);
  frame = field(${RECORD.frame}).xwzy * flip + vec4(.5, sourceSize.y + .5, -.5, sourceSize.y - .5);
#if PLANAR
  onPlane = mat3(${[0, 1, 2].map((column) => `${plane(PLANE.toOwn + column)}.xyz`).join()}) * vec3(here, 1);
  acrossPlane = ${plane(PLANE.toCanvas)}.xyz;
  downPlane = ${plane(PLANE.toCanvas + 1)}.xyz;
  planeOrigin = ${plane(PLANE.toCanvas + 2)}.xyz;
  bounds = ${plane(PLANE.bounds)};
#endif
#if HELD
  for (int i = 0; i < HELD; i++) held[i] = field(${program.starts[0]} + i);
#endif
}`;

/** Each moves `texel` into the frame, or sets `share`. `frame` has the centres of the outermost texels. */
const EDGES: Record<Edges, string> = {
  clear: `vec2 left = max(1. - abs(texel - clamp(texel, frame.xy, frame.zw)), 0.);
  share = left.x * left.y;`,
  repeat: '',
  mirror: `vec2 size = frame.zw - frame.xy + 1.;
  texel = frame.zw + .5 - abs(mod(texel - frame.xy + .5, 2. * size) - size);`,
};

function kernelsOf(program: FilterProgram): string {
  const { kernels, starts } = program;
  const held = heldOf(program);
  const paramAt = (start: number) => {
    const index = `${start - starts[0]!} + (texel)`;
    return `(${index} < HELD ? held[min(${index}, HELD - 1)] : field(${start} + (texel)))`;
  };
  const functions = kernels.map(
    ({ glsl, includes = '' }, i) => `
uniform sampler2D map${i};
#define readMap(uv) textureLod(map${i}, uv, 0.)
#define param(texel) ${held > 0 ? paramAt(starts[i]!) : 'vec4(0)'}
${includes}
vec4 kernel${i}(vec2 at, vec4 color) {
  ${glsl}
}
#undef readMap
#undef param`,
  );
  return functions.join('');
}

const fragmentShader = (program: FilterProgram) => `${common(program, 'in')}
uniform sampler2D source;
out vec4 result;

float coverageOf(vec4 color) { return max(max(color.r, color.g), max(color.b, color.a)); }
vec2 texelAt(vec2 point) { return point * toSource.xy + toSource.zw; }

vec4 tap(vec2 texel) {
  float share = 1.;
  ${EDGES[program.edges]}
  return textureLod(source, clamp(texel, frame.xy, frame.zw) / sourceSize, 0.) * share;
}

vec4 fetch(vec2 point) { return tap(texelAt(point)); }

#if PLANAR
vec2 own;
vec2 onCanvas(vec2 point) {
  vec3 there = acrossPlane * point.x + downPlane * point.y + planeOrigin;
  return there.xy / there.z;
}
#endif
${kernelsOf(program)}

void main() {
#if PLANAR
  own = onPlane.xy / onPlane.z;
#endif
  result = vec4(0);
  ${program.kernels.map((_, i) => `result = kernel${i}(here, result);`).join('\n  ')}
}`;

export const sourcesOf = (program: FilterProgram) => [vertexShader(program), fragmentShader(program)] as const;
