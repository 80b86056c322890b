import type { Rgba } from '../../frame/frame.js';
import { clamp01 } from '../../math/color.js';
import type { FragmentInput, Material } from '../../scene/material.js';

// In both, `param1` is 1 for each side of the texel bounds that was trimmed. Filtering fades out over such a side, as it
// would into the clear texels that were there.
const softTap = (name: string) => `
vec4 ${name}(vec2 at) {
  if (nearest) at = CENTRE(at);
  vec4 left = 1. - clamp(vec4(texelBounds.xy - at, at - texelBounds.zw), 0., 1.) * param1;
  return tap(at) * left.x * left.y * left.z * left.w;
}`;

function sampleSoftly(fragment: FragmentInput, u: number, v: number): Rgba {
  const { texelBounds, params, nearest } = fragment;
  const at = nearest ? [Math.floor(u) + 0.5, Math.floor(v) + 0.5] : [u, v];
  let left = 1;
  for (let side = 0; side < 4; side++)
    left *= 1 - clamp01((texelBounds[side]! - at[side % 2]!) * (side < 2 ? 1 : -1)) * params[4 + side]!;
  const [red, green, blue, alpha] = fragment.tap(u, v);
  return [red * left, green * left, blue * left, alpha * left];
}

export const TRIM: Material = {
  glsl: `${softTap('trimTap')}
vec4 material() { return trimTap(uv); }`,
  sample: (fragment) => sampleSoftly(fragment, fragment.u, fragment.v),
};

/** `param0` is the corner of one tile, from the texel bounds', and its size. Filtering reads across the seam. */
export const TILE: Material = {
  glsl: `${softTap('tileTap')}
vec4 tiled(vec2 uv) {
  vec2 corner = texelBounds.xy - .5 + param0.xy, size = param0.zw;
  vec2 at = mod(uv - corner, size), near = clamp(at, vec2(.5), size - .5), over = abs(at - near);
  vec4 t = tileTap(corner + near);
  if (nearest || over == vec2(0)) return t;
  vec2 far = corner + size - near;
  near += corner;
  return mix(
    mix(t, tileTap(vec2(far.x, near.y)), over.x),
    mix(tileTap(vec2(near.x, far.y)), tileTap(far), over.x),
    over.y);
}
vec4 material() { return tiled(uv); }`,
  sample(fragment) {
    const [us, vs] = [fragment.u, fragment.v].map((value, axis) => {
      const corner = fragment.texelBounds[axis]! - 0.5 + fragment.params[axis]!;
      const size = fragment.params[2 + axis]!;
      const at = (((value - corner) % size) + size) % size;
      const near = Math.min(Math.max(at, 0.5), size - 0.5);
      const over = fragment.nearest ? 0 : Math.abs(at - near);
      return [
        [corner + near, 1 - over],
        [corner + size - near, over],
      ] as const;
    });
    const sum: [number, number, number, number] = [0, 0, 0, 0];
    for (const [u, across] of us!) {
      for (const [v, down] of vs!)
        sampleSoftly(fragment, u, v).forEach((value, i) => (sum[i]! += value * across * down));
    }
    return sum;
  },
};
