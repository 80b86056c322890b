// The catalogue's two apps, as they are.
import { createRoot } from 'multiplane';
import { Board } from '../../stories/editor/board';
import { sampleDiagram } from '../../stories/editor/diagram';
import { deskOf } from '../../stories/editor/edits';
import { NEW_QUEST } from '../../stories/rpg/quest';
import { Adventure } from '../../stories/rpg/rpg';
import { HEIGHT, WIDTH } from '../page/world.js';
import { editorViewAt, GAME, stickAt } from './script.js';

const OPTIONS = { pixelRatio: 1, antialias: false, frameloop: 'manual' };
const nothing = () => {};

export async function rpg(canvas) {
  const root = createRoot(canvas, { ...OPTIONS, width: GAME.width, height: GAME.height, pixelArt: 'strict' });
  const pad = { axes: [0, 0], buttons: [] };
  navigator.getGamepads = () => [pad];
  root.render(<Adventure hour={GAME.hour} begin={{ ...NEW_QUEST, from: GAME.from, found: ['key'] }} />);
  await root.ready();
  return (frame) => {
    pad.axes[0] = stickAt(frame).x;
    root.advance(1 / 60);
  };
}

export async function editor(canvas, { count }) {
  const root = createRoot(canvas, { ...OPTIONS, width: WIDTH, height: HEIGHT, background: '#f1f4fa' });
  const desk = deskOf(sampleDiagram(count));
  const show = (frame) =>
    root.render(
      <Board desk={desk} dispatch={nothing} view={editorViewAt(frame)} setView={nothing} selecting={false} />,
    );
  show(0);
  await root.ready();
  return (frame) => {
    show(frame);
    root.advance(1 / 60);
  };
}
