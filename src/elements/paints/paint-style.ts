import { wholeOf } from '../../assets/frames.js';
import { frameOf, placementOf, Texture } from '../../assets/texture.js';
import type { FragmentInput } from '../../frame/fragment.js';
import type { Rgba } from '../../frame/frame.js';
import type { Box } from '../../math/box.js';
import { alphaOf, channelOf, clamp01, type Color, rgbOf } from '../../math/color.js';
import { TILED, tiled } from '../sprite/materials.js';
import { type Gradient, stopsOf } from './gradient.js';

// How a colour, a gradient or a repeating texture lies in a quad's style, and how a pixel reads it there.
//
// A paint has a header of one texel: its kind, then a colour and its alpha, or else where its data starts. The data is two
// rows of a matrix from the material's space into the paint's own, and then a texel for each stop, or one for the tile.

/** What a shape is filled or stroked with. A texture repeats from the element's origin. */
export type Paint = Color | Gradient | Texture;

const KINDS = { color: 0, linear: 1, radial: 2, conic: 3, texture: 4 } as const;

/** The space that a material works in. A point (x, y) of it is (`x` + x / `scaleX`, `y` + y / `scaleY`) in the element's own. */
export interface MaterialSpace {
  readonly x: number;
  readonly y: number;
  readonly scaleX: number;
  readonly scaleY: number;
}

export const OWN_SPACE: MaterialSpace = { x: 0, y: 0, scaleX: 1, scaleY: 1 };

/** Sets the header at texel `header`, and appends the data. `box` is what a gradient spans unless it says otherwise. */
export function writePaint(
  style: number[],
  header: number,
  paint: Paint | undefined,
  box: () => Box,
  space: MaterialSpace,
): void {
  const at = header * 4;
  if (typeof paint !== 'object') {
    style[at + 1] = paint === undefined ? 0 : rgbOf(paint);
    style[at + 2] = paint === undefined ? 0 : alphaOf(paint);
    return;
  }
  const rows = paint instanceof Texture ? rowsOfTexture(paint) : rowsOfGradient(paint, box());
  if (!rows) return;
  const stops = paint instanceof Texture ? [] : stopsOf(paint);
  style[at] = KINDS[paint instanceof Texture ? 'texture' : paint.gradient];
  style[at + 2] = 1;
  style[at + 3] = style.length / 4;
  const tile = paint instanceof Texture ? tileOf(paint) : [];
  for (const [i, [x, y, rest]] of rows.entries()) {
    // Whole tiles are taken off, which a shader's floats could not do far from the origin.
    const start = (rest + x * space.x + y * space.y) % (tile[2 + i] || Infinity);
    style.push(x / space.scaleX, y / space.scaleY, start, stops.length);
  }
  for (const [offset, color] of stops) style.push(offset, rgbOf(color), alphaOf(color), 0);
  style.push(...tile);
}

type Row = readonly [x: number, y: number, rest: number];

/** As in Canvas 2D, a gradient of no length paints nothing. */
export function rowsOfGradient(paint: Gradient, { left, top, right, bottom }: Box): [Row, Row] | undefined {
  const middle = [(left + right) / 2, (top + bottom) / 2] as const;
  /** Turns and scales so that (`x`, `y`) is the origin, and (`dx`, `dy`) from there is 1 along x. */
  const along = ([x, y]: readonly [number, number], dx: number, dy: number): [Row, Row] | undefined => {
    const [a, b] = [dx / (dx * dx + dy * dy), dy / (dx * dx + dy * dy)];
    return Number.isFinite(a + b)
      ? [
          [a, b, -a * x - b * y],
          [-b, a, b * x - a * y],
        ]
      : undefined;
  };
  if (paint.gradient === 'linear') {
    const { from = [middle[0], top], to = [middle[0], bottom] } = paint;
    return along(from, to[0] - from[0], to[1] - from[1]);
  }
  const { center = middle } = paint;
  if (paint.gradient === 'conic') return along(center, Math.cos(paint.angle ?? 0), Math.sin(paint.angle ?? 0));
  return along(center, Math.max(paint.radius ?? Math.max(right - left, bottom - top) / 2, 0), 0);
}

/** To texels, from the corner of those that are stored. */
function rowsOfTexture(texture: Texture): [Row, Row] {
  const { resolution } = texture;
  const frame = frameOf(texture);
  const { u, v, cos, sin } = placementOf(frame);
  return [
    [resolution * cos, -resolution * sin, u - frame.x],
    [resolution * sin, resolution * cos, v - frame.y],
  ];
}

function tileOf(texture: Texture): number[] {
  const frame = frameOf(texture);
  const { x, y, width, height } = wholeOf(frame).toBounds();
  return [x - frame.x, y - frame.y, width, height];
}

