import { USER_CODE } from '../../features/shader/user-code.js';
import type { Box } from '../../math/box.js';
import type { Material } from '../../scene/material.js';
import type { QuadSink } from '../../scene/quad.js';
import { writeUniforms, type ShaderUse } from '../../scene/shader.js';
import { TILE, TILED, TRIM } from '../sprite/materials.js';

/**
 * The material of a sprite that has a shader. A back end puts the user's code in place of `USER_CODE`. After the two
 * texels of a tile or a trim come: the matrix from the sprite's space to texels; where its origin is from the texel bounds'
 * corner, and 0 for white, 1 for a picture and 2 for tiles; and the sprite's bounds.
 */
const USER: Material = {
  custom: true,
  glsl: `${(TRIM.glsl + TILED).replace(/vec4 material\(\).*/g, '')}
#define bounds param(4)
#define toTexels mat2(param(2))
#define originTexel (texelBounds.xy - .5 + param(3).xy)

vec4 picture(vec2 at) {
  if (any(greaterThan(abs(at - bounds.xy - bounds.zw * .5), abs(bounds.zw) * .5 + 1e-3))) return vec4(0);
  vec2 there = originTexel + toTexels * at;
  return param(3).z == 0. ? vec4(1) : param(3).z == 1. ? trimTap(there) : tiled(there, param0);
}

vec2 here() {
  vec2 far = bounds.xy + bounds.zw;
  return clamp(inverse(toTexels) * (uv - originTexel), min(bounds.xy, far), max(bounds.xy, far));
}
${USER_CODE}vec4 material() { return run(here()); }`,
  // Only its shape is known without a GPU.
  sample: (fragment) => (fragment.params[14] === 2 ? TILE : TRIM).sample(fragment),
};

/** A sink that gives each quad of a sprite the shader, on its way into `sink`. `area` is the whole sprite's. */
export function wrapSink(this: ShaderUse, sink: QuadSink, area: Box): QuadSink {
  const { quad } = sink;
  const add = () => {
    const { corners: c, texelBounds, bitmap } = quad;
    const tiled = quad.material === TILE;
    if (!bitmap) quad.setArea(c[0]!, c[1]!, c[12]!, c[13]!);
    if (!quad.material) {
      quad.setMaterial(null);
      for (let i = 0; i < 2; i++) quad.addParams(0, 0, 0, 0);
    }
    quad.material = USER;
    const [width, height] = [c[4]! - c[0]! || 1, c[9]! - c[1]! || 1];
    const [uX, vX] = [(c[6]! - c[2]!) / width, (c[7]! - c[3]!) / width];
    const [uY, vY] = [(c[10]! - c[2]!) / height, (c[11]! - c[3]!) / height];
    quad.addParams(uX, vX, uY, vY);
    const u = c[2]! - uX * c[0]! - uY * c[1]! - texelBounds[0]!;
    const v = c[3]! - vX * c[0]! - vY * c[1]! - texelBounds[1]!;
    quad.addParams(u, v, !bitmap ? 0 : tiled ? 2 : 1, 0);
    quad.addParams(area.left, area.top, area.right - area.left, area.bottom - area.top);
    quad.paramCount = writeUniforms(this, quad.params, quad.paramCount);
    sink.add();
  };
  return { quad, footprint: sink.footprint, painted: sink.painted, add };
}
