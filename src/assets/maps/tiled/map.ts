import { Box } from '../../../math/box.js';
import { show } from '../../../validate/rules.js';
import { fieldsOf, isTrue, listOf, numberIn, type Fields } from '../../fields.js';
import type { MapFile } from '../files.js';
import { IsometricGrid, SquareGrid, StaggeredGrid, type Grid } from '../grid.js';
import { CellBudget } from '../limits.js';
import type { MapData } from '../tile-map.js';
import { countIn, textIn } from '../values.js';
import { LayerReader } from './layers.js';
import { colorIn, propertiesOf, toCssColor } from './properties.js';
import { Sources } from './sources.js';

const OWNER = 'the map';

function gridOf(fields: Fields): Grid {
  const { orientation = 'orthogonal' } = fields;
  const [width, height] = [countIn(fields, 'tilewidth', OWNER, 1), countIn(fields, 'tileheight', OWNER, 1)];
  if (orientation === 'orthogonal') return new SquareGrid(width, height);
  if (orientation === 'isometric') return new IsometricGrid(width, height, countIn(fields, 'height', OWNER, 0));
  const hexagonal = orientation === 'hexagonal';
  if (!hexagonal && orientation !== 'staggered')
    throw new Error(`its orientation is ${show(orientation)}, and not orthogonal, isometric, staggered or hexagonal`);
  const side = hexagonal ? countIn(fields, 'hexsidelength', OWNER, 0, 0) : 0;
  const stagger = { columns: fields.staggeraxis === 'x', even: fields.staggerindex === 'even', side };
  return Object.assign(new StaggeredGrid(width, height, stagger), { hexagonal });
}

/** `fields` is in the shape of Tiled's JSON. */
export async function readTiled(fields: Fields, file: MapFile): Promise<MapData> {
  if (fields.type === 'tileset' || fields.type === 'template') throw new Error(`it is a ${fields.type}, and not a map`);
  if (!Array.isArray(fields.layers))
    throw new Error("it has no layers, so it is not a map of Tiled's or a project of LDtk's");
  const grid = gridOf(fields);
  const infinite = isTrue(fields.infinite);
  const range = new Box();
  if (!infinite) {
    range.set(0, 0, countIn(fields, 'width', OWNER, 0), countIn(fields, 'height', OWNER, 0));
    new CellBudget().spend(OWNER, 0, 0, range.right, range.bottom);
  }
  const sources = new Sources(file, grid);
  await sources.addTilesets(listOf(fields.tilesets).map(fieldsOf));
  const layers = await new LayerReader(file, grid, sources, infinite).readAll(fields.layers);
  const origin = { x: numberIn(fields, 'parallaxoriginx', OWNER, 0), y: numberIn(fields, 'parallaxoriginy', OWNER, 0) };
  for (const layer of layers) layer.parallaxOrigin = origin;
  if (infinite) for (const { cells } of layers) range.add(cells.range);
  const order = grid instanceof SquareGrid ? textIn(fields, 'renderorder') : '';
  return {
    grid,
    tiles: sources.tiles,
    layers,
    range,
    infinite,
    background: colorIn(fields, 'backgroundcolor', OWNER) && toCssColor(textIn(fields, 'backgroundcolor')),
    properties: propertiesOf(fields),
    reversed: [order.startsWith('left'), order.endsWith('up')],
  };
}
