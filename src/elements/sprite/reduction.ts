// A large photo that is drawn small goes to the GPU as a copy that has been halved a few times. One that is too large for
// the GPU goes in part.
import { Bitmap, filterOf } from '../../assets/bitmap.js';
import { createContext2d } from '../../assets/canvas.js';
import { type Frame, frameOf, Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { isFlat } from '../../math/pixel-grid.js';
import { narrowToView, type PaintedCache } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import { densityIn, idOf, type Rescaling, wholeWindow, windowFor } from './vector.js';

/** In texels. A smaller picture goes up as it is. */
const LARGE = 2 ** 20;
/** No longer one fits on a canvas in every browser. */
const LONGEST = 32_767;
/** Some browsers scale a longer image with no filter, so it is cut into pieces first. */
const LONGEST_FILTERED = 16_000;
/** A copy keeps at least this many texels to a pixel, so that what is drawn is still an average of several. */
const LEAST_REDUCTION = 1.5;
const MOST_HALVINGS = 8;

/** Whether a texture is a still picture that is worth reducing, and that a canvas can copy. `limit` is that of the GPU. */
export function isReducible(texture: Texture, alpha: boolean, limit: number): boolean {
  const { bitmap, frame } = texture;
  const { source, version, sampling } = bitmap;
  const fits = bitmap.isDrawable(limit);
  if (fits ? bitmap.width * bitmap.height <= LARGE : !bitmap.isDrawable(LONGEST)) return false;
  const { width, height, fullWidth, fullHeight, turns, slice } = frameOf(texture);
  const isWhole = !frame || (width * height > LARGE && width * height === fullWidth * fullHeight && !turns && !slice);
  const isStill = !('videoWidth' in source || sampling.rendered || (version > 0 && !('naturalWidth' in source)));
  const isPlain = alpha && !sampling.premultiplied && bitmap.colorManaged;
  return limit < Infinity && isWhole && isStill && !bitmap.vector && (isPlain || !fits);
}

/** `area` is where the texture goes. There is no result if the picture serves as it is. */
export function reductionOf(footprint: Footprint, texture: Texture, area: Box, limit: number): Rescaling | null {
  const flat = isFlat(footprint.matrix);
  const smooth = filterOf(texture.bitmap, footprint.viewport.pixelArt) === 'linear';
  const wanted = flat && smooth ? (densityIn(footprint, texture, area) / texture.resolution) * LEAST_REDUCTION : 1;
  let times = 2 ** Math.min(Math.max(Math.ceil(Math.log2(wanted)), -MOST_HALVINGS), 0);
  if (times === 1 && texture.bitmap.isDrawable(limit)) return null;
  const seen = new Box();
  seen.addPoint(area.left, area.top, 0);
  seen.addPoint(area.right, area.bottom, 0);
  narrowToView(seen, footprint);
  for (; ; times /= 2) {
    const all = wholeWindow(frameOf(texture), times);
    const window = Math.max(all.right, all.bottom) <= limit ? all : !seen.empty && windowFor(seen, area, all, limit);
    if (window) return { times, window };
  }
}

/** The same picture as `texture`, or the part of it in the window, with fewer texels. */
export function reduce(texture: Texture, { times, window }: Rescaling, painted: PaintedCache): Texture {
  const { bitmap } = texture;
  const frame = frameOf(texture);

  /** Each half is drawn from the one before, which makes it an exact average. */
  function copy(share: number, part?: Box): Bitmap {
    const [width, height] = [Math.ceil(frame.width * share), Math.ceil(frame.height * share)];
    const { left = 0, top = 0, right = width, bottom = height } = part ?? {};
    const key = [
      'copy',
      idOf(bitmap),
      bitmap.version,
      frame.x,
      frame.y,
      frame.width,
      frame.height,
      share,
      left,
      top,
      right,
      bottom,
    ].join();
    function paint() {
      const larger = share < 0.5 ? copy(share * 2) : undefined;
      const from = larger ? { ...frame, x: 0, y: 0, width: larger.width, height: larger.height } : frame;
      const context = createContext2d(right - left, bottom - top);
      context.setTransform(width / from.width, 0, 0, height / from.height, -left, -top);
      drawFrame(context, imageOf(larger ?? bitmap), from, share < 1);
      return { bitmap: new Bitmap(context.canvas, { filter: bitmap.sampling.filter }, bitmap.label) };
    }
    return painted.get(key, paint, bitmap).bitmap;
  }

  return new Texture(copy(times, window));
}

function drawFrame(context: CanvasRenderingContext2D, image: CanvasImageSource, frame: Frame, scales: boolean): void {
  const { x, y, width, height } = frame;
  if (!scales || Math.max(width, height) <= LONGEST_FILTERED)
    return context.drawImage(image, x, y, width, height, 0, 0, width, height);
  for (let top = 0; top < height; top += LONGEST_FILTERED) {
    for (let left = 0; left < width; left += LONGEST_FILTERED) {
      const piece = createContext2d(Math.min(width - left, LONGEST_FILTERED), Math.min(height - top, LONGEST_FILTERED));
      piece.drawImage(image, -x - left, -y - top);
      context.drawImage(piece.canvas, left, top);
    }
  }
}

function imageOf({ source, width, height }: Bitmap): CanvasImageSource {
  if (!('data' in source)) return source;
  const context = createContext2d(width, height);
  const image = context.createImageData(width, height);
  image.data.set(source.data);
  context.putImageData(image, 0, 0);
  return context.canvas;
}
