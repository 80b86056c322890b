import type { Point } from '../../math/matrix.js';
import type { Bitmap } from '../bitmap.js';
import { plainFrame, Texture } from '../texture.js';
import type { MapObject, Properties, TileInfo } from './types.js';

export const NO_PROPERTIES: Properties = {};

/** Steps of time that add up to a frame's end, but for rounding, have reached it. */
const NEARLY = 1e-9;

export class Tile implements TileInfo {
  class = '';
  properties = NO_PROPERTIES;
  objects: readonly MapObject[] = [];
  offset: Readonly<Point> = { x: 0, y: 0 };
  /** The size that it has in a cell, if that is not its picture's. */
  size: { readonly width: number; readonly height: number } | undefined;
  /** Whether it is fitted into a size, and not stretched. */
  keepsAspect = false;
  /** The anchor of an object that shows it, if that is not the map's usual one. */
  anchor: MapObject['anchor'] | undefined;
  /** Its animation, if it has one: each picture, and the second of the cycle at which that ends. */
  frames: readonly { readonly texture: Texture; readonly end: number }[] = [];

  constructor(readonly texture: Texture) {}

  /** The picture at a time, and until when it stays. */
  frameAt(time: number): { texture: Texture; until: number } {
    const { frames } = this;
    const period = frames.at(-1)?.end;
    if (!period) return { texture: frames[0]?.texture ?? this.texture, until: Infinity };
    const start = Math.floor((time + NEARLY) / period) * period;
    const { texture, end } = frames.find((frame) => time + NEARLY < start + frame.end) ?? frames.at(-1)!;
    return { texture, until: start + end - NEARLY };
  }
}

export interface Tileset {
  /** One more than its highest id. */
  readonly count: number;
  /** Makes a tile. It is asked at most once for each. */
  tileOf(id: number): Tile | undefined;
}

/** An image that is cut into equal tiles. */
export interface Sheet {
  readonly bitmap: Bitmap;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
  readonly columns: number;
}

/** What of a tile lies past the image's edge is clear. */
export function cutTile({ bitmap, tileWidth, tileHeight, margin, spacing, columns }: Sheet, id: number): Texture {
  const x = margin + (id % columns) * (tileWidth + spacing);
  const y = margin + Math.floor(id / columns) * (tileHeight + spacing);
  const within = (length: number, room: number) => Math.max(Math.min(length, room), 0);
  const frame = plainFrame(x, y, within(tileWidth, bitmap.width - x), within(tileHeight, bitmap.height - y));
  return new Texture(bitmap, 1, { ...frame, fullWidth: tileWidth, fullHeight: tileHeight });
}

/** The tiles of a map by index, each made when it is first asked for. */
export class Tiles {
  private readonly sets: { first: number; tileset: Tileset }[] = [];
  private readonly made = new Map<number, Tile | undefined>();

  /** Returns the index of its first tile, which by default follows all others. */
  add(tileset: Tileset, first = Math.max(0, ...this.sets.map((set) => set.first + set.tileset.count))): number {
    this.sets.push({ first, tileset });
    this.sets.sort((a, b) => b.first - a.first);
    return first;
  }

  get(index: number): Tile | undefined {
    let tile = this.made.get(index);
    if (tile) return tile;
    const set = this.sets.find(({ first }) => first <= index);
    tile =
      set && Number.isInteger(index) && index - set.first < set.tileset.count
        ? set.tileset.tileOf(index - set.first)
        : undefined;
    if (tile) this.made.set(index, tile);
    return tile;
  }
}
