import type { Layer, Picture } from '../../assets/maps/layer.js';
import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import type { SceneNode } from '../../scene/node.js';
import type { LayerContext } from './part.js';
import { type PictureRun, runsOf } from './pictures.js';

/** How far an image that repeats goes on. */
const ENDLESS = 2 ** 22;

/** One layer as one `<TileMap>` draws it, in any view. */
export class ShownLayer implements LayerContext {
  /** Around all that it may draw, in its own space. */
  readonly extent = new Box();
  readonly runs: readonly PictureRun[];

  constructor(
    readonly node: SceneNode,
    readonly layer: Layer,
    readonly ySort: boolean,
    readonly reversed: LayerContext['reversed'],
  ) {
    this.runs = this.repeats ? [] : runsOf(this);
    this.measure();
  }

  get repeats(): boolean {
    return this.layer.repeats.includes(true);
  }

  get hasParallax(): boolean {
    return this.layer.parallax.x !== 1 || this.layer.parallax.y !== 1;
  }

  /** Call when a cell has changed, with the pictures that it lost. */
  edit(removed: readonly Picture[]): void {
    for (const run of removed.length > 0 ? this.runs : [])
      if (removed.some((picture) => run.pictures.includes(picture))) run.version++;
    this.measure();
  }

  private measure(): void {
    const { grid, cells, reach, offset, repeats, pictures, clip } = this.layer;
    const { empty, left, top, right, bottom } = grid.boxAround(cells.range);
    const extent = this.extent.clear();
    if (!empty) {
      extent.addPoint(offset.x + left + reach.left, offset.y + top + grid.height + reach.top, 0);
      extent.addPoint(offset.x + right - grid.width + reach.right, offset.y + bottom + reach.bottom, 0);
    }
    for (const { bounds } of this.runs) extent.add(bounds);
    if (clip) narrow(extent, clip);
    if (this.repeats) extent.add(pictures[0]!.placement.bounds);
    if (repeats[0]) extent.left = -(extent.right = ENDLESS);
    if (repeats[1]) extent.top = -(extent.bottom = ENDLESS);
  }
}
