import { loadTileMap } from 'multiplane';
import { drawing, png, serve } from './files.js';

/** Four tiles of 2 x 2. The first shows how it is flipped, and the others are red, green and blue. */
export const SHEET = 'rgrrggbb bwrrggbb';
export const TILESET = { name: 'sheet', image: 'sheet.png', tilewidth: 2, tileheight: 2 };
export const FLIPS = { x: 2 ** 31, y: 2 ** 30, diagonal: 2 ** 29 };

export const tileLayer = (data, width, more) => ({
  type: 'tilelayer',
  name: 'ground',
  width,
  height: data.length / width,
  data,
  ...more,
});

/** A map in Tiled's JSON, as large as its first layer unless told. */
export const tiledMap = (layers, more) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: layers[0].width ?? 4,
  height: layers[0].height ?? 4,
  tilewidth: 2,
  tileheight: 2,
  tilesets: [{ firstgid: 1, ...TILESET }],
  layers,
  ...more,
});

/** Serves a map with its other files, where a string for a `.png` is a drawing, and loads it. */
export async function openMap(map, files = {}, options = {}) {
  const entries = Object.entries({ 'sheet.png': SHEET, ...files }).map(async ([name, file]) => [
    name,
    name.endsWith('.png') ? await png(drawing(file)) : file,
  ]);
  serve({ 'level.map': map, ...Object.fromEntries(await Promise.all(entries)) });
  return loadTileMap('level.map', options);
}

const ldtkTile = ([x, y, id, f = 0, a = 1]) => ({ px: [x, y], src: [id * 2, 0], f, a });

/** Each tile is `[x, y, id, flips, alpha]`. */
export const ldtkLayer = (name, tiles, more) => ({
  __identifier: name,
  __type: 'Tiles',
  __gridSize: 2,
  __cWid: 3,
  __cHei: 1,
  __tilesetDefUid: 7,
  gridTiles: tiles.map(ldtkTile),
  ...more,
});

export const ldtkLevel = (layerInstances, more) => ({
  identifier: 'Cave',
  pxWid: 6,
  pxHei: 2,
  layerInstances,
  ...more,
});

export const ldtkProject = (...levels) => ({
  defs: { tilesets: [{ uid: 7, identifier: 'Sheet', relPath: 'sheet.png', pxWid: 8, pxHei: 2, tileGridSize: 2 }] },
  levels,
});
