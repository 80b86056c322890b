import { Canvas, type Root } from 'multiplane';
import { useReducer, useRef, useState, type CSSProperties } from 'react';
import { flushSync } from 'react-dom';
import type { View } from '../recipes/plumbing/use-pan-zoom';
import { Board } from './board';
import { boxAround, CARD, sampleDiagram } from './diagram';
import { applyEdit, deskOf, selectedCards } from './edits';
import { savePng } from './export';
import { KINDS, type KindName } from './kinds';

const PAPER = '#f1f4fa';
const TOOLBAR: CSSProperties = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  gap: 6,
  padding: 8,
  borderBottom: '1px solid #d5dbea',
  background: 'white',
  color: '#1b2a6b',
  font: '13px sans-serif',
};
const BUTTON: CSSProperties = {
  padding: '6px 10px',
  border: '1px solid #d5dbea',
  borderRadius: 8,
  background: 'white',
  color: 'inherit',
  font: 'inherit',
  cursor: 'pointer',
};

/** The whole editor. It fills its parent. */
export function Editor({ count = 2000, start = { x: 420, y: 230, zoom: 1 } }: { count?: number; start?: View }) {
  const [desk, dispatch] = useReducer(applyEdit, count, (cards) => deskOf(sampleDiagram(cards)));
  const [view, setView] = useState(start);
  const [selecting, setSelecting] = useState(false);
  const root = useRef<Root>(null);
  const frame = useRef<HTMLDivElement>(null);
  /** The selection, or with none, all. */
  const chosen = () => (desk.selected.size > 0 ? selectedCards(desk) : [...desk.cards.values()]);
  const size = () => ({ width: frame.current!.clientWidth, height: frame.current!.clientHeight });

  function fit(): void {
    const { x, y, width, height } = boxAround(chosen(), CARD);
    setView({
      x: x + width / 2,
      y: y + height / 2,
      zoom: Math.min((size().width / width) * 0.9, (size().height / height) * 0.9, 2),
    });
  }

  function save(): void {
    const cards = chosen();
    // The outlines of the selection do not belong in the picture.
    flushSync(() => dispatch({ type: 'deselect' }));
    void savePng(root.current!, size(), view, cards);
  }

  return (
    <div style={{ display: 'grid', gridTemplateRows: 'auto 1fr auto', height: '100%' }}>
      <div role="toolbar" aria-label="Tools" style={TOOLBAR}>
        {(Object.keys(KINDS) as KindName[]).map((kind) => (
          <button
            key={kind}
            style={{ ...BUTTON, borderLeft: `4px solid ${KINDS[kind].colors[1]}` }}
            onClick={() =>
              dispatch({ type: 'add', kind, at: { x: view.x - CARD.width / 2, y: view.y - CARD.height / 2 } })
            }
          >
            + {KINDS[kind].label}
          </button>
        ))}
        <label style={BUTTON}>
          <input
            type="checkbox"
            style={{ margin: '0 4px 0 0', verticalAlign: -2 }}
            checked={selecting}
            onChange={() => setSelecting(!selecting)}
          />{' '}
          Drag selects
        </label>
        <button style={BUTTON} disabled={desk.cards.size === 0} onClick={fit}>
          Fit
        </button>
        <button style={BUTTON} disabled={desk.cards.size === 0} onClick={save}>
          Export PNG
        </button>
        <output style={{ marginLeft: 'auto' }}>
          {desk.selected.size} of {desk.cards.size} selected, {Math.round(view.zoom * 100)}%
        </output>
      </div>
      <div ref={frame} style={{ minHeight: 0 }}>
        <Canvas ref={root} background={PAPER} antialias={false}>
          <Board desk={desk} dispatch={dispatch} view={view} setView={setView} selecting={selecting} />
        </Canvas>
      </div>
      <small style={{ ...TOOLBAR, fontSize: 12 }}>
        Drag a card, its port or the paper. Shift selects with a box, and a double click renames.
      </small>
    </div>
  );
}
