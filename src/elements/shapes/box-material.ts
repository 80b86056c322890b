import type { FragmentInput } from '../../frame/fragment.js';
import type { Rgba } from '../../frame/frame.js';
import type { Box } from '../../math/box.js';
import { alphaOf, clamp01, type Color, premultiplied, rgbOf } from '../../math/color.js';
import { cover, type Material } from '../../scene/material.js';
import { type Gradient, stopsOf } from '../paints/gradient.js';
import { dither, DITHERING, type MaterialSpace, rowsOfGradient, solid } from '../paints/paint-style.js';
import { type BoxShadow, SHADOW_MARGIN } from './box-shadow.js';
import { roundShare } from './round-material.js';
import { GIVEN_REACH, givenReach } from './style.js';

/** The texels of its style. Each further ramp of a gradient has two more: the change of colour, and its `k` and `b`. */
const STYLE = {
  /** The fill's colour, and how that changes over the first ramp. */
  fill: 0,
  change: 1,
  /** A gradient's direction or centre, and then `k` and `b`, where `k t + b` is how far along the first ramp `t` is. */
  ramp: 2,
  /** The shadow's offset and its texels to a unit. Then the number of ramps, which is negative if they are radial. */
  shadow: 3,
  /** The colour and the alpha of the stroke, and of the shadow. */
  colors: 4,
  more: 5,
} as const;

/** Stands for the slope of a ramp of no length. */
const STEEP = 1e6;

/**
 * The usual rectangle with round corners, as `ROUND` has it but at the cost of a sprite. Each corner stays in its own
 * quarter, the stroke is a colour, the fill is a colour or a linear or radial gradient, and the shadow is a picture of one
 * corner. So a pixel reads no table.
 */
export const BOX: Material = {
  ownUv: true,
  includes: [DITHERING, GIVEN_REACH],
  glsl: `
vec4 material() {
  vec2 at = abs(uv), rate = 1. / vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1))), radii = uv.y < 0. ? param1.xy : param1.wz;
  float radius = uv.x < 0. ? radii.x : radii.y, reach = givenReach(param0.w);
  vec2 past = at - param0.yz + radius;
  float far = length(past) + 1e-9;
  // Within the edge, the inside of the stroke, and its outside.
  vec3 grown = vec3(0, -reach, reach), x = max(param0.y + grown, 0.) * rate.x, y = max(param0.z + grown, 0.) * rate.y;
  vec2 middle = .5 - at * rate;
  vec3 shares = (clamp(middle.x + x, 0., 1.) - clamp(middle.x - x, 0., 1.)) * (clamp(middle.y + y, 0., 1.) - clamp(middle.y - y, 0., 1.));
  vec3 arcs = max(clamp((radius + grown - far) / pixel(past * sign(uv) / far) + .5, 0., 1.), step(radius + grown, vec3(0)));
  if (min(min(past.x, past.y), radius) > 0.) shares = min(shares, arcs);

  vec4 fill = style${STYLE.fill}, ramp = style${STYLE.ramp}, colors = style${STYLE.colors};
  float painted = fill.a;
#ifdef GRADIENTS
  float ramps = style${STYLE.shadow}.w, along = ramps < 0. ? distance(uv, ramp.xy) : dot(uv, ramp.xy), share = along * ramp.z + ramp.w;
  fill += style${STYLE.change} * clamp(share, 0., 1.);
  for (int i = 0; i + 1 < int(abs(ramps)) && share > 1.; i++) {
    share = dot(style(${STYLE.more + 1} + i * 2).xy, vec2(along, 1));
    fill += style(${STYLE.more} + i * 2) * clamp(share, 0., 1.);
  }
  if (ramps != 0.) fill = dither(fill, uv * rate);
  painted += abs(ramps);
#endif
  vec4 t = fill * shares.x;
  float covered = painted > 0. ? shares.x : 0.;
#ifdef STROKES
  t += paint(colors.xy) * (shares.z - shares.y) - fill * (shares.x - shares.y) * colors.y;
  covered = shares.z - (painted > 0. ? 0. : shares.y);
#endif
#ifdef SHADOWS
  vec4 shadow = style${STYLE.shadow};
  vec2 texel = texelBounds.zw + (abs(uv - shadow.xy) - param0.yz - reach) * shadow.z - ${SHADOW_MARGIN}.;
  if (colors.w > 0. && t.a < 1.) t += paint(colors.zw) * readPage(clamp(texel, texelBounds.xy, texelBounds.zw), 0.).a * (1. - t.a);
#endif
  return cover(t, covered);
}`,

  sample(fragment) {
    const { u, v, params, style, texelBounds } = fragment;
    const reach = givenReach(params[3]!, fragment.unit);
    const filled = roundShare(fragment, u, v, 0);
    const inner = reach > 0 ? roundShare(fragment, u, v, -reach) : filled;
    const outer = reach > 0 ? roundShare(fragment, u, v, reach) : filled;
    const [colors, shadow] = [STYLE.colors * 4, STYLE.shadow * 4];
    const fill = fillAt(fragment);
    const stroke = solid(style[colors]!, style[colors + 1]! * (outer - inner));
    let texel = sum(stroke, fill, filled - (filled - inner) * style[colors + 1]!);
    if (style[colors + 3]! > 0 && texel[3] < 1) {
      const [x, y] = [u, v].map((at, axis) => {
        const past = Math.abs(at - style[shadow + axis]!) - params[1 + axis]! - reach;
        return texelBounds[2 + axis]! + past * style[shadow + 2]! - SHADOW_MARGIN;
      });
      texel = sum(texel, solid(style[colors + 2]!, style[colors + 3]!), fragment.tap(x!, y!)[3] * (1 - texel[3]));
    }
    const painted = style[3]! > 0 || style[shadow + 3] !== 0;
    return cover(fragment, texel, outer - (painted ? 0 : inner));
  },
};

