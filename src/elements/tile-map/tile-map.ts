import { tileMapLoader } from '../../assets/load-tile-map.js';
import type { Layer } from '../../assets/maps/layer.js';
import { type CellListener, TileMapAsset } from '../../assets/maps/tile-map.js';
import type { TileHit } from '../../assets/maps/types.js';
import type { Texture } from '../../assets/texture.js';
import { partsFeature } from '../../features/parts/index.js';
import { PARTS, type PartSet, type PartSource } from '../../features/parts/part.js';
import type { Box } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import { boolean, handler, optional, type ValuesOf } from '../../scene/prop.js';
import type { EventDetail } from '../../scene/roles.js';
import type { Ticker } from '../../scene/tickers.js';
import type { Transform } from '../../scene/transform.js';
import { rule, show } from '../../validate/rules.js';
import { commonProps, type NodeOf, type TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { followNormalMap, type NormalMapProps } from '../normal-map.js';
import { type PaintDefaults, type PaintProps, paintProps } from '../paint.js';
import { QuadNode } from '../quad-node.js';
import { aPicture, Source, type SourceProps } from '../source.js';
import { LayerView } from './layer-view.js';
import { MapView } from './map-view.js';
import { nextChangeOf } from './part.js';
import { ShownLayer } from './shown-layer.js';

export interface TileMapProps extends PaintProps, NormalMapProps, SourceProps<TileMapAsset>, TreeProps<TileMapNode> {
  /** A URL, or a map from `useTileMap`, `loadTileMap` or `createTileMap`. */
  src: string | TileMapAsset;
  /** The names of the layers or groups to draw, which keep the map's order. @default every visible layer */
  layers?: readonly string[] | undefined;
  /**
   * Makes each row of tiles and each tile object an item, keyed by its bottom edge, for a unit with `sort="y"`.
   * @default false
   */
  ySort?: boolean | undefined;
}

export interface TileMapNode extends NodeOf<TileMapProps, PaintDefaults | 'alpha' | 'ySort'> {
  /** The map that it draws, once that has loaded. */
  readonly map: TileMapAsset | undefined;
  /** What it shows on top at a point of its own space. */
  tileAt(x: number, y: number): TileHit | undefined;
}

const aMap = /* @__PURE__ */ rule<string | TileMapAsset>(
  'a URL, or a map from createTileMap(), loadTileMap() or useTileMap()',
  (value) => (typeof value === 'string' && value !== '') || value instanceof TileMapAsset,
);
const someNames = /* @__PURE__ */ rule<readonly string[]>(
  'a list of names',
  (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
);

const tileMapProps = () => ({
  ...commonProps(),
  ...paintProps(),
  src: optional(aMap, Dirty.Geometry),
  layers: optional(someNames, Dirty.Geometry),
  normalMap: optional(aPicture, Dirty.Geometry),
  ySort: boolean(false, Dirty.Geometry),
  onLoad: handler<[TileMapAsset]>(),
  onError: handler<[Error]>(),
});

/** A map is counted as this many layers deep, however little of it is in view. */
const LAYERS = 8;

const isChosen = ({ name, groups, visible, visibleIn }: Layer, names: readonly string[] | undefined) =>
  names ? names.includes(name) || groups.some((group, i) => visibleIn[i] && names.includes(group)) : visible;

class TileMapElement
  extends QuadNode<ValuesOf<ReturnType<typeof tileMapProps>>>
  implements PartSource, EventDetail, Ticker
{
  /** All its quads are in parts. */
  readonly blank = true;
  readonly showsSheets = true;
  declare normals?: Source<Texture>;
  private readonly source = new Source(this, tileMapLoader, true);
  /** The map that `shownLayers` are of, and that it listens to. */
  private shownMap: TileMapAsset | undefined;
  shownLayers: readonly ShownLayer[] = [];
  /** When one of its animated tiles next turns to another frame. */
  private nextChange = 0;

  override get primitiveType(): string {
    return PARTS;
  }

  get map(): TileMapAsset | undefined {
    return this.source.asset;
  }

  override get overlap(): number {
    return LAYERS;
  }

  protected override get composite(): boolean {
    return true;
  }

  override check(): void {
    if (!this.values.src) throw this.propError('src', undefined, aMap.expected);
    const { src } = this.values;
    const fault = this.faultIn(typeof src === 'string' ? undefined : src);
    if (fault) throw this.propError('layers', this.values.layers, fault);
  }

  override onMount(): void {
    this.source.follow(this.values.src);
    followNormalMap(this);
    this.rebuild();
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'src') this.source.follow(this.values.src);
    if (name === 'normalMap') followNormalMap(this);
    if (this.map !== this.shownMap || name === 'layers' || name === 'ySort') this.rebuild();
  }

  override onAsset(): void {
    this.rebuild();
    const fault = this.faultIn(this.map);
    if (fault) throw this.propError('layers', this.values.layers, fault);
  }

  override onUnmount(): void {
    this.source.drop();
    this.normals?.drop();
    this.shownMap?.listeners.delete(this.onEdit);
  }

  emitQuads(): undefined {}

  openParts(transform: Transform): PartSet {
    const fault = !this.source.pending && !this.source.failed && this.faultIn(this.map);
    if (fault) this.reportInvalid('layers', this.values.layers, fault);
    return new MapView(this.shownMap, this.shownLayers, transform);
  }

  get moving(): boolean {
    return this.shownLayers.some(({ layer }) => layer.animations.size > 0);
  }

  tick(): void {
    const { time } = this.nearestClock;
    if (time < this.nextChange) return;
    this.nextChange = Math.min(...this.shownLayers.map(({ layer }) => nextChangeOf(layer.animations, time)));
    this.markDirty(Dirty.Picture);
  }

  /** The map's own bounds, and whatever its layers put outside those. An image that repeats adds nothing. */
  override extent(out: Box): Box {
    if (!this.map) return out.clear();
    const { x, y, width, height } = this.map.bounds;
    out.set(x, y, x + width, y + height);
    for (const { repeats, extent } of this.shownLayers) if (!repeats) out.add(extent);
    return out;
  }

  override inkBounds(out: Box): Box {
    const isUnbounded = this.shownLayers.some(({ repeats, hasParallax }) => repeats || hasParallax);
    return isUnbounded ? out.setEverywhere() : this.extent(out);
  }

  tileAt(x: number, y: number): TileHit | undefined {
    return this.topHit({ x, y }, this.transformOnCanvas());
  }

  eventFields(local: Point, transform: Transform): object {
    return { tile: this.topHit(local, transform) };
  }

  private topHit({ x, y }: Point, transform: Transform): TileHit | undefined {
    const hits = this.shownLayers.flatMap((layer) => new LayerView(layer, transform).hitsAt(x, y));
    return hits.sort((a, b) => a.sortOrigin - b.sortOrigin).at(-1)?.hit;
  }

  private faultIn(map: TileMapAsset | undefined): string | undefined {
    if (!map || !this.values.layers) return undefined;
    const known = new Set(map.layers.flatMap(({ name, groups }) => [...groups, name]));
    const unknown = this.values.layers.find((name) => !known.has(name));
    return unknown === undefined
      ? undefined
      : `The map has no layer ${show(unknown)}. Its layers: ${[...known].map(show).join(', ')}.`;
  }

  private rebuild(): void {
    const { layers: names, ySort } = this.values;
    this.shownMap?.listeners.delete(this.onEdit);
    (this.shownMap = this.map)?.listeners.add(this.onEdit);
    const { layers = [], reversed = [false, false] as const } = this.map?.data ?? {};
    this.shownLayers = layers
      .filter((layer) => isChosen(layer, names) && layer.opacity > 0)
      .flatMap((layer) => (layer.swatches && names?.includes(layer.name) ? [layer.swatches, layer] : layer))
      .map((layer) => new ShownLayer(this, layer, ySort, reversed));
    this.animate();
  }

  private animate(): void {
    this.nextChange = 0;
    if (this.moving) this.scene.animate(this);
  }

  private readonly onEdit: CellListener = (layer, _cell, removed) => {
    const shown = this.shownLayers.find((each) => each.layer === layer);
    if (!shown) return;
    shown.edit(removed);
    this.markDirty(Dirty.Picture);
    this.animate();
  };
}

/** A map from Tiled or LDtk, or one made in code, as its editor shows it. Only what is in view costs anything. */
export const TileMap: SceneElement<TileMapProps> = /* @__PURE__ */ defineElement(
  'TileMap',
  TileMapElement,
  /* @__PURE__ */ tileMapProps(),
  [partsFeature],
);
