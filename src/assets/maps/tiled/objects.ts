import type { Point } from '../../../math/matrix.js';
import { fieldsOf, isTrue, listOf, numberIn, type Fields } from '../../fields.js';
import { IsometricGrid, type Grid } from '../grid.js';
import type { Tile } from '../tiles.js';
import type { MapObject } from '../types.js';
import { textIn } from '../values.js';
import { classOf, propertiesOf } from './properties.js';

/** Where objects are. A tile's collision shapes are in no layer and on no grid. */
export interface ObjectSpace {
  readonly name: string;
  readonly offset: Point;
  readonly grid?: Grid;
}

const SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;

/** On an isometric map, an object's x and y run along the columns and rows, in heights of a cell. */
function projected(grid: Grid | undefined, x: number, y: number): Point {
  return grid instanceof IsometricGrid ? { x: ((x - y) * grid.width) / grid.height / 2, y: (x + y) / 2 } : { x, y };
}

/** `shown` is the tile of a tile object, which lends it a class, properties and a size. */
export function readObject(
  fields: Fields,
  { name, offset, grid }: ObjectSpace,
  shown?: { tile: Tile; index: number },
): MapObject {
  const owner = `object ${textIn(fields, 'id')}`.trim();
  const read = (field: string, from = fields) => numberIn(from, field, owner, 0);
  const tile = shown?.tile;
  const isometric = grid instanceof IsometricGrid;
  const shape = tile ? 'tile' : (SHAPES.find((each) => fields[each]) ?? 'rectangle');
  const [width, height] = [read('width') || (tile?.texture.width ?? 0), read('height') || (tile?.texture.height ?? 0)];
  const at = projected(grid, read('x'), read('y'));
  const box = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  const corners =
    shape === 'polygon' || shape === 'polyline' ? listOf(fields[shape]) : isometric && shape === 'rectangle' && box;
  return {
    id: read('id'),
    name: textIn(fields, 'name'),
    class: classOf(fields) || (tile?.class ?? ''),
    layer: name,
    shape,
    x: offset.x + at.x + (isometric ? grid.originX : 0),
    y: offset.y + at.y,
    width,
    height,
    anchor: tile ? (tile.anchor ?? [isometric ? 0.5 : 0, 1]) : [0, 0],
    rotation: (read('rotation') * Math.PI) / 180,
    ...(corners && {
      points: corners.map(fieldsOf).map((point) => projected(grid, read('x', point), read('y', point))),
    }),
    ...(shown && { tile: shown.index }),
    ...(shape === 'text' && { text: textIn(fieldsOf(fields.text), 'text') }),
    visible: isTrue(fields.visible ?? true),
    properties: { ...tile?.properties, ...propertiesOf(fields) },
  };
}
