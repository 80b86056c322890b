import { clamp01 } from '../../math/color.js';
import type { Point } from '../../math/matrix.js';
import { show } from '../../validate/rules.js';
import { Bitmap } from '../bitmap.js';
import { fieldsOf, listOf, numberIn, type Fields } from '../fields.js';
import { plainFrame, Texture } from '../texture.js';
import { Cells, FLIP_X, FLIP_Y } from './cells.js';
import type { MapFile } from './files.js';
import { Layer } from './layer.js';
import { Placement } from './placement.js';
import { cutTile, Tile, type Sheet, type Tiles } from './tiles.js';
import { countIn, textIn } from './values.js';

export interface LdtkTileset extends Sheet {
  /** The index of its first tile. */
  readonly first: number;
  readonly count: number;
}

/** Two numbers of a list, from `at` on. */
export function pairIn(fields: Fields, name: string, owner: string, at = 0): [number, number] {
  const read = (index: number) => numberIn({ [name]: listOf(fields[name])[at + index] }, name, owner);
  return [read(0), read(1)];
}

/** A tile's properties are its custom `data`, and the `tags` that it has of the tileset's enum. */
function tileOf(definition: Fields, sheet: Sheet, id: number): Tile {
  const tags = listOf(definition.enumTags)
    .map(fieldsOf)
    .filter(({ tileIds }) => listOf(tileIds).includes(id))
    .map(({ enumValueId }) => enumValueId);
  const custom = listOf(definition.customData).find((each) => fieldsOf(each).tileId === id);
  return Object.assign(new Tile(cutTile(sheet, id)), { properties: { tags, data: fieldsOf(custom).data } });
}

/** Loads the tilesets that a level's layers use, by uid. Their tiles have the same indices in every level. */
export async function loadTilesets(
  definitions: readonly Fields[],
  layers: readonly Fields[],
  file: MapFile,
  tiles: Tiles,
): Promise<Map<unknown, LdtkTileset>> {
  const used = new Set<unknown>(layers.map((layer) => layer['__tilesetDefUid'] ?? undefined));
  const missing = [...used].find((uid) => uid !== undefined && !definitions.some((each) => each.uid === uid));
  if (missing !== undefined) throw new Error(`a layer has the tileset ${show(missing)}, which is missing`);
  const tilesets = new Map<unknown, LdtkTileset>();
  let next = 0;
  const loads = definitions.map(async (definition) => {
    const owner = `tileset ${show(definition.identifier)}`;
    const read = (name: string, least: number, fallback?: number) => countIn(definition, name, owner, least, fallback);
    const [side, margin, spacing] = [read('tileGridSize', 1), read('padding', 0, 0), read('spacing', 0, 0)];
    const fit = (name: string) => Math.max(Math.ceil((read(name, 0) - margin * 2) / (side + spacing)), 0);
    const [columns, first] = [fit('pxWid'), next];
    const count = columns * fit('pxHei');
    next += count;
    // The editor's own icons have no file.
    if (!used.has(definition.uid) || !textIn(definition, 'relPath')) return;
    const bitmap = await file.image(textIn(definition, 'relPath'));
    const sheet = { bitmap, tileWidth: side, tileHeight: side, margin, spacing, columns };
    tiles.add({ count, tileOf: (id) => tileOf(definition, sheet, id) }, first);
    tilesets.set(definition.uid, { ...sheet, first, count });
  });
  await Promise.all(loads);
  return tilesets;
}

/**
 * How far a tile starts from its cell. The editor puts the tile's pivot on the cell's. It flips a tile about that point,
 * and then moves it on by a cell.
 */
const shiftOf = (cell: number, tile: number, pivot: number, flipped: boolean) =>
  flipped ? (pivot + 1) * cell - (1 - pivot) * tile : pivot * (cell - tile);

/** Tiles are drawn in the order of their list. One that fills a cell, and that no earlier one touches, is that cell's own. */
export function addTiles(layer: Layer, list: readonly Fields[], tileset: LdtkTileset, pivot: Point): void {
  const { grid, offset, cells } = layer;
  const { tileWidth: side, margin, spacing, columns, first, count } = tileset;
  const owner = `a tile of layer ${show(layer.name)}`;
  const touched = new Cells();
  for (const fields of list) {
    const [left, top] = pairIn(fields, 'px', owner);
    const [across, down] = pairIn(fields, 'src', owner).map((at) => Math.round((at - margin) / (side + spacing)));
    const id = down! * columns + across!;
    const tile = id >= 0 && id < count ? layer.tiles.get(first + id) : undefined;
    if (!tile) throw new Error(`${owner} has src ${show(fields.src)}, which is outside its tileset`);
    const flips = numberIn(fields, 'f', owner, 0);
    const gid = ((first + id + 1) | (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0)) >>> 0;
    const opacity = clamp01(numberIn(fields, 'a', owner, 1));
    const x = left + shiftOf(grid.width, side, pivot.x, !!(flips & 1));
    const y = top + shiftOf(grid.height, side, pivot.y, !!(flips & 2));
    const cell = grid.cellAt(left + grid.width / 2, top + grid.height / 2);
    const { column, row } = cell;
    const fills = side === grid.width && x === column * side && y === row * side && cells.range.contains(column, row);
    if (fills && opacity === 1 && !touched.get(column, row)) layer.fill(column, row, 1, [gid]);
    else {
      const placement = new Placement().inCell(tile, gid, offset.x + x, offset.y + y + side, false);
      layer.addPicture({ tile, index: first + id, placement, opacity, cell });
    }
    // Only a tile of a cell's size is ever a cell's own, and such a one touches at most four.
    for (let corner = 0; corner < 4; corner++) {
      const at = grid.cellAt(corner & 1 ? x + side - 0.5 : x, corner & 2 ? y + side - 0.5 : y);
      touched.set(at.column, at.row, 1);
    }
  }
}

/** A layer with a tile of one colour for each of an IntGrid's numbers. `values` has the number of each cell. */
export function swatchesOf(layer: Layer, definitions: readonly Fields[], values: readonly number[]): Layer | undefined {
  const { name, grid, tiles, opacity, offset, parallax, parallaxScale, parallaxOrigin, clip } = layer;
  if (definitions.length === 0) return undefined;
  const data = definitions.flatMap(({ color }) => {
    if (typeof color !== 'string' || !/^#[\da-f]{6}$/i.test(color))
      throw new Error(`a value of layer ${show(name)} has the colour ${show(color)}, which is not #rrggbb`);
    return [...[1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)), 255];
  });
  const palette = new Bitmap(
    { data, width: definitions.length, height: 1 },
    { filter: 'nearest' },
    `Layer ${show(name)}`,
  );
  const first = tiles.add({
    count: definitions.length,
    tileOf: (id) => Object.assign(new Tile(new Texture(palette, 1, plainFrame(id, 0, 1, 1))), { size: grid }),
  });
  // The oldest files number them by their places.
  const gids = new Map(definitions.map(({ value }, i) => [value ?? i + 1, first + i + 1]));
  const swatches = new Layer(name, 'tiles', grid, tiles);
  swatches.fill(
    0,
    0,
    layer.cells.range.right,
    values.map((value) => gids.get(value) ?? 0),
  );
  return Object.assign(swatches, { opacity, offset, parallax, parallaxScale, parallaxOrigin, clip });
}
