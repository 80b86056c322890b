// What a pixel of each kind costs. Each scene covers the canvas `count` times over with one kind of thing.
import { createRoot, createTexture, Group, linearGradient, Light, Path, Rect, Sprite, Text } from 'multiplane';
import { HEIGHT, images, range, WIDTH } from '../page/world.js';

const FULL = { x: WIDTH / 2, y: HEIGHT / 2, width: WIDTH - 40, height: HEIGHT - 40 };
const [FILL, SHADOW] = ['#3e63ddc0', { y: 2, blur: 4, color: '#00000040' }];
const GRADIENT = linearGradient({ stops: ['#3e63ddc0', '#e5484dc0'] });
const BLOB = 'M20 360C20 -90 1260 -90 1260 360S20 810 20 360Z';

const KINDS = {
  sprite: (src) => <Sprite src={src} {...FULL} />,
  // The sprite again, with small things of the dearest kinds beside it in the order.
  company: (src) => (
    <>
      <Sprite src={src} {...FULL} />
      <Path d="M30 30L60 50L90 30" stroke="white" dash={[4, 4]} />
      <Rect x={130} y={40} cornerRadius={6} fill="white" shadow={SHADOW} />
      <Text x={200} y={40} text="Label" stroke="black" />
    </>
  ),
  round: () => <Rect {...FULL} cornerRadius={24} fill={FILL} />,
  path: () => <Path d={BLOB} fill={FILL} />,
  card: () => <Rect {...FULL} cornerRadius={12} fill={GRADIENT} shadow={SHADOW} />,
  tiled: (src) => <Sprite src={src} {...FULL} tile />,
  lit: (src) => <Sprite src={src} {...FULL} lit />,
};

export function pixels(canvas, { count, kind }) {
  const root = createRoot(canvas, {
    width: WIDTH,
    height: HEIGHT,
    pixelRatio: 1,
    antialias: false,
    frameloop: 'manual',
  });
  const src = createTexture(images(1)[0]);
  const all = { current: null };
  const lamps = range(kind === 'lit' ? 24 : 0).map((i) => (
    <Light
      key={i}
      kind="point"
      x={((i % 6) + 0.5) * (WIDTH / 6)}
      y={(Math.floor(i / 6) + 0.5) * (HEIGHT / 4)}
      range={100}
    />
  ));
  root.render(
    <Group ref={all}>
      {lamps}
      {range(count).map((i) => (
        <Group key={i}>{KINDS[kind](src)}</Group>
      ))}
    </Group>,
  );
  return (frame) => {
    all.current.x = frame % 2;
    root.advance(1 / 60);
  };
}
