// The board in LeaferJS, which draws with Canvas 2D and repaints only what has changed. Every note is mounted.
import { Ellipse, Group, Leafer, Path, Rect, Text } from 'leafer-ui';
import { boardScene, CURVE, DOT, FILL, HOVERED, KEPT, LABEL, NOTE, PAPER, SHADOW } from '../apps/board.js';
import { HEIGHT, range, WIDTH } from '../page/world.js';

function noteOf({ x, y, label }) {
  const shadow = { x: 0, y: SHADOW.y, blur: SHADOW.blur * 2, color: SHADOW.color };
  const side = DOT.radius * 2;
  const children = [
    new Rect({ width: NOTE.width, height: NOTE.height, cornerRadius: NOTE.radius, fill: FILL, shadow }),
    new Text({
      x: LABEL.x,
      y: LABEL.y,
      text: label,
      fontFamily: 'sans-serif',
      fontSize: NOTE.fontSize,
      lineHeight: NOTE.fontSize * 1.2,
      fill: LABEL.color,
    }),
    new Ellipse({ x: DOT.x - DOT.radius, y: DOT.y - DOT.radius, width: side, height: side, fill: DOT.color }),
    new Path({ path: CURVE.d, stroke: CURVE.color, strokeWidth: CURVE.width, strokeCap: 'round' }),
  ];
  return new Group({ x, y, children });
}

export const board = boardScene(async (canvas, { middle, noteAt }, count) => {
  const leafer = new Leafer({ view: canvas, width: WIDTH, height: HEIGHT, pixelRatio: 1, fill: PAPER });
  const notes = range(count).map((i) => noteOf(noteAt(i)));
  const world = new Group({ children: notes });
  const added = [];
  let hovered;
  leafer.add(world);
  await new Promise((resolve) => leafer.waitViewReady(resolve));
  return {
    view: ({ x, y, zoom }) => world.set({ x: WIDTH / 2 - x * zoom, y: HEIGHT / 2 - y * zoom, scale: zoom }),
    dragged: (to) => notes[middle].set(to),
    added(note) {
      added.push(noteOf(note));
      world.add(added.at(-1));
      if (added.length > KEPT) added.shift().destroy();
    },
    pointer(point) {
      const { target } = leafer.pick(point) ?? {};
      if (hovered) hovered.fill = FILL;
      if ((hovered = target?.parent?.parent === world ? target.parent.children[0] : undefined)) hovered.fill = HOVERED;
    },
    draw: () => leafer.renderer.render(),
  };
});
