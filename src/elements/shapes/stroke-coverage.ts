import type { FragmentInput } from '../../frame/fragment.js';
import { clamp01 } from '../../math/color.js';
import { CLOSED, LAST, SEGMENT, SMOOTH } from './outline.js';
import { STYLE } from './style.js';

// How much of a pixel one segment's stroke covers. A segment has the strip along it, the caps of the dashes that end on
// it, and the wedge outside the corner that follows it. On a curve that is tighter than the stroke is wide, the strips
// cross and fan out again, so there is a wedge on the inside too. Those meet with no smoothing between them, and a pixel takes
// their union, so a stroke has no seams and covers nothing twice. Where two edges cross a pixel, their union is the
// larger share if they face the same way, and the sum if they face each other.

/** Stands for no end. */
const FAR = 1e12;
/** In pixels: how far the parts overlap, so that rounding leaves no gap. */
const SLACK = 0.02;

/** In radians: a butt cap that is further round a curve than this cannot cut a segment's pixels. */
const CAP_ANGLE = 1.2;

/** `pen` and `pattern` are those texels of the style, once `takePen` has run. `at` is the pixel's place along the segment and across it. */
export const STROKE_COVERAGE = `
vec4 pen, pattern;
float ring = 0., dashUnit;
vec2 facing = vec2(0);

void takePen() {
  dashUnit = style${STYLE.strokeStyle}.x < 0. ? unit : 1.;
  pen = vec4(abs(style${STYLE.strokeStyle}.x) * dashUnit, style${STYLE.strokeStyle}.yzw);
  pattern = style${STYLE.pattern} * vec4(1, dashUnit, dashUnit, 1);
}

void unite(float share, vec2 normal) {
  float alike = dot(normal, facing), apart = ring + share - ring * share;
  float both = mix(apart, alike > 0. ? max(ring, share) : min(ring + share, 1.), min(abs(alike) * 1.05, 1.));
  if (share > ring) facing = normal;
  ring = both;
}

float band(float at, vec2 range, float step) { return clamp((range.y - at) / step + .5, 0., 1.) - clamp((range.x - at) / step + .5, 0., 1.); }

// The dash that starts last before a distance, and then the next.
vec4 dashesAt(float distance) {
  float start = floor((distance + pattern.z) / pattern.y) * pattern.y - pattern.z;
  vec2 own = style${STYLE.dashes}.xy * dashUnit, next = own + pattern.y;
#ifdef CORNERS
  for (int i = 1; i < int(pattern.x); i++) {
    vec2 dash = style(${STYLE.dashes} + i).xy * dashUnit;
    if (start + dash.x > distance) return vec4(own, dash) + start;
    own = dash;
  }
#endif
  return vec4(own, next) + start;
}

// With its direction reversed, it is the wedge on the inside.
void addWedge(vec2 past, vec2 along, float turn, bool rounded) {
  vec2 next = (along * (1. - turn * turn) + vec2(-along.y, along.x) * 2. * turn) / (1. + turn * turn);
  if (dot(past, next) > ${SLACK} * pixel(next)) return;
  vec2 normal = normalize(past + 1e-12);
  float beyond = length(past) - pen.x;
  if (!rounded) {
    vec2 first = vec2(along.y, -along.x) * sign(turn), second = vec2(next.y, -next.x) * sign(turn), middle = normalize(along - next + first + second);
    normal = dot(past, first) > dot(past, second) ? first : second;
    beyond = dot(past, normal) - pen.x;
    float bevel = dot(past, middle) - pen.x * inversesqrt(1. + turn * turn);
    if ((pen.z == 2. || 1. + turn * turn > pen.w) && bevel > beyond) { beyond = bevel; normal = middle; }
  }
  unite(band(beyond, vec2(-2. * pen.x, 0), pixel(normal)), normal);
}

// With round joins and caps, that is all that is near the segment. Its neighbours have what is nearer to them.
void addRoundStroke(vec4 ends, vec4 more, vec2 point) {
  vec2 along = ends.zw - ends.xy, away = point - ends.xy;
  float t = dot(away, along) / dot(along, along), turn = more.z;
  vec2 next = along * (1. - turn * turn) + vec2(-along.y, along.x) * 2. * turn;
  int flags = int(more.w);
  bool open = (flags & ${CLOSED}) == 0, nexts = !(open && (flags & ${LAST}) != 0) && dot(point - ends.zw, next) > 1e-3 * length(next) * pixel(vec2(1, 0));
  if ((t < -1e-3 && !(open && more.x == 0.)) || (t > 1. && nexts)) return;
  away -= along * clamp(t, 0., 1.);
  // Beside the segment, what rounding leaves of a short offset may point anywhere.
  vec2 across = vec2(-along.y, along.x);
  vec2 normal = normalize((t < 0. || t > 1.) && dot(away, away) > 1e-12 ? away : dot(away, across) < 0. ? -across : across);
  unite(band(length(away), vec2(-pen.x, pen.x), pixel(normal)), normal);
}

// A dash, cut to the ends of a subpath of this length unless those are joined.
vec2 trimmed(vec2 on, float total, bool joined) {
  return vec2(on.x > 0. ? on.x : joined ? -${FAR}. : 0., on.y < total ? on.y : joined ? ${FAR}. : total);
}

// A butt cap on a curve lies along the curve's own normal. Far to the side, that crosses the strips and wedges of other
// segments than its own, so each of those is cut by the caps that are near.
void addButtCurve(vec4 more, vec2 along, vec2 at, float span, vec2 step, bool joined) {
  vec2 past = vec2(at.x - span, at.y), next = vec2(1. - more.z * more.z, 2. * more.z);
  bool inStrip = at.x > (more.x == 0. ? -1. : -${SLACK}) * step.x && past.x < ${SLACK} * step.x;
  if (!inStrip && dot(past, next) * sign(at.x) > ${SLACK} * step.x) return;
  vec2 away = inStrip ? vec2(0, at.y) : past, normal = mat2(along, -along.y, along.x) * normalize(away + 1e-12);
  float side = band(length(away), vec2(-pen.x, pen.x), pixel(normal));
  // How far the pixel moves for a unit along the curve, and where on the curve it is, from the segment's middle.
  float curvature = (2. * fract(more.w) - 1.) / span, rate = 1. - curvature * at.y;
  rate = rate < 0. ? min(rate, -1e-3) : max(rate, 1e-3);
  float middle = more.x + span / 2., place = (at.x - span / 2.) / rate, cap = 0.;
  vec4 dashes = vec4(-${FAR}., ${FAR}., ${FAR}., ${FAR}.);
#ifdef DASHES
  if (pattern.x > 0.) dashes = dashesAt(middle + clamp(place, -span, span));
#endif
  for (int i = 0; i < 2; i++) {
    vec2 on = trimmed(i == 0 ? dashes.xy : dashes.zw, more.y, joined) - middle;
    if (on.y > on.x) cap += band(place, mix(on, sign(on) * ${FAR}., greaterThan(abs(on * curvature), vec2(${CAP_ANGLE}))), step.x / abs(rate));
  }
  unite(side * min(cap, 1.), cap < side ? along : normal);
}

void addAnyStroke(vec4 ends, vec4 more, vec2 point) {
  float span = distance(ends.xy, ends.zw), end = more.x + span;
  vec2 along = (ends.zw - ends.xy) / span, across = vec2(-along.y, along.x), at = (point - ends.xy) * mat2(along, across);
  vec2 step = vec2(pixel(along), pixel(across));
  if (abs(at.y) > pen.x + step.y) return;
  int flags = int(more.w);
  bool last = (flags & ${LAST}) != 0, joined = (flags & ${CLOSED}) != 0;
  vec4 dashes = vec4(-${FAR}., ${FAR}., ${FAR}., ${FAR}.);
#ifdef DASHES
  if (pattern.x > 0.) {
    dashes = dashesAt(more.x + clamp(at.x, 0., span));
    joined = joined && dashesAt(0.).y > 0. && dashesAt(more.y).y >= more.y;
  }
#endif
  bool curves = (flags & ${SMOOTH}) != 0;
#ifdef CORNERS
  if (curves && pen.y == 1.) {
    addButtCurve(more, along, at, span, step, joined);
    return;
  }
#endif
  for (int i = 0; i < (dashes.z < ${FAR}. ? 2 : 1); i++) {
    vec2 on = i == 0 ? dashes.xy : dashes.zw;
    if (on.x > end || on.y < more.x || on.x >= more.y || (on.y <= 0. && on.x < 0.)) continue;
    on = trimmed(on, more.y, joined);
    bool goesOn = on.y > end && !(last && on.y <= more.y);
#ifdef CORNERS
    if (goesOn && (at.x > span || (curves && at.x < 0.)))
      addWedge(point - ends.zw, along * sign(at.x), more.z, pen.z == 0. || curves || more.z == 0.);
#endif
    if ((on.x < more.x && at.x < -${SLACK} * step.x) || (goesOn && at.x > span + ${SLACK} * step.x)) continue;
    on -= more.x;
    float outside = at.x - clamp(at.x, on.x, on.y), grown = pen.y == 1. ? 0. : pen.x;
    float side = band(at.y, vec2(-pen.x, pen.x), step.y), cap = pen.y == 0. ? 1. : band(at.x, on + vec2(-grown, grown), step.x);
    vec2 away = along * outside + across * at.y;
    if (pen.y == 0. && outside != 0.) unite(band(length(away), vec2(-pen.x, pen.x), pixel(normalize(away))), normalize(away));
    else unite(side * cap, cap < side ? along * (at.x - on.x < on.y - at.x ? -1. : 1.) : across * (at.y < 0. ? -1. : 1.));
  }
}

void addStroke(vec4 ends, vec4 more, vec2 point) {
#if defined(DASHES) || defined(CORNERS)
  if (pattern.x + pen.y + pen.z > 0.) addAnyStroke(ends, more, point);
  else
#endif
  addRoundStroke(ends, more, point);
}`;

