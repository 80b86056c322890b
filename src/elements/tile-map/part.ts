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
  readonly space: SceneNode | null;
  readonly ySort: boolean;
  /** Whether lines are drawn from the right, and whether from the bottom. */
  readonly reversed: readonly [x: boolean, y: boolean];
}

/** The foot of what lies behind all else in a map that is sorted by y. */
export const BEHIND = -1e6;

/** Some of the quads of one layer. */
export abstract class MapPart implements QuadPart {
  version = 0;
  /** When one of its animated tiles next changes. */
  until = Infinity;
  abstract readonly bounds: Box;

  constructor(
    protected readonly context: LayerContext,
    private readonly bottom: number,
  ) {}

  /** Adds its quads, which have the layer's tint and opacity by now. */
  protected abstract emit(sink: QuadSink): void;
  /** `x` and `y` are in the layer's space, and within `bounds`. */
  protected abstract find(x: number, y: number): TileHit | undefined;

  get foot(): number {
    return this.context.ySort ? this.bottom : 0;
  }

  get blend(): Blend {
    return this.context.layer.blend;
  }

  get space(): SceneNode | null {
    return this.context.space;
  }

  emitQuads(sink: QuadSink): void {
    const { tint, opacity } = this.context.layer;
    sink.quad.color = multiplyRgb(sink.quad.color, tint);
    sink.quad.opacity = opacity;
    this.until = Infinity;
    this.emit(sink);
  }

  covers(x: number, y: number): boolean {
    return this.hitAt(x, y) !== undefined;
  }

  /** What it has at a point of the map. */
  hitAt(x: number, y: number): TileHit | undefined {
    const { space } = this;
    const { clip } = this.context.layer;
    const [ownX, ownY] = space ? [(x - space.x) / space.values.scale, (y - space.y) / space.values.scale] : [x, y];
    return this.bounds.contains(ownX, ownY) && clip?.contains(ownX, ownY) !== false ? this.find(ownX, ownY) : undefined;
  }

  /** A tile's picture as it is now. */
  protected textureOf(tile: Tile): Texture {
    if (tile.frames.length === 0) return tile.texture;
    const { texture, until } = tile.frameAt(this.context.node.nearestClock.time);
    this.until = Math.min(this.until, until);
    return texture;
  }

  /** The hit on the cell at a point. */
  protected hitOn(x: number, y: number): TileHit {
    const { layer } = this.context;
    const cell = layer.grid.cellAt(x - layer.offset.x, y - layer.offset.y);
    return { layer: layer.name, ...cell, tile: layer.tileAt(cell.column, cell.row) };
  }
}
