import type { MaterialCode } from '../../frame/commands.js';
import { DISCARDED } from '../../frame/tables.js';
import { TABLES } from './shader-parts.js';

/** Each once, with the `#define`s first. */
const includesOf = (materials: readonly MaterialCode[]) =>
  [...new Set(materials.flatMap(({ includes }) => includes))].sort(
    (a, b) => Number(b[0] === '#') - Number(a[0] === '#'),
  );

/** What a `Material` may use, and `applyMaterial()`, which runs the one of this quad. */
export const materialShader = (materials: readonly MaterialCode[]) => `${TABLES}
uniform sampler2D materialParams;
#define opaque (plus.a > 0.)
#define nearest (rules.y > 0.)
mat2 slope;

vec4 param(int texel) { return texelFetch(materialParams, cell(firstParam + texel), 0); }
float pixel(vec2 direction) { return max(length(direction * slope), 1e-9); }
vec4 paint(vec2 color) { return vec4(unpack(color.x), 1) * color.y; }
vec4 cover(vec4 t, float share) {
  return !opaque ? t : share < .5 ? vec4(0, 0, 0, ${DISCARDED}) : vec4(t.rgb / max(t.a, 1e-6), 1);
}
${includesOf(materials).join('\n')}
${materials.map(({ id, glsl }) => glsl.replace('vec4 material()', `vec4 material${id}()`)).join('\n')}

vec4 applyMaterial() {
  ${materials.map(({ id }) => `if (materialId == ${id}) return material${id}();`).join('\n')}
  return vec4(0);
}
`;
