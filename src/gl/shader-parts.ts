import { Z_LIMIT } from '../math/box.js';

// GLSL that quads and meshes share.

export const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
`;

export const TABLES = `
vec4 read(sampler2D table, int index, int texels, int texel) {
  return texelFetch(table, ivec2((index & 255) * texels + texel, index >> 8), 0);
}
`;

/** From device pixels of the target, top row first. */
export const TO_CLIP = `
uniform vec2 target;
vec4 toClip(vec4 at) {
  return vec4(at.x * 2. / target.x - at.w, at.w - at.y * 2. / target.y, -at.z / ${Z_LIMIT}.5, at.w);
}
`;
