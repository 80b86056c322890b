import { clamp01 } from '../../math/color.js';
import { SHADING_IDS, type Shading } from '../../scene/shading.js';
import { PAINT_SHAPE, paintShape } from './shape.js';

/** A rectangle with round corners, about u = v = 0. `first` is half its size, the radius, and the stroke's reach. */
export const ROUND: Shading = {
  id: SHADING_IDS.round,
  glsl: `
float roundShare(float grown) {
  vec2 size = max(first.xy + grown, 0.), at = abs(uv), step = vec2(pixel(vec2(1, 0)), pixel(vec2(0, 1)));
  vec2 share = clamp((size - at) / step + .5, 0., 1.) - clamp((-size - at) / step + .5, 0., 1.);
  float radius = first.z > 0. ? first.z + grown : 0.;
  vec2 past = at - size + radius;
  if (radius <= 0. || past.x <= 0. || past.y <= 0.) return share.x * share.y;
  return min(share.x * share.y, clamp((radius - length(past)) / pixel(normalize(past)) + .5, 0., 1.));
}

vec4 shading${SHADING_IDS.round}() {
  float filled = roundShare(0.), ring = 0., both = 0.;
  if (first.w > 0.) {
    float inner = roundShare(-first.w);
    ring = roundShare(first.w) - inner;
    both = filled - inner;
  }${PAINT_SHAPE}
}`,

  sample(spot) {
    const [halfWidth = 0, halfHeight = 0, corner = 0, reach = 0] = spot.detail;
    const [u, v] = [Math.abs(spot.u), Math.abs(spot.v)];
    const band = (size: number, at: number, step: number) =>
      clamp01((size - at) / step + 0.5) - clamp01((-size - at) / step + 0.5);
    function shareOf(grown: number): number {
      const [width, height] = [Math.max(halfWidth + grown, 0), Math.max(halfHeight + grown, 0)];
      const share = band(width, u, spot.pixel(1, 0)) * band(height, v, spot.pixel(0, 1));
      const radius = corner > 0 ? corner + grown : 0;
      const [x, y] = [u - width + radius, v - height + radius];
      if (radius <= 0 || x <= 0 || y <= 0) return share;
      const length = Math.hypot(x, y);
      return Math.min(share, clamp01((radius - length) / spot.pixel(x / length, y / length) + 0.5));
    }
    const [filled, inner] = [shareOf(0), shareOf(-reach)];
    return paintShape(spot, filled, shareOf(reach) - inner, filled - inner);
  },
};
