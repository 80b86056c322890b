import { useCallback, useMemo, useSyncExternalStore } from 'react';
import { useMounted } from './context.js';

/** What `useProgress` gives. */
export interface Progress {
  /** Those that have come, or have failed. */
  readonly loaded: number;
  /** Every file that the scene has asked for so far. One that names others, such as an atlas, counts once. */
  readonly total: number;
}

/** How far the scene's files have loaded, for a loading screen. The component renders again when that changes. */
export function useProgress(): Progress {
  const { progress, progressListeners } = useMounted('useProgress()').stage.scene.loads;
  const subscribe = useCallback(
    (listener: () => void) => {
      progressListeners.add(listener);
      return () => void progressListeners.delete(listener);
    },
    [progressListeners],
  );
  const loaded = useSyncExternalStore(subscribe, () => progress.loaded);
  const total = useSyncExternalStore(subscribe, () => progress.total);
  return useMemo(() => ({ loaded, total }), [loaded, total]);
}
