// The board as an expert writes it in PixiJS: only the notes in view exist, and they share geometry and a baked shadow.
import {
  Application,
  Container,
  Graphics,
  GraphicsContext,
  GraphicsPath,
  Sprite,
  Text,
  TextStyle,
  Texture,
} from 'pixi.js';
import { HEIGHT, WIDTH } from '../page/world.js';
import { boardScene, CURVE, DOT, FILL, HOVERED, KEPT, LABEL, NOTE, PAPER, SHADOW } from './board.js';

const MARGIN = 12;

function shadowTexture() {
  const size = { width: NOTE.width + 2 * MARGIN, height: NOTE.height + 2 * MARGIN };
  const canvas = Object.assign(document.createElement('canvas'), size);
  const context = Object.assign(canvas.getContext('2d'), { filter: `blur(${SHADOW.blur}px)`, fillStyle: SHADOW.color });
  context.roundRect(MARGIN, MARGIN, NOTE.width, NOTE.height, NOTE.radius);
  context.fill();
  return Texture.from(canvas);
}

const batched = (context) => Object.assign(context, { batchMode: 'batch' });

export const board = boardScene(async (canvas, { columns, rows, middle, noteAt }, count) => {
  const app = new Application();
  await app.init({ canvas, width: WIDTH, height: HEIGHT, background: PAPER, autoStart: false, preference: 'webgl' });
  const shadow = shadowTexture();
  const box = batched(new GraphicsContext().roundRect(0, 0, NOTE.width, NOTE.height, NOTE.radius).fill('white'));
  const marks = batched(
    new GraphicsContext()
      .circle(DOT.x, DOT.y, DOT.radius)
      .fill(DOT.color)
      .path(new GraphicsPath(CURVE.d))
      .stroke({ color: CURVE.color, width: CURVE.width, cap: 'round' }),
  );
  const style = new TextStyle({ fontFamily: 'sans-serif', fontSize: NOTE.fontSize, fill: LABEL.color });
  const world = app.stage.addChild(
    new Container({ isRenderGroup: true, sortableChildren: true, x: WIDTH / 2, y: HEIGHT / 2 }),
  );
  const shown = new Map();
  const added = [];
  let [resolution, nextOrder, range, hovered] = [1, count, '', undefined];

  function attach({ x, y, label }, zIndex) {
    const paper = new Graphics({ context: box, tint: FILL, eventMode: 'static' });
    const text = new Text({ text: label, style, x: LABEL.x, y: LABEL.y, resolution });
    const children = [
      new Sprite({ texture: shadow, x: -MARGIN, y: SHADOW.y - MARGIN }),
      paper,
      text,
      new Graphics(marks),
    ];
    return Object.assign(world.addChild(new Container({ x, y, zIndex, children })), { text });
  }

  function cull({ x, y, zoom }) {
    const span = (at, half, step, most) => [
      Math.max(Math.floor((at - half / zoom) / step), 0),
      Math.min(Math.floor((at + half / zoom + MARGIN) / step), most - 1),
    ];
    const [[left, right], [top, bottom]] = [
      span(x, WIDTH / 2, NOTE.across, columns),
      span(y, HEIGHT / 2, NOTE.down, rows),
    ];
    if (range === (range = [left, right, top, bottom].join())) return;
    const wanted = new Set();
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) wanted.add(row * columns + column);
    for (const [i, note] of shown) if (!wanted.has(i) && shown.delete(i)) note.destroy({ children: true });
    for (const i of wanted) if (i < count && !shown.has(i)) shown.set(i, attach(noteAt(i), i));
  }

  return {
    view(view) {
      world.pivot.set(view.x, view.y);
      world.scale.set(view.zoom);
      const old = resolution;
      resolution = 2 ** Math.ceil(Math.log2(view.zoom));
      cull(view);
      if (resolution !== old) for (const { text } of shown.values()) text.resolution = resolution;
    },
    dragged: ({ x, y }) => shown.get(middle).position.set(x, y),
    added(note) {
      if (added.push(attach(note, nextOrder++)) > KEPT) added.shift().destroy({ children: true });
    },
    pointer({ x, y }) {
      const { rootBoundary } = app.renderer.events;
      rootBoundary.rootTarget = app.stage;
      if (hovered) hovered.tint = FILL;
      if ((hovered = rootBoundary.hitTest(x, y))) hovered.tint = HOVERED;
    },
    draw: () => app.render(),
  };
});
