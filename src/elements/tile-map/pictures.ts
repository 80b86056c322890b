import type { Picture } from '../../assets/maps/layer.js';
import type { Tile } from '../../assets/maps/tiles.js';
import type { TileHit } from '../../assets/maps/types.js';
import { Box } from '../../math/box.js';
import type { QuadSink } from '../../scene/quad.js';
import { emitPicture } from '../sprite/picture.js';
import { BEHIND, type LayerContext, MapPart } from './part.js';
import { emitTile, isInked } from './tile-quads.js';

/** Pictures are culled and written in runs of this many. */
const RUN_LENGTH = 64;

/** Pictures that follow each other in a layer. */
export class PictureRun extends MapPart {
  readonly bounds: Box;

  constructor(
    context: LayerContext,
    readonly pictures: readonly Picture[],
  ) {
    const bounds = pictures.reduce((box, { placement }) => box.add(placement.bounds), new Box());
    super(context, context.layer.kind === 'image' ? BEHIND : bounds.bottom);
    this.bounds = bounds;
  }

  protected override get tiles(): Tile[] {
    return this.pictures.map(({ tile }) => tile);
  }

  protected emit(sink: QuadSink): void {
    const { opacity } = sink.quad;
    for (const picture of this.pictures) {
      sink.quad.opacity = opacity * picture.opacity;
      if (picture.opacity > 0) emitTile(sink, this.textureOf(picture.tile), picture.placement, this.context.layer.clip);
    }
  }

  protected find(x: number, y: number): TileHit | undefined {
    const top = this.pictures
      .filter(({ tile, placement, opacity }) => opacity > 0 && isInked(this.textureOf(tile), placement, x, y))
      .at(-1);
    return top && { ...this.hitOn(x, y), ...top.cell, tile: top.index, ...(top.object && { object: top.object }) };
  }
}

/** All of a layer's pictures. Where they are sorted by y, each is on its own. */
export function runsOf(context: LayerContext): PictureRun[] {
  const { pictures } = context.layer;
  const length = context.ySort ? 1 : RUN_LENGTH;
  return Array.from(
    { length: Math.ceil(pictures.length / length) },
    (_, i) => new PictureRun(context, pictures.slice(i * length, (i + 1) * length)),
  );
}

/** The image of a layer that repeats, over the part of it that is near the view. */
export class RepeatedImage extends MapPart {
  constructor(
    context: LayerContext,
    readonly bounds: Box,
  ) {
    super(context, BEHIND);
  }

  protected emit(sink: QuadSink): void {
    const { offset, pictures } = this.context.layer;
    const { left, top } = this.bounds;
    const settings = { alpha: true, slice: 0, tile: true, tileOffsetX: offset.x - left, tileOffsetY: offset.y - top };
    emitPicture(sink, pictures[0]!.tile.texture, this.bounds, settings);
  }

  protected find(x: number, y: number): TileHit | undefined {
    const { offset, pictures } = this.context.layer;
    const { tile, placement } = pictures[0]!;
    const inFirst = (at: number, start: number, side: number) => at - Math.floor((at - start) / side) * side;
    const { width, height } = tile.texture;
    return isInked(tile.texture, placement, inFirst(x, offset.x, width), inFirst(y, offset.y, height))
      ? this.hitOn(x, y)
      : undefined;
  }
}
