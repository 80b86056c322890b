import { USER_CODE } from '../../features/shader/user-code.js';
import type { ShaderCode } from '../../frame/commands.js';
import { COPY, type Kernel } from '../../scene/filter-chain.js';
import type { FilterStep } from '../../scene/filters.js';
import { type ShaderUse, writeUniforms } from '../../scene/shader.js';

const kernels = /* @__PURE__ */ new WeakMap<ShaderCode, Kernel>();

/**
 * Its parameters are the user's uniforms, which take `texels`, and then the pixels that it draws, and what the chain has
 * in `behind`. The CPU cannot run it, and gives the picture as it is.
 */
const kernelOf = (code: ShaderCode, texels: number): Kernel => ({
  code,
  inPlane: true,
  includes: `
uniform sampler2D behind;
vec4 picture(vec2 point) { return fetch(onCanvas(point)); }
vec4 backdrop(vec2 point) {
  vec4 known = param(${texels + 1});
  vec2 texel = clamp(onCanvas(point), known.xy + .5, known.zw - .5) + param(${texels + 2}).xy;
  return textureLod(behind, vec2(0, 1) + vec2(1, -1) * texel / vec2(textureSize(behind, 0)), 0.);
}${USER_CODE}`,
  glsl: `vec4 ink = param(${texels}), shaded = run(own);
  return at == clamp(at, ink.xy, ink.zw) ? shaded : vec4(0);`,
  run: (pixel, color) => COPY.run(pixel, color),
});

/** `padding` is how far past the picture it may draw. */
export function shaderStep(shader: ShaderUse, padding: number): FilterStep {
  const { variant } = shader;
  const { code, bitmaps } = variant;
  const uniforms: number[] = [];
  writeUniforms(shader, uniforms, 0);
  if (!kernels.has(code)) kernels.set(code, kernelOf(code, uniforms.length / 4));
  return {
    shader,
    bitmaps,
    reach: padding,
    inPlane: true,
    readsBounds: code.readsBounds,
    addsLight: true,
    apply(chain) {
      const { left, top, right, bottom } = chain.ink;
      const params = [...uniforms, left, top, right, bottom, ...chain.behind, 0, 0];
      chain.replace(chain.read(chain.picture, 0).add(kernels.get(code)!, params).bind(variant));
    },
  };
}
