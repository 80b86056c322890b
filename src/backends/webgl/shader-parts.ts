import { DEPTH_STEPS, ROW_TEXELS, TEXEL_BIAS } from '../../frame/tables.js';
import { Z_LIMIT } from '../../math/box.js';
import { NOT_INSTANCED, type Vertices } from './draw-command.js';

// GLSL that quads and meshes share.

/** `CENTRE` gives the middle of the texel that a point is in. */
export const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
#define CENTRE(at) (floor(at * (1. + 3e-7) + ${TEXEL_BIAS}) + .5)
`;

/**
 * For a shader that reads its vertices from tables. Firefox on macOS fills a buffer for attribute 0 before each draw
 * unless the shader reads that from an array. `GlProgram` supplies it.
 */
export const ATTRIBUTE_ZERO = `
layout(location = 0) in float zero;
`;

/** The vertices and the vertex shader of one triangle that covers the target. */
export const ONE_TRIANGLE: Vertices = {
  primitive: 'triangles',
  elements: null,
  offset: 0,
  count: 3,
  instances: NOT_INSTANCED,
};
export const WHOLE_TARGET = `${HEADER}void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

/** `read` gives one texel of a record of a data texture, and `unpack` the colour of `0xRRGGBB`. */
export const TABLES = `
ivec2 cell(int texel) { return ivec2(texel & ${ROW_TEXELS - 1}, texel >> ${Math.log2(ROW_TEXELS)}); }
vec4 read(sampler2D table, int index, int texels, int texel) { return texelFetch(table, cell(index * texels + texel), 0); }
vec3 unpack(float value) {
  int rgb = int(value);
  return vec3((rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255) / 255.;
}
`;

/** From device pixels of the target, top row first. */
export const TO_CLIP = `
uniform vec2 target;
vec4 toClip(vec4 at) {
  return vec4(at.x * 2. / target.x - at.w, at.w - at.y * 2. / target.y, -at.z / ${Z_LIMIT}.5, at.w);
}
`;

/** Flat things that face the screen at one z get the very same depth, so that they never fight. */
export const LEVELLING = `
vec4 level(vec4 at) {
  return at.w > 0. ? vec4(at.xy / at.w, floor(at.z / at.w * ${DEPTH_STEPS}. + .5) / ${DEPTH_STEPS}., 1) : at;
}
`;

/** The cosine and sine of quarter turns. A GPU's own may be off by a thousandth: a pixel at the edge of a large sprite. */
export const DIRECTION = `
vec2 direction(float quarters) {
  float whole = floor(quarters + .5), a = (quarters - whole) * 1.57079633, b = a * a;
  vec2 v = vec2(
    1. - b * (.5 - b * (.0416666 - b * (.00138868 - b * .0000243904))),
    a * (1. - b * (.166666666 - b * (.00833333 - b * .000195879))));
  int turn = int(whole) & 3;
  if ((turn & 1) != 0) v = vec2(-v.y, v.x);
  return turn > 1 ? -v : v;
}
`;

/** The rule of `math/pixel-grid.ts`. `across` and `down` are the axes of the position's space on the canvas. */
export const PIXEL_GRID = `
bool isAlongAxis(vec2 way) { return abs(way.x * way.y) <= 1e-5 * dot(way, way); }
vec2 snapEdge(vec2 at) { return floor(at + .501); }
vec2 snapPosition(vec2 position, vec2 size, vec2 across, vec2 down) {
  vec2 steps = max(ceil(vec2(length(across), length(down)) - 1e-3), 1.), span = size * steps;
  return all(lessThan(abs(span - round(span)), vec2(1e-3))) ? ceil(position * steps - .501) / steps : position;
}
`;
