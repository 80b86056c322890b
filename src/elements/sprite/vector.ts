import { Bitmap, filterOf, vectors } from '../../assets/bitmap.js';
import { createCanvas } from '../../assets/canvas.js';
import { type Frame, frameOf, Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { narrow, sameBox } from '../../math/clip.js';
import { isFlat } from '../../math/pixel-grid.js';
import { narrowToView, type Painted, type PaintedCache, toWindow, windowKey } from '../../scene/detail.js';
import { densityOf, type Footprint, unitsPerPixelOf } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import { isRound } from '../../scene/steps.js';

// An SVG that is drawn larger than its own size is painted again, a whole number of times as large.

/** How a picture is to be painted again. */
export interface Rescaling {
  readonly times: number;
  /** The part to paint, in texels of the picture at that size. */
  readonly window: Box;
  /** Set if a texel is so near to a pixel that one read is enough. */
  readonly fits?: boolean;
}

type Size = Pick<Bitmap, 'width' | 'height'>;

interface Usage {
  /** Whether a part of the picture can stand for a part of the sprite. */
  readonly cuttable: boolean;
  /** Whether its texels grow with the sprite's size, as those of tiles and of a nine-slice's borders do not. */
  readonly stretches: boolean;
}

/** What cannot be painted in part, such as a tile or a sheet of frames, is painted no longer than this. */
const LONGEST_UNCUT = 4096;
const MOST_TIMES = 4096;
/** A tile that is painted to fit has at most this many texels to a pixel, and along a side. */
const LOOSEST_FIT = 1.35;
const LONGEST_TILE = 1024;

const ids = /* @__PURE__ */ new WeakMap<Bitmap, number>();
let nextId = 0;

/** Names a bitmap in the keys of painted pictures. */
export function idOf(bitmap: Bitmap): number {
  if (!ids.has(bitmap)) ids.set(bitmap, nextId++);
  return ids.get(bitmap)!;
}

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

export const wholeWindow = ({ width, height }: Size, times: number): Box =>
  new Box().set(0, 0, Math.ceil(width * times - 1e-9), Math.ceil(height * times - 1e-9));

/** The device pixels to a logical one of a texture, where that goes in `area`. */
export function densityIn(footprint: Footprint, { width, height }: Size, area: Box | undefined): number {
  return Math.max(
    densityOf(footprint, 0) * (area ? Math.abs(area.right - area.left) / width : 1),
    densityOf(footprint, 1) * (area ? Math.abs(area.bottom - area.top) / height : 1),
  );
}

/** The part of `all`, a picture that goes in `area`, to paint for what is `seen`. There is none if it is past the limit. */
export function windowFor(seen: Box, area: Box, all: Box, limit: number): Box | undefined {
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const window = new Box();
  for (const [x, y] of [
    [seen.left, seen.top],
    [seen.right, seen.bottom],
  ] as const)
    window.addPoint(((x - area.left) / width) * all.right, ((y - area.top) / height) * all.bottom, 0);
  narrow(toWindow(window, all.right, all.bottom), all);
  // One that is stretched far more along one axis than the other has more texels in view than the view has pixels.
  return window.empty || Math.max(window.right - window.left, window.bottom - window.top) > limit ? undefined : window;
}

/** `area` is where the texture goes. There is no result if the picture serves as it is, or is out of view. */
export function enlargementOf(
  node: SceneNode,
  footprint: Footprint,
  texture: Texture,
  area: Box,
  { cuttable, stretches }: Usage,
): Rescaling | null {
  const { bitmap, resolution } = texture;
  const density = densityIn(footprint, texture, stretches ? area : undefined);
  const whole = !cuttable || !isFlat(footprint.matrix);
  const times = whole
    ? timesFor(texture, density, node.scene.textureLimit)
    : stepUp(Math.min(density / resolution, MOST_TIMES));
  if (!(times > 1)) return null;
  const seen = narrowToView(node.extent(new Box()), footprint);
  if (seen.empty) return null;

  const all = wholeWindow(bitmap, times);
  const window = whole ? all : windowFor(seen, area, all, node.scene.textureLimit);
  return window ? { times, window } : enlargementOf(node, footprint, texture, area, { cuttable: false, stretches });
}

/** A tile may cover the whole canvas, so it is painted to fit, larger or smaller, if its sides are then whole texels. */
export function fittingOf(footprint: Footprint, { bitmap, resolution }: Texture): Rescaling | undefined {
  const { width, height } = bitmap;
  const density = densityIn(footprint, bitmap, undefined) / resolution;
  const grain = commonDivisor(width, height);
  const times = Math.ceil(2 ** (Math.ceil(Math.log2(density) * 4 - 1e-6) / 4) * grain - 1e-6) / grain;
  const fits =
    times * resolution * unitsPerPixelOf(footprint) <= LOOSEST_FIT && Math.max(width, height) * times <= LONGEST_TILE;
  // At a round zoom, whole multiples of its size keep it on the grid of pixels.
  return fits && !isRound(density) ? { times, window: wholeWindow(bitmap, times), fits } : undefined;
}

const commonDivisor = (a: number, b: number): number => (b >= 1 ? commonDivisor(b, a % b) : a);

export const sameRescaling = (a: Rescaling | null, b: Rescaling | null): boolean =>
  a && b ? a.times === b.times && a.fits === b.fits && sameBox(a.window, b.window) : a === b;

/** The same picture as `texture`, or the part of it in the window, with more texels. */
export function enlarge(
  { bitmap, frame, resolution }: Texture,
  { times, window }: Rescaling,
  painted: PaintedCache,
): Texture {
  const key = `svg ${idOf(bitmap)} ${bitmap.version} ${times} ${windowKey(window)}`;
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
export function cutToWindow(area: Box, texture: Texture, { times, window }: Rescaling): void {
  const { left, top, right, bottom } = area;
  const all = wholeWindow(texture.bitmap.vector ? texture.bitmap : frameOf(texture), times);
  const x = (texel: number) => left + ((right - left) * texel) / all.right;
  const y = (texel: number) => top + ((bottom - top) * texel) / all.bottom;
  area.set(x(window.left), y(window.top), x(window.right), y(window.bottom));
}

function enlargeFrame(frame: Frame, times: number): Frame {
  const lengths = ['x', 'y', 'width', 'height', 'fullWidth', 'fullHeight', 'trimX', 'trimY'] as const;
  return { ...frame, ...Object.fromEntries(lengths.map((name) => [name, frame[name] * times])) };
}
