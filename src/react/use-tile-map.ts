import { tileMapLoader, type TileMapOptions } from '../assets/load-tile-map.js';
import type { TileMapAsset } from '../assets/maps/tile-map.js';
import { assetHook, type AssetHook } from './use-asset.js';

/** Loads a tile map, or a list of them. It suspends, and throws to an error boundary. */
export const useTileMap: AssetHook<TileMapAsset, TileMapOptions> = /* @__PURE__ */ assetHook(tileMapLoader);
