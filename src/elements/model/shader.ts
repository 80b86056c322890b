import { TILTING } from '../../features/lights/normal-maps.js';
import type { MeshProgram } from '../../features/mesh/mesh.js';
import { PACK_DEPTH } from '../../features/shadow-maps/shader.js';
import { MIRROR, REFLECT } from './reflection.js';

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
  /** It is not all matte. */
  SHINY: boolean;
  METAL_ROUGH_MAP: boolean;
  NORMAL_MAP: boolean;
  /** The file has tangents for that. */
  TANGENTS: boolean;
  OCCLUSION_MAP: boolean;
  /** It is drawn into a shadow map. */
  DEPTH: boolean;
}

// prettier-ignore
export const BARE: Features = {
  SKIN: false, MORPH: false, MAP: false, FRAME: false, EMISSIVE_MAP: false, TRANSMISSION: false, TRANSMISSION_MAP: false,
  OWN_LIGHTS: false, SHINY: false, METAL_ROUGH_MAP: false, NORMAL_MAP: false, TANGENTS: false, OCCLUSION_MAP: false, DEPTH: false,
};

const varyings = (direction: 'in' | 'out') => `
${direction} vec4 tinted, uvs;
#if !DEPTH
${direction} vec3 facing;
flat ${direction} vec3 linearColor;
#endif
#if NORMAL_MAP || METAL_ROUGH_MAP
${direction} vec4 reliefAt;
#endif
#if OCCLUSION_MAP || TRANSMISSION_MAP
${direction} vec4 shadeAt;
#endif
#if TANGENTS
${direction} vec4 rightward;
#endif
`;

// `own` holds the first texel of the pose's bones, and of its morph weights.
const vertex = `${varyings('out')}
layout(location = 0) in vec3 position;
in vec3 normal, morph;
in vec4 uv, reliefUv, shadeUv, tangent, tint, bones, weights;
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
#if !DEPTH
  // The cofactors keep a normal square to its face under any scale, and their sign keeps it outside under a mirror.
  mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
  float handed = dot(cofactors[0], m[0].xyz) < 0. ? -1. : 1.;
  away = cofactors * away * handed;
  facing = away * inversesqrt(max(dot(away, away), 1e-36));
  linearColor = mix(color.rgb / 12.92, pow((color.rgb + .055) / 1.055, vec3(2.4)), step(.04045, color.rgb));
#endif
#if TANGENTS
  away = mat3(m) * tangent.xyz;
  rightward = vec4(away * inversesqrt(max(dot(away, away), 1e-36)), tangent.w * handed);
#endif
#if NORMAL_MAP || METAL_ROUGH_MAP
  reliefAt = reliefUv;
#endif
#if OCCLUSION_MAP || TRANSMISSION_MAP
  shadeAt = shadeUv;
#endif
  tinted = tint * baseColor;
  uvs = uv;
  place(m * vec4(point, 1));
}`;

const MAP = `
uniform sampler2D map;
uniform vec4 surface, emissive, frameX, frameY, texelBounds;

vec4 mapTexel() {
#if FRAME
  vec2 at = vec2(dot(frameX.xyz, vec3(uvs.xy, 1)), dot(frameY.xyz, vec3(uvs.xy, 1)));
  vec4 texel = texture(map, clamp(at, texelBounds.xy + .5, texelBounds.zw - .5) / vec2(textureSize(map, 0)));
  return any(lessThan(at, texelBounds.xy - .01)) || any(greaterThan(at, texelBounds.zw + .01)) ? vec4(0) : texel;
#else
  return texture(map, uvs.xy);
#endif
}`;

// A caster is cut where its alpha is not above `emissive.w`.
const depthFragment = `${varyings('in')}${MAP}${PACK_DEPTH}
void main() {
#if MAP
  keep(tinted.a * mapTexel().a > emissive.w);
#else
  keep(tinted.a > emissive.w);
#endif
  result = packDepth();
}`;

// `surface` is metalness, roughness, whether it is unlit, and whether alpha counts. `strengths` are those of the normal map
// and of occlusion. The back of a face has the very opposite normal of its front.
const fragment = `${varyings('in')}${MAP}
uniform sampler2D emissiveMap, transmissionMap, normalMap, metalRoughMap, occlusionMap;
uniform float transmission;
uniform vec2 strengths;
#if SHINY
${REFLECT}
#endif
#if NORMAL_MAP
${TILTING}
#endif

float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }

void main() {
  vec4 base = tinted;
#if MAP
  vec4 texel = mapTexel();
  base *= vec4(toLinear(surface.w > 0. ? texel.rgb / max(texel.a, 1e-6) : texel.rgb), texel.a);
#endif
  vec3 glow = emissive.rgb, face = faceNormal(world), ambient = lights[0][0].rgb, rgb;
  vec2 metalRough = surface.xy;
  float side = gl_FrontFacing ? 1. : -1.;
  vec3 normal = dot(facing, facing) < 1e-6 ? face : normalize(facing * side);
#if EMISSIVE_MAP
  glow *= toLinear(texture(emissiveMap, uvs.zw).rgb);
#endif
#if METAL_ROUGH_MAP
  metalRough *= texture(metalRoughMap, reliefAt.zw).bg;
#endif
#if OCCLUSION_MAP
  ambient *= mix(1., texture(occlusionMap, shadeAt.xy).r, strengths.y);
#endif
#if NORMAL_MAP
  vec3 by = decoded(texture(normalMap, reliefAt.xy)) * vec3(strengths.xx * side, 1);
  vec3 bumpy = tilted(normal, by, mat2(dFdx(reliefAt.xy), dFdy(reliefAt.xy)));
#if TANGENTS
  if (rightward.w != 0.) {
    vec3 right = normalize(rightward.xyz - normal * dot(normal, rightward.xyz) + 1e-9);
    bumpy = normalize(right * by.x + cross(normal, right) * (sign(rightward.w) * side * by.y) + normal * (by.z + 1e-6));
  }
#endif
  normal = bumpy;
#endif
  if (isLit && surface.z == 0.) {
    vec3 own = base.rgb * linearColor, direct;
#if SHINY
    rgb = own * ambient + reflected(own, face, normal, metalRough.x, metalRough.y, direct);
#else
    rgb = own * (ambient + (direct = lightAt(world, face, normal, false)));
#endif
#if OWN_LIGHTS
    rgb /= max(brightest(ambient + direct), 1.);
#endif
    rgb = toSrgb(rgb + glow * linearColor);
  } else {
    rgb = toSrgb(base.rgb + glow) * color.rgb;
  }
#if TRANSMISSION
  // Schlick's approximation: glass reflects 4% from the front, and all at a graze.
  float through = transmission * .96 * (1. - pow(max(1. - abs(dot(normal, towardEye(world))), 0.), 5.));
#if TRANSMISSION_MAP
  through *= texture(transmissionMap, shadeAt.zw).r;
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
      lit: !features.DEPTH,
      prelude: features.SHINY ? MIRROR : '',
      vertex: defines + vertex,
      fragment: defines + (features.DEPTH ? depthFragment : fragment),
    });
  return programs.get(defines)!;
}
