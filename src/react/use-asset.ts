import { use, useRef } from 'react';
import { sharedLibrary, type Loader } from '../assets/library.js';
import { SceneContext } from './context.js';
import { useHost } from './roots.js';

/** One URL gives one asset, and a list gives a list. It suspends while they load, and throws if one fails. */
export interface AssetHook<T, Options> {
  (url: string, options?: Options): T;
  <const Urls extends readonly string[]>(urls: Urls, options?: Options): { -readonly [I in keyof Urls]: T };
}

/** Outside a scene, nothing tells us that a boundary has the error, so a failure is kept for this long. */
const FAILURE_MILLISECONDS = 1000;

export function assetHook<T, Options extends object>(loader: Loader<T, Options>): AssetHook<T, Options> {
  return function useAsset(urls: string | string[], options = {} as Options) {
    const scene = use(SceneContext)?.stage.scene;
    const host = useHost();
    const library = scene?.library ?? host?.library ?? sharedLibrary();
    // A failure must outlast this render: React renders again before it gives up, and would suspend forever.
    const loads = [urls].flat().map((url) => library.request(loader, url, options, true));
    // Past its budget the library lets go of them, and a component that is mounted must not suspend again.
    useRef(loads).current = loads;
    for (const load of loads) scene?.loads.count(load);
    const error = loads.find((load) => load.error)?.error;
    if (error) {
      if (!scene) setTimeout(() => library.forgive(error), FAILURE_MILLISECONDS);
      throw error;
    }
    const pending = loads.filter((load) => load.state === 'pending');
    for (const load of pending) scene?.loads.follow(load);
    if (pending[0]) throw pending[0].settled;
    return Array.isArray(urls) ? loads.map((load) => load.value) : loads[0]!.value;
  } as AssetHook<T, Options>;
}
