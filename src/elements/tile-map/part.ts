import type { Layer } from '../../assets/maps/layer.js';
import type { Tile } from '../../assets/maps/tiles.js';
import type { TileHit } from '../../assets/maps/types.js';
import type { Texture } from '../../assets/texture.js';
import type { QuadPart } from '../../features/parts/part.js';
import type { Blend } from '../../frame/blend-modes.js';
import type { Box } from '../../math/box.js';
import { multiplyRgb } from '../../math/color.js';
import type { SceneNode } from '../../scene/node.js';
import type { QuadSink } from '../../scene/quad.js';

/** What the parts of one layer of one `<TileMap>` share. */
export interface LayerContext {
  readonly node: SceneNode;
  readonly layer: Layer;
  readonly ySort: boolean;
  /** Whether lines are drawn from the right, and whether from the bottom. */
  readonly reversed: readonly [x: boolean, y: boolean];
}

/** The sort origin of what lies behind all else in a map that is sorted by y. */
export const BEHIND = -1e6;

/** Some of the quads of one layer. */
export abstract class MapPart implements QuadPart {
  version = 0;
  abstract readonly bounds: Box;

  constructor(
    readonly context: LayerContext,
    private readonly bottom: number,
  ) {}

  /** Adds its quads, which have the layer's tint and opacity by now. */
  protected abstract emit(sink: QuadSink): void;
  /** `x` and `y` are in the layer's space, and within `bounds`. */
  protected abstract find(x: number, y: number): TileHit | undefined;

  get sortOrigin(): number {
    return this.context.ySort ? this.bottom : 0;
  }

  get blend(): Blend {
    return this.context.layer.blend;
  }

  emitQuads(sink: QuadSink): void {
    const { tint, opacity } = this.context.layer;
    sink.quad.color = multiplyRgb(sink.quad.color, tint);
    sink.quad.opacity = opacity;
    this.emit(sink);
  }

  covers(x: number, y: number): boolean {
    return this.hitAt(x, y) !== undefined;
  }

  /** What it has at a point of its layer. */
  hitAt(x: number, y: number): TileHit | undefined {
    return this.bounds.contains(x, y) && this.context.layer.clip?.contains(x, y) !== false
      ? this.find(x, y)
      : undefined;
  }

  nextChange(): number {
    const { layer, node } = this.context;
    return layer.animations.size > 0 ? nextChangeOf(this.tiles, node.nearestClock.time) : Infinity;
  }

  /** Those that it shows, and that may be animated. */
  protected get tiles(): readonly Tile[] {
    return [];
  }

  /** A tile's picture as it is now. */
  protected textureOf(tile: Tile): Texture {
    return tile.frames.length === 0 ? tile.texture : tile.frameAt(this.context.node.nearestClock.time).texture;
  }

  /** The hit on the cell at a point. */
  protected hitOn(x: number, y: number): TileHit {
    const { layer } = this.context;
    const cell = layer.grid.cellAt(x - layer.offset.x, y - layer.offset.y);
    return { layer: layer.name, ...cell, tile: layer.tileAt(cell.column, cell.row) };
  }
}

/** The first time after `time` at which one of some tiles turns to another frame. */
export function nextChangeOf(tiles: Iterable<Tile>, time: number): number {
  let next = Infinity;
  for (const tile of tiles) if (tile.frames.length > 1) next = Math.min(next, tile.frameAt(time).until);
  return next;
}
