// A picture that is drawn small is averaged over the texels that each pixel covers. Its `reduction` is how many those
// are along an axis. At 1, that average is the bilinear filter.

/** Up to this reduction a picture is simply filtered. */
export const PLAIN_REDUCTION = 1.01;
/** Past this one, the average is taken over a mipmap, so that a pixel takes at most nine reads. */
export const MIPMAP_REDUCTION = 4;
/** Texels of a mipmap are at most 2 to this power wide, so a page's sides are multiples of that. */
export const MIPMAP_LEVELS = 6;

/**
 * GLSL for `reductionOf(uv)` and `average(at, reduction, bounds, levels)`, in texels. Before it must come
 * `readPage(at, level)`. It reads only texels that lie wholly within the bounds, so frames need no padding. One
 * bilinear read weighs two texels along each axis.
 */
export const AVERAGING = `
vec2 reductionOf(vec2 uv) {
  vec2 across = dFdx(uv), down = dFdy(uv);
  return max(sqrt(across * across + down * down), 1.);
}

vec4 average(vec2 at, vec2 reduction, vec4 within, float levels) {
  vec2 size = within.zw - within.xy;
  float wanted = max(min(reduction.x, reduction.y) / ${MIPMAP_REDUCTION}.1, max(reduction.x, reduction.y) / 14.);
  float level = max(min(ceil(log2(wanted)), min(levels, floor(log2((min(size.x, size.y) + 1.) / 2.)))), 0.), side = exp2(level);
  if (level > 0.) within = vec4(ceil(within.xy / side), floor(within.zw / side));
  vec2 reach = min(reduction / side, 15.) * .5;
  vec2 from = max(min(at / side - max(reach, .5), within.zw - 1.), within.xy);
  vec2 to = max(min(at / side + max(reach, .5), within.zw), from + 1.);
  vec4 sum = vec4(0);
  for (float y = floor(from.y); y < to.y; y += 2.) {
    for (float x = floor(from.x); x < to.x; x += 2.) {
      vec2 pair = vec2(x, y), second = clamp(to - pair - 1., 0., 1.), both = min(pair + 1., to) - max(pair, from) + second;
      sum += readPage((pair + .5 + second / both) * side, level) * both.x * both.y;
    }
  }
  return sum / ((to.x - from.x) * (to.y - from.y));
}
`;
