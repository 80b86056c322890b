import { clamp01 } from '../../math/color.js';
import type { Material } from '../../scene/material.js';
import { PAINT_SHAPE, paintShape } from './shape.js';

/** A rectangle with round corners, about u = v = 0. `param0` is half its size, the radius, and the stroke's reach. */
export const ROUND: Material = {
  glsl: `
float roundShare(float grown) {
  vec2 size = max(param0.xy + grown, 0.), at = abs(uv), step = vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1)));
  vec2 share = clamp((size - at) / step + .5, 0., 1.) - clamp((-size - at) / step + .5, 0., 1.);
  float radius = param0.z > 0. ? param0.z + grown : 0.;
  vec2 past = at - size + radius;
  if (radius <= 0. || past.x <= 0. || past.y <= 0.) return share.x * share.y;
  return min(share.x * share.y, clamp((radius - length(past)) / pixel(normalize(past)) + .5, 0., 1.));
}

vec4 material() {
  float filled = roundShare(0.), ring = 0., both = 0.;
  if (param0.w > 0.) {
    float inner = roundShare(-param0.w);
    ring = roundShare(param0.w) - inner;
    both = filled - inner;
  }${PAINT_SHAPE}
}`,

  sample(fragment) {
    const [halfWidth = 0, halfHeight = 0, corner = 0, reach = 0] = fragment.params;
    const [u, v] = [Math.abs(fragment.u), Math.abs(fragment.v)];
    const band = (size: number, at: number, step: number) =>
      clamp01((size - at) / step + 0.5) - clamp01((-size - at) / step + 0.5);
    function shareOf(grown: number): number {
      const [width, height] = [Math.max(halfWidth + grown, 0), Math.max(halfHeight + grown, 0)];
      const share = band(width, u, fragment.pixel(1, 0)) * band(height, v, fragment.pixel(0, 1));
      const radius = corner > 0 ? corner + grown : 0;
      const [x, y] = [u - width + radius, v - height + radius];
      if (radius <= 0 || x <= 0 || y <= 0) return share;
      const length = Math.hypot(x, y);
      return Math.min(share, clamp01((radius - length) / fragment.pixel(x / length, y / length) + 0.5));
    }
    const [filled, inner] = [shareOf(0), shareOf(-reach)];
    return paintShape(fragment, filled, shareOf(reach) - inner, filled - inner);
  },
};
