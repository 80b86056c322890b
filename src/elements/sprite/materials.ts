import type { Feature } from '../../features/feature.js';
import type { FragmentInput } from '../../frame/fragment.js';
import type { Rgba } from '../../frame/frame.js';
import { clamp01 } from '../../math/color.js';
import type { Material } from '../../scene/material.js';

export const scaled = (texel: Rgba, by: number): Rgba => [texel[0] * by, texel[1] * by, texel[2] * by, texel[3] * by];

/** The shares of a pixel's span, `side` texels around `at`, that lie before the texel bounds and after them. */
const sharesOutside = ({ texelBounds }: FragmentInput, axis: number, at: number, side: number) =>
  [
    clamp01((texelBounds[axis]! - 0.5 - at) / side + 0.5),
    clamp01((at - texelBounds[axis + 2]! - 0.5) / side + 0.5),
  ] as const;

const SHARES_OUTSIDE = 'clamp((vec4(texelBounds.xy - at, at - texelBounds.zw) - .5) / reduction.xyxy + .5, 0., 1.)';

/** `sides` is 1 for each side of the texel bounds that was trimmed. It fades there, as into the clear texels that were. */
export const TRIMMED = `
vec4 trimmed(vec2 at, vec4 sides) {
  if (nearest && reduction == vec2(1)) at = CENTRE(at);
  vec4 left = 1. - ${SHARES_OUTSIDE} * sides;
  return tap(at) * left.x * left.y * left.z * left.w;
}`;

/** The same on the CPU. The four numbers of `sides` start at the parameter `first`. */
export function trimmed(fragment: FragmentInput, first: number): Rgba {
  const { u, v, params, reduction } = fragment;
  const snaps = fragment.nearest && Math.max(...reduction) === 1;
  const [across, down] = [u, v].map((at, axis) => {
    const [before, after] = sharesOutside(fragment, axis, snaps ? Math.floor(at) + 0.5 : at, reduction[axis]!);
    return (1 - before * params[first + axis]!) * (1 - after * params[first + 2 + axis]!);
  });
  return scaled(fragment.tap(u, v), across! * down!);
}

export const TRIM: Material = {
  cost: 0.5,
  includes: [TRIMMED],
  glsl: 'vec4 material() { return trimmed(uv, param1); }',
  sample: (fragment) => trimmed(fragment, 4),
};

/**
 * `tile` is the corner of one tile, from the texel bounds', and its size. A pixel takes from the tile that it is in and
 * from the nearest beside that, each by how much of the pixel lies over its stored texels. Most lie over one, and take one turn.
 */
export const TILED = `
vec4 tiled(vec2 point, vec4 tile) {
  vec2 corner = texelBounds.xy - .5 + tile.xy, size = tile.zw, own = mod(point - corner, size);
  reduction = min(reduction, max(size, 1.));
  if (nearest && reduction == vec2(1)) own = CENTRE(corner + clamp(own, vec2(.5), size - .5)) - corner;
  vec2 beside = size * (1. - 2. * step(size * .5, own));
  vec4 sum = vec4(0);
  ivec2 turns = ivec2(lessThan(min(own, size - own), reduction * .5)) + 1;
  for (int i = 0; i < turns.x * turns.y; i++) {
    vec2 at = corner + own + beside * vec2(i & (turns.x - 1), i >> (turns.x - 1));
    vec4 outside = ${SHARES_OUTSIDE};
    vec2 inside = max(1. - outside.xy - outside.zw, 0.);
    sum += tap(at) * inside.x * inside.y;
  }
  return sum;
}`;

/** The same on the CPU. The tile's four numbers start at `first`. */
export function tiled(fragment: FragmentInput, u: number, v: number, tile: Float32Array, first: number): Rgba {
  const sides = fragment.reduction.map((side, axis) => Math.min(side, Math.max(tile[first + 2 + axis]!, 1)));
  const snaps = fragment.nearest && Math.max(...sides) === 1;
  const [us, vs] = [u, v].map((value, axis) => {
    const corner = fragment.texelBounds[axis]! - 0.5 + tile[first + axis]!;
    const size = tile[first + 2 + axis]!;
    const own = (((value - corner) % size) + size) % size;
    const near = snaps ? Math.floor(corner + own) + 0.5 : corner + own;
    return [near, near + (own < size / 2 ? size : -size)].map((at) => {
      const [before, after] = sharesOutside(fragment, axis, at, sides[axis]!);
      return { at, share: Math.max(1 - before - after, 0) };
    });
  });
  const sum: [number, number, number, number] = [0, 0, 0, 0];
  for (const across of us!) {
    for (const down of vs!) {
      const share = across.share * down.share;
      if (share > 0) fragment.tap(across.at, down.at, sides).forEach((value, i) => (sum[i]! += value * share));
    }
  }
  return sum;
}

export const TILE: Material = {
  includes: [TILED],
  glsl: 'vec4 material() { return tiled(uv, param0); }',
  sample: (fragment) => tiled(fragment, fragment.u, fragment.v, fragment.params, 0),
};

export const spriteFeature: Feature = { name: 'sprite', materials: [TRIM, TILE] };
