import { clamp01 } from '../../math/color.js';
import { SHADING_IDS, type Rgba, type Shading, type Spot } from '../../scene/shading.js';

// In both, `second` is 1 for each side of the window that was trimmed. Filtering fades out over such a side, as it
// would into the clear texels that were there.
const softTap = (name: string) => `
vec4 ${name}(vec2 at) {
  if (nearest) at = CENTRE(at);
  vec4 left = 1. - clamp(vec4(window.xy - at, at - window.zw), 0., 1.) * second;
  return tap(at) * left.x * left.y * left.z * left.w;
}`;

function sampleSoftly(spot: Spot, u: number, v: number): Rgba {
  const { window, detail, nearest } = spot;
  const at = nearest ? [Math.floor(u) + 0.5, Math.floor(v) + 0.5] : [u, v];
  let left = 1;
  for (let side = 0; side < 4; side++)
    left *= 1 - clamp01((window[side]! - at[side % 2]!) * (side < 2 ? 1 : -1)) * detail[4 + side]!;
  const [red, green, blue, alpha] = spot.tap(u, v);
  return [red * left, green * left, blue * left, alpha * left];
}

export const TRIM: Shading = {
  id: SHADING_IDS.trim,
  glsl: `${softTap('trimTap')}
vec4 shading${SHADING_IDS.trim}() { return trimTap(uv); }`,
  sample: (spot) => sampleSoftly(spot, spot.u, spot.v),
};

/** `first` is the corner of one tile, from the window's, and its size. Filtering reads across the seam. */
export const TILE: Shading = {
  id: SHADING_IDS.tile,
  glsl: `${softTap('tileTap')}
vec4 tiled(vec2 uv) {
  vec2 corner = window.xy - .5 + first.xy, size = first.zw;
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
vec4 shading${SHADING_IDS.tile}() { return tiled(uv); }`,
  sample(spot) {
    const [us, vs] = [spot.u, spot.v].map((value, axis) => {
      const corner = spot.window[axis]! - 0.5 + spot.detail[axis]!;
      const size = spot.detail[2 + axis]!;
      const at = (((value - corner) % size) + size) % size;
      const near = Math.min(Math.max(at, 0.5), size - 0.5);
      const over = spot.nearest ? 0 : Math.abs(at - near);
      return [
        [corner + near, 1 - over],
        [corner + size - near, over],
      ] as const;
    });
    const sum: [number, number, number, number] = [0, 0, 0, 0];
    for (const [u, across] of us!) {
      for (const [v, down] of vs!) sampleSoftly(spot, u, v).forEach((value, i) => (sum[i]! += value * across * down));
    }
    return sum;
  },
};