/** What the same needs on the CPU. */
export type Stroker = Pick<FragmentInput, 'style' | 'pixel'>;

/** As `takePen` has it. */
export function strokerOf(fragment: FragmentInput): Stroker {
  const { style, unit } = fragment;
  if (style[PEN]! >= 0) return fragment;
  const scaled = style.slice(0, (STYLE.dashes + style[PATTERN]!) * 4);
  scaled[PEN]! *= -unit;
  for (let i = PATTERN + 1; i < scaled.length; i++) scaled[i]! *= unit;
  return { style: scaled, pixel: (u, v) => fragment.pixel(u, v) };
}

/** How much of a pixel the parts so far cover, and which way the edge of the largest faces. */
export class StrokeUnion {
  share = 0;
  private x = 0;
  private y = 0;

  add(share: number, x: number, y: number): void {
    const alike = x * this.x + y * this.y;
    const apart = this.share + share - this.share * share;
    const aligned = alike > 0 ? Math.max(this.share, share) : Math.min(this.share + share, 1);
    if (share > this.share) [this.x, this.y] = [x, y];
    this.share = apart + (aligned - apart) * Math.min(Math.abs(alike) * 1.05, 1);
  }
}

const band = (at: number, from: number, to: number, step: number) =>
  clamp01((to - at) / step + 0.5) - clamp01((from - at) / step + 0.5);

