import type { Blend } from '../../frame/blend-modes.js';
import { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { Cells, DIAGONAL, indexOf, keyOf, THIRD_TURN } from './cells.js';
import type { Grid } from './grid.js';
import { Placement } from './placement.js';
import { NO_PROPERTIES, type Tile, type Tiles } from './tiles.js';
import type { Cell, MapLayer, MapObject } from './types.js';

/** A picture that is not simply the tile of a cell: an object, an image, or a tile that is stacked, faint or off the grid. */
export interface Picture {
  readonly tile: Tile;
  /** Of its tile, or -1 for an image. */
  readonly index: number;
  /** In the map, with its layer's offset. */
  readonly placement: Placement;
  /** At 0, `setTile` has removed it. */
  opacity: number;
  readonly object?: MapObject;
  readonly cell?: Cell;
}

/** Tiles below this index are remembered in a table, so that millions of cells are checked quickly. */
const COMMON = 2 ** 16;
const REMEMBERED_EDITS = 512;

/** A layer of any kind. Its cells are drawn first, and then its pictures in order. */
export class Layer implements MapLayer {
  class = '';
  groups: readonly string[] = [];
  visible = true;
  /** For each of its groups, whether it shows when that group does. */
  visibleIn: readonly boolean[] = [];
  opacity = 1;
  /** `0xRRGGBB`. */
  tint = 0xffffff;
  offset: Readonly<Point> = { x: 0, y: 0 };
  parallax: Readonly<Point> = { x: 1, y: 1 };
  /** Where it has parallax: how much it is scaled about the map's origin, and the point of view at which it is not moved. */
  parallaxScale = 1;
  parallaxOrigin: Readonly<Point> = { x: 0, y: 0 };
  blend: Blend = 'normal';
  /** Set if its tiles are cut off outside a rectangle. */
  clip: Box | undefined;
  /** For an IntGrid with no tileset: its colours, which are drawn only if it is asked for by name. */
  swatches: Layer | undefined;
  properties = NO_PROPERTIES;
  objects: readonly MapObject[] = [];

  readonly cells = new Cells();
  /** How many of those have been set since it was read, and the last of them, oldest first. */
  edits = 0;
  readonly lastEdits: Cell[] = [];
  /** The numbers of an IntGrid. */
  readonly values = new Cells();
  readonly pictures: Picture[] = [];
  /** For an image: whether it repeats along x and along y. */
  repeats: readonly [x: boolean, y: boolean] = [false, false];
  /** What the tile of any cell may cover, from that cell's bottom left corner. */
  readonly reach: Box;
  /** The tiles that it has held, and that have several frames. */
  readonly animations = new Set<Tile>();
  /** By cell, the pictures that belong to it, lowest first. */
  private readonly stacks = new Map<number, Picture[]>();

  constructor(
    readonly name: string,
    readonly kind: MapLayer['kind'],
    readonly grid: Grid,
    readonly tiles: Tiles,
  ) {
    this.reach = new Box().set(0, -grid.height, grid.width, 0);
  }

  /** Fills a rectangle of cells with gids, less `bias`. Returns the position in the list of one that has no tile, or -1. */
  fill(left: number, top: number, columns: number, gids: ArrayLike<number>, bias = 0): number {
    const known = new Uint8Array(Math.min(gids.length * 4, COMMON));
    for (let i = 0, last = 0; i < gids.length; i++) {
      const gid = gids[i]! + bias;
      if (gid === last) continue;
      const index = indexOf((last = gid));
      if (!Number.isInteger(gid) || gid < 0 || gid >= 2 ** 32) return i;
      if (index < 0 || known[index] === 1) continue;
      if (!this.admit(index)) return i;
      known[index] = 1;
    }
    this.cells.fill(left, top, columns, gids, bias);
    return -1;
  }

  noteEdit(cell: Cell): void {
    this.edits++;
    if (this.lastEdits.push(cell) > REMEMBERED_EDITS * 2) this.lastEdits.splice(0, REMEMBERED_EDITS);
  }

  addPicture(picture: Picture): void {
    const { cell, tile } = picture;
    this.pictures.push(picture);
    if (tile.frames.length > 1) this.animations.add(tile);
    if (!cell) return;
    const key = keyOf(cell.column, cell.row);
    if (!this.stacks.has(key)) this.stacks.set(key, []);
    this.stacks.get(key)!.push(picture);
  }

  /** The index of a cell's top tile, or -1. */
  tileAt(column: number, row: number): number {
    return this.stacks.get(keyOf(column, row))?.at(-1)?.index ?? indexOf(this.cells.get(column, row));
  }

  /** Removes the pictures that belong to a cell, and returns them. */
  unstack(column: number, row: number): readonly Picture[] {
    const stack = this.stacks.get(keyOf(column, row)) ?? [];
    this.stacks.delete(keyOf(column, row));
    for (const picture of stack) picture.opacity = 0;
    return stack;
  }

  /** Makes room for a tile, however it is flipped. Returns whether there is such a tile. */
  private admit(index: number): boolean {
    const tile = this.tiles.get(index);
    if (!tile) return false;
    if (tile.frames.length > 1) this.animations.add(tile);
    for (const flips of [0, DIAGONAL, THIRD_TURN])
      this.reach.add(new Placement().inCell(tile, flips, 0, 0, this.grid.hexagonal).bounds);
    return true;
  }
}
