import { indexOf } from '../../assets/maps/cells.js';
import { Placement } from '../../assets/maps/placement.js';
import type { Tile } from '../../assets/maps/tiles.js';
import type { Cell, TileHit } from '../../assets/maps/types.js';
import type { Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import type { QuadSink } from '../../scene/quad.js';
import { type LayerContext, MapPart } from './part.js';
import { emitTile, isInked } from './tile-quads.js';

/** The cells in a strip. So many quads are one block of their table, which is the least that is ever uploaded. */
export const STRIP_LENGTH = 16;

const placement = /* @__PURE__ */ new Placement();
const NOWHERE = /* @__PURE__ */ new Placement();

/** A run of cells along one line of a layer. */
export class Strip extends MapPart {
  /** Whether it has ever had a tile. Until then it is not drawn. */
  used = false;
  /** How many quads it makes. Spare ones have no area, and let a tile come or go with no change to the batches. */
  private quadCount = 0;
  private spare: Texture | undefined;

  constructor(
    context: LayerContext,
    private readonly line: number,
    /** Its first step. */
    private readonly first: number,
  ) {
    const { grid, offset, cells } = context.layer;
    super(context, offset.y + line * grid.lineHeight + grid.height);
    for (let step = first; step < first + STRIP_LENGTH && !this.used; step++) {
      const { column, row } = grid.cellOf(line, step);
      this.used = cells.get(column, row) !== 0;
    }
  }

  get bounds(): Box {
    const { reach } = this.context.layer;
    const [left, right] = [this.leftOf(this.first), this.leftOf(this.first + STRIP_LENGTH - 1)];
    return new Box().set(left + reach.left, this.floor + reach.top, right + reach.right, this.floor + reach.bottom);
  }

  protected override get tiles(): Tile[] {
    const tiles: Tile[] = [];
    this.forEachTile((tile) => tiles.push(tile));
    return tiles;
  }

  protected emit(sink: QuadSink): void {
    let count = 0;
    this.forEachTile((tile) => {
      const texture = this.textureOf(tile);
      if (!emitTile(sink, texture, placement, this.context.layer.clip)) return;
      this.spare = texture;
      count++;
    });
    if (count > this.quadCount) this.quadCount = this.version === 0 ? count : STRIP_LENGTH;
    for (; count < this.quadCount; count++) emitTile(sink, this.spare!, NOWHERE);
  }

  /** A tile is hit all over its own cell, and outside that where it has ink. */
  protected find(x: number, y: number): TileHit | undefined {
    const under = this.hitOn(x, y);
    let hit: TileHit | undefined;
    this.forEachTile((tile, { column, row }, gid) => {
      if ((column === under.column && row === under.row) || isInked(this.textureOf(tile), placement, x, y))
        hit = { layer: under.layer, column, row, tile: indexOf(gid) };
    });
    return hit;
  }

  /** The y of the bottom of its cells. */
  private get floor(): number {
    const { grid, offset } = this.context.layer;
    return offset.y + this.line * grid.lineHeight + grid.height;
  }

  private leftOf(step: number): number {
    const { grid, offset } = this.context.layer;
    return offset.x + grid.startOf(this.line) + step * grid.stepWidth;
  }

  /** In drawing order. `placement` is that of the tile during each call. */
  private forEachTile(visit: (tile: Tile, cell: Cell, gid: number) => void): void {
    const { line, first, floor } = this;
    const { layer, reversed } = this.context;
    const { grid, cells, tiles } = layer;
    for (let i = 0; i < STRIP_LENGTH; i++) {
      const step = first + (reversed[0] ? STRIP_LENGTH - 1 - i : i);
      const cell = grid.cellOf(line, step);
      const gid = cells.get(cell.column, cell.row);
      const tile = gid === 0 ? undefined : tiles.get(indexOf(gid));
      if (!tile) continue;
      placement.inCell(tile, gid, this.leftOf(step), floor, grid.hexagonal);
      visit(tile, cell, gid);
    }
  }
}
