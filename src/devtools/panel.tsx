import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import type { Stage } from '../runtime/stage.js';
import type { SceneNode } from '../scene/node.js';
import { Overlay } from './overlay.js';
import { lastSectionsOf, type Row } from './report.js';
import { useFrameTime, useItemLimit, usePause } from './watch.js';

const MUTED = '#9aa6cc';
const BAR: CSSProperties = { display: 'flex', gap: 8, alignItems: 'center', margin: '8px 0' };
const PLAIN: CSSProperties = { margin: 0, padding: 0, listStyle: 'none' };
const ROW: CSSProperties = {
  all: 'unset',
  boxSizing: 'border-box',
  outline: 'revert',
  display: 'flex',
  justifyContent: 'space-between',
  gap: 8,
  width: '100%',
  cursor: 'pointer',
  borderRadius: 3,
};

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The frame of one stage. */
export function Panel({ stage, canvas }: { stage: Stage; canvas: HTMLCanvasElement }): ReactNode {
  const [selected, setSelected] = useState<SceneNode | null>(null);
  const [hovered, setHovered] = useState<SceneNode | null>(null);
  const [picking, setPicking] = useState(false);
  const [limit, setLimit] = useState(Infinity);
  const [paused, setPaused] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const sections = lastSectionsOf(stage, selected);
  const time = useFrameTime(stage);
  usePause(stage, paused);
  // The selected row may be far down. Only the list scrolls, and not the page.
  useEffect(() => {
    const row = list.current!.querySelector<HTMLElement>('[aria-expanded=true]')?.parentElement;
    const { scrollTop, clientHeight } = list.current!;
    if (row)
      list.current!.scrollTop = Math.min(
        Math.max(scrollTop, row.offsetTop + row.offsetHeight - clientHeight),
        row.offsetTop,
      );
  }, [selected]);
  useEffect(() => {
    if (!picking) return undefined;
    function cancel(event: KeyboardEvent): void {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      setPicking(false);
      setHovered(null);
    }
    addEventListener('keydown', cancel, true);
    return () => removeEventListener('keydown', cancel, true);
  }, [picking]);
  useItemLimit(stage, limit);
  const { items, captures, textures, gpuBytes } = stage.stats();
  const shown = Math.min(limit, items);

  const renderRow = (row: Row, key: number) => (
    <li key={key} style={{ opacity: (row.rank ?? -1) >= limit ? 0.45 : 1 }}>
      <button
        type="button"
        aria-expanded={row.node === selected}
        style={{
          ...ROW,
          padding: `1px 4px 1px ${4 + row.depth * 12}px`,
          background: row.node === selected ? '#2a3a78' : row.node === hovered ? '#1c2550' : 'none',
        }}
        onClick={() => setSelected(row.node === selected ? null : row.node)}
        onPointerEnter={() => setHovered(row.node)}
        onPointerLeave={() => setHovered(null)}
      >
        <span>
          {row.label}
          {row.owner && <span style={{ color: MUTED }}> in {row.owner}</span>}
        </span>{' '}
        <span style={{ color: MUTED }}>{row.note}</span>
      </button>
      {row.node === selected && (
        <p style={{ margin: '4px 8px', color: '#ffd166', whiteSpace: 'pre-line' }}>{row.reasons().join('\n')}</p>
      )}
    </li>
  );

  return (
    <>
      <div style={{ color: MUTED }}>
        {counted(items, 'item')}, {counted(stage.lastDrawCalls, 'draw call')}, {counted(captures, 'capture')}
        <br />
        {counted(textures, 'texture')}, {(gpuBytes / 2 ** 20).toFixed(1)} MB,{' '}
        {time === undefined ? 'no frame timed' : `${time.toFixed(2)} ms a frame`}
      </div>
      <div style={BAR}>
        <button type="button" aria-pressed={picking} onClick={() => setPicking(!picking)}>
          {picking ? 'Click an item' : 'Pick'}
        </button>
        <button type="button" aria-pressed={paused} onClick={() => setPaused(!paused)}>
          Pause
        </button>
        <button type="button" disabled={!paused} onClick={() => stage.advance(1 / 60)}>
          Step
        </button>
        <input
          type="range"
          aria-label="Items drawn"
          style={{ flex: 1, minWidth: 0 }}
          min={0}
          max={items}
          value={shown}
          onChange={({ target }) => setLimit(Number(target.value) < items ? Number(target.value) : Infinity)}
        />
        {shown} / {items}
      </div>
      <div ref={list} style={{ position: 'relative', overflow: 'auto' }}>
        {sections.map(({ title, rows, count }, i) => (
          <details key={`${title} ${i}`} open>
            <summary style={{ color: '#38e0ff', cursor: 'pointer' }}>{`${title} (${count})`}</summary>
            <ul aria-label={title} style={PLAIN}>
              {rows.map(renderRow)}
              {count > rows.length && <li style={{ color: MUTED }}>and {count - rows.length} more</li>}
            </ul>
          </details>
        ))}
      </div>
      <Overlay
        stage={stage}
        canvas={canvas}
        outlined={hovered ?? selected}
        picking={picking}
        onHover={setHovered}
        onPick={(node) => {
          setSelected(node);
          setHovered(null);
          setPicking(false);
        }}
      />
    </>
  );
}
