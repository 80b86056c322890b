import { HEADER } from '../../backends/webgl/shader-parts.js';
import { FAINT } from '../../frame/tables.js';
import { BLUR_REACH } from '../../scene/filters.js';
import { MAX_UNIFORM_TEXELS } from '../../scene/shader.js';
import { USER_CODE } from '../shader/user-code.js';

// Positions are device pixels of the canvas. A view, as in `TextureView`, says where those are in a texture.

const COMMON = `${HEADER}
uniform sampler2D source;
uniform mat4 sourceView, targetView;
out vec4 result;

vec2 here() { return (gl_FragCoord.xy - targetView[0].zw) / targetView[0].xy; }

vec4 readView(sampler2D from, mat4 view, vec2 at, bool framed) {
  at = at * view[0].xy + view[0].zw;
  vec2 inside = clamp(at, view[1].xy + .5, view[1].zw - .5), left = framed ? max(1. - abs(at - inside), 0.) : vec2(1);
  return textureLod(from, inside / vec2(textureSize(from, 0)), 0.) * left.x * left.y;
}
`;

/** Past a side that repeats, what the picture lacks is made up from the pixel at that side. */
const BLURRING = `${COMMON}
vec2 within(vec2 at) { return clamp(at, sourceView[2].xy, sourceView[2].zw); }
float coverage(vec4 c) { return max(max(c.r, c.g), max(c.b, c.a)); }
vec4 tap(vec2 at) {
  vec4 own = readView(source, sourceView, at, true);
  if (within(at) == at) return own;
  vec4 edge = readView(source, sourceView, within(at), true);
  return own + edge * max(1. - coverage(own) / max(coverage(edge), 1e-6), 0.);
}
`;

/** The mean of each square of pixels, two by two, less what is under the threshold. */
export const SHRINK = `${BLURRING}
uniform float factor, threshold;

void main() {
  vec2 at = here(), texel = at * sourceView[0].xy + sourceView[0].zw, reach = (factor * abs(sourceView[0].xy) + 1.) * .5;
  result = vec4(0);
  bool outside = any(lessThan(texel + reach, sourceView[1].xy)) || any(greaterThan(texel - reach, sourceView[1].zw));
  if (outside && within(at) == at) return;
  float taps = ceil(factor / 2.);
  for (float y = 1. - taps; y < taps; y += 2.) {
    for (float x = 1. - taps; x < taps; x += 2.) {
      vec4 t = tap(at + vec2(x, y));
      float light = max(t.r, max(t.g, t.b));
      result += threshold > 0. ? t * clamp((light - threshold) / max(light * (1. - threshold), 1e-4), 0., 1.) : t;
    }
  }
  result /= taps * taps;
}`;

/** A Gaussian along `stride`. One filtered tap between two texels weighs both. */
export const BLUR = `${BLURRING}
uniform vec2 stride;
uniform float sigma;

void main() {
  vec2 at = here();
  float total = 1., falloff = -.5 / (sigma * sigma);
  result = tap(at);
  for (float i = 1.; i < max(sigma * ${BLUR_REACH}., 2.); i += 2.) {
    float near = exp(i * i * falloff), far = exp((i + 1.) * (i + 1.) * falloff), both = near + far + 1e-9;
    vec2 away = stride * (i + far / both);
    result += (tap(at + away) + tap(at - away)) * both;
    total += 2. * both;
  }
  result /= total;
}`;

// The bits of a variant of the last pass.
export const GLOWS = 1;
export const RECOLORS = 2;

/** A premultiplied colour may have more light than alpha. */
const RECOLOR = `
  float coverage = max(max(c.r, c.g), max(c.b, c.a));
  if (coverage < ${FAINT}) return vec4(0);
  vec4 straight = clamp(colorMatrix * vec4(c.rgb / coverage, coverage) + colorOffset, 0., 1.);
  c = vec4(straight.rgb, c.a / coverage) * straight.a;`;

const GLOW = `
  vec4 g = readView(halo, haloView, at, true) * strength;
  c = min(haloColor.a < 0. ? c + vec4(g.rgb, 0) : c + haloColor * min(max(max(g.r, g.g), max(g.b, g.a)), 1.) * (1. - c.a), 1.);`;

/** What a user's shader has. Its positions are in the effect's own space. */
const GIVEN = `
uniform sampler2D behind;
uniform mat4 behindView, numbers[${MAX_UNIFORM_TEXELS / 4}];
uniform mat3 toCanvas, toOwn;
uniform vec4 bounds;
uniform vec2 ratio;
vec2 through(mat3 m, vec2 point) { vec3 p = m * vec3(point, 1); return p.xy / p.z; }
vec4 param(int texel) { return numbers[texel / 4][texel % 4]; }
vec4 picture(vec2 point) { return filtered(through(toCanvas, point) * ratio); }
vec4 backdrop(vec2 point) { return readView(behind, behindView, through(toCanvas, point) * ratio, false); }`;

/** Lays the picture down. */
export const lastPass = (variant: number, shaded: boolean): string => `${COMMON}
uniform sampler2D halo;
uniform mat4 haloView, colorMatrix;
uniform vec4 haloColor, colorOffset, weight;
uniform float strength;

vec4 filtered(vec2 at) {
  vec4 c = readView(source, sourceView, at, true);${variant & GLOWS ? GLOW : ''}${variant & RECOLORS ? RECOLOR : ''}
  return c;
}
${shaded ? GIVEN + USER_CODE : ''}

void main() { result = weight * ${shaded ? 'run(through(toOwn, here() / ratio))' : 'filtered(here())'}; }`;