const sum = (a: ArrayLike<number>, b: ArrayLike<number>, times: number, at = 0): Rgba => [
  a[0]! + b[at]! * times,
  a[1]! + b[at + 1]! * times,
  a[2]! + b[at + 2]! * times,
  a[3]! + b[at + 3]! * times,
];

function fillAt(fragment: FragmentInput): Rgba {
  const { u, v, style } = fragment;
  const [ramp, ramps] = [STYLE.ramp * 4, style[STYLE.shadow * 4 + 3]!];
  const along =
    ramps < 0 ? Math.hypot(u - style[ramp]!, v - style[ramp + 1]!) : u * style[ramp]! + v * style[ramp + 1]!;
  let fill = sum(style, style, clamp01(along * style[ramp + 2]! + style[ramp + 3]!), STYLE.change * 4);
  for (let i = 1, at = STYLE.more * 4; i < Math.abs(ramps); i++, at += 8)
    fill = sum(fill, style, clamp01(along * style[at + 4]! + style[at + 5]!), at);
  return ramps === 0 ? fill : dither(fragment, fill, u, v);
}

export interface BoxPaints {
  readonly fill: Color | Gradient | undefined;
  readonly stroke: Color | undefined;
}

/** `box` is what a gradient spans unless it says otherwise. */
export function createBoxStyle(
  { fill = 'transparent', stroke = 'transparent' }: BoxPaints,
  shadow: BoxShadow | undefined,
  box: Box,
  space: MaterialSpace,
): number[] {
  const { x = 0, y = 0, texelsPerUnit = 0, rgb = 0, alpha = 0 } = shadow ?? {};
  const color = premultiplied(typeof fill === 'object' ? 'transparent' : fill);
  // prettier-ignore
  const style = [
    color[0], color[1], color[2], color[3],
    0, 0, 0, 0,
    0, 0, 0, 0,
    x, y, texelsPerUnit, 0,
    rgbOf(stroke), alphaOf(stroke), rgb, alpha,
  ];
  if (typeof fill === 'object') writeGradient(style, fill, box, space);
  return style;
}

function writeGradient(style: number[], gradient: Gradient, box: Box, space: MaterialSpace): void {
  const rows = rowsOfGradient(gradient, box);
  if (!rows) return;
  const [[a, b, c], [, , f]] = rows;
  const { x, y, scaleX: scale } = space;
  const radial = gradient.gradient === 'radial';
  // The offset of a point is `along` times the first of these, plus the second.
  const [times, plus] = radial ? [a / scale, 0] : [1, c + a * x + b * y];
  const way = radial ? [(-c / a - x) * scale, (-f / a - y) * scale] : [a / scale, b / scale];
  const stops = stopsOf(gradient).map(([offset, color]) => ({ offset, color: premultiplied(color) }));
  const ramps = Math.max(stops.length - 1, 1);
  for (let i = 0; i < ramps; i++) {
    const [from, to = from] = [stops[i]!, stops[i + 1]];
    const steepness = Math.min(1 / (to.offset - from.offset), STEEP);
    const change = sum(to.color, from.color, -1);
    const share = [times * steepness, (plus - to.offset) * steepness + 1];
    if (i === 0) style.splice(0, 12, ...from.color, ...change, ...way, ...share);
    else style.push(...change, ...share, 0, 0);
  }
  style[STYLE.shadow * 4 + 3] = radial ? -ramps : ramps;
}
