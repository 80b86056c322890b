import { filterOf } from '../assets/bitmap.js';
import { pixelsOf } from '../assets/pixels.js';
import type { Rgba, Viewport } from '../frame/frame.js';
import { project, unproject, type Matrix, type Point } from '../math/matrix.js';
import { isFlat, isUpright, snapEdge } from '../math/pixel-grid.js';
import { scaleOf } from '../scene/footprint.js';
import type { Quad } from '../scene/quad.js';
import { QuadSampler } from '../scene/quad-sampler.js';

/** The texel of a quad under each point of the canvas, and whether the quad is there. It snaps as the GPU does. */
export function mapQuad({ corners, material, bitmap, aligns }: Quad, m: Readonly<Matrix>, viewport: Viewport) {
  const { pixelArt } = viewport;
  const points = [0, 4, 8, 12].map((at): Point => ({ x: corners[at]!, y: corners[at + 1]! }));
  const snaps = (pixelArt || aligns) && isFlat(m) && isUpright(m) && (!material || bitmap);
  const [across, down] = aligns
    ? [viewport.deviceWidth / viewport.width, viewport.deviceHeight / viewport.height]
    : [1, 1];
  const snapped = (corner: Point) => {
    const { x, y } = project(m, corner.x, corner.y);
    return unproject(m, snapEdge(x * across) / across, snapEdge(y * down) / down);
  };
  const [a, b, c, d] = (snaps ? points.map(snapped) : points) as [Point, Point, Point, Point];
  const area = turnOf(a, b, c);
  return (x: number, y: number) => {
    const local = unproject(m, x, y);
    const [right, below] = [turnOf(a, local, c) / area, turnOf(a, b, local) / area];
    const mix = (i: number) =>
      corners[i]! + (corners[4 + i]! - corners[i]!) * right + (corners[8 + i]! - corners[i]!) * below;
    const inside = right >= 0 && below >= 0 && turnOf(b, d, local) / area > 0 && turnOf(d, c, local) / area > 0;
    return { u: mix(2), v: mix(3), inside, unit: 1 / scaleOf(m, 0) };
  };
}

/** Twice the signed area of a triangle. */
const turnOf = (a: Point, b: Point, c: Point) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** What the GPU's shader makes of a quad at a point, or `null` if its texels cannot be read. */
export function texelOf(
  quad: Quad,
  map: ReturnType<typeof mapQuad>,
  { x, y }: Point,
  alpha: boolean,
  viewport: Viewport,
): Rgba | null {
  const pixels = quad.bitmap && pixelsOf(quad.bitmap);
  if (quad.bitmap && !pixels) return null;
  const { u, v, unit } = map(x, y);
  const right = map(x + viewport.width / viewport.deviceWidth, y);
  const below = map(x, y + viewport.height / viewport.deviceHeight);
  const slope = [right.u - u, right.v - v, below.u - u, below.v - v];
  return new QuadSampler(
    quad,
    pixels,
    slope,
    filterOf(quad.bitmap, viewport.pixelArt) === 'nearest',
    !alpha,
    unit,
  ).sample(u, v);
}
