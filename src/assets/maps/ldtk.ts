import { Box } from '../../math/box.js';
import { clamp01 } from '../../math/color.js';
import { show } from '../../validate/rules.js';
import { fieldsOf, listOf, numberIn, type Fields } from '../fields.js';
import { Texture } from '../texture.js';
import type { MapFile } from './files.js';
import { SquareGrid, type Grid } from './grid.js';
import { Layer } from './layer.js';
import { addTiles, loadTilesets, pairIn, swatchesOf, type LdtkTileset } from './ldtk-tiles.js';
import { CellBudget } from './limits.js';
import { Placement } from './placement.js';
import type { MapData } from './tile-map.js';
import { Tile, Tiles } from './tiles.js';
import type { MapObject, Properties } from './types.js';
import { countIn, textIn } from './values.js';

/** A background that repeats is at most this many pictures. */
const MAX_REPEATS = 2 ** 16;

const LEAST_SCALE = 0.01;

const recordsIn = (fields: Fields, name: string): Fields[] => listOf(fields[name]).map(fieldsOf);

const propertiesOf = (fields: Fields): Properties =>
  Object.fromEntries(
    recordsIn(fields, 'fieldInstances').map((field) => [textIn(field, '__identifier'), field['__value']]),
  );

async function findLevel(project: Fields, file: MapFile, wanted: string | number): Promise<Fields> {
  const levels = [project, ...recordsIn(project, 'worlds')].flatMap((world) => recordsIn(world, 'levels'));
  const level =
    typeof wanted === 'number'
      ? levels[wanted]
      : levels.find(({ identifier, iid }) => identifier === wanted || iid === wanted);
  if (!level) {
    const names = levels.slice(0, 40).map(({ identifier }) => show(identifier));
    throw new Error(`it has no level ${show(wanted)}. Its levels: ${names.join(', ') || 'none'}`);
  }
  const outside = textIn(level, 'externalRelPath');
  const whole = outside ? (await file.open(outside, 'level')).fields : level;
  if (!Array.isArray(whole.layerInstances)) throw new Error(`its level ${show(level.identifier)} has no layers`);
  return whole;
}

/** One level of a project, with its top left at the origin. */
export async function readLdtk(project: Fields, file: MapFile, wanted: string | number): Promise<MapData> {
  const level = await findLevel(project, file, wanted);
  const owner = `level ${show(level.identifier)}`;
  const bounds = { x: 0, y: 0, width: countIn(level, 'pxWid', owner, 1), height: countIn(level, 'pxHei', owner, 1) };
  const definitions = fieldsOf(project.defs);
  // The file lists the top layer first.
  const instances = recordsIn(level, 'layerInstances').reverse();
  const budget = new CellBudget();
  const grids = new Map<number, Grid>();
  const gridOf = (side: number) => grids.get(side) ?? grids.set(side, new SquareGrid(side, side)).get(side)!;
  const tiles = new Tiles();
  const tilesets = await loadTilesets(recordsIn(definitions, 'tilesets'), instances, file, tiles);
  const layers = instances.map((instance) => {
    const definition = recordsIn(definitions, 'layers').find(({ uid }) => uid === instance.layerDefUid) ?? {};
    const name = textIn(instance, '__identifier');
    const grid = gridOf(countIn(instance, '__gridSize', `layer ${show(name)}`, 1));
    const layer = new Layer(name, instance['__type'] === 'Entities' ? 'objects' : 'tiles', grid, tiles);
    layer.clip = new Box().set(0, 0, bounds.width, bounds.height);
    return readLayer(layer, instance, definition, tilesets.get(instance['__tilesetDefUid']), budget);
  });
  const grid =
    layers.find(({ kind }) => kind === 'tiles')?.grid ??
    gridOf(countIn(project, 'defaultGridSize', 'the project', 1, 16));
  if (textIn(level, 'bgRelPath'))
    layers.unshift(await readBackground(level, file, new Layer('background', 'image', grid, tiles), owner));
  return {
    grid,
    tiles,
    layers,
    range: new Box().set(0, 0, Math.ceil(bounds.width / grid.width), Math.ceil(bounds.height / grid.height)),
    bounds,
    background: textIn(level, '__bgColor') || undefined,
    properties: propertiesOf(level),
  };
}

