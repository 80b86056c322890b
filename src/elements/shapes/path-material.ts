import type { FragmentInput } from '../../frame/fragment.js';
import { cover, type Material } from '../../scene/material.js';
import { PAINT_INCLUDES } from '../paints/paint-style.js';
import { SEGMENT, STROKED } from './outline.js';
import { PAINT_SHAPE, paintShape, pointOf } from './shape-paint.js';
import { addStroke, STROKE_COVERAGE, strokerOf, StrokeUnion } from './stroke-coverage.js';
import { STYLE } from './style.js';

// The bits that say what a cell draws.
export const FILL = 1;
export const STROKE = 2;
/** In white, for a shadow. */
export const SILHOUETTE = 4;

/** The pixel's corner is moved by this much, so that no edge on the grid of pixels runs exactly through it. */
const NUDGE = { x: 0.0011, y: 0.0007 };
/** Within a pixel. */
const SAMPLES = [
  { x: 0.375, y: 0.125 },
  { x: 0.875, y: 0.375 },
  { x: 0.125, y: 0.625 },
  { x: 0.625, y: 0.875 },
];

/**
 * One cell of a path, about a point whose winding number is known. `param0` is the style, how many segments follow,
 * that number, and what to draw. `param1` is where the point is in the outline.
 *
 * A fill covers the mean of the winding number over the pixel. That is the number at one corner, which each segment
 * between there and the known point changes, plus the areas that segments cut off, going down the side and then across.
 * Where windings that differ by more than one share a pixel, their mean says nothing, and four samples are counted.
 */
export const PATH: Material = {
  includes: [...PAINT_INCLUDES, PAINT_SHAPE, STROKE_COVERAGE],
  glsl: `
float crossOf(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

// The winding number at the pixel's corner, and how its mean and its values at four samples differ from that.
float atCorner, mean = 0.;
vec4 samples = vec4(0);

void addWinding(vec4 ends, vec2 corner, mat2 toPixel, float handed) {
  vec2 a = toPixel * (ends.xy - corner), b = toPixel * (ends.zw - corner), along = b - a;
  float side = crossOf(a, b);
  if (crossOf(corner, ends.xy) > 0. != crossOf(corner, ends.zw) > 0.)
    atCorner += float(side > 0. == handed > 0.) - float(crossOf(ends.xy, ends.zw) > 0.);
  if (any(lessThan(max(a, b), vec2(0))) || any(greaterThan(min(a, b), vec2(1)))) return;
  if (a.x > 0. != b.x > 0. && side > 0. != along.x > 0.) mean += sign(along.x) * max(1. + side / along.x, 0.) * handed;
  vec2 rate = 1. / mix(along, vec2(1e-9), equal(along, vec2(0))), enter = min(-a * rate, (1. - a) * rate), leave = max(-a * rate, (1. - a) * rate);
  float from = max(max(enter.x, enter.y), 0.), to = min(min(leave.x, leave.y), 1.);
  if (to <= from) return;
  mean -= along.y * (to - from) * (1. - a.x - along.x * (from + to) * .5) * handed;
  vec4 x = vec4(${SAMPLES.map(({ x }) => x).join()}), y = vec4(${SAMPLES.map(({ y }) => y).join()}), zero = vec4(0);
  vec4 straddles = abs(vec4(greaterThan(x * a.y - y * a.x, zero)) - vec4(greaterThan(x * b.y - y * b.x, zero)));
  samples += straddles * (vec4(greaterThan(along.x * y - along.y * x + side, zero)) - float(side > 0.)) * handed;
}

bool isFar(vec4 ends, vec2 point, float near) {
  vec2 along = ends.zw - ends.xy, away = point - ends.xy;
  away -= along * clamp(dot(away, along) / dot(along, along), 0., 1.);
  return dot(away, away) > near * near;
}

vec4 insideOf(vec4 winding) { return pattern.w > 0. ? abs(winding - 2. * floor(winding * .5 + .5)) : min(abs(winding), 1.); }

vec4 material() {
  int parts = int(param0.w);
  vec2 point = uv - (texelBounds.xy - .5);
  int count = int(param0.y);
  takePen();
#ifdef FILLS
  // GL's y runs up, and the CPU's down.
  mat2 pixels = mat2(slope[0], -slope[1]), toPixel = inverse(pixels);
  vec2 corner = point - pixels * vec2(${0.5 + NUDGE.x}, ${0.5 + NUDGE.y});
  float handed = sign(determinant(pixels));
  atCorner = param0.z;
  for (int i = 0; i < count * (parts & ${FILL}); i++) addWinding(param(2 + i * 2), corner, toPixel, handed);
#endif
#ifdef STROKES
  float near = (pen.x + length(vec4(slope[0], slope[1])) * .5) * sqrt(max(pen.z == 1. ? pen.w : 0., pen.y > 0. ? 2. : 1.));
  vec4 ends;
  // Pixels run side by side. So each first skips the segments that are far from it, and then all do the dear part together.
  for (int i = (parts & ${STROKE}) == 0 ? count : 0; i < count && ring < 1.; i++) {
    while (i < count && isFar(ends = param(2 + i * 2), point, near)) i++;
    if (i == count) break;
    vec4 more = param(3 + i * 2);
    if (more.w > 0.) addStroke(ends, more, point);
  }
#endif
  float filled = 0.;
#ifdef FILLS
  vec2 most = max(samples.xy, samples.zw), least = min(samples.xy, samples.zw);
  bool mixed = max(most.x, most.y) - min(least.x, least.y) > 1.;
  if ((parts & ${FILL}) != 0) filled = dot(insideOf(atCorner + (mixed ? samples : vec4(mean))), vec4(.25));
#endif
  vec4 t = paintShape(point + param1.xy, filled < ${2 * (NUDGE.x + NUDGE.y)} ? 0. : filled, ring, ring * filled);
  return cover((parts & ${SILHOUETTE}) != 0 ? t.aaaa : t, ring + filled - ring * filled);
}`,

  sample(fragment) {
    const { params, slope, style } = fragment;
    const { x, y } = pointOf(fragment);
    const parts = params[3]!;
    const cornerX = x - slope[0]! * (0.5 + NUDGE.x) - slope[2]! * (0.5 + NUDGE.y);
    const cornerY = y - slope[1]! * (0.5 + NUDGE.x) - slope[3]! * (0.5 + NUDGE.y);
    const winding = { atCorner: params[2]!, mean: 0, samples: [0, 0, 0, 0] };
    const union = new StrokeUnion();
    const stroker = strokerOf(fragment);
    for (let i = 0, at = 8; i < params[1]!; i++, at += SEGMENT.size) {
      if (parts & FILL) addWinding(winding, fragment, at, cornerX, cornerY);
      if (parts & STROKE && union.share < 1 && params[at + SEGMENT.flags]! & STROKED)
        addStroke(union, stroker, params, at, x, y);
    }
    const ring = union.share;
    const filled = parts & FILL ? shareOf(winding, style[STYLE.pattern * 4 + 3]! > 0) : 0;
    const texel = paintShape(
      fragment,
      x + params[4]!,
      y + params[5]!,
      filled < 2 * (NUDGE.x + NUDGE.y) ? 0 : filled,
      ring,
      ring * filled,
    );
    return cover(
      fragment,
      parts & SILHOUETTE ? [texel[3], texel[3], texel[3], texel[3]] : texel,
      ring + filled - ring * filled,
    );
  },
};