/** Spreads a gradient's rounding, by less than half a step, so that it shows no bands. The pattern is the R2 sequence. */
const DITHER = { x: 0.7548777, y: 0.5698403, depth: 0.98 / 255 };

/** `place` is in device pixels. */
export const DITHERING = `
vec4 dither(vec4 color, vec2 place) {
  float noise = fract(dot(mod(floor(place + .25), 64.), vec2(${DITHER.x}, ${DITHER.y}))) - .5;
  return vec4(clamp(color.rgb + noise * ${DITHER.depth}, 0., color.a), color.a);
}`;

/** The same on the CPU. */
export function dither(fragment: FragmentInput, [red, green, blue, alpha]: Rgba, x: number, y: number): Rgba {
  const place =
    (Math.floor(x / fragment.pixel(1, 0) + 0.25) & 63) * DITHER.x +
    (Math.floor(y / fragment.pixel(0, 1) + 0.25) & 63) * DITHER.y;
  const noisy = (value: number) => Math.min(Math.max(value + (fract(place) - 0.5) * DITHER.depth, 0), alpha);
  return [noisy(red), noisy(green), noisy(blue), alpha];
}

const PAINT = `
vec4 paintAt(int header, vec2 point) {
  vec4 head = header == 0 ? style0 : style1;
#if !defined(GRADIENTS) && !defined(TEXTURES)
  return paint(head.yz);
#else
  if (head.x == ${KINDS.color}.) return paint(head.yz);
  int first = int(head.w);
  vec4 rowX = style(first), before = style(first + 2), after = before;
  vec2 at = vec2(dot(rowX.xyz, vec3(point, 1)), dot(style(first + 1).xyz, vec3(point, 1)));
#ifdef TEXTURES
  if (head.x == ${KINDS.texture}.) {
    vec4 t = tiled(texelBounds.xy - .5 + at, before);
    return opaque ? vec4(t.rgb, 1) : t;
  }
#endif
  float t = head.x == ${KINDS.linear}. ? at.x : head.x == ${KINDS.radial}. ? length(at) : fract(atan(at.y, at.x + 1e-9) / 6.2831853);
  for (int i = 1; i < int(rowX.w) && t >= after.x; i++) {
    before = after;
    after = style(first + 2 + i);
  }
  vec4 color = mix(paint(before.yz), paint(after.yz), t >= after.x ? 1. : clamp((t - before.x) / max(after.x - before.x, 1e-9), 0., 1.));
  return dither(color, point / vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1))));
#endif
}`;

/** What a material includes in order to call `paintAt(header, point)`. */
export const PAINT_INCLUDES = [TILED, DITHERING, PAINT];

/** It must also include these, for those paints. */
export const GRADIENTS = '#define GRADIENTS';
export const TEXTURES = '#define TEXTURES';

export const solid = (rgb: number, alpha: number): Rgba => [
  channelOf(rgb, 0) * alpha,
  channelOf(rgb, 1) * alpha,
  channelOf(rgb, 2) * alpha,
  alpha,
];

/** The same on the CPU. */
export function paintAt(fragment: FragmentInput, header: number, x: number, y: number): Rgba {
  const { style } = fragment;
  const kind = style[header * 4]!;
  if (kind === KINDS.color) return solid(style[header * 4 + 1]!, style[header * 4 + 2]!);
  const first = style[header * 4 + 3]! * 4;
  const u = style[first]! * x + style[first + 1]! * y + style[first + 2]!;
  const v = style[first + 4]! * x + style[first + 5]! * y + style[first + 6]!;
  if (kind === KINDS.texture) {
    const texel = tiled(
      fragment,
      fragment.texelBounds[0]! - 0.5 + u,
      fragment.texelBounds[1]! - 0.5 + v,
      style,
      first + 8,
    );
    return fragment.opaque ? [texel[0], texel[1], texel[2], 1] : texel;
  }
  const t =
    kind === KINDS.linear ? u : kind === KINDS.radial ? Math.hypot(u, v) : fract(Math.atan2(v, u) / (2 * Math.PI));
  let before = first + 8;
  let after = before;
  for (let i = 1; i < style[first + 3]! && t >= style[after]!; i++) after = (before = after) + 4;
  const share = t >= style[after]! ? 1 : clamp01((t - style[before]!) / Math.max(style[after]! - style[before]!, 1e-9));
  const [from, to] = [style[before + 2]! * (1 - share), style[after + 2]! * share];
  const channel = (i: number) => channelOf(style[before + 1]!, i) * from + channelOf(style[after + 1]!, i) * to;
  return dither(fragment, [channel(0), channel(1), channel(2), from + to], x, y);
}

const fract = (value: number) => value - Math.floor(value);
