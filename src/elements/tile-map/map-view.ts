import type { CellListener, TileMapAsset } from '../../assets/maps/tile-map.js';
import type { PartSet } from '../../features/parts/part.js';
import type { Transform, TransformSource } from '../../scene/transform.js';
import { LayerView } from './layer-view.js';
import type { MapPart } from './part.js';
import type { ShownLayer } from './shown-layer.js';

/** The parts of a map that one view shows. It follows the map's edits until it is closed. */
export class MapView implements PartSet {
  private readonly views: readonly LayerView[];
  /** Those of all the layers, unless one of those has changed since. */
  private parts: readonly MapPart[] | undefined;

  constructor(
    private readonly map: TileMapAsset | undefined,
    layers: readonly ShownLayer[],
    transform: Transform,
  ) {
    this.views = layers.map((layer) => new LayerView(layer, transform));
    map?.listeners.add(this.onEdit);
  }

  current(): readonly MapPart[] {
    for (const view of this.views) if (view.update()) this.parts = undefined;
    return (this.parts ??= this.views.flatMap(({ parts }) => parts));
  }

  spaceOf({ context }: MapPart): TransformSource | null {
    return this.views.find(({ shown }) => shown === context)!.space;
  }

  close(): void {
    this.map?.listeners.delete(this.onEdit);
  }

  private readonly onEdit: CellListener = (layer, cell) => {
    this.views.find(({ shown }) => shown.layer === layer)?.edit(cell);
  };
}
