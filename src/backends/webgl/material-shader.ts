import type { MaterialCode } from '../../frame/commands.js';
import { DISCARDED } from '../../frame/tables.js';
import { TABLES } from './shader-parts.js';

export const HELD_STYLE = ['style0', 'style1', 'style2', 'style3', 'style4'];

/** Each once, with the `#define`s first. */
const includesOf = (materials: readonly MaterialCode[]) =>
  [...new Set(materials.flatMap(({ includes }) => includes))].sort(
    (a, b) => Number(b[0] === '#') - Number(a[0] === '#'),
  );

const distinct = (materials: readonly MaterialCode[]) => [...new Map(materials.map(({ id, glsl }) => [id, glsl]))];

/** What a `Material` may use, and `applyMaterial()`, which runs the one of this quad. */
export const materialShader = (materials: readonly MaterialCode[]) => `${TABLES}
uniform sampler2D materialParams;
#define opaque (plus.a > 0.)
#define nearest (rules.y > 0.)
mat2 slope;

vec4 param(int texel) { return texelFetch(materialParams, cell(firstParam + texel), 0); }
vec4 style(int texel) { return texelFetch(materialParams, cell(int(param0.x) + texel), 0); }
#if !HOLDS_STYLE
${HELD_STYLE.map((name, i) => `#define ${name} style(${i})`).join('\n')}
#endif
float pixel(vec2 direction) { return max(length(direction * slope), 1e-9); }
vec4 paint(vec2 color) { return vec4(unpack(color.x), 1) * color.y; }
vec4 cover(vec4 t, float share) {
  return !opaque ? t : share < .5 ? vec4(0, 0, 0, ${DISCARDED}) : vec4(t.rgb / max(t.a, 1e-6), 1);
}
${includesOf(materials).join('\n')}
${distinct(materials)
  .map(([id, glsl]) => glsl.replace('vec4 material()', `vec4 material${id}()`))
  .join('\n')}

vec4 applyMaterial() {
  ${distinct(materials)
    .map(([id]) => `if (materialId == ${id}) return material${id}();`)
    .join('\n')}
  return vec4(0);
}
`;
