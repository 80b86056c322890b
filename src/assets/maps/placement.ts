import { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { DIAGONAL, FLIP_X, FLIP_Y, THIRD_TURN } from './cells.js';
import type { Tile } from './tiles.js';

/** Where a tile's picture lies: its centre, and the vectors along its top edge (`a`) and down its left edge (`b`). */
export class Placement {
  x = 0;
  y = 0;
  ax = 0;
  ay = 0;
  bx = 0;
  by = 0;

  get bounds(): Box {
    const across = (Math.abs(this.ax) + Math.abs(this.bx)) / 2;
    const down = (Math.abs(this.ay) + Math.abs(this.by)) / 2;
    return new Box().set(this.x - across, this.y - down, this.x + across, this.y + down);
  }

  /** Stands a tile on a cell's bottom left corner, with the flips of a gid. */
  inCell(tile: Tile, gid: number, left: number, bottom: number, hexagonal: boolean): this {
    const { width, height } = tile.size ?? tile.texture;
    return this.inBox(tile, gid, left, bottom, width, height, hexagonal);
  }

  /** The same at any size. */
  inBox(tile: Tile, gid: number, left: number, bottom: number, width: number, height: number, hexagonal = false): this {
    const { texture, offset } = tile;
    let scaleX = width / texture.width || 0;
    let scaleY = height / texture.height || 0;
    if (tile.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
    const across = tile.keepsAspect ? texture.width * scaleX : width;
    const down = tile.keepsAspect ? texture.height * scaleY : height;
    const signX = gid & FLIP_X ? -1 : 1;
    const signY = gid & FLIP_Y ? -1 : 1;
    const swaps = !hexagonal && (gid & DIAGONAL) !== 0;
    this.x = left + (swaps ? height : width) / 2 + (offset.x && offset.x * scaleX);
    this.y = bottom - (swaps ? width : height) / 2 + (offset.y && offset.y * scaleY);
    this.ax = swaps ? 0 : across * signX;
    this.ay = swaps ? across * signY : 0;
    this.bx = swaps ? down * signX : 0;
    this.by = swaps ? 0 : down * signY;
    const sixths = hexagonal ? (gid & DIAGONAL ? 1 : 0) + (gid & THIRD_TURN ? 2 : 0) : 0;
    return this.turn((sixths * Math.PI) / 3, this.x, this.y);
  }

  /** Turns it clockwise around a point. */
  turn(angle: number, x: number, y: number): this {
    if (angle === 0) return this;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turned = (across: number, down: number) => [across * cos - down * sin, across * sin + down * cos] as const;
    const [fromX, fromY] = turned(this.x - x, this.y - y);
    [this.x, this.y] = [x + fromX, y + fromY];
    [this.ax, this.ay] = turned(this.ax, this.ay);
    [this.bx, this.by] = turned(this.bx, this.by);
    return this;
  }

  /** Where a point is in the picture, from 0 to 1, or `null` if it is outside. */
  locate(x: number, y: number): Point | null {
    const area = this.ax * this.by - this.ay * this.bx;
    const across = ((x - this.x) * this.by - (y - this.y) * this.bx) / area + 0.5;
    const down = ((y - this.y) * this.ax - (x - this.x) * this.ay) / area + 0.5;
    return across >= 0 && across < 1 && down >= 0 && down < 1 ? { x: across, y: down } : null;
  }
}
