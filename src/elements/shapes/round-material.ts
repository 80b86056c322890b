import type { FragmentInput } from '../../frame/fragment.js';
import { clamp01 } from '../../math/color.js';
import { BLUR_REACH } from '../../scene/filters.js';
import { cover, type Material } from '../../scene/material.js';
import { PAINT_INCLUDES, paintAt, solid } from '../paints/paint-style.js';
import { PAINT_SHAPE, paintShape, pointOf } from './shape-paint.js';
import { GIVEN_REACH, givenReach, STYLE } from './style.js';

/** A shadow near a corner is summed over this many strips, each of which is blurred exactly along x. */
const STRIPS = 8;
/** In device pixels: the least blur of a shadow, which smooths its edge. */
export const LEAST_BLUR = 0.35;

/**
 * Any rectangle with round corners about the origin, and its shadow. `param0` is the style, half its size and the stroke's
 * reach, and `param1` the radii in CSS order. Then come the shadow's offset, blur and alpha, and its colour.
 */
export const ROUND: Material = {
  includes: [...PAINT_INCLUDES, PAINT_SHAPE, GIVEN_REACH],
  glsl: `
vec4 radiiOf(float grown) { return max(param1 + grown, 0.) * sign(param1); }

float roundShare(vec2 at, float grown) {
  vec2 size = max(param0.yz + grown, 0.), step = vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1)));
  vec2 sides = clamp((size - at) / step + .5, 0., 1.) - clamp((-size - at) / step + .5, 0., 1.);
  vec4 radii = radiiOf(grown), x = vec4(-1, 1, 1, -1) * at.x - size.x + radii, y = vec4(-1, -1, 1, 1) * at.y - size.y + radii;
  // The squares of two opposite corners may overlap, so each corner whose square the point is in cuts it.
  vec4 within = vec4(greaterThan(min(x, y), vec4(0))) * sign(radii);
  if (within == vec4(0)) return sides.x * sides.y;
  vec4 past = sqrt(x * x + y * y) + 1e-9;
  vec4 normalX = x / past, normalY = y / past * vec4(1, -1, 1, -1);
  vec4 across = normalX * slope[0].x + normalY * slope[0].y, down = normalX * slope[1].x + normalY * slope[1].y;
  vec4 arcs = clamp((radii - past) / max(sqrt(across * across + down * down), 1e-9) + .5, 1. - within, vec4(1));
  return min(sides.x * sides.y, min(min(arcs.x, arcs.y), min(arcs.z, arcs.w)));
}

// The share of a Gaussian that lies between two points, by a logistic fit.
float between(vec2 range, float sigma) {
  vec2 z = clamp(range / sigma, -5., 5.), below = 1. / (1. + exp(-z * (1.5976 + .070566 * z * z)));
  return below.y - below.x;
}

float blurredShare(vec2 at, float grown, float sigma) {
  vec2 size = max(param0.yz + grown, 0.);
  vec4 radii = radiiOf(grown);
  float reach = ${BLUR_REACH}.5 * sigma, widest = max(max(radii.x, radii.y), max(radii.z, radii.w));
  if (widest == 0. || any(lessThan(abs(at), size - widest - reach)))
    return between(vec2(-size.x, size.x) - at.x, sigma) * between(vec2(-size.y, size.y) - at.y, sigma);
  float top = max(at.y - reach, -size.y), height = (min(at.y + reach, size.y) - top) / ${STRIPS}., sum = 0.;
  for (float strip = 0.; strip < ${STRIPS}. && height > 0.; strip++) {
    float y = top + (strip + .5) * height;
    vec4 depth = max(radii - size.y - vec4(y, y, -y, -y), 0.), inset = radii - sqrt(max(radii * radii - depth * depth, 0.));
    vec2 row = vec2(max(inset.x, inset.w) - size.x, size.x - max(inset.y, inset.z));
    sum += max(between(row - at.x, sigma), 0.) * between(y - at.y + vec2(-.5, .5) * height, sigma);
  }
  return sum;
}

vec4 material() {
  vec2 at = uv - (texelBounds.xy - .5);
  float filled = roundShare(at, 0.), ring = 0., both = 0., reach = givenReach(param0.w);
  if (reach > 0.) {
    float inner = roundShare(at, -reach);
    ring = roundShare(at, reach) - inner;
    both = filled - inner;
  }
  vec4 t = paintShape(at, filled, ring, both);
#ifdef SHADOWS
  vec4 shadow = param(2);
  if (shadow.w > 0. && t.a < 1.) {
    float sigma = max(shadow.z, ${LEAST_BLUR} * pixel(vec2(.7071))), alpha = 0., inside = 0.;
    at -= shadow.xy;
    // From the outside in: the stroke, the stroke over the fill, and the fill alone.
    vec2 paints = vec2(0);
    for (int header = min(materialId, 0); header < 2; header++) paints[header] = paintAt(header, at).a;
    for (int part = param0.w > 0. ? 0 : 2; part < 3; part++) {
      float own = part == 0 ? paints.y : part == 1 ? paints.y + paints.x * (1. - paints.y) : paints.x;
      if (own != inside) alpha += (own - inside) * blurredShare(at, param0.w * float(1 - part), sigma);
      inside = own;
    }
    t += paint(vec2(param(3).x, shadow.w * alpha)) * (1. - t.a);
  }
#endif
  return cover(t, ring + (style${STYLE.fill}.z > 0. ? filled - both : 0.));
}`,

  sample(fragment) {
    const { params, style } = fragment;
    const { x, y } = pointOf(fragment);
    const reach = givenReach(params[3]!, fragment.unit);
    const filled = roundShare(fragment, x, y, 0);
    const inner = reach > 0 ? roundShare(fragment, x, y, -reach) : filled;
    const ring = reach > 0 ? roundShare(fragment, x, y, reach) - inner : 0;
    let texel = paintShape(fragment, x, y, filled, ring, filled - inner);
    if (params[11]! > 0 && texel[3] < 1) {
      const under = solid(
        params[12]!,
        params[11]! * shadowShare(fragment, x - params[8]!, y - params[9]!) * (1 - texel[3]),
      );
      texel = [texel[0] + under[0], texel[1] + under[1], texel[2] + under[2], texel[3] + under[3]];
    }
    return cover(fragment, texel, ring + (style[STYLE.fill * 4 + 2]! > 0 ? inner : 0));
  },
};

