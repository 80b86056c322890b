import { filterOf } from '../assets/bitmap.js';
import { pixelsOf } from '../assets/pixels.js';
import type { Rgba, Viewport } from '../frame/frame.js';
import { project, unproject, type Matrix, type Point } from '../math/matrix.js';
import { isFlat, isUpright, snapEdge } from '../math/pixel-grid.js';
import type { Quad } from '../scene/quad.js';
import { QuadSampler } from '../scene/quad-sampler.js';

/** The texel of a quad under each point of the canvas, and whether the quad is there. It snaps as the GPU does. */
export function mapQuad({ corners, material, bitmap, aligns }: Quad, m: Readonly<Matrix>, viewport: Viewport) {
  const { pixelArt } = viewport;
  let start: Point = { x: corners[0]!, y: corners[1]! };
  let end: Point = { x: corners[12]!, y: corners[13]! };
  if ((pixelArt || aligns) && isFlat(m) && isUpright(m) && (!material || bitmap)) {
    const [across, down] = aligns
      ? [viewport.deviceWidth / viewport.width, viewport.deviceHeight / viewport.height]
      : [1, 1];
    const snapped = (corner: Point) => {
      const { x, y } = project(m, corner.x, corner.y);
      return unproject(m, snapEdge(x * across) / across, snapEdge(y * down) / down);
    };
    [start, end] = [snapped(start), snapped(end)];
  }
  return (x: number, y: number) => {
    const local = unproject(m, x, y);
    const across = (local.x - start.x) / (end.x - start.x);
    const down = (local.y - start.y) / (end.y - start.y);
    const mix = (i: number) =>
      corners[i]! + (corners[4 + i]! - corners[i]!) * across + (corners[8 + i]! - corners[i]!) * down;
    return { u: mix(2), v: mix(3), inside: across >= 0 && across < 1 && down >= 0 && down < 1 };
  };
}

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
  const { u, v } = map(x, y);
  const right = map(x + viewport.width / viewport.deviceWidth, y);
  const below = map(x, y + viewport.height / viewport.deviceHeight);
  const slope = [right.u - u, right.v - v, below.u - u, below.v - v];
  return new QuadSampler(quad, pixels, slope, filterOf(quad.bitmap, viewport.pixelArt) === 'nearest', !alpha).sample(
    u,
    v,
  );
}
