import type { Box } from '../../math/box.js';
import type { QuadSink } from '../../scene/quad.js';
import { writeUniforms, type ShaderUse } from '../../scene/shader.js';
import { SHADING_IDS, type Shading } from '../../scene/shading.js';
import { TILE, TRIM } from '../sprite/shadings.js';

/**
 * All of a shaded sprite but the user's code, which a back end puts in place of its last line. After the two
 * texels of a tile or a trim come: the matrix from the sprite's space to texels; where its origin is from the window's
 * corner, and 0 for white, 1 for a picture and 2 for tiles; and the sprite's bounds.
 */
const USER: Shading = {
  id: SHADING_IDS.user,
  glsl: `${(TRIM.glsl + TILE.glsl).replace(/trimTap|tileTap|tiled|shading\d/g, 'user_$&')}
#define bounds detail(4)
#define toTexels mat2(detail(2))
#define originTexel (window.xy - .5 + detail(3).xy)

vec4 picture(vec2 at) {
  if (any(greaterThan(abs(at - bounds.xy - bounds.zw * .5), abs(bounds.zw) * .5 + 1e-3))) return vec4(0);
  vec2 there = originTexel + toTexels * at;
  return detail(3).z == 0. ? vec4(1) : detail(3).z == 1. ? user_trimTap(there) : user_tiled(there);
}

vec2 here() {
  vec2 far = bounds.xy + bounds.zw;
  return clamp(inverse(toTexels) * (uv - originTexel), min(bounds.xy, far), max(bounds.xy, far));
}
vec4 shading${SHADING_IDS.user}() { return picture(here()); }`,
  // Only its shape is known without a GPU.
  sample: (spot) => (spot.detail[14] === 2 ? TILE : TRIM).sample(spot),
};

/** A sink that gives each quad of a sprite the shader, on its way into `sink`. `area` is the whole sprite's. */
export function wrapSink(this: ShaderUse, sink: QuadSink, area: Box): QuadSink {
  const { quad } = sink;
  const add = () => {
    const { corners: c, window, bitmap } = quad;
    const tiled = quad.shading === TILE;
    if (!bitmap) quad.setArea(c[0]!, c[1]!, c[12]!, c[13]!);
    if (!quad.shading) {
      quad.shade(null);
      for (let i = 0; i < 2; i++) quad.addDetail(0, 0, 0, 0);
    }
    quad.shading = USER;
    const [width, height] = [c[4]! - c[0]! || 1, c[9]! - c[1]! || 1];
    const [uX, vX] = [(c[6]! - c[2]!) / width, (c[7]! - c[3]!) / width];
    const [uY, vY] = [(c[10]! - c[2]!) / height, (c[11]! - c[3]!) / height];
    quad.addDetail(uX, vX, uY, vY);
    const u = c[2]! - uX * c[0]! - uY * c[1]! - window[0]!;
    const v = c[3]! - vX * c[0]! - vY * c[1]! - window[1]!;
    quad.addDetail(u, v, !bitmap ? 0 : tiled ? 2 : 1, 0);
    quad.addDetail(area.left, area.top, area.right - area.left, area.bottom - area.top);
    quad.detailLength = writeUniforms(this, quad.detail, quad.detailLength);
    sink.add();
  };
  return { quad, add };
}