const radiusOf = (params: Float32Array, corner: number, grown: number) =>
  params[4 + corner]! > 0 ? Math.max(params[4 + corner]! + grown, 0) : 0;
const band = (size: number, at: number, step: number) =>
  clamp01((size - at) / step + 0.5) - clamp01((-size - at) / step + 0.5);

/** How much of a pixel the box covers, once it has been grown. */
export function roundShare(fragment: FragmentInput, x: number, y: number, grown: number): number {
  const { params } = fragment;
  const width = Math.max(params[1]! + grown, 0);
  const height = Math.max(params[2]! + grown, 0);
  let share = band(width, x, fragment.pixel(1, 0)) * band(height, y, fragment.pixel(0, 1));
  for (let corner = 0; corner < 4 && share > 0; corner++) {
    const radius = radiusOf(params, corner, grown);
    const pastX = (corner === 1 || corner === 2 ? x : -x) - width + radius;
    const pastY = (corner > 1 ? y : -y) - height + radius;
    if (radius <= 0 || pastX <= 0 || pastY <= 0) continue;
    const length = Math.sqrt(pastX * pastX + pastY * pastY);
    share = Math.min(
      share,
      clamp01((radius - length) / fragment.pixel(pastX / length, (corner & 1 ? -pastY : pastY) / length) + 0.5),
    );
  }
  return share;
}

/** The share of a Gaussian that lies below a point. */
export function below(at: number, sigma: number): number {
  const z = Math.min(Math.max(at / sigma, -5), 5);
  return 1 / (1 + Math.exp(-z * (1.5976 + 0.070566 * z * z)));
}

function blurredShare(params: Float32Array, x: number, y: number, grown: number, sigma: number): number {
  const [width, height] = [Math.max(params[1]! + grown, 0), Math.max(params[2]! + grown, 0)];
  const radii = [0, 1, 2, 3].map((corner) => radiusOf(params, corner, grown));
  const [reach, widest] = [(BLUR_REACH + 0.5) * sigma, Math.max(...radii)];
  const between = (from: number, to: number) => below(to, sigma) - below(from, sigma);
  if (widest === 0 || Math.abs(x) < width - widest - reach || Math.abs(y) < height - widest - reach)
    return between(-width - x, width - x) * between(-height - y, height - y);
  const top = Math.max(y - reach, -height);
  const strip = (Math.min(y + reach, height) - top) / STRIPS;
  let sum = 0;
  for (let i = 0; i < STRIPS && strip > 0; i++) {
    const row = top + (i + 0.5) * strip;
    const inset = (corner: number) => {
      const depth = Math.max(radii[corner]! - height - (corner < 2 ? row : -row), 0);
      return radii[corner]! - Math.sqrt(Math.max(radii[corner]! ** 2 - depth * depth, 0));
    };
    const across = between(Math.max(inset(0), inset(3)) - width - x, width - Math.max(inset(1), inset(2)) - x);
    sum += Math.max(across, 0) * between(row - y - strip / 2, row - y + strip / 2);
  }
  return sum;
}

function shadowShare(fragment: FragmentInput, x: number, y: number): number {
  const { params } = fragment;
  const sigma = Math.max(params[10]!, LEAST_BLUR * fragment.pixel(Math.SQRT1_2, Math.SQRT1_2));
  const [reach, fill, stroke] = [
    params[3]!,
    paintAt(fragment, STYLE.fill, x, y)[3],
    paintAt(fragment, STYLE.stroke, x, y)[3],
  ];
  if (reach === 0) return fill * blurredShare(params, x, y, 0, sigma);
  const both = stroke + fill * (1 - stroke);
  return [stroke, both - stroke, fill - both].reduce(
    (sum, step, part) => (step === 0 ? sum : sum + step * blurredShare(params, x, y, reach * (1 - part), sigma)),
    0,
  );
}
