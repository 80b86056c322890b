import type { MeshProgram } from '../../features/mesh/mesh.js';

/** What a surface needs of the shader. Each costs time, so a variant has only those that are set. */
export interface Features {
  SKIN: boolean;
  MORPH: boolean;
  MAP: boolean;
  /** The map is a frame of an atlas. */
  FRAME: boolean;
  EMISSIVE_MAP: boolean;
  TRANSMISSION: boolean;
  TRANSMISSION_MAP: boolean;
  /** The file's own lights are on, so the light that it gets is held to what shows its colours. */
  OWN_LIGHTS: boolean;
}

const varyings = (direction: 'in' | 'out') => `
${direction} vec4 tinted, uvs;
${direction} vec3 facing;
flat ${direction} vec3 linearColor;
#if TRANSMISSION_MAP
${direction} vec2 transmissionAt;
#endif
`;

// `own` holds the first texel of the pose's bones, and of its morph weights.
const vertex = `${varyings('out')}
layout(location = 0) in vec3 position;
in vec3 normal, morph;
in vec2 uv, emissiveUv, transmissionUv;
in vec4 tint, bones, weights;
uniform vec4 baseColor;
uniform sampler2D morphs;

mat4 bone(float index) {
  int at = int(own.x) + int(index) * 3;
  return fromRows(extra(at), extra(at + 1), extra(at + 2));
}

void main() {
  mat4 m = begin();
  vec3 point = position, away = normal;
#if MORPH
  for (int i = 0; i < int(morph.y); i++) {
    int index = int(morph.z) + i, at = int(morph.x) + i * 2;
    float weight = extra(int(own.y) + (index >> 2))[index & 3];
    if (weight == 0.) continue;
    point += weight * texelFetch(morphs, cell(at), 0).xyz;
    away += weight * texelFetch(morphs, cell(at + 1), 0).xyz;
  }
#endif
#if SKIN
  m *= bone(bones.x) * weights.x + bone(bones.y) * weights.y + bone(bones.z) * weights.z + bone(bones.w) * weights.w;
#else
  m *= bone(bones.x);
#endif
  // The cofactors keep a normal square to its face under any scale, and their sign keeps it outside under a mirror.
  mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
  away = cofactors * away * (dot(cofactors[0], m[0].xyz) < 0. ? -1. : 1.);
  facing = away * inversesqrt(max(dot(away, away), 1e-36));
  tinted = tint * baseColor;
  uvs = vec4(uv, emissiveUv);
#if TRANSMISSION_MAP
  transmissionAt = transmissionUv;
#endif
  linearColor = mix(color.rgb / 12.92, pow((color.rgb + .055) / 1.055, vec3(2.4)), step(.04045, color.rgb));
  place(m * vec4(point, 1));
}`;

// `surface` is metalness, roughness, whether it is unlit, and whether alpha counts.
const fragment = `${varyings('in')}
uniform sampler2D map, emissiveMap, transmissionMap;
uniform float transmission;
uniform vec4 surface, emissive, frameX, frameY, texelBounds;

float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }

void main() {
  vec4 base = tinted;
#if MAP
#if FRAME
  vec2 at = vec2(dot(frameX.xyz, vec3(uvs.xy, 1)), dot(frameY.xyz, vec3(uvs.xy, 1)));
  vec4 texel = texture(map, clamp(at, texelBounds.xy + .5, texelBounds.zw - .5) / vec2(textureSize(map, 0)));
  if (any(lessThan(at, texelBounds.xy - .01)) || any(greaterThan(at, texelBounds.zw + .01))) texel = vec4(0);
#else
  vec4 texel = texture(map, uvs.xy);
#endif
  base *= vec4(toLinear(surface.w > 0. ? texel.rgb / max(texel.a, 1e-6) : texel.rgb), texel.a);
#endif
  vec3 glow = emissive.rgb, flatNormal = faceNormal(world), rgb;
#if EMISSIVE_MAP
  glow *= toLinear(texture(emissiveMap, uvs.zw).rgb);
#endif
  vec3 normal = dot(facing, facing) < 1e-6 ? flatNormal : normalize(gl_FrontFacing ? facing : -facing);
  if (isLit && surface.z == 0.) {
    rgb = shade(base.rgb * linearColor, world, normal, surface.x, surface.y, false);
#if OWN_LIGHTS
    rgb /= max(brightest(shade(vec3(1), world, normal, 0., 1., false)), 1.);
#endif
    rgb = toSrgb(rgb + glow * linearColor);
  } else {
    rgb = toSrgb(base.rgb + glow) * color.rgb;
  }
#if TRANSMISSION
  // Schlick's approximation: glass reflects 4% from the front, and all at a graze.
  float through = transmission * .96 * (1. - pow(max(1. - abs(dot(normal, towardEye(world))), 0.), 5.));
#if TRANSMISSION_MAP
  through *= texture(transmissionMap, transmissionAt).r;
#endif
  // A blend dims all channels alike. So the grey part of the tint filters what is behind, and the rest is painted on.
  vec3 tint = toSrgb(base.rgb) * color.rgb;
  float grey = max(-brightest(-tint), brightest(tint) / 3.);
  rgb = min(rgb, 1.) * (1. - through * min(grey / max(tint, 1e-6), 1.));
  rgb = max(rgb, min(toSrgb(glow) * color.rgb, 1.));
  float cover = max(max(1. - through * grey, brightest(rgb)), .01);
  finish(rgb / cover, cover * (surface.w > 0. ? base.a : float(base.a > emissive.w)), true, -1.);
#else
  finish(rgb, base.a, surface.w > 0., emissive.w);
#endif
}`;

const programs = /* @__PURE__ */ new Map<string, MeshProgram>();

export function programFor(features: Features): MeshProgram {
  const defines = Object.entries(features)
    .map(([name, on]) => `#define ${name} ${Number(on)}\n`)
    .join('');
  if (!programs.has(defines))
    programs.set(defines, {
      variant: { name: 'model', options: features },
      shaded: true,
      vertex: defines + vertex,
      fragment: defines + fragment,
    });
  return programs.get(defines)!;
}
