import type { Bounds, MapObject, Point, TileMapAsset } from 'multiplane';

/** The corners of the hero's feet. */
const FEET = [
  [-4, -4],
  [4, -4],
  [-4, 0],
  [4, 0],
] as const;

export const contains = ({ x, y, width, height }: Bounds, point: Point) =>
  point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;

/** What blocks the way: the collision shapes of a map's tiles and tile objects, and those who stand in it. */
export function obstaclesOf(map: TileMapAsset, standing: readonly Point[]): Bounds[] {
  const shapesOf = (tile: number, x: number, y: number) =>
    map.tileInfo(tile)?.objects.map((shape) => ({ ...shape, x: x + shape.x, y: y + shape.y })) ?? [];
  const ofObject = ({ tile = -1, x, y, width, height, anchor }: MapObject) =>
    shapesOf(tile, x - anchor[0] * width, y - anchor[1] * height);
  const ofLayer = (layer: number) =>
    Array.from({ length: map.columns * map.rows }, (_, i) => {
      const [column, row] = [i % map.columns, Math.floor(i / map.columns)];
      return shapesOf(map.getTile(layer, column, row), column * map.tileWidth, row * map.tileHeight);
    }).flat();
  return [
    ...map.layers.flatMap(({ kind }, i) => (kind === 'tiles' ? ofLayer(i) : [])),
    ...map.objects.flatMap(ofObject),
    ...standing.map(({ x, y }) => ({ x: x - 6, y: y - 6, width: 12, height: 7 })),
  ];
}

/** Moves along each axis on its own, so that a wall turns a step aside and does not stop it. */
export function walk(walker: Point, step: Point, room: Bounds, obstacles: readonly Bounds[]): void {
  const isFree = (x: number, y: number) =>
    FEET.map(([across, down]) => ({ x: x + across, y: y + down })).every(
      (foot) => contains(room, foot) && !obstacles.some((each) => contains(each, foot)),
    );
  if (step.x !== 0 && isFree(walker.x + step.x, walker.y)) walker.x += step.x;
  if (step.y !== 0 && isFree(walker.x, walker.y + step.y)) walker.y += step.y;
}
