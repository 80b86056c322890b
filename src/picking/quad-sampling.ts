import { filterOf } from '../assets/bitmap.js';
import { pixelsOf } from '../assets/pixels.js';
import { PLAIN_REDUCTION } from '../frame/averaging.js';
import type { FragmentInput } from '../frame/fragment.js';
import type { Rgba, Viewport } from '../frame/frame.js';
import { TEXEL_BIAS } from '../frame/tables.js';
import { Box } from '../math/box.js';
import { project, unproject, type Matrix, type Point } from '../math/matrix.js';
import { isFlat, isUpright, snapEdge } from '../math/pixel-grid.js';
import type { Quad } from '../scene/quad.js';
import { average, filter } from './texels.js';

const WHITE: Rgba = [1, 1, 1, 1];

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
  const { bitmap, material } = quad;
  const pixels = bitmap && pixelsOf(bitmap);
  if (bitmap && !pixels) return null;
  const { u, v } = map(x, y);
  const right = map(x + viewport.width / viewport.deviceWidth, y);
  const below = map(x, y + viewport.height / viewport.deviceHeight);
  const texelBounds = Float32Array.from(quad.texelBounds, (side, i) => side + (i < 2 ? 0.5 : -0.5));
  const nearest = filterOf(bitmap, viewport.pixelArt) === 'nearest';
  const within = (at: number, axis: number) =>
    Math.min(Math.max(nearest ? Math.floor(at + TEXEL_BIAS) + 0.5 : at, texelBounds[axis]!), texelBounds[axis + 2]!);
  const spans = [Math.hypot(right.u - u, below.u - u), Math.hypot(right.v - v, below.v - v)] as const;
  const averaged = quad.isAveraged(nearest ? 'nearest' : 'linear') && Math.max(...spans) >= PLAIN_REDUCTION;
  const reduction = averaged ? ([Math.max(spans[0], 1), Math.max(spans[1], 1)] as const) : ([1, 1] as const);
  function tap(atU: number, atV: number, sides: readonly number[] = reduction): Rgba {
    const premultiply = alpha && !material?.raw;
    if (!pixels) return WHITE;
    if (!averaged) return filter(pixels, within(atU, 0), within(atV, 1), premultiply);
    const [across, down] = [atU, atV].map((at, axis) => {
      const [least, most] = [quad.texelBounds[axis]!, quad.texelBounds[axis + 2]!];
      const from = Math.max(Math.min(at - sides[axis]! / 2, most - 1), least);
      return { from, to: Math.max(Math.min(at + sides[axis]! / 2, most), from + 1) };
    });
    return average(pixels, new Box().set(across!.from, down!.from, across!.to, down!.to), premultiply);
  }
  const fragment: FragmentInput = {
    u,
    v,
    texelBounds,
    nearest,
    reduction,
    params: Float32Array.from(quad.params),
    opaque: !alpha,
    pixel: (du, dv) =>
      Math.max(Math.hypot(du * (right.u - u) + dv * (right.v - v), du * (below.u - u) + dv * (below.v - v)), 1e-9),
    tap,
  };
  return material ? material.sample(fragment) : fragment.tap(u, v);
}
