import { Bitmap, filterOf, vectors } from '../../assets/bitmap.js';
import { createCanvas } from '../../assets/canvas.js';
import { type Frame, Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { narrow, sameBox } from '../../math/clip.js';
import { isFlat } from '../../math/pixel-grid.js';
import { narrowToView, type Painted, type PaintedCache, toWindow, windowKey } from '../../scene/detail.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';

// An SVG that is drawn larger than its own size is painted again, a whole number of times as large.

/** How an SVG is to be painted. */
export interface Enlargement {
  readonly times: number;
  /** The part to paint, in texels of the enlarged picture. */
  readonly window: Box;
}

interface Usage {
  /** Whether a part of the picture can stand for a part of the sprite. */
  readonly cuttable: boolean;
  /** Whether its texels grow with the sprite's size, as those of tiles and of a nine-slice's borders do not. */
  readonly stretches: boolean;
}

/** What cannot be painted in part, such as a tile or a sheet of frames, is painted no longer than this. */
const LONGEST_UNCUT = 4096;
const MOST_TIMES = 4096;

const ids = /* @__PURE__ */ new WeakMap<Bitmap, number>();
let nextId = 0;

/** Past 4 it goes in half octaves, so that a smooth zoom seldom paints again. */
function stepUp(times: number): number {
  return times < 4.01 ? Math.ceil(times - 0.01) : Math.ceil(2 ** (Math.ceil(Math.log2(times) * 2 - 0.01) / 2));
}

/** Whether a picture is an SVG that is painted again when it is drawn large. */
export const isScalable = (bitmap: Bitmap, pixelArt: boolean): boolean =>
  bitmap.vector && filterOf(bitmap, pixelArt) === 'linear';

/** How many times as large to paint all of an SVG, for a texture of it that has `density` device pixels to a logical one. */
export function timesFor({ bitmap, resolution }: Texture, density: number, textureLimit: number): number {
  const most = Math.floor(Math.min(LONGEST_UNCUT, textureLimit) / Math.max(bitmap.width, bitmap.height));
  return Math.min(stepUp(density / resolution), most);
}

export const wholeWindow = ({ width, height }: Bitmap, times: number): Box =>
  new Box().set(0, 0, width * times, height * times);

/** `area` is where the texture goes. There is no result if the picture serves as it is, or is out of view. */
export function enlargementOf(
  node: SceneNode,
  footprint: Footprint,
  texture: Texture,
  area: Box,
  { cuttable, stretches }: Usage,
): Enlargement | null {
  const { bitmap, resolution } = texture;
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const stretch = (length: number, natural: number) => (stretches ? Math.abs(length) / natural : 1);
  const density = Math.max(
    densityOf(footprint, 0) * stretch(width, texture.width),
    densityOf(footprint, 1) * stretch(height, texture.height),
  );
  const whole = !cuttable || !isFlat(footprint.matrix);
  const times = whole
    ? timesFor(texture, density, node.scene.textureLimit)
    : stepUp(Math.min(density / resolution, MOST_TIMES));
  if (!(times > 1)) return null;
  const seen = narrowToView(node.extent(new Box()), footprint);
  if (seen.empty) return null;

  const all = wholeWindow(bitmap, times);
  if (whole) return { times, window: all };
  const window = new Box();
  for (const [x, y] of [
    [seen.left, seen.top],
    [seen.right, seen.bottom],
  ] as const)
    window.addPoint(((x - area.left) / width) * all.right, ((y - area.top) / height) * all.bottom, 0);
  narrow(toWindow(window, all.right, all.bottom), all);
  // One that is stretched far more along one axis than the other has more texels in view than the view has pixels.
  const excess = Math.max(window.right - window.left, window.bottom - window.top) > node.scene.textureLimit;
  return excess || window.empty
    ? enlargementOf(node, footprint, texture, area, { cuttable: false, stretches })
    : { times, window };
}

export const sameEnlargement = (a: Enlargement | null, b: Enlargement | null): boolean =>
  a && b ? a.times === b.times && sameBox(a.window, b.window) : a === b;

/** The same picture as `texture`, or the part of it in the window, with more texels. */
export function enlarge(
  { bitmap, frame, resolution }: Texture,
  { times, window }: Enlargement,
  painted: PaintedCache,
): Texture {
  if (!ids.has(bitmap)) ids.set(bitmap, nextId++);
  const key = `svg ${ids.get(bitmap)} ${bitmap.version} ${times} ${windowKey(window)}`;
  function paint(): Painted {
    const canvas = createCanvas(window.right - window.left, window.bottom - window.top);
    // A canvas on the GPU would draw an SVG with coarser edges than an <img> has.
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.drawImage(
      vectors.get(bitmap.source)?.enlarged?.(times) ?? (bitmap.source as HTMLImageElement),
      -window.left,
      -window.top,
      bitmap.width * times,
      bitmap.height * times,
    );
    return { bitmap: new Bitmap(canvas, { filter: 'linear' }, bitmap.label) };
  }
  return new Texture(painted.get(key, paint, bitmap).bitmap, resolution * times, frame && enlargeFrame(frame, times));
}

/** Cuts the area of a whole picture down to that of its window. */
export function cutToWindow(area: Box, { width, height }: Bitmap, { times, window }: Enlargement): void {
  const { left, top, right, bottom } = area;
  const x = (texel: number) => left + ((right - left) * texel) / (width * times);
  const y = (texel: number) => top + ((bottom - top) * texel) / (height * times);
  area.set(x(window.left), y(window.top), x(window.right), y(window.bottom));
}

function enlargeFrame(frame: Frame, times: number): Frame {
  const lengths = ['x', 'y', 'width', 'height', 'fullWidth', 'fullHeight', 'trimX', 'trimY'] as const;
  return { ...frame, ...Object.fromEntries(lengths.map((name) => [name, frame[name] * times])) };
}
