import { Box } from '../../math/box.js';
import { aPositiveNumber, badValue, checkOptions, rule } from '../../validate/rules.js';
import { Texture } from '../texture.js';
import { FURTHEST } from './cells.js';
import { SquareGrid } from './grid.js';
import { Layer } from './layer.js';
import { MAX_CELLS } from './limits.js';
import { TileMapAsset } from './tile-map.js';
import { Tile, Tiles } from './tiles.js';

/** The options of `createTileMap`. */
export interface CreateTileMapOptions {
  /** The tiles. One that is smaller than a cell is stretched to fill it, and a larger one stands on its bottom left corner. */
  frames: readonly Texture[];
  /** For each cell, row after row: an index into `frames`, or -1. It is copied. */
  data: ArrayLike<number>;
  /** How many cells make a row. */
  columns: number;
  /** The size of a cell. By default, that of the first frame. */
  tileWidth?: number | undefined;
  /** The height of a cell. */
  tileHeight?: number | undefined;
}

const SUBJECT = 'createTileMap()';

const isList = (value: unknown) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** Makes a map with one layer of square cells, which is named `'tiles'`. */
export function createTileMap(options: CreateTileMapOptions): TileMapAsset {
  const rules = {
    frames: rule<readonly Texture[]>(
      'a list of one or more textures',
      (value) => Array.isArray(value) && value.length > 0 && value.every((item) => item instanceof Texture),
    ),
    data: rule<ArrayLike<number>>('a list of numbers, or a typed array', isList),
    columns: rule<number>(
      `a whole number from 1 to ${FURTHEST}`,
      (value) => Number.isInteger(value) && (value as number) > 0 && (value as number) <= FURTHEST,
    ),
  };
  checkOptions(SUBJECT, options, { ...rules, tileWidth: aPositiveNumber, tileHeight: aPositiveNumber });
  for (const name of ['frames', 'data', 'columns'] as const)
    if (options[name] === undefined) throw badValue(SUBJECT, name, undefined, rules[name].expected);
  const { data, columns } = options;
  const frames = [...options.frames];
  const { tileWidth = frames[0]!.width, tileHeight = frames[0]!.height } = options;
  const rows = data.length / columns;
  if (!(tileWidth > 0 && tileHeight > 0))
    throw badValue(SUBJECT, 'tileWidth', undefined, 'The first frame has no size yet, so give one.');
  if (!Number.isInteger(rows))
    throw badValue(SUBJECT, 'data', data, `It has ${data.length} items, which is not whole rows of ${columns}.`);
  if (data.length > MAX_CELLS || rows > FURTHEST)
    throw badValue(SUBJECT, 'data', data, `The limit is ${MAX_CELLS} cells, in ${FURTHEST} rows.`);

  const tiles = new Tiles();
  tiles.add({
    count: frames.length,
    tileOf(id) {
      const tile = new Tile(frames[id]!);
      tile.size = { width: Math.max(tile.texture.width, tileWidth), height: Math.max(tile.texture.height, tileHeight) };
      return tile;
    },
  });
  const grid = new SquareGrid(tileWidth, tileHeight);
  const layer = new Layer('tiles', 'tiles', grid, tiles);
  const wrong = layer.fill(0, 0, columns, data, 1);
  if (wrong >= 0)
    throw badValue(
      SUBJECT,
      `data[${wrong}]`,
      data[wrong],
      `Expected an index into the ${frames.length} frames, or -1.`,
    );
  return new TileMapAsset({ grid, tiles, layers: [layer], range: new Box().set(0, 0, columns, rows) });
}
