// The node editor's picture in plain PixiJS. It shares what it can between cards, culls them, and sets their resolution.
import {
  Application,
  Assets,
  CanvasTextMetrics,
  Container,
  FillGradient,
  Graphics,
  GraphicsContext,
  GraphicsPath,
  Sprite,
  Text,
  TextStyle,
  Texture,
  TilingSprite,
} from 'pixi.js';
import { CARD, inputOf, outputOf, sampleDiagram } from '../../stories/editor/diagram';
import { KINDS } from '../../stories/editor/kinds';
import { HEIGHT, range, WIDTH } from '../page/world.js';
import { editorViewAt } from './script.js';

const SHADOW_MARGIN = 24;
/** How far a card and the link into it reach from its top left. */
const REACH = 300;

function shadowTexture() {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: CARD.width + 2 * SHADOW_MARGIN,
    height: CARD.height + 2 * SHADOW_MARGIN,
  });
  const context = Object.assign(canvas.getContext('2d'), { filter: 'blur(6px)', fillStyle: '#1b2a6b48' });
  context.roundRect(SHADOW_MARGIN, SHADOW_MARGIN, CARD.width, CARD.height, 14);
  context.fill();
  return Texture.from(canvas);
}

const faceOf = ({ colors, icon }) =>
  new GraphicsContext()
    .roundRect(0, 0, CARD.width, CARD.height, 14)
    .fill(new FillGradient({ colorStops: colors.map((color, offset) => ({ color, offset })) }))
    .circle(CARD.width, CARD.height / 2, 5)
    .fill('white')
    .stroke({ color: colors[1], width: 2 })
    .translate(16, 18)
    .path(new GraphicsPath(icon))
    .stroke({ color: 'white', width: 2, cap: 'round', join: 'round' });

/** PixiJS has no dashes, so each is a line of its own. */
function dashedLink(from, to, color) {
  const bend = Math.max(Math.abs(to.x - from.x) / 2, 40);
  const cubic = (t, a, b, c, d) => (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t ** 3 * d;
  const line = new Graphics().moveTo(from.x, from.y);
  let [last, length] = [from, 0];
  for (const t of range(401).map((i) => i / 400)) {
    const at = { x: cubic(t, from.x, from.x + bend, to.x - bend, to.x), y: cubic(t, from.y, from.y, to.y, to.y) };
    const wasOn = length % 13 < 7;
    length += Math.hypot(at.x - last.x, at.y - last.y);
    if (wasOn !== length % 13 < 7) line[wasOn ? 'lineTo' : 'moveTo'](at.x, at.y);
    last = at;
  }
  line.context.batchMode = 'batch';
  return line.stroke({ color, width: 2, cap: 'round' });
}

function cutOff(text, style, width) {
  const fits = (part) => CanvasTextMetrics.measureText(part, style).width <= width;
  return [text, ...range(text.length).map((i) => `${text.slice(0, -1 - i).trimEnd()}…`)].find(fits);
}

export async function editor(canvas, { count }) {
  const app = new Application();
  await app.init({
    canvas,
    width: WIDTH,
    height: HEIGHT,
    background: '#f1f4fa',
    autoStart: false,
    preference: 'webgl',
  });
  const { cards, links } = sampleDiagram(count);
  const shadow = shadowTexture();
  const faces = new Map(
    Object.values(KINDS).map((kind) => [kind, Object.assign(faceOf(kind), { batchMode: 'batch' })]),
  );
  const titleStyle = new TextStyle({ fontFamily: 'sans-serif', fontSize: 14, fill: 'white' });
  const labelStyle = new TextStyle({
    fontFamily: 'sans-serif',
    fontSize: 10,
    fontWeight: 'bold',
    letterSpacing: 1,
    fill: 'white',
  });
  const wires = new Map(
    links.map(([from, to]) => [
      to,
      dashedLink(outputOf(cards.get(from)), inputOf(cards.get(to)), KINDS[cards.get(from).kind].colors[1]),
    ]),
  );
  const views = Array.from(cards.values(), ({ id, kind, title, x, y }) => {
    const texts = [
      new Text({ text: KINDS[kind].label.toUpperCase(), style: labelStyle, x: 52, y: 12, alpha: 0.8 }),
      new Text({ text: cutOff(title, titleStyle, CARD.width - 66), style: titleStyle, x: 52, y: 29 }),
    ];
    const children = [
      new Sprite({ texture: shadow, x: -SHADOW_MARGIN, y: 5 - SHADOW_MARGIN }),
      new Graphics(faces.get(KINDS[kind])),
      ...texts,
    ];
    return { card: new Container({ x, y, children }), texts, wire: wires.get(id) };
  });
  const paper = new TilingSprite({
    texture: await Assets.load('editor/dot.svg'),
    x: -48_000,
    y: -48_000,
    width: 96_000,
    height: 96_000,
  });
  const world = new Container({ isRenderGroup: true, x: WIDTH / 2, y: HEIGHT / 2 });
  for (const child of [paper, ...wires.values(), ...views.map(({ card }) => card)]) world.addChild(child);
  app.stage.addChild(world);

  return (frame) => {
    const { x, y, zoom } = editorViewAt(frame);
    const resolution = 2 ** Math.ceil(Math.log2(zoom));
    world.pivot.set(x, y);
    world.scale.set(zoom);
    for (const { card, texts, wire } of views) {
      card.visible =
        (Math.abs(card.x - x) - REACH) * zoom < WIDTH / 2 && (Math.abs(card.y - y) - REACH) * zoom < HEIGHT / 2;
      if (wire) wire.visible = card.visible;
      if (card.visible && texts[0].resolution !== resolution) for (const text of texts) text.resolution = resolution;
    }
    app.render();
  };
}
