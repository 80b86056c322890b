import type { LightingCode } from '../../frame/commands.js';

/**
 * For a fragment shader. `faceNormal` is the triangle's own, on the side that is seen. `shade` lights the colour of a matte
 * picture, by the `lightAt` that is to follow.
 */
export const SURFACES = `
uniform mat4 toWorld;

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + .055) / 1.055, vec3(2.4)), step(.04045, c)); }
vec3 toSrgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(max(c, 1e-6), vec3(1. / 2.4)) - .055, step(.0031308, c)); }

vec3 towardEye(vec3 at) { return normalize(toWorld[2].xyz - at * toWorld[2].w); }

vec3 faceNormal(vec3 at) {
  vec3 normal = normalize(cross(normalize(dFdx(at)), normalize(dFdy(at))));
  return dot(normal, towardEye(at)) < 0. ? -normal : normal;
}
#define shade(c, face, normal) toSrgb(toLinear(c) * (lights[0][0].rgb + lightAt(world, face, normal, true)))
`;

/** All that an app needs if it has no lights. */
export const DAYLIGHT: LightingCode = {
  variant: 0,
  glsl: `${SURFACES}
uniform mat4 lights[1];
#define lightAt(at, face, normal, planar) lights[0][1].rgb * max(-dot(normal, lights[0][2].xyz), 0.)
#define bent
`,
};
