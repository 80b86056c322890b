import { Bitmap } from '../../assets/bitmap.js';
import { indexOf } from '../../assets/maps/cells.js';
import type { Layer } from '../../assets/maps/layer.js';
import type { Tile } from '../../assets/maps/tiles.js';
import type { TileHit } from '../../assets/maps/types.js';
import { pixelsOf } from '../../assets/pixels.js';
import { frameOf } from '../../assets/texture.js';
import type { Rgba } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import type { QuadSink } from '../../scene/quad.js';
import { average } from '../../scene/texels.js';
import { BEHIND, MapPart, type LayerContext } from './part.js';

// Where cells are as small as pixels, there are too many for a quad each. A layer is then drawn as blocks of texels,
// each with the mean colour of its cells, so that the cost still follows the screen.

/** In texels. */
export const BLOCK_SIDE = 128;

const means = /* @__PURE__ */ new WeakMap<Tile, Rgba>();

/** Premultiplied, and spread over a cell, so that a small picture covers little of it. */
function meanOf(tile: Tile, { grid }: Layer): Rgba {
  if (!means.has(tile)) {
    const { x, y, width, height, fullWidth, fullHeight } = frameOf(tile.texture);
    const size = tile.size ?? tile.texture;
    const pixels = pixelsOf(tile.texture.bitmap);
    const [red, green, blue, alpha] = pixels
      ? average(pixels, new Box().set(x, y, x + width, y + height), true)
      : [0, 0, 0, 0];
    const area = (size.width * size.height * width * height) / (fullWidth * fullHeight);
    const share = Math.min(area / (grid.stepWidth * grid.lineHeight), 1 / alpha);
    means.set(tile, [red * share || 0, green * share || 0, blue * share || 0, alpha * share || 0]);
  }
  return means.get(tile)!;
}

/** A square of texels, each `scale` steps wide and `scale` lines high. */
export class OverviewBlock extends MapPart {
  readonly bounds: Box;
  private painted: { version: number; bitmap: Bitmap } | undefined;

  constructor(
    context: LayerContext,
    private readonly scale: number,
    private readonly firstLine: number,
    private readonly firstStep: number,
  ) {
    super(context, BEHIND);
    const { grid, offset } = context.layer;
    const left =
      offset.x + (grid.startOf(0) + grid.startOf(1) + grid.width - grid.stepWidth) / 2 + firstStep * grid.stepWidth;
    const top = offset.y + (grid.height - grid.lineHeight) / 2 + firstLine * grid.lineHeight;
    this.bounds = new Box().set(
      left,
      top,
      left + BLOCK_SIDE * scale * grid.stepWidth,
      top + BLOCK_SIDE * scale * grid.lineHeight,
    );
  }

  protected emit(sink: QuadSink): void {
    const { left, top, right, bottom } = this.bounds;
    if (this.painted?.version !== this.version) this.painted = { version: this.version, bitmap: this.paint() };
    sink.quad.setImage(this.painted.bitmap, left, top, right, bottom);
    sink.add();
  }

  protected find(x: number, y: number): TileHit | undefined {
    const hit = this.hitOn(x, y);
    return hit.tile < 0 ? undefined : hit;
  }

  /** A texel of many cells is the mean of four of them, which lie on different lines and at different steps. */
  private paint(): Bitmap {
    const { scale, firstLine, firstStep } = this;
    const { layer } = this.context;
    const { grid, cells, tiles } = layer;
    const data = new Uint8ClampedArray(BLOCK_SIDE * BLOCK_SIDE * 4);
    const samples = scale === 1 ? [[0, 0] as const] : samplesOf(scale);
    const known = new Map<number, Rgba>();
    const sum = new Float64Array(4);
    for (let texel = 0; texel < BLOCK_SIDE * BLOCK_SIDE; texel++) {
      sum.fill(0);
      for (const [across, down] of samples) {
        const line = firstLine + Math.floor(texel / BLOCK_SIDE) * scale + down;
        const { column, row } = grid.cellOf(line, firstStep + (texel % BLOCK_SIDE) * scale + across);
        const index = indexOf(cells.get(column, row));
        if (index < 0) continue;
        if (!known.has(index)) known.set(index, meanOf(tiles.get(index)!, layer));
        const mean = known.get(index)!;
        for (let i = 0; i < 4; i++) sum[i]! += mean[i]!;
      }
      for (let i = 0; i < 4; i++) data[texel * 4 + i] = (sum[i]! * 255) / samples.length;
    }
    const sampling = { filter: 'linear', premultiplied: true } as const;
    return new Bitmap(
      { data, width: BLOCK_SIDE, height: BLOCK_SIDE },
      sampling,
      `The overview of layer "${layer.name}"`,
    );
  }
}

/** One in each quarter of a square, at odd and even places, so that a chequered floor comes out even. */
function samplesOf(side: number): (readonly [number, number])[] {
  const [near, far] = [Math.floor(side / 8) * 2, side - 1 - Math.floor(side / 8) * 2];
  return [
    [near, near],
    [far, near],
    [near, far],
    [far, far],
  ];
}