const PEN = STYLE.strokeStyle * 4;
const PATTERN = STYLE.pattern * 4;
const UNDASHED = [-FAR, FAR];

function dashesAt(style: Float32Array, distance: number): number[] {
  const [count, period, offset] = [style[PATTERN]!, style[PATTERN + 1]!, style[PATTERN + 2]!];
  const start = Math.floor((distance + offset) / period) * period - offset;
  let next = 1;
  while (next < count && start + style[(STYLE.dashes + next) * 4]! <= distance) next++;
  const dash = (index: number, end: number) =>
    start + style[(STYLE.dashes + (index % count)) * 4 + end]! + (index === count ? period : 0);
  return [dash(next - 1, 0), dash(next - 1, 1), dash(next, 0), dash(next, 1)];
}

/** (`x`, `y`) is from the corner, and (`dx`, `dy`) is the direction that leads to it. */
function addWedge(
  union: StrokeUnion,
  stroker: Stroker,
  x: number,
  y: number,
  dx: number,
  dy: number,
  turn: number,
  rounded: boolean,
): void {
  const { style } = stroker;
  const [reach, secant, side] = [style[PEN]!, 1 + turn * turn, Math.sign(turn)];
  const [nextX, nextY] = [(dx * (2 - secant) - dy * 2 * turn) / secant, (dy * (2 - secant) + dx * 2 * turn) / secant];
  if (x * nextX + y * nextY > SLACK * stroker.pixel(nextX, nextY)) return;
  const edge = (normalX: number, normalY: number, distance: number) => {
    const length = Math.hypot(normalX, normalY) || 1;
    return {
      beyond: (x * normalX + y * normalY) / length - distance,
      normal: [normalX / length, normalY / length] as const,
    };
  };
  const edges = rounded
    ? [edge(x, y, reach)]
    : [edge(dy * side, -dx * side, reach), edge(nextY * side, -nextX * side, reach)];
  if (!rounded && (style[PEN + 2] === 2 || secant > style[PEN + 3]!))
    edges.push(edge(dx - nextX + (dy + nextY) * side, dy - nextY - (dx + nextX) * side, reach / Math.sqrt(secant)));
  const { beyond, normal } = edges.reduce((most, each) => (each.beyond > most.beyond ? each : most));
  union.add(band(beyond, -2 * reach, 0, stroker.pixel(...normal)), ...normal);
}

const trimmed = (from: number, to: number, total: number, joined: boolean): [number, number] => [
  from > 0 ? from : joined ? -FAR : 0,
  to < total ? to : joined ? FAR : total,
];

/** A segment inside a curve: its numbers as in `SEGMENT`, its length and its direction. */
type CurveSegment = Record<'start' | 'total' | 'turn' | 'flags' | 'span' | 'dx' | 'dy', number> & { joined: boolean };

