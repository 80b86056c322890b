import { clamp01 } from '../../math/color.js';
import type { Material } from '../../scene/material.js';
import { PAINT_SHAPE, paintShape } from './shape.js';

/** Stands for the distance where a cell has no segment. */
const FAR = 1e9;

/**
 * One cell of a line or polygon, with u = v = 0 at a point whose winding number is known. `param0` is how many segments
 * follow the colours, that number, and the stroke's reach. Each segment between there and the pixel changes the winding.
 */
export const PATH: Material = {
  glsl: `
float turn(vec2 a, vec2 b) { return a.x * b.y > a.y * b.x ? 1. : 0.; }

vec4 material() {
  float winding = param0.y, least = ${FAR}. * ${FAR}., side = 0.;
  vec2 normal = vec2(1, 0);
  for (int i = 0; i < int(param0.x); i++) {
    vec4 ends = param(2 + i);
    vec2 along = ends.zw - ends.xy, from = uv - ends.xy;
    float here = turn(along, from);
    if (turn(uv, ends.xy) != turn(uv, ends.zw)) winding += here - turn(along, -ends.xy);
    vec2 away = from - along * clamp(dot(from, along) / max(dot(along, along), 1e-20), 0., 1.);
    float squared = dot(away, away);
    if (squared >= least) continue;
    least = squared;
    side = here * 2. - 1.;
    normal = squared > 1e-8 ? away : vec2(-along.y, along.x + 1e-9);
  }
  float step = pixel(normalize(normal)), distance = sqrt(least) / step, reach = param0.z / step;
  // An edge with the inside on both its sides is not seen.
  float inside = winding == 0. ? -distance : winding == side ? distance : ${FAR}.;
  float filled = clamp(inside + .5, 0., 1.);
  float ring = clamp(reach - distance + .5, 0., 1.) - clamp(.5 - reach - distance, 0., 1.);
  float both = inside == ${FAR}. ? ring : filled - clamp(inside - reach + .5, 0., 1.);${PAINT_SHAPE}
}`,

  sample(fragment) {
    const { u, v, params } = fragment;
    const turn = (ax: number, ay: number, bx: number, by: number) => Number(ax * by > ay * bx);
    let winding = params[1]!;
    let nearest = { length: FAR, side: 0, x: 1, y: 0 };
    for (let i = 0; i < params[0]!; i++) {
      const [ax = 0, ay = 0, bx = 0, by = 0] = params.subarray(8 + i * 4, 12 + i * 4);
      const [dx, dy] = [bx - ax, by - ay];
      const here = turn(dx, dy, u - ax, v - ay);
      if (turn(u, v, ax, ay) !== turn(u, v, bx, by)) winding += here - turn(dx, dy, -ax, -ay);
      const along = clamp01(((u - ax) * dx + (v - ay) * dy) / Math.max(dx * dx + dy * dy, 1e-20));
      const [x, y] = [u - ax - dx * along, v - ay - dy * along];
      const length = Math.hypot(x, y);
      if (length < nearest.length)
        nearest = { length, side: here * 2 - 1, ...(length > 1e-4 ? { x, y } : { x: -dy, y: dx + 1e-9 }) };
    }
    const step = fragment.pixel(nearest.x, nearest.y) / Math.hypot(nearest.x, nearest.y);
    const [distance, reach] = [nearest.length / step, params[2]! / step];
    const inside = winding === 0 ? -distance : winding === nearest.side ? distance : FAR;
    const filled = clamp01(inside + 0.5);
    const ring = clamp01(reach - distance + 0.5) - clamp01(0.5 - reach - distance);
    return paintShape(fragment, filled, ring, inside === FAR ? ring : filled - clamp01(inside - reach + 0.5));
  },
};
