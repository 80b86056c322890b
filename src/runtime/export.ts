import type { Mutable } from '../frame/frame.js';
import type { Bounds, BoundsOptions } from '../math/box.js';
import { type Color, premultiplied } from '../math/color.js';
import type { ViewBuilder } from '../render/view-builder.js';
import { SceneNode } from '../scene/node.js';
import { aColor } from '../scene/prop.js';
import type { View } from '../scene/view.js';
import { aPositiveNumber, badValue, checkOptions, isRecord, rule, type Rules } from '../validate/rules.js';
import { withoutNulls } from './options.js';
import type { Stage } from './stage.js';

/** Which picture of a scene to take. With no option, it is the canvas's own. */
export interface PictureOptions {
  /** Only this node and what is in it, in its own space. */
  node?: { getLocalBounds(options: BoundsOptions): Bounds } | undefined;
  /**
   * Any rectangle in logical pixels, on the canvas or off it, or with `node`, in that node's space. By default it is the
   * canvas, or the node's visual bounds.
   */
  bounds?: Bounds | undefined;
  /** Any colour. By default the canvas's, or transparent with `node`. */
  background?: Color | undefined;
  /** Pixels of the picture to a logical one. By default, as many as the canvas has. */
  pixelRatio?: number | undefined;
  /** In pixels of the picture, in place of `pixelRatio`. */
  width?: number | undefined;
  /** In pixels of the picture, in place of `pixelRatio`. */
  height?: number | undefined;
}

/** In pixels: the longest side of a picture, and of the tiles that it is drawn in. */
const LONGEST_SIDE = 16_384;
const TILE = 2048;
/** In pixels: how much wider than need be the margin of a tile may be. */
const MOST_ROUNDING = 32;

const isBounds = (value: unknown) =>
  isRecord(value) &&
  [value.x, value.y].every(Number.isFinite) &&
  [value.width, value.height].every((side) => aPositiveNumber.accepts(side));

export const PICTURE_RULES: Rules<PictureOptions> = {
  node: /* @__PURE__ */ rule('a node, from a ref', (value) => value instanceof SceneNode),
  bounds: /* @__PURE__ */ rule('{ x, y, width, height }, with a width and a height above 0', isBounds),
  background: aColor,
  pixelRatio: aPositiveNumber,
  width: aPositiveNumber,
  height: aPositiveNumber,
};

/** Gives the picture of a view that has just been drawn, or with none, of the canvas. */
export type PictureReader = (view?: ViewBuilder) => ImageData;

/** Draws the picture that the options ask for. Any but the canvas's own is a view that lasts only for this. */
export function takePicture(subject: string, stage: Stage, options: PictureOptions, read: PictureReader): ImageData {
  checkOptions(subject, (options = withoutNulls(options)), PICTURE_RULES);
  const isCanvas = Object.values(options).every((value) => value === undefined);
  if (isCanvas) stage.finish(true);
  else stage.refresh();
  if (isCanvas) return enlarge(read(), stage.shown.width, stage.shown.height);
  const { canvas } = stage.scene;
  const node = options.node as SceneNode | undefined;
  const { area, across, down } = pictureAreaOf(subject, stage, options);
  const { background = node && 'transparent' } = options;
  const view: Mutable<View> = {
    root: node ?? canvas.root,
    drawsRoot: !!node,
    viewport: canvas.viewport,
    background: background === undefined ? canvas.background : premultiplied(background),
  };
  const image = drawTiles(
    stage,
    view,
    area,
    stage.pixelsFor(area.width, across),
    stage.pixelsFor(area.height, down),
    read,
  );
  return enlarge(image, across, down);
}

/** The rectangle that a picture shows, and its pixels. */
export function pictureAreaOf(
  subject: string,
  stage: Stage,
  options: PictureOptions,
): { area: Bounds; across: number; down: number } {
  const { scene, shown, size } = stage;
  const { width, height } = options;
  const node = options.node as SceneNode | undefined;
  if (node && !(node.scene === scene && node.mounted))
    throw badValue(subject, 'node', node.label, 'It is not mounted on this canvas.');
  if ([width, height, options.pixelRatio].filter(Boolean).length > 1)
    throw new Error(`${subject} takes only one of width, height and pixelRatio.`);
  const bounds = options.bounds ??
    node?.getLocalBounds({ visual: true }) ?? {
      x: 0,
      y: 0,
      width: scene.viewport.width,
      height: scene.viewport.height,
    };
  if (node && !isBounds(bounds)) throw badValue(subject, 'node', node.label, 'It shows nothing, so give bounds too.');
  const { pixelRatio = shown.width / scene.viewport.width || size.pixelRatio } = options;
  const ratio = width ? width / bounds.width : height ? height / bounds.height : pixelRatio;
  const [across, down] = [bounds.width, bounds.height].map(
    (length) => Math.max(Math.round(length * ratio), 1) || 1,
  ) as [number, number];
  if (Math.max(across, down) > LONGEST_SIDE)
    throw new Error(`${subject} was asked for ${across} x ${down} pixels, and the limit is ${LONGEST_SIDE} on a side.`);
  // Bounds that were given keep the exact ratio, so that a pixel is the same in any. Others fill the picture, as a canvas does.
  const area = options.bounds ? { ...bounds, width: across / ratio, height: down / ratio } : bounds;
  return { area: { ...area, width: area.width || 1, height: area.height || 1 }, across, down };
}

