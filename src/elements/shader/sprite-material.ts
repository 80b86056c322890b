import { USER_CODE } from '../../features/shader/user-code.js';
import type { Box } from '../../math/box.js';
import type { Material } from '../../scene/material.js';
import type { Quad } from '../../scene/quad.js';
import { type ShaderUse, writeUniforms } from '../../scene/shader.js';
import { ROUNDED_PATCH } from '../sprite/mapped.js';

/**
 * The material of a sprite that has a shader. A back end puts the user's code in place of `USER_CODE`, and with no GPU
 * it is left out. After the parameters of a mapped quad come the sprite's bounds, and then the uniforms.
 */
const USER: Material = {
  ...ROUNDED_PATCH,
  custom: true,
  glsl: `
#define bounds param(4)

vec4 picture(vec2 at) {
  if (any(greaterThan(abs(at - style0.xy), style0.zw + 1e-3))) return vec4(0);
  return shown(originTexel + toTexels * at);
}
${USER_CODE}
vec4 material() {
  vec2 at = here();
  return rounded(run(clamp(at, style0.xy - style0.zw, style0.xy + style0.zw)), at);
}`,
};

/** Gives the shader to a quad that has been mapped. `area` is the whole sprite's. */
export function shadeQuad(this: ShaderUse, quad: Quad, area: Box): void {
  quad.material = USER;
  quad.addParams(area.left, area.top, area.right - area.left, area.bottom - area.top);
  quad.paramCount = writeUniforms(this, quad.params, quad.paramCount);
}
