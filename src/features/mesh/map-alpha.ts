import type { Bitmap } from '../../assets/bitmap.js';
import { pixelsOf } from '../../assets/pixels.js';
import { filter } from '../../scene/texels.js';

/** `u` and `v` go from 0 to 1 over the map. With none, or one that cannot be read, it is 1. */
export function mapAlphaAt(map: Bitmap | null, u: number, v: number): number {
  const pixels = map && pixelsOf(map);
  if (!pixels) return 1;
  const wrap = (at: number) => ((map.sampling.wrap ?? 'clamp') === 'clamp' ? at : at - Math.floor(at));
  return filter(pixels, wrap(u) * pixels.width, wrap(v) * pixels.height, false)[3];
}
