import { isRecord, show } from '../../../validate/rules.js';
import { checkInside, fieldsOf, listOf, numberIn, type Fields } from '../../fields.js';
import { plainFrame, Texture } from '../../texture.js';
import type { MapFile } from '../files.js';
import type { Grid } from '../grid.js';
import { cutTile, Tile, type Tileset } from '../tiles.js';
import type { MapObject } from '../types.js';
import { countIn, textIn } from '../values.js';
import { readObject } from './objects.js';
import { classOf, colorIn, propertiesOf } from './properties.js';

/** The pictures of a tileset. */
interface Pictures {
  readonly count: number;
  textureOf(id: number): Texture | undefined;
}

/** As in Tiled, the image decides how many tiles there are, whatever the file says. */
async function readSheet(fields: Fields, file: MapFile, owner: string): Promise<Pictures> {
  const [tileWidth, tileHeight] = [countIn(fields, 'tilewidth', owner, 1), countIn(fields, 'tileheight', owner, 1)];
  const [margin, spacing] = [countIn(fields, 'margin', owner, 0, 0), countIn(fields, 'spacing', owner, 0, 0)];
  const bitmap = await file.image(textIn(fields, 'image'), colorIn(fields, 'transparentcolor', owner)?.rgb);
  const fit = (side: number, step: number) => Math.max(Math.floor((side - margin + spacing) / (step + spacing)), 0);
  const sheet = { bitmap, tileWidth, tileHeight, margin, spacing, columns: fit(bitmap.width, tileWidth) };
  const count = sheet.columns * fit(bitmap.height, tileHeight);
  return { count, textureOf: (id) => (id < count ? cutTile(sheet, id) : undefined) };
}

/** Each tile has an image, or a rectangle of one. */
async function readCollection(tiles: ReadonlyMap<number, Fields>, file: MapFile, owner: string): Promise<Pictures> {
  const loads = [...tiles].map(async ([id, tile]): Promise<[number, Texture | undefined]> => {
    const [name, subject] = [textIn(tile, 'image'), `tile ${id} of ${owner}`];
    if (!name) return [id, undefined];
    const bitmap = await file.image(name, colorIn(tile, 'transparentcolor', subject)?.rgb);
    const read = (field: string, fallback: number) => numberIn(tile, field, subject, 0) || fallback;
    const frame = plainFrame(read('x', 0), read('y', 0), read('width', bitmap.width), read('height', bitmap.height));
    checkInside(subject, frame, bitmap, name);
    return [id, new Texture(bitmap, 1, frame)];
  });
  const textures = new Map(await Promise.all(loads));
  return {
    count: [...textures.keys()].reduce((most, id) => Math.max(most, id + 1), 0),
    textureOf: (id) => textures.get(id),
  };
}

/** Before version 1.2, the JSON had them by id, with their properties apart. */
function tilesIn({ tiles, tileproperties }: Fields, owner: string): Map<number, Fields> {
  const old = fieldsOf(tileproperties);
  const listed = Array.isArray(tiles)
    ? tiles.map(fieldsOf)
    : Object.keys({ ...fieldsOf(tiles), ...old }).map((id) => ({
        ...fieldsOf(fieldsOf(tiles)[id]),
        id,
        properties: old[id],
      }));
  return new Map(listed.map((tile) => [countIn(tile, 'id', `a tile of ${owner}`, 0), tile]));
}

function anchorOf(alignment: string): MapObject['anchor'] | undefined {
  if (alignment === '' || alignment === 'unspecified') return undefined;
  const along = (start: string, end: string) => (alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5);
  return [along('left', 'right'), along('top', 'bottom')];
}

function framesOf(animation: unknown, pictures: Pictures, owner: string): Tile['frames'] {
  let end = 0;
  return listOf(animation)
    .map(fieldsOf)
    .map((frame) => {
      const id = countIn(frame, 'tileid', `a frame of ${owner}`, 0);
      const texture = pictures.textureOf(id);
      if (!texture) throw new Error(`the animation of ${owner} has tile ${id}, which is missing`);
      return { texture, end: (end += Math.max(numberIn(frame, 'duration', `a frame of ${owner}`), 0) / 1000) };
    });
}

export async function readTileset(fields: Fields, file: MapFile, grid: Grid): Promise<Tileset> {
  const owner = `tileset ${show(textIn(fields, 'name'))}`;
  const tiles = tilesIn(fields, owner);
  const pictures = await (textIn(fields, 'image')
    ? readSheet(fields, file, owner)
    : readCollection(tiles, file, owner));
  const shift = (name: string) => (isRecord(fields.tileoffset) ? numberIn(fields.tileoffset, name, owner, 0) : 0);
  const shared = {
    offset: { x: shift('x'), y: shift('y') },
    size: fields.tilerendersize === 'grid' ? grid : undefined,
    keepsAspect: fields.fillmode === 'preserve-aspect-fit',
    anchor: anchorOf(textIn(fields, 'objectalignment')),
  };
  // These are read now, so that a fault in any of them is the load's error.
  const details = new Map(
    [...tiles].map(([id, tile]) => {
      const shapes = listOf(fieldsOf(tile.objectgroup).objects).map(fieldsOf);
      const objects = shapes.map((shape) => readObject(shape, { name: '', offset: { x: 0, y: 0 } }));
      const frames = framesOf(tile.animation, pictures, `tile ${id} of ${owner}`);
      return [id, { class: classOf(tile), properties: propertiesOf(tile), objects, frames }];
    }),
  );
  return {
    count: pictures.count,
    tileOf(id) {
      const texture = pictures.textureOf(id);
      return texture && Object.assign(new Tile(texture), shared, details.get(id));
    },
  };
}
