import { LIGHT_BLOCKS } from '../../frame/commands.js';

/** For a fragment shader. `lights` is laid out as in `CameraUniforms`. `faceNormal` is the triangle's own, on the side that is seen. */
export const SURFACES = `
uniform mat4 toWorld, lights[${LIGHT_BLOCKS}];

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + .055) / 1.055, vec3(2.4)), step(.04045, c)); }
vec3 toSrgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(max(c, 1e-6), vec3(1. / 2.4)) - .055, step(.0031308, c)); }

vec3 towardEye(vec3 at) { return normalize(toWorld[2].xyz - at * toWorld[2].w); }

vec3 faceNormal(vec3 at) {
  vec3 normal = normalize(cross(normalize(dFdx(at)), normalize(dFdy(at))));
  return dot(normal, towardEye(at)) < 0. ? -normal : normal;
}
`;

/** `shade()` for a matte picture in the light that holds where no `<Light>` is mounted. */
export const DAYLIGHT = `${SURFACES}
#define shade(base, at, normal, metalness, roughness, planar) base * (lights[0][0].rgb + lights[1][0].rgb * max(-dot(normal, lights[1][1].xyz), 0.))
`;
