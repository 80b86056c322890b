import { checkOptions, rule } from '../validate/rules.js';
import { loadFunction, type Loader, type LoadFunction } from './library.js';
import { TileMapAsset } from './maps/tile-map.js';
import { TEXTURE_RULES, type TextureOptions } from './texture.js';

/** The options of `useTileMap` and `loadTileMap`. */
export interface TileMapOptions extends Pick<TextureOptions, 'filter' | 'mipmaps'> {
  /** Which level of an LDtk project: its identifier or its index. By default, the first. */
  level?: string | number | undefined;
}

const aLevel = /* @__PURE__ */ rule<string | number>(
  'the identifier or the index of a level',
  (value) => typeof value === 'string' || Number.isInteger(value),
);

export const tileMapLoader: Loader<TileMapAsset, TileMapOptions> = {
  edited: true,
  key(options) {
    const rules = { filter: TEXTURE_RULES.filter, mipmaps: TEXTURE_RULES.mipmaps, level: aLevel };
    checkOptions('A tile map', options, rules);
    return `map ${JSON.stringify(options, Object.keys(rules))}`;
  },
  async load(library, url, { level, filter, mipmaps }) {
    const { readMap } = await import('./maps/read.js');
    return new TileMapAsset(await readMap(library, url, { filter, mipmaps }, level));
  },
};

/** Loads a map of Tiled's or a level of LDtk's, with its tilesets. It takes a list too. */
export const loadTileMap: LoadFunction<TileMapAsset, TileMapOptions> = /* @__PURE__ */ loadFunction(tileMapLoader);
