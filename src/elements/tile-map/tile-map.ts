import { tileMapLoader } from '../../assets/load-tile-map.js';
import type { Layer } from '../../assets/maps/layer.js';
import { TileMapAsset, type CellListener } from '../../assets/maps/tile-map.js';
import type { TileHit } from '../../assets/maps/types.js';
import { partsFeature } from '../../features/parts/index.js';
import type { PartSource } from '../../features/parts/part.js';
import type { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import { boolean, handler, optional, type ValuesOf } from '../../scene/prop.js';
import type { Ticker } from '../../scene/tickers.js';
import { rule, show } from '../../validate/rules.js';
import { commonProps, type NodeOf, type TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { paintProps, type PaintDefaults, type PaintProps } from '../paint.js';
import { QuadNode } from '../quad-node.js';
import { Source, type SourceProps } from '../source.js';
import { LayerView } from './layer-view.js';
import { ParallaxSpace } from './parallax.js';
import type { MapPart } from './part.js';

export interface TileMapProps extends PaintProps, SourceProps<TileMapAsset>, TreeProps<TileMapNode> {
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
  /** What it shows on top at a point of its own space, within the view. */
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
  ySort: boolean(false, Dirty.Geometry),
  onLoad: handler<[TileMapAsset]>(),
  onError: handler<[Error]>(),
});

/** The props that every quad is written with, or that decide which there are. */
const REBUILDING = /^(layers|ySort|blend|alpha|alphaTest|flash|flashColor|lit|depthTest|depthWrite)$/;

const isChosen = ({ name, groups, visible, visibleIn }: Layer, names: readonly string[] | undefined) =>
  names ? names.includes(name) || groups.some((group, i) => visibleIn[i] && names.includes(group)) : visible;

class TileMapElement extends QuadNode<ValuesOf<ReturnType<typeof tileMapProps>>> implements PartSource, Ticker {
  readonly fitsTo = 'view';
  private readonly source = new Source(this, tileMapLoader, true);
  /** The map that `views` are of, and that it listens to. */
  private shownMap: TileMapAsset | undefined;
  private views: readonly LayerView[] = [];
  /** Those of all the views, unless one of those has changed since. */
  private parts: readonly MapPart[] | undefined;

  get map(): TileMapAsset | undefined {
    return this.source.asset;
  }

  override get overlap(): number {
    return 2;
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
    this.rebuild();
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'src') this.source.follow(this.values.src);
    if (this.map !== this.shownMap || REBUILDING.test(name)) this.rebuild();
  }

  override onAsset(): void {
    this.rebuild();
    const fault = this.faultIn(this.map);
    if (fault) throw this.propError('layers', this.values.layers, fault);
  }

  override onUnmount(): void {
    this.source.drop();
    this.shownMap?.listeners.delete(this.onEdit);
  }

  /** All its quads are in parts. */
  emitQuads(): void {}

  isMisfit(footprint: Footprint): boolean {
    for (const view of this.views) if (view.fit(footprint)) this.parts = undefined;
    return !this.parts;
  }

  partsFor(footprint: Footprint): readonly MapPart[] {
    const fault = !this.source.pending && !this.source.failed && this.faultIn(this.map);
    if (fault) this.reportInvalid('layers', this.values.layers, fault);
    if (this.isMisfit(footprint)) this.parts = this.views.flatMap(({ parts }) => parts);
    return this.parts!;
  }

  get moving(): boolean {
    return this.views.some(({ context }) => context.layer.animated);
  }

  tick(): void {
    const { time } = this.nearestClock;
    for (const { parts } of this.views) {
      for (const part of parts) {
        if (time < part.until) continue;
        part.version++;
        this.markDirty(Dirty.Geometry);
      }
    }
  }

  /** The map's own bounds, and whatever its layers put outside those. An image that repeats adds nothing. */
  override extent(out: Box): Box {
    if (!this.map) return out.clear();
    const { x, y, width, height } = this.map.bounds;
    out.set(x, y, x + width, y + height);
    for (const { context, extent } of this.views) if (!context.layer.repeats.includes(true)) out.add(extent);
    return out;
  }

  override covers(x: number, y: number): boolean {
    return this.tileAt(x, y) !== undefined;
  }

  tileAt(x: number, y: number): TileHit | undefined {
    let [top, foot] = [undefined as TileHit | undefined, -Infinity];
    for (const part of this.views.flatMap(({ parts }) => parts)) {
      const hit = part.foot >= foot && part.hitAt(x, y);
      if (hit) [top, foot] = [hit, part.foot];
    }
    return top;
  }

  override eventFields(x: number, y: number): object {
    const local = this.toLocal(x, y);
    return { tile: this.tileAt(local.x, local.y) };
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
    this.parts = undefined;
    this.views = layers
      .filter((layer) => isChosen(layer, names) && layer.opacity > 0)
      .flatMap((layer) => (layer.swatches && names?.includes(layer.name) ? [layer.swatches, layer] : layer))
      .map((layer) => {
        const isFixed = layer.parallax.x === 1 && layer.parallax.y === 1;
        const space = isFixed ? null : new ParallaxSpace(this, layer);
        return new LayerView({ node: this, layer, space, ySort, reversed });
      });
    if (this.moving) this.scene.animate(this);
  }

  private readonly onEdit: CellListener = (layer, cell, removed) => {
    if (this.views.find(({ context }) => context.layer === layer)?.edit(cell, removed)) this.markDirty(Dirty.Geometry);
    if (layer.animated && this.moving) this.scene.animate(this);
  };
}

/** A map from Tiled or LDtk, or one made in code, as its editor shows it. Only what is in view costs anything. */
export const TileMap: SceneElement<TileMapProps> = /* @__PURE__ */ defineElement(
  'TileMap',
  TileMapElement,
  /* @__PURE__ */ tileMapProps(),
  [partsFeature],
);