/** The inside of a path, far from its edge. Its parameters are those of a cell with no segments. */
export const INSIDE: Material = {
  includes: PAINT_INCLUDES,
  glsl: `
vec4 material() {
  vec4 t = paintAt(${STYLE.fill}, uv - (texelBounds.xy - .5) + param1.xy);
  return cover(param0.w >= ${SILHOUETTE}. ? t.aaaa : t, 1.);
}`,
  sample: (fragment) => PATH.sample(fragment),
};

interface Winding {
  atCorner: number;
  mean: number;
  readonly samples: number[];
}

function shareOf({ atCorner, mean, samples }: Winding, evenOdd: boolean): number {
  const insideOf = (winding: number) =>
    evenOdd ? Math.abs(winding - 2 * Math.round(winding / 2)) : Math.min(Math.abs(winding), 1);
  const mixed = Math.max(...samples) - Math.min(...samples) > 1;
  return mixed ? samples.reduce((sum, sample) => sum + insideOf(atCorner + sample) / 4, 0) : insideOf(atCorner + mean);
}

function addWinding(winding: Winding, { params, slope }: FragmentInput, at: number, x: number, y: number): void {
  // prettier-ignore
  const fromX = params[at]!, fromY = params[at + 1]!, toX = params[at + 2]!, toY = params[at + 3]!,
    area = slope[0]! * slope[3]! - slope[1]! * slope[2]!, handed = Math.sign(area),
    ax = (slope[3]! * (fromX - x) - slope[2]! * (fromY - y)) / area, ay = (slope[0]! * (fromY - y) - slope[1]! * (fromX - x)) / area,
    bx = (slope[3]! * (toX - x) - slope[2]! * (toY - y)) / area, by = (slope[0]! * (toY - y) - slope[1]! * (toX - x)) / area,
    dx = bx - ax, dy = by - ay, side = ax * by - ay * bx;
  if (x * fromY > y * fromX !== x * toY > y * toX)
    winding.atCorner += Number(side > 0 === handed > 0) - Number(fromX * toY > fromY * toX);
  if (Math.max(ax, bx) < 0 || Math.max(ay, by) < 0 || Math.min(ax, bx) > 1 || Math.min(ay, by) > 1) return;
  if (ax > 0 !== bx > 0 && side > 0 !== dx > 0) winding.mean += Math.sign(dx) * Math.max(1 + side / dx, 0) * handed;
  // prettier-ignore
  const left = -ax / (dx || 1e-9), right = (1 - ax) / (dx || 1e-9), top = -ay / (dy || 1e-9), bottom = (1 - ay) / (dy || 1e-9),
    from = Math.max(Math.min(left, right), Math.min(top, bottom), 0), to = Math.min(Math.max(left, right), Math.max(top, bottom), 1);
  if (to <= from) return;
  winding.mean -= dy * (to - from) * (1 - ax - (dx * (from + to)) / 2) * handed;
  for (const [i, sample] of SAMPLES.entries()) {
    if (sample.x * ay > sample.y * ax !== sample.x * by > sample.y * bx)
      winding.samples[i]! += (Number(dx * sample.y - dy * sample.x + side > 0) - Number(side > 0)) * handed;
  }
}
