// The board that every contender draws: notes in a grid, about 150 of them in view, and what happens in each frame.
import { HEIGHT, WIDTH } from '../page/world.js';

export const NOTE = { width: 80, height: 48, radius: 6, fontSize: 12, across: 96, down: 64 };
export const SHADOW = { y: 2, blur: 3, color: '#00000040' };
export const DOT = { x: 70, y: 10, radius: 4, color: '#e5484d' };
export const CURVE = { d: 'M8 38C24 24 48 48 72 32', width: 2, color: '#3e63dd' };
export const LABEL = { x: 8, y: 6, color: '#1c2024' };
export const [PAPER, FILL, HOVERED] = ['#f1f4fa', '#fff3b0', '#ffd166'];
/** So many of the notes that were added stay. */
export const KEPT = 20;

export function boardOf(count) {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const middle = Math.floor(rows / 2) * columns + Math.floor(columns / 2);
  const noteAt = (i) => ({
    x: (i % columns) * NOTE.across,
    y: Math.floor(i / columns) * NOTE.down,
    // By its place from the middle, so that boards of all sizes look alike.
    label: `Note ${(i % columns) - (middle % columns)}, ${Math.floor(i / columns) - Math.floor(rows / 2)}`,
  });
  return { columns, rows, middle, noteAt, home: { ...noteAt(middle), zoom: 1 } };
}

/** Each gives what differs in a frame, and repeats after 200 of them. */
const turn = (frame) => ((frame % 200) / 200) * 2 * Math.PI;
export const ACTIONS = {
  pan: ({ x, y }, frame) => ({
    view: { x: x + 900 * Math.sin(turn(frame)), y: y + 400 * Math.sin(2 * turn(frame)), zoom: 1 },
  }),
  zoom: ({ x, y }, frame) => ({ view: { x, y, zoom: 2 ** (0.75 - 1.25 * Math.cos(turn(frame))) } }),
  drag: ({ x, y }, frame) => ({ dragged: { x: x + 400 * Math.sin(turn(frame)), y: y + 200 * Math.cos(turn(frame)) } }),
  add: ({ x, y }, frame) => ({
    added: { x: x + 500 * Math.sin(turn(frame) * 3), y: y + 250 * Math.cos(turn(frame)), label: `New ${frame % 200}` },
  }),
  hover: (_, frame) => ({
    pointer: { x: WIDTH * (0.5 + 0.45 * Math.sin(turn(frame) * 3)), y: HEIGHT * (0.5 + 0.45 * Math.cos(turn(frame))) },
  }),
};

/** Makes a scene of a contender, whose `open` gives a function for each field of an action, and `draw`. */
export const boardScene =
  (open) =>
  async (canvas, { count, action }) => {
    const board = boardOf(count);
    const contender = await open(canvas, board, count);
    contender.view(board.home);
    contender.draw();
    return (frame) => {
      for (const [name, value] of Object.entries(ACTIONS[action](board.home, frame))) contender[name](value);
      contender.draw();
    };
  };