function readLayer(
  layer: Layer,
  instance: Fields,
  definition: Fields,
  tileset: LdtkTileset | undefined,
  budget: CellBudget,
): Layer {
  const owner = `layer ${show(layer.name)}`;
  const read = (name: string, fallback: number, from = instance) => numberIn(from, name, owner, fallback);
  const [columns, rows] = [read('__cWid', 0), read('__cHei', 0)];
  budget.spend(owner, 0, 0, columns, rows);
  layer.cells.range.set(0, 0, columns, rows);
  layer.class = textIn(instance, '__type');
  layer.visible = instance.visible !== false;
  layer.opacity = clamp01(read('__opacity', 1));
  layer.offset = { x: read('__pxTotalOffsetX', 0), y: read('__pxTotalOffsetY', 0) };
  layer.parallax = { x: 1 - read('parallaxFactorX', 0, definition), y: 1 - read('parallaxFactorY', 0, definition) };
  // The editor scales both ways by the factor along x. A layer that it does not scale is in place at the level's centre.
  if (definition.parallaxScaling === false)
    layer.parallaxOrigin = { x: layer.clip!.right / 2, y: layer.clip!.bottom / 2 };
  else layer.parallaxScale = Math.max(layer.parallax.x, LEAST_SCALE);
  layer.objects = recordsIn(instance, 'entityInstances').map((entity) => readEntity(entity, layer));
  const values = listOf(instance.intGridCsv);
  if (values.length > 0 && (values.length !== columns * rows || !values.every(Number.isInteger)))
    throw new Error(`${owner} does not have a whole number for each of its ${columns * rows} cells`);
  layer.values.fill(0, 0, columns, values as number[]);
  if (tileset) {
    const pivot = { x: read('tilePivotX', 0, definition), y: read('tilePivotY', 0, definition) };
    const [automatic, placed] = [recordsIn(instance, 'autoLayerTiles'), recordsIn(instance, 'gridTiles')];
    addTiles(layer, [...automatic, ...placed], tileset, placed.length > 0 ? pivot : { x: 0, y: 0 });
  } else if (values.length > 0)
    layer.swatches = swatchesOf(layer, recordsIn(definition, 'intGridValues'), values as number[]);
  return layer;
}

function readEntity(entity: Fields, layer: Layer): MapObject {
  const name = textIn(entity, '__identifier');
  const owner = `entity ${show(name)}`;
  const [x, y] = pairIn(entity, 'px', owner);
  return {
    id: textIn(entity, 'iid'),
    name,
    class: name,
    layer: layer.name,
    shape: 'rectangle',
    x: x + layer.offset.x,
    y: y + layer.offset.y,
    width: numberIn(entity, 'width', owner, 0),
    height: numberIn(entity, 'height', owner, 0),
    anchor: pairIn(entity, '__pivot', owner),
    rotation: 0,
    visible: true,
    properties: propertiesOf(entity),
  };
}

async function readBackground(level: Fields, file: MapFile, layer: Layer, owner: string): Promise<Layer> {
  const whole = new Texture(await file.image(textIn(level, 'bgRelPath')), 1);
  /** Shows a rectangle of the image, as far as that is within it. */
  function add(crop: Box, left: number, top: number, scaleX = 1, scaleY = 1): void {
    const [width, height] = [
      Math.min(crop.right, whole.width) - crop.left,
      Math.min(crop.bottom, whole.height) - crop.top,
    ];
    if (!(width > 0 && height > 0)) return;
    const tile = new Tile(whole.crop(crop.left, crop.top, width, height));
    const placement = new Placement().inBox(tile, 0, left, top + height * scaleY, width * scaleX, height * scaleY);
    layer.addPicture({ tile, index: -1, placement, opacity: 1 });
  }

  if (level.bgPos !== 'Repeat') {
    const position = fieldsOf(level['__bgPos']);
    const [x, y] = pairIn(position, 'cropRect', owner).map((at) => Math.max(at, 0)) as [number, number];
    const [width, height] = pairIn(position, 'cropRect', owner, 2);
    add(
      new Box().set(x, y, x + width, y + height),
      ...pairIn(position, 'topLeftPx', owner),
      ...pairIn(position, 'scale', owner),
    );
    return layer;
  }
  const [width, height] = [numberIn(level, 'pxWid', owner), numberIn(level, 'pxHei', owner)];
  if ((width / whole.width + 2) * (height / whole.height + 2) > MAX_REPEATS)
    throw new Error(`the background of ${owner} repeats more than ${MAX_REPEATS} times`);
  /** Where the first copy starts, so that one of them has its pivot on the level's. */
  const startOf = (pivot: string, side: number, step: number) => {
    const at = Math.round(clamp01(numberIn(level, pivot, owner, 0)) * (side - step));
    return at - Math.ceil(at / step) * step;
  };
  for (let y = startOf('bgPivotY', height, whole.height); y < height; y += whole.height) {
    for (let x = startOf('bgPivotX', width, whole.width); x < width; x += whole.width)
      add(new Box().set(Math.max(-x, 0), Math.max(-y, 0), width - x, height - y), Math.max(x, 0), Math.max(y, 0));
  }
  return layer;
}
