import { useState, useSyncExternalStore, type CSSProperties, type ReactNode } from 'react';
import type { Root } from '../react/root.js';
import { liveRoots, stages } from '../react/roots.js';
import { Panel } from './panel.js';

export interface InspectorProps {
  /** The root to show. @default any in the page can be chosen */
  root?: Root | null | undefined;
  /** Over the panel's own. With no children, that fixes it at the top right. */
  style?: CSSProperties | undefined;
  /** A part of the page. The panel then lies beside or below it, and shows only the canvases in it. */
  children?: ReactNode;
}

const FLOATING: CSSProperties = {
  position: 'fixed',
  top: 8,
  right: 8,
  zIndex: 2 ** 31 - 1,
  maxHeight: 'calc(100vh - 16px)',
};
const SIDE_BY_SIDE: CSSProperties = {
  display: 'flex',
  flexWrap: 'wrap',
  justifyContent: 'center',
  alignItems: 'flex-start',
  gap: 8,
};
const FRAME: CSSProperties = {
  display: 'flex',
  flexDirection: 'column',
  boxSizing: 'border-box',
  width: 330,
  maxWidth: '100%',
  maxHeight: 420,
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

const keys = new WeakMap<Root, number>();
let nextKey = 0;

/** So that no panel's state carries over to another root. */
const keyOf = (root: Root) => keys.get(root) ?? keys.set(root, nextKey++).get(root);

function subscribe(listener: () => void): () => void {
  liveRoots.listeners.add(listener);
  return () => liveRoots.listeners.delete(listener);
}

/** A DOM panel that shows a frame as priorities, passes and items. Put it beside a `<Canvas>` or around one. */
export function Inspector({ root, style, children }: InspectorProps): ReactNode {
  const inPage = useSyncExternalStore(
    subscribe,
    () => liveRoots.list,
    () => NONE,
  );
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  const [folded, setFolded] = useState(false);
  const all = children === undefined ? inPage : inPage.filter(({ canvas }) => holder?.contains(canvas));
  const [chosen, setChosen] = useState<Root>();
  const live = all.find((each) => each.root === (root ?? chosen)) ?? (root ? undefined : all[0]);
  const panel = (
    <section
      aria-label="Inspector"
      style={{ ...FRAME, ...(children === undefined && FLOATING), ...(folded && { width: 'auto' }), ...style }}
    >
      <button
        type="button"
        style={{ all: 'unset', outline: 'revert', cursor: 'pointer', fontWeight: 'bold' }}
        onClick={() => setFolded(!folded)}
      >
        {folded ? 'Show inspector' : 'Hide inspector'}
      </button>
      {!folded && !root && all.length > 1 && (
        <select
          aria-label="Canvas"
          value={all.indexOf(live!)}
          onChange={({ target }) => setChosen(all[Number(target.value)]!.root)}
        >
          {all.map((_, i) => (
            <option key={i} value={i}>{`Canvas ${i + 1}`}</option>
          ))}
        </select>
      )}
      {!folded &&
        (live ? (
          <Panel key={keyOf(live.root)} stage={stages.get(live.root)!} canvas={live.canvas} />
        ) : (
          'No canvas is mounted.'
        ))}
    </section>
  );
  if (children === undefined) return panel;
  return (
    <div style={SIDE_BY_SIDE}>
      <div ref={setHolder} style={{ flex: '1 1 auto', minWidth: 'min(100%, 400px)' }}>
        {children}
      </div>
      {panel}
    </div>
  );
}
