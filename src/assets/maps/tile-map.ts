import type { Bounds, Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { aBoolean, badValue, checkOptions, show } from '../../validate/rules.js';
import { DIAGONAL, FLIP_X, FLIP_Y, FURTHEST } from './cells.js';
import type { Grid } from './grid.js';
import type { Layer, Picture } from './layer.js';
import { NO_PROPERTIES, type Tiles } from './tiles.js';
import type { Cell, Flips, MapLayer, MapObject, Properties, TileInfo } from './types.js';

/** @internal */
export interface MapData {
  readonly grid: Grid;
  readonly tiles: Tiles;
  /** Lowest first. */
  readonly layers: readonly Layer[];
  /** Its cells. Its right and bottom are one past the last. */
  readonly range: Box;
  /** Whether a tile may be set outside that. */
  readonly infinite?: boolean;
  /** By default, the box around its cells. */
  readonly bounds?: Bounds;
  readonly background?: string | undefined;
  readonly properties?: Properties;
  /** Whether lines are drawn from the right, and whether from the bottom. */
  readonly reversed?: readonly [x: boolean, y: boolean];
}

/** @internal Hears that a cell has changed, and of the pictures that went with its old tile. */
export type CellListener = (layer: Layer, cell: Cell, removed: readonly Picture[]) => void;

/** A map of tiles. A layer is given by its name, or by its index in `layers`. Like a texture, it belongs to no canvas. */
export class TileMapAsset {
  /** In the editor's pixels, which are the space of a `<TileMap>`. */
  readonly bounds: Readonly<Bounds>;
  /** The editor's background colour, if it has one. It is not drawn. */
  readonly background: string | undefined;
  /** The map's custom properties. */
  readonly properties: Properties;
  /** Lowest first. A group is not listed, but what it holds is. */
  readonly layers: readonly MapLayer[];
  /** Those of all its layers. */
  readonly objects: readonly MapObject[];
  /** How many cells it has across and down. */
  readonly columns: number;
  /** How many cells it is high. */
  readonly rows: number;
  /** The size of one cell. */
  readonly tileWidth: number;
  /** The height of a cell, in pixels. */
  readonly tileHeight: number;
  /** @internal */
  readonly data: MapData;
  /** @internal */
  readonly listeners = new Set<CellListener>();

  /** @internal */
  constructor(data: MapData) {
    const { grid, layers, range } = data;
    this.data = data;
    this.bounds = data.bounds ?? grid.boxAround(range).toBounds();
    this.background = data.background;
    this.properties = data.properties ?? NO_PROPERTIES;
    this.layers = layers;
    this.objects = layers.flatMap(({ objects }) => objects);
    ({ width: this.columns, height: this.rows } = range.toBounds());
    ({ width: this.tileWidth, height: this.tileHeight } = grid);
  }

  /** The index of a cell's tile, or -1 if it has none. In a map of Tiled's, that is its gid less one. */
  getTile(layer: string | number, column: number, row: number): number {
    const own = this.layerOf('getTile()', layer);
    return isCell('getTile()', column, row) ? own.tileAt(column, row) : -1;
  }

  /** Changes a cell, in every `<TileMap>` that shows the map. -1 empties it. */
  setTile(layer: string | number, column: number, row: number, tile: number, flips: Flips = {}): void {
    const { range, infinite, grid, tiles } = this.data;
    const own = this.layerOf('setTile()', layer);
    const cells = own.grid === grid ? range : own.cells.range;
    if (own.kind !== 'tiles')
      throw badValue('setTile()', 'layer', layer, `That is a layer of ${own.kind}, and has no cells.`);
    if (!isCell('setTile()', column, row) || !(infinite || cells.contains(column, row)))
      throw badValue('setTile()', 'column, row', [column, row], 'That is outside the map.');
    if (tile !== -1 && !(typeof tile === 'number' && tiles.get(tile)))
      throw badValue('setTile()', 'tile', tile, "Expected the index of one of the map's tiles, or -1.");
    checkOptions('setTile()', flips, { flipX: aBoolean, flipY: aBoolean, diagonal: aBoolean });
    const bits = (flips.flipX ? FLIP_X : 0) | (flips.flipY ? FLIP_Y : 0) | (flips.diagonal ? DIAGONAL : 0);
    own.fill(column, row, 1, [tile < 0 ? 0 : ((tile + 1) | bits) >>> 0]);
    own.noteEdit({ column, row });
    const removed = own.unstack(column, row);
    for (const listener of this.listeners) listener(own, { column, row }, removed);
  }

  /** The number in a cell of one of LDtk's IntGrid layers, or 0. */
  getValue(layer: string | number, column: number, row: number): number {
    const { values } = this.layerOf('getValue()', layer);
    return isCell('getValue()', column, row) ? values.get(column, row) : 0;
  }

  /** What the tileset says of the tile with this index. */
  tileInfo(tile: number): TileInfo | undefined {
    return this.data.tiles.get(tile);
  }

  /** The cell at a point of the map, which may be outside it. With a layer, it goes by that one's own grid and offset. */
  cellAt(x: number, y: number, layer?: string | number): Cell {
    const { grid, offset } = this.frameOf('cellAt()', layer);
    return grid.cellAt(x - offset.x, y - offset.y);
  }

  /** The centre of a cell. */
  positionOf(column: number, row: number, layer?: string | number): Point {
    const { grid, offset } = this.frameOf('positionOf()', layer);
    isCell('positionOf()', column, row);
    const { left, top, right, bottom } = grid.boxOf(column, row);
    return { x: offset.x + (left + right) / 2, y: offset.y + (top + bottom) / 2 };
  }

  private frameOf(subject: string, layer: string | number | undefined): { grid: Grid; offset: Point } {
    return layer === undefined ? { grid: this.data.grid, offset: { x: 0, y: 0 } } : this.layerOf(subject, layer);
  }

  private layerOf(subject: string, wanted: string | number): Layer {
    const { layers } = this.data;
    const layer = typeof wanted === 'number' ? layers[wanted] : layers.find(({ name }) => name === wanted);
    if (layer) return layer;
    throw badValue(subject, 'layer', wanted, `The map's layers: ${layers.map(({ name }) => show(name)).join(', ')}.`);
  }
}

/** Throws unless both are whole numbers, and returns whether any map could have that cell. */
function isCell(subject: string, column: number, row: number): boolean {
  if (!Number.isInteger(column) || !Number.isInteger(row))
    throw badValue(subject, 'column, row', [column, row], 'Expected whole numbers.');
  return Math.abs(column) < FURTHEST && Math.abs(row) < FURTHEST;
}