function addButtCurve(
  union: StrokeUnion,
  stroker: Stroker,
  segment: CurveSegment,
  along: number,
  across: number,
): void {
  const { style } = stroker;
  const { start, total, turn, flags, span, dx, dy, joined } = segment;
  const step = stroker.pixel(dx, dy);
  const past = along - span;
  const inStrip = along > (start === 0 ? -1 : -SLACK) * step && past < SLACK * step;
  if (!inStrip && (past * (1 - turn * turn) + across * 2 * turn) * Math.sign(along) > SLACK * step) return;
  const [x, y] = [inStrip ? 0 : past, across || 1e-12];
  const away = Math.hypot(x, y);
  const normal = [(dx * x - dy * y) / away, (dy * x + dx * y) / away] as const;
  const side = band(away, -style[PEN]!, style[PEN]!, stroker.pixel(...normal));

  const curvature = (2 * (flags % 1) - 1) / span;
  const exactRate = 1 - curvature * across;
  const rate = exactRate < 0 ? Math.min(exactRate, -1e-3) : Math.max(exactRate, 1e-3);
  const middle = start + span / 2;
  const place = (along - span / 2) / rate;
  const dashes = style[PATTERN]! > 0 ? dashesAt(style, middle + Math.min(Math.max(place, -span), span)) : UNDASHED;
  const capAt = (at: number) =>
    Math.abs((at - middle) * curvature) > CAP_ANGLE ? Math.sign(at - middle) * FAR : at - middle;
  let cap = 0;
  for (let i = 0; i < dashes.length; i += 2) {
    const [from, to] = trimmed(dashes[i]!, dashes[i + 1]!, total, joined);
    if (to > from) cap += band(place, capAt(from), capAt(to), step / Math.abs(rate));
  }
  if (cap < side) union.add(side * cap, dx, dy);
  else union.add(side, ...normal);
}

/** The segment starts at `at`. */
export function addStroke(
  union: StrokeUnion,
  stroker: Stroker,
  segments: ArrayLike<number>,
  at: number,
  x: number,
  y: number,
): void {
  const { style } = stroker;
  // prettier-ignore
  const reach = style[PEN]!, cap = style[PEN + 1]!, ax = segments[at]!, ay = segments[at + 1]!, bx = segments[at + 2]!, by = segments[at + 3]!,
    span = Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2), dx = (bx - ax) / span, dy = (by - ay) / span,
    along = (x - ax) * dx + (y - ay) * dy, across = (y - ay) * dx - (x - ax) * dy, stepAcross = stroker.pixel(-dy, dx);
  if (!(Math.abs(across) <= reach + stepAcross)) return;
  // prettier-ignore
  const start = segments[at + SEGMENT.distance]!, total = segments[at + SEGMENT.total]!, turn = segments[at + SEGMENT.turn]!,
    flags = segments[at + SEGMENT.flags]!, end = start + span, stepAlong = stroker.pixel(dx, dy), dashed = style[PATTERN]! > 0;
  const dashes = dashed ? dashesAt(style, start + Math.min(Math.max(along, 0), span)) : UNDASHED;
  const joined =
    (flags & CLOSED) !== 0 && (!dashed || (dashesAt(style, 0)[1]! > 0 && dashesAt(style, total)[1]! >= total));
  const curves = (flags & SMOOTH) !== 0;
  if (curves && cap === 1)
    return addButtCurve(union, stroker, { start, total, turn, flags, span, dx, dy, joined }, along, across);
  const side = band(across, -reach, reach, stepAcross);
  for (let i = 0; i < dashes.length; i += 2) {
    const [on, off] = [dashes[i]!, dashes[i + 1]!];
    if (on > end || off < start || on >= total || (off <= 0 && on < 0)) continue;
    const [from, to] = trimmed(on, off, total, joined);
    const goesOn = to > end && !(flags & LAST && to <= total);
    if (goesOn && (along > span || (curves && along < 0))) {
      const way = Math.sign(along);
      addWedge(union, stroker, x - bx, y - by, dx * way, dy * way, turn, style[PEN + 2] === 0 || curves || turn === 0);
    }
    if ((from < start && along < -SLACK * stepAlong) || (goesOn && along > span + SLACK * stepAlong)) continue;
    const outside = along - Math.min(Math.max(along, from - start), to - start);
    const grown = cap === 1 ? 0 : reach;
    const capShare = cap === 0 ? 1 : band(along, from - start - grown, to - start + grown, stepAlong);
    if (cap === 0 && outside !== 0) {
      const away = Math.hypot(outside, across);
      const normal = [(dx * outside - dy * across) / away, (dy * outside + dx * across) / away] as const;
      union.add(band(away, -reach, reach, stroker.pixel(...normal)), ...normal);
    } else if (capShare < side) {
      const sign = start + along - from < to - start - along ? -1 : 1;
      union.add(side * capShare, dx * sign, dy * sign);
    } else union.add(side * capShare, across < 0 ? dy : -dy, across < 0 ? -dx : dx);
  }
}
