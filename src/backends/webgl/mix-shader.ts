import type { Mix } from '../../frame/blend-modes.js';

/** `B` of W3C Compositing and Blending, from the backdrop `b` and the source `s`. */
const FORMULAS: Record<Mix, string> = {
  overlay: 'hard(s, b)',
  darken: 'min(b, s)',
  lighten: 'max(b, s)',
  'color-dodge': 'min(b / max(1. - s, 1e-4), 1.)',
  'color-burn': '1. - min(max(1. - 1e-6 - b, 0.) / max(s, 1e-4), 1.)',
  'hard-light': 'hard(b, s)',
  'soft-light':
    'b + (2. * s - 1.) * mix(b * (1. - b), mix(((16. * b - 12.) * b + 4.) * b, sqrt(b), step(.25, b)) - b, step(.5, s))',
  difference: 'abs(b - s)',
  exclusion: 'b + s - 2. * b * s',
  hue: 'withLum(withSat(s, b), b)',
  saturation: 'withLum(withSat(b, s), b)',
  color: 'withLum(s, b)',
  luminosity: 'withLum(b, s)',
};

/** Any of our fragment shaders, with its `result` mixed with the backdrop. Its own names come first, so these are prefixed. */
export const withMix = (
  fragment: string,
  mix: Mix | 'copy',
): string => `${fragment.replace('void main()', 'void mixSource()')}
uniform sampler2D mixBackdrop;
${`float least(vec3 c) { return min(c.r, min(c.g, c.b)); }
float most(vec3 c) { return -least(-c); }
vec3 hard(vec3 b, vec3 s) { return mix(2. * b * s, 1. - 2. * (1. - b) * (1. - s), step(.5, s)); }
vec3 withSat(vec3 c, vec3 like) { return (c - least(c)) * (most(like) - least(like)) / max(most(c) - least(c), 1e-4); }
vec3 withLum(vec3 c, vec3 like) {
  float l = dot(like, vec3(.3, .59, .11));
  c -= dot(c, vec3(.3, .59, .11));
  return l + c * min(1., min(l / max(-least(c), 1e-6), (1. - l) / max(most(c), 1e-6)));
}
void main() {
  mixSource();
  vec4 d = texelFetch(mixBackdrop, ivec2(gl_FragCoord), 0);
  vec3 b = min(d.rgb / max(d.a, 1e-6), 1.), s = clamp(result.rgb / max(result.a, 1e-6), 0., 1.);
  ${mix === 'copy' ? 'result = d * result.a' : `result.rgb = mix(result.rgb, (${FORMULAS[mix]}) * result.a, d.a)`};
}`.replace(/least|most|hard|with/g, 'mix_$&')}`;
