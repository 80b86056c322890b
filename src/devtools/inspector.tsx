import { useState, useSyncExternalStore, type CSSProperties, type ReactNode } from 'react';
import type { Root } from '../react/root.js';
import { liveRoots, stages } from '../react/roots.js';
import { Panel } from './panel.js';

export interface InspectorProps {
  /** The root to show. By default, any in the page can be chosen. */
  root?: Root | null | undefined;
  /** Over its own, which fixes it at the top right. */
  style?: CSSProperties | undefined;
}

const FRAME: CSSProperties = {
  position: 'fixed',
  top: 8,
  right: 8,
  zIndex: 2 ** 31 - 1,
  boxSizing: 'border-box',
  width: 330,
  maxHeight: 'calc(100vh - 16px)',
  overflow: 'auto',
  padding: 10,
  border: '1px solid #33406e',
  borderRadius: 8,
  background: '#0d1228',
  color: '#e6ebff',
  colorScheme: 'dark',
  font: '12px/1.5 ui-monospace, monospace',
  textAlign: 'left',
};

const NONE: typeof liveRoots.list = [];

function subscribe(listener: () => void): () => void {
  liveRoots.listeners.add(listener);
  return () => liveRoots.listeners.delete(listener);
}

/** A DOM panel that shows a frame as priorities, passes and items. Put it beside a `<Canvas>`, and not in one. */
export function Inspector({ root, style }: InspectorProps): ReactNode {
  const all = useSyncExternalStore(
    subscribe,
    () => liveRoots.list,
    () => NONE,
  );
  const [chosen, setChosen] = useState<Root>();
  const index = Math.max(
    all.findIndex((live) => live.root === (root ?? chosen)),
    0,
  );
  const live = all[index];
  return (
    <section aria-label="Inspector" style={{ ...FRAME, ...style }}>
      {!root && all.length > 1 && (
        <select aria-label="Canvas" value={index} onChange={({ target }) => setChosen(all[Number(target.value)]!.root)}>
          {all.map((_, i) => (
            <option key={i} value={i}>{`Canvas ${i + 1}`}</option>
          ))}
        </select>
      )}
      {live ? <Panel key={index} stage={stages.get(live.root)!} canvas={live.canvas} /> : 'No canvas is mounted.'}
    </section>
  );
}
