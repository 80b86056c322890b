import type { Bitmap } from '../assets/bitmap.js';
import { Box } from '../math/box.js';
import { holds, narrow } from '../math/clip.js';
import { unproject } from '../math/matrix.js';
import { isFlat } from '../math/pixel-grid.js';
import type { Footprint } from './footprint.js';

// Text and SVG are painted on demand: only what is in view, at the density that it is seen at.

export interface Painted {
  readonly bitmap: Bitmap;
  /** How much of that is its own, if others are on it too. */
  readonly share?: number;
}

/** Keeps painted pictures, so that equal ones are shared and one that is soon needed again is not painted twice. */
export interface PaintedCache {
  /** Counts the frames. A bitmap that was painted in an earlier one may be on the GPU already. */
  readonly frames: number;
  /** `key` says all that the picture depends on. If it is painted from `source`, a change of that is followed. */
  get<Picture extends Painted>(key: string, paint: () => Picture, source?: Bitmap): Picture;
}

/** In texels. A picture that is longer than this is painted only where it is seen, out to the lines of a grid. */
const LONGEST_WHOLE = 1024;
const WINDOW_GRAIN = 256;

const projected = /* @__PURE__ */ new Box();

/** Cuts a box of a node's own space down to what the view may show of it. */
export function narrowToView(box: Box, { matrix: m, window }: Footprint): Box {
  if (!projected.clear().addProjected(box, m).overlaps(window)) return box.clear();
  if (holds(window, projected) || !isFlat(m)) return box;
  projected.clear();
  for (let corner = 0; corner < 4; corner++) {
    const { x, y } = unproject(m, corner & 1 ? window.right : window.left, corner & 2 ? window.bottom : window.top);
    projected.addPoint(x, y, 0);
  }
  return narrow(box, projected);
}

/** Whether a picture of this many texels is painted whole, wherever it is. */
export const isPaintedWhole = (width: number, height: number): boolean => Math.max(width, height) <= LONGEST_WHOLE;

/** Turns the texels of a picture that are seen into those to paint. Along an axis where it is short, there is no limit. */
export function toWindow(seen: Box, width: number, height: number): Box {
  const before = (at: number, length: number) =>
    length > LONGEST_WHOLE ? Math.floor(at / WINDOW_GRAIN) * WINDOW_GRAIN : -Infinity;
  return seen.set(
    before(seen.left, width),
    before(seen.top, height),
    -before(-seen.right, width),
    -before(-seen.bottom, height),
  );
}

export const windowKey = ({ left, top, right, bottom }: Box): string => `${left} ${top} ${right} ${bottom}`;
