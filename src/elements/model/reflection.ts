// glTF's metallic-roughness model: GGX with Smith's correlated masking and Schlick's Fresnel term, over a Lambertian base.
// Light has no factor of pi, so that at 1 it shows a matte surface in its own colour. `cpu-reflection.ts` is the twin.

/** A sharper highlight could fall between pixels. */
export const LEAST_ROUGHNESS = 0.045;

/** It comes before the lighting, which calls `mirror` for each light. That sums what goes to the eye, by its Fresnel weight. */
export const MIRROR = `
#define GLOSSY
vec3 mirrorNormal, eye, headOn = vec3(0), atGraze = vec3(0), turnedBack = vec3(0);
float spread;

void mirror(vec3 power, vec3 toward) {
  vec3 halfway = normalize(toward + eye + 1e-6);
  float lit = max(dot(mirrorNormal, toward), 0.), seen = max(dot(mirrorNormal, eye), 0.), graze = pow(1. - min(dot(eye, halfway), .9999), 5.);
  vec3 off = cross(mirrorNormal, halfway);
  float sine = min(dot(off, off), 1.), peak = sine + (1. - sine) * spread;
  float masking = lit * sqrt(mix(seen * seen, 1., spread)) + seen * sqrt(mix(lit * lit, 1., spread));
  vec3 lobe = power * (spread * .5 / (peak * peak * max(masking, 1e-6)));
  headOn += lobe * (1. - graze);
  atGraze += lobe * graze;
  turnedBack += power * (.04 + .96 * graze);
}
`;

/**
 * The light that a surface gives back of what falls straight on it, which it also sets `direct` to. `gain` is a fit to the light
 * that rough facets pass among themselves. A non-metal's gloss fades out as it nears a roughness of 1, where it is matte.
 */
export const REFLECT = `
vec3 reflected(vec3 base, vec3 face, vec3 normal, float metalness, float roughness, out vec3 direct) {
  float a = max(roughness, ${LEAST_ROUGHNESS}) * max(roughness, ${LEAST_ROUGHNESS}), seen = max(dot(normal, eye = towardEye(world)), 0.);
  mirrorNormal = normal;
  spread = a * a;
  direct = lightAt(world, face, normal, false);
  float gloss = 1. - spread * spread;
  float gain = a * max(.733 - .758 * a + seen * (-.036 + a * (2.719 + .13 * a) + seen * (.404 * a - .995)), 0.);
  vec3 tint = mix(vec3(.04 * gloss), base, metalness);
  return base * (1. - metalness) * (direct - gloss * turnedBack) + (tint * headOn + mix(gloss, 1., metalness) * atGraze) * (1. + tint * gain);
}`;
