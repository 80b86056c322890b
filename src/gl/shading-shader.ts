import { DISCARDED, type ShadingCode } from '../draw/steps.js';

/** What a `Shading` may use, and `shaded()`, which runs the one of this quad. */
export const shadingShader = (shadings: readonly ShadingCode[]) => `
uniform sampler2D details;
#define opaque (plus.a > 0.)
#define nearest (rules.y > 0.)
mat2 slope;

vec4 detail(int texel) { return texelFetch(details, cell(shading.y + texel), 0); }
float pixel(vec2 direction) { return max(length(direction * slope), 1e-9); }
vec4 tap(vec2 at) {
  at = clamp(nearest ? CENTRE(at) : at, window.xy, window.zw);
  return textureGrad(page, at * texel, slope[0] * texel, slope[1] * texel);
}
vec4 paint(vec2 color) { return vec4(unpack(color.x), 1) * color.y; }
vec4 cover(vec4 t, float share) {
  return !opaque ? t : share < .5 ? vec4(0, 0, 0, ${DISCARDED}) : vec4(t.rgb / max(t.a, 1e-6), 1);
}
${shadings.map(({ glsl }) => glsl).join('\n')}

vec4 shaded(vec4 plain) {
  slope = mat2(dFdx(uv), dFdy(uv));
  ${shadings.map(({ id }) => `if (shading.x == ${id}) return shading${id}();`).join('\n')}
  return plain;
}
`;