function drawTiles(
  stage: Stage,
  view: Mutable<View>,
  area: Bounds,
  across: number,
  down: number,
  read: PictureReader,
): ImageData {
  const { builder, scene, platform } = stage;
  const screen = scene.viewport;
  const [unitX, unitY] = [area.width / across, area.height / down];
  const longest = Math.min(TILE, platform.textureLimit);
  const [stepX, stepY] = [tileSideOf(longest, unitX), tileSideOf(longest, unitY)];
  const { x, y, width, height } = area;
  const isOnScreen =
    !view.drawsRoot && x >= 0 && y >= 0 && x + width <= screen.width + unitX && y + height <= screen.height + unitY;
  const tiles = builder.openView(view);
  /** In pixels: what is drawn around each tile, for filters that read far, or what is behind them. */
  let margin = 0;

  function drawTile(left: number, top: number, tileWidth: number, tileHeight: number): ImageData {
    const [marginX, marginY] = [marginOf(margin, unitX), marginOf(margin, unitY)];
    const [deviceWidth, deviceHeight] = [tileWidth + 2 * marginX, tileHeight + 2 * marginY];
    view.viewport = { ...screen, width: deviceWidth * unitX, height: deviceHeight * unitY, deviceWidth, deviceHeight };
    view.crop = { x: x + (left - marginX) * unitX, y: y + (top - marginY) * unitY, screen, isOnScreen, area };
    tiles.wake();
    stage.guard(() => stage.execute(tiles));
    const wanted = Math.min(tiles.context.encoder.overreach, (platform.textureLimit - longest) / 2 - MOST_ROUNDING);
    if (wanted <= margin) return cut(read(tiles), marginX, marginY, tileWidth, tileHeight);
    margin = wanted;
    return drawTile(left, top, tileWidth, tileHeight);
  }

  let image: ImageData | undefined;
  try {
    for (let top = 0; top < down; top += stepY) {
      for (let left = 0; left < across; left += stepX) {
        const tile = drawTile(left, top, Math.min(stepX, across - left), Math.min(stepY, down - top));
        if (tile.width === across && tile.height === down) return tile;
        paste(tile, (image ??= imageLike(tile, new Uint8ClampedArray(across * down * 4), across)), left, top);
      }
    }
    return image!;
  } finally {
    builder.closeView(tiles);
  }
}

const isWhole = (length: number) => Math.abs(length - Math.round(length)) < 1e-9;

/** Where it can be, a margin is a whole number of logical pixels, as a tile is. */
function marginOf(least: number, unit: number): number {
  for (let side = least; side <= least + MOST_ROUNDING; side++) if (isWhole(side * unit)) return side;
  return least;
}

function cut(image: ImageData, left: number, top: number, width: number, height: number): ImageData {
  if (left + top === 0) return image;
  const data = new Uint8ClampedArray(width * height * 4);
  for (let row = 0; row < height; row++) {
    const from = ((top + row) * image.width + left) * 4;
    data.set(image.data.subarray(from, from + width * 4), row * width * 4);
  }
  return imageLike(image, data, width);
}

/** Where it can be, a tile is a whole number of logical pixels too, which `pixelArt` snaps to. */
function tileSideOf(longest: number, unit: number): number {
  for (let side = longest; side > longest / 2; side--) if (isWhole(side * unit)) return side;
  return longest;
}

function paste({ data, width, height }: ImageData, onto: ImageData, left: number, top: number): void {
  for (let row = 0; row < height; row++)
    onto.data.set(data.subarray(row * width * 4, (row + 1) * width * 4), ((top + row) * onto.width + left) * 4);
}

/** A headless picture is a plain object. */
function imageLike(model: ImageData, data: Uint8ClampedArray<ArrayBuffer>, width: number): ImageData {
  return 'colorSpace' in model
    ? new ImageData(data, width)
    : ({ data, width, height: data.length / 4 / width } as ImageData);
}

/** Scales strict pixel art up, as a browser shows it. Any other picture has this size already. */
function enlarge(image: ImageData, width: number, height: number): ImageData {
  if (width * height <= image.width * image.height) return image;
  const from = new Uint32Array(image.data.buffer);
  const nearest = (at: number, side: number, of: number) => Math.floor(((at + 0.5) * side) / of);
  const pixelAt = (_: number, i: number) =>
    from[nearest(Math.floor(i / width), image.height, height) * image.width + nearest(i % width, image.width, width)]!;
  return imageLike(image, new Uint8ClampedArray(new Uint32Array(width * height).map(pixelAt).buffer), width);
}
