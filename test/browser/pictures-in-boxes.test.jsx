// A sprite's `fit`, `cornerRadius` and `shadow`.
import {
  AnimatedSprite,
  Camera,
  createShader,
  createTexture,
  Group,
  loadAtlas,
  Mask,
  Sprite,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { bothPixels } from '../support/filters.jsx';
import {
  difference,
  expectPixel,
  freshRoot,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
  shownOn,
} from '../support/pixels.js';

const range = (count) => [...Array(count).keys()];
const SIZE = { width: 64, height: 64 };
const ON_WHITE = { ...SIZE, background: 'white' };
const middle = { x: 32, y: 32 };

function context2d(width, height, draw) {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  draw(context);
  return context;
}

/** A ring with a wedge cut out, which is not the same mirrored or turned. */
const ring = context2d(32, 32, (context) => {
  Object.assign(context, { strokeStyle: 'red', lineWidth: 7 }).arc(16, 16, 11, 0.2, 5);
  context.stroke();
}).canvas;
const sticker = createTexture(ring);

/** Canvas 2D's picture on white, about the middle. Browsers' blurs are up to 9% apart, so the Gaussian is summed here. */
function byCanvas({ x = 0, y = 0, blur = 0, color = 'black' }, draw) {
  const drawnAt = (left, top) => context2d(64, 64, (context) => (context.translate(left, top), draw(context)));
  const shadow = drawnAt(32 + x, 32 + y);
  const image = shadow.getImageData(0, 0, 64, 64);
  const weights = range(64).map((distance) => (distance ? Math.exp(-((distance / blur) ** 2) / 2) : 1));
  const total = weights.reduce((sum, weight) => sum + 2 * weight, -1);
  const blurRowsIntoColumns = (alphas) =>
    alphas.map(
      (_, i) =>
        range(64).reduce((sum, j) => sum + alphas[(i % 64) * 64 + j] * weights[Math.abs(j - (i >> 6))], 0) / total,
    );
  const alphas = blurRowsIntoColumns(blurRowsIntoColumns(range(64 * 64).map((i) => image.data[i * 4 + 3])));
  alphas.forEach((alpha, i) => (image.data[i * 4 + 3] = alpha));
  shadow.putImageData(image, 0, 0);
  Object.assign(shadow, { globalCompositeOperation: 'source-in', fillStyle: color }).resetTransform();
  shadow.fillRect(0, 0, 64, 64);
  return context2d(64, 64, (context) => {
    Object.assign(context, { fillStyle: 'white' }).fillRect(0, 0, 64, 64);
    for (const layer of [shadow, drawnAt(32, 32)]) context.drawImage(layer.canvas, 0, 0);
  }).getImageData(0, 0, 64, 64);
}

async function turnedAndTrimmed() {
  const sheet = context2d(32, 32, (context) => {
    context.setTransform(0, 1, -1, 0, 32, 0);
    context.drawImage(ring, 0, 0);
  });
  const frame = {
    frame: { x: 0, y: 0, w: 32, h: 32 },
    rotated: true,
    spriteSourceSize: { x: 6, y: 2 },
    sourceSize: { w: 40, h: 40 },
  };
  serve({ 'ring.json': { frames: { ring: frame } }, 'ring.png': await png(sheet.getImageData(0, 0, 32, 32)) });
  return (await loadAtlas('ring.json')).frame('ring');
}

describe('fit', () => {
  const wide = createTexture(drawing('rrggbbww'), { filter: 'nearest' }).crop(0, 0, 8, 1);
  const strip = createTexture(drawing('rgbw rgbw'), { filter: 'nearest' });

  test.each([
    ['fill', 4, 4, 'rgbw rgbw rgbw rgbw'],
    ['contain', 4, 4, '.... rgbw rgbw ....'],
    ['cover', 4, 4, 'ggbb ggbb ggbb ggbb'],
    ['cover', -4, 4, 'bbgg bbgg bbgg bbgg'],
    ['contain', -4, 4, '.... wbgr wbgr ....'],
  ])('%s in %i x %i', (fit, width, height, wanted) => {
    const sprite = <Sprite src={strip} x={2} y={2} {...{ fit, width, height }} />;
    expect(lettersOf(bothPixels(sprite, { width: 4, height: 4 }))).toBe(wanted);
  });

  test('cuts a frame, and keeps the box for bounds', () => {
    const ref = createRef();
    const root = sharedRoot({ width: 6, height: 1 });
    root.render(<Sprite ref={ref} src={wide} x={1} anchor={0} width={4} height={1} fit="cover" />);
    expect(lettersOf(pixelsOf(root))).toBe('.ggbb.');
    Object.assign(ref.current, { fit: 'contain', height: 8 });
    expect(ref.current.getBounds()).toEqual({ x: 1, y: 0, width: 4, height: 8 });
    expect([root.hitTest(2, 0.5).length, root.hitTest(2, 4).length]).toEqual([0, 1]);
  });

  test('draws a large photo from a small copy', () => {
    const photo = context2d(3000, 1000, (context) => {
      for (const [i, fillStyle] of ['red', 'lime', 'blue'].entries())
        Object.assign(context, { fillStyle }).fillRect(i * 1000, 0, 1000, 1000);
    });
    const root = freshRoot(ON_WHITE);
    const card = { ...middle, width: 40, height: 40, fit: 'cover', cornerRadius: 8, shadow: { y: 4, blur: 2 } };
    root.render(<Sprite src={createTexture(photo.canvas)} {...card} />);
    const { at } = pixelsOf(root);
    for (const x of [14, 32, 49]) expectPixel(at(x, 32), [0, 255, 0]);
    expectPixel(at(32, 55), [102, 102, 102], 4);
    expect(root.stats().gpuBytes).toBeLessThan(2e6);
  });
});

describe('cornerRadius', () => {
  const quilt = paintTexture(8, 8, (x, y) => [x * 30, y * 30, 200, 255]);
  const same = createShader('vec4 shade(vec2 at) { return picture(at); }');

  /** The share of a pixel that a box of 40 x 30 about the middle covers, by the distance of its centre. */
  function shareOf(radii, x, y) {
    const [right, below] = [x + 0.5 > 32, y + 0.5 > 32];
    const radius = radii[below ? (right ? 2 : 3) : right ? 1 : 0];
    const [across, down] = [Math.abs(x - 31.5) - 20 + radius, Math.abs(y - 31.5) - 15 + radius];
    return across > 0 && down > 0 ? Math.min(Math.max(radius - Math.hypot(across, down) + 0.5, 0), 1) : 1;
  }

  test.each([
    ['a picture', { src: quilt }],
    ['white', { color: 'gold' }],
    ['a mirrored picture', { src: quilt, width: -40 }],
    ['a cover', { src: quilt, fit: 'cover' }],
    ['tiles', { src: quilt, tile: true, tileOffsetX: 3 }],
    ['a nine-slice', { src: quilt, slice: 3 }],
    ['a shader', { src: quilt, shader: same() }],
  ])('cuts %s', (_, props) => {
    const radii = [12, 0, 15, 5];
    const sprite = (cornerRadius) => <Sprite {...middle} width={40} height={30} {...{ ...props, cornerRadius }} />;
    const square = renderPixels(sprite(0), SIZE);
    const round = (props.shader ? renderPixels : bothPixels)(sprite(radii), SIZE);
    const data = square.data.map((value, i) => (i % 4 < 3 ? value * shareOf(radii, (i >> 2) % 64, i >> 8) : value));
    expect(difference(round, { ...SIZE, data })).toBeLessThanOrEqual(1);
  });

  test('that is too large makes a circle, whose edge is a pixel wide at any zoom', () => {
    const circle = (size) => <Sprite {...middle} width={size} scale={40 / size} cornerRadius={999} />;
    expect(difference(bothPixels(circle(4), SIZE), bothPixels(circle(400), SIZE))).toBeLessThanOrEqual(1);
    const area = renderPixels(circle(4), SIZE).data.reduce((sum, value, i) => sum + (i % 4 ? 0 : value / 255), 0);
    expect(area).toBeCloseTo(Math.PI * 400, -1);
  });

  test('with alpha off has a hard edge, and hides nothing outside it', () => {
    const { at, data } = bothPixels(
      <>
        <Sprite {...middle} z={1} width={40} alpha={false} cornerRadius={20} />
        <Sprite {...middle} width={64} alpha={false} color="red" />
      </>,
      SIZE,
    );
    expect([at(13, 13), at(32, 32)]).toEqual([
      [255, 0, 0, 255],
      [255, 255, 255, 255],
    ]);
    expect(new Set(data)).toEqual(new Set([0, 255]));
  });

  test('shapes what the pointer hits, and what a mask shows', () => {
    const root = sharedRoot(SIZE);
    const disc = <Sprite {...middle} width={40} cornerRadius={20} />;
    root.render(disc);
    expect([root.hitTest(14, 14).length, root.hitTest(20, 20).length]).toEqual([0, 1]);
    const masked = renderPixels(
      <Mask shape={disc}>
        <Sprite {...middle} width={64} />
      </Mask>,
      SIZE,
    );
    expect(difference(masked, renderPixels(disc, SIZE))).toBeLessThanOrEqual(1);
  });
});

describe('shadow', () => {
  const shadows = [
    { x: 5, y: -3 },
    { x: -4, y: 6, blur: 1.5, color: '#0066ffc0' },
    { y: 2, blur: 5 },
  ];

  test.each(shadows)('%j follows the alpha, as in Canvas 2D', (shadow) => {
    const ours = bothPixels(<Sprite src={sticker} {...middle} shadow={shadow} />, ON_WHITE);
    const wanted = byCanvas(shadow, (context) => context.drawImage(ring, -16, -16));
    expect(difference(ours, wanted)).toBeLessThanOrEqual(shadow.blur ? 10 : 2);
  });

  test.each(shadows)('%j of a mirrored frame that is turned and trimmed', async (shadow) => {
    const ours = bothPixels(
      <Sprite src={await turnedAndTrimmed()} {...middle} width={-40} shadow={shadow} />,
      ON_WHITE,
    );
    const wanted = byCanvas(shadow, (context) => {
      context.scale(-1, 1);
      context.drawImage(ring, -14, -18);
    });
    expect(difference(ours, wanted)).toBeLessThanOrEqual(shadow.blur ? 10 : 2);
  });

  test.each([
    [48, 40, 1],
    [48, 8, 2],
    [10, 10, 4],
  ])('of an opaque %i x %i, blurred by %i, is that of its box', (width, height, blur) => {
    const shadow = { x: 2, y: 3, blur };
    const normal = (z) => 1 / (1 + Math.exp(-z * (1.5976 + 0.070566 * z * z)));
    const share = (at, half) => normal((at + half) / blur) - normal((at - half) / blur);
    for (const props of [{ src: paintTexture(2, 2, () => [255, 0, 0, 255]) }, { src: sticker, alpha: false }, {}]) {
      const { at } = bothPixels(<Sprite {...middle} {...{ width, height, shadow, ...props }} />, ON_WHITE);
      for (const [x, y] of range(64 * 64).map((i) => [i % 64, i >> 6])) {
        if (Math.abs(x - 31.5) < width / 2 && Math.abs(y - 31.5) < height / 2) continue;
        const level = 255 * (1 - share(x - 33.5, width / 2) * share(y - 34.5, height / 2));
        expectPixel(at(x, y), [level, level, level], 5);
      }
    }
  });

  test('has round corners, and takes no tint, flash or light from its sprite', () => {
    const shadow = { x: 30, color: 'blue' };
    const paint = { color: 'red', flash: 0.5, flashColor: 'lime', lit: true };
    const { at } = bothPixels(
      <Sprite x={16} y={32} width={24} cornerRadius={12} {...{ shadow, ...paint }} />,
      ON_WHITE,
    );
    expectPixel(at(46, 32), [0, 0, 255]);
    expectPixel(at(35, 21), [255, 255, 255]);
  });

  test('fades with its sprite, and as one picture with it in a Translucent', () => {
    const sprite = (opacity) => <Sprite {...middle} width={20} color="red" shadow={{ x: 10 }} opacity={opacity} />;
    const own = bothPixels(sprite(0.5), ON_WHITE);
    expectPixel(own.at(47, 32), [128, 128, 128]);
    expectPixel(own.at(37, 32), [191, 64, 64]);
    expectPixel(bothPixels(<Translucent opacity={0.5}>{sprite(1)}</Translucent>, ON_WHITE).at(37, 32), [255, 128, 128]);
  });

  test('shows when its sprite is off the canvas, counts in visual bounds, and is never hit', () => {
    const ref = createRef();
    const root = sharedRoot(ON_WHITE);
    root.render(<Sprite ref={ref} src={sticker} x={-300} y={32} shadow={{ x: 332, blur: 1 }} hitArea="alpha" />);
    expectPixel(pixelsOf(root).at(21, 32), [0, 0, 0], 3);
    expect(ref.current.getBounds({ visual: true }).width).toBe(32 + 332 + 3);
    Object.assign(ref.current, { x: 32, shadow: { x: 11 } });
    expect([root.hitTest(32, 32).length, root.hitTest(21, 32).length]).toEqual([0, 1]);
  });

  test('follows the frames of an animation, and a texture that is repainted, with no stale pixel', () => {
    const dot = context2d(32, 32, (context) => context.fillRect(0, 0, 8, 8));
    const frames = [sticker, createTexture(dot.canvas)];
    const scene = (currentFrame, x = 32) => (
      <Group>
        <AnimatedSprite {...{ frames, currentFrame, x }} y={32} playing={false} shadow={{ x: 6, blur: 2 }} />
      </Group>
    );
    const canvas = document.createElement('canvas');
    const root = freshRoot({ width: 256, height: 128, background: 'white' }, canvas);
    function expectFresh(element) {
      root.advance(0);
      expect(difference(shownOn(canvas), renderPixels(element, { width: 256, height: 128, background: 'white' }))).toBe(
        0,
      );
    }
    for (const step of [[0], [1], [0, 40], [1, 40]]) {
      root.render(scene(...step));
      expectFresh(scene(...step));
    }
    // It becomes opaque, and then has a hole.
    for (const paint of [() => dot.fillRect(0, 0, 32, 32), () => dot.clearRect(0, 0, 32, 16)]) {
      paint();
      frames[1].update();
      expectFresh(scene(1, 40));
    }
    expect(pixelsOf(root).at(54, 40)[0]).toBeLessThan(60);
  });

  test('does not flash with a group, and stays soft however long its sprite', () => {
    const strip = (width) => (
      <Group flash={1} flashColor="lime">
        <Sprite x={32} y={20} width={width} height={20} shadow={{ y: 20, blur: 2 }} />
      </Group>
    );
    const { at } = bothPixels(strip(50_000), ON_WHITE);
    expect([at(32, 20), at(32, 40)]).toEqual([
      [0, 255, 0, 255],
      [0, 0, 0, 255],
    ]);
    expectPixel(at(32, 51), [197, 197, 197], 3);
  });

  test('is seldom painted again as its sprite grows, wherever its anchor', () => {
    const ref = createRef();
    const root = freshRoot(ON_WHITE);
    const shadow = { x: 3, blur: 2 };
    root.render(<Sprite ref={ref} src={sticker} x={8} y={8} anchor={0} shadow={shadow} />);
    for (let width = 32; width <= 40; width += 1 / 8) {
      ref.current.width = width;
      root.advance(0);
    }
    expect(stages.get(root).builder.painted.paintings).toBeLessThanOrEqual(8);
    // Browsers enlarge a picture by unlike filters, so the shadow is that of ours.
    const bare = renderPixels(<Sprite src={sticker} x={8} y={8} anchor={0} width={40} />, {
      ...SIZE,
      background: 'transparent',
    });
    const enlarged = context2d(64, 64, (context) => context.putImageData(new ImageData(bare.data, 64), 0, 0));
    const wanted = byCanvas(shadow, (context) => context.drawImage(enlarged.canvas, -32, -32));
    expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(10);
  });

  test('comes with a picture that was still loading', async () => {
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(await png(ring.getContext('2d').getImageData(0, 0, 32, 32))),
    });
    const sprite = (src) => <Sprite src={src} {...middle} width={32} fit="cover" shadow={{ x: 5, blur: 2 }} />;
    const root = freshRoot(ON_WHITE);
    root.render(sprite(createTexture(image)));
    expectPixel(pixelsOf(root).at(32, 32), [255, 255, 255]);
    await root.ready();
    expect(difference(pixelsOf(root), renderPixels(sprite(sticker), ON_WHITE))).toBeLessThanOrEqual(1);
  });

  test('breaks no batch, and is painted once for all sizes of photo and for any zoom', () => {
    const photo = paintTexture(4, 3, () => [0, 99, 0, 255]);
    const root = freshRoot({ width: 400, height: 400 });
    const scene = (zoom, grown) => (
      <Camera zoom={zoom} x={200} y={200}>
        {range(100).map((i) => (
          <Sprite
            key={i}
            x={(i % 10) * 36 + 30}
            y={Math.floor(i / 10) * 36 + 30}
            {...(i >= 50
              ? { src: sticker }
              : { src: photo, width: 40 + i / 10 + grown, height: 40, fit: 'cover', cornerRadius: 4 })}
            shadow={{ y: 2, blur: 2 }}
          />
        ))}
      </Camera>
    );
    root.render(scene(1, 0));
    root.advance(0);
    const { drawCalls, captures, textures } = root.stats();
    expect(drawCalls).toBeLessThanOrEqual(6);
    expect([captures, textures]).toEqual([0, 4]);
    root.render(scene(3, 5));
    root.advance(0);
    expect(root.stats().textures).toBe(4);
  });
});
