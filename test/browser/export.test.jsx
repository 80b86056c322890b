import { Camera, Circle, createRoot, Effect, Group, Rect, Sprite, Text, Translucent } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { createRef } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inWebKit } from '../support/browser.js';
import { difference, expectPixel, freshRoot, pixelsOf, pngUrl } from '../support/pixels.js';

const pictureOf = (root, options) => pixelsOf({ readPixels: () => root.readPixels(options) });

test('a rectangle off the canvas is drawn at the ratio that is asked for', () => {
  const root = freshRoot({ background: 'navy' });
  root.render(<Sprite x={-100} y={300} width={4} color="red" />);
  const { at, width, height } = pictureOf(root, { bounds: { x: -104, y: 296, width: 10, height: 8 }, pixelRatio: 3 });
  expect([width, height]).toEqual([30, 24]);
  // The sprite spans 2 to 6 of the rectangle, which is 6 to 18 of the picture.
  expect([at(5, 6), at(6, 6), at(17, 17), at(18, 17)].map(([red]) => red)).toEqual([0, 255, 255, 0]);
  expectPixel(at(0, 0), [0, 0, 128]);
});

const scene = (
  <Camera x={500} y={500} zoom={2}>
    <Translucent opacity={0.5} x={490} y={495}>
      <Circle radius={8} fill="gold" />
      <Circle x={5} radius={6} fill="blue" blend="add" />
    </Translucent>
    <Effect blur={1} x={512} y={495}>
      <Sprite width={6} color="lime" />
    </Effect>
    <Text x={500} y={508} fontSize={8} text="Export" />
  </Camera>
);

test('a part at a higher ratio is that part of a canvas with that ratio, cameras and text included', () => {
  const [low, high] = [1, 4].map((pixelRatio) => freshRoot({ width: 80, height: 60, pixelRatio }));
  low.render(scene);
  high.render(scene);
  const part = pictureOf(low, { bounds: { x: 10, y: 5, width: 65, height: 50 }, pixelRatio: 4 });
  const { at } = pixelsOf(high);
  const data = Array.from({ length: 260 * 200 }, (_, i) => at(40 + (i % 260), 20 + Math.floor(i / 260))).flat();
  expect(difference(part, { data, width: 260, height: 200 })).toBeLessThanOrEqual(2);
});

test('the canvas is left as it is', () => {
  const canvas = document.createElement('canvas');
  const root = freshRoot({ width: 80, height: 60 }, canvas);
  root.render(scene);
  const before = pixelsOf(root);
  const shown = canvas.toDataURL();
  root.readPixels({ bounds: { x: 900, y: 0, width: 20, height: 20 }, pixelRatio: 2 });
  expect([canvas.width, canvas.toDataURL()]).toEqual([80, shown]);
  expect(difference(pixelsOf(root), before)).toBe(0);
});

test.each([
  [undefined, 'image/png'],
  ['image/jpeg', 'image/jpeg'],
])('toBlob with the type %s writes %s', async (type, written) => {
  const root = freshRoot({ background: 'red' });
  const blob = await root.toBlob({ type, quality: 1, pixelRatio: 2 });
  const context = new OffscreenCanvas(32, 32).getContext('2d');
  context.drawImage(await createImageBitmap(blob), 0, 0);
  expect(blob.type).toBe(written);
  expectPixel([...context.getImageData(31, 31, 1, 1).data], [255, 0, 0], 2);
});

test('what cannot be exported is refused, and the root lives on', async () => {
  const root = freshRoot({ background: 'red' });
  expect(() => root.readPixels({ bounds: { x: 0, y: 0, width: 0, height: 4 } })).toThrow('readPixels() got bounds: ');
  expect(() => root.readPixels({ pixelRatio: 10_000 })).toThrow('was asked for 160000 x 160000 pixels');
  await expect(root.toBlob({ type: 'image/tiff' })).rejects.toThrow('toBlob() got type: "image/tiff"');
  expectPixel(pixelsOf(root).at(0, 0), [255, 0, 0]);
});

// WebKitGTK has no WebGL there.
test.skipIf(inWebKit)('an OffscreenCanvas takes its size from the options', () => {
  const canvas = new OffscreenCanvas(8, 6);
  const root = createRoot(canvas, { pixelRatio: 2, frameloop: 'manual' });
  onTestFinished(() => root.unmount());
  root.render(<Sprite x={2} y={2} width={4} color="red" />);
  const { at } = pixelsOf(root);
  expect([canvas.width, canvas.height, at(7, 7)[0], at(8, 7)[0]]).toEqual([16, 12, 255, 0]);
});

test('a box that is centred on the canvas is where its bounds say, and a scroll keeps its place', async () => {
  const [box, scroll, onScroll] = [createRef(), createRef(), vi.fn()];
  const root = freshRoot({ width: 200, height: 100 });
  root.render(
    <Flex width="100%" height="100%" justifyContent="center">
      <Flex ref={box} width={20} height={20} fill="red" />
      <Scroll ref={scroll} width={20} height="100%" flexDirection="column" scrollY={300} onScroll={onScroll}>
        <Flex height={400} />
      </Scroll>
    </Flex>,
  );
  await root.ready();
  onScroll.mockClear();
  expectPixel(pictureOf(root, { bounds: box.current.getBounds() }).at(19, 19), [255, 0, 0]);
  root.readPixels({ bounds: { x: 0, y: 0, width: 500, height: 500 } });
  expect([scroll.current.scrollY, onScroll.mock.calls.length]).toEqual([300, 0]);
});

test('what adds on a transparent canvas has the alpha that it has there', () => {
  const root = freshRoot({ background: 'transparent' });
  root.render(<Rect width={40} fill="#800" blend="add" />);
  // 136 of red with no alpha is shown as full red at an alpha of 136.
  expectPixel(pixelsOf(root).at(2, 2), [255, 0, 0, 136]);
  expectPixel(pictureOf(root, { pixelRatio: 2 }).at(4, 4), [255, 0, 0, 136]);
});

test('the canvas fills its picture at any ratio', () => {
  const root = freshRoot({ width: 101, height: 67, antialias: true });
  root.render(<Rect anchor={0} width={101} height={67} />);
  const { at, width, height } = pictureOf(root, { pixelRatio: 1.25 });
  expect([width, height, at(125, 83)[0]]).toEqual([126, 84, 255]);
});

test('a node is drawn alone, in its own space, with its shadow and on nothing', () => {
  const node = createRef();
  const root = freshRoot({ background: 'navy' });
  root.render(
    <Group opacity={0.1} x={9000} scale={7}>
      <Sprite width={999} color="lime" priority="topmost" />
      <Rect ref={node} x={50} rotation={1} width={20} height={10} fill="red" shadow={{ x: 10, y: 10, color: 'blue' }}>
        <Sprite width={2} />
      </Rect>
    </Group>,
  );
  // It spans -10 to 10 and -5 to 5, and its shadow 0 to 20 and 5 to 15.
  const { at, width, height } = pictureOf(root, { node: node.current });
  expect([width, height]).toEqual([30, 20]);
  expect([at(2, 2), at(10, 5), at(25, 15), at(25, 2)]).toEqual([
    [255, 0, 0, 255],
    [255, 255, 255, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
  ]);
  const small = pictureOf(root, {
    node: node.current,
    bounds: { x: 5, y: -5, width: 10, height: 5 },
    width: 40,
    background: 'gold',
  });
  expect([small.width, small.height, small.at(19, 9), small.at(22, 9)]).toEqual([
    40,
    20,
    [255, 0, 0, 255],
    [255, 215, 0, 255],
  ]);
  expect(pictureOf(root, { node: node.current, height: 60 }).width).toBe(90);
});

const spread = (
  <>
    <Effect blur={9} glow={4}>
      <Rect x={2040} y={20} width={900} height={14} fill="orange" />
    </Effect>
    <Text x={2048} y={40} text="Across the seam" />
    <Circle x={2050} y={30} radius={25} stroke="white" dash={[5, 5]} />
  </>
);

test('a pixel is the same in any rectangle that holds it, and across the seams of tiles', () => {
  const root = freshRoot();
  root.render(spread);
  const wide = pictureOf(root, { bounds: { x: 0, y: 0, width: 4200, height: 60 } });
  for (const x of [1990, 2041]) {
    const part = pictureOf(root, { bounds: { x, y: 7, width: 100, height: 50 } });
    const same = {
      ...part,
      data: part.data.map((_, i) => wide.at(x + ((i >> 2) % 100), 7 + Math.floor(i / 400))[i % 4]),
    };
    expect(difference(part, same)).toBeLessThanOrEqual(1);
  }
  expect(wide.at(2048, 20)[0]).toBeGreaterThan(100);
});

test('it may be 16,384 pixels a side', () => {
  const root = freshRoot();
  root.render(<Sprite x={16_380} width={8} color="red" />);
  const bounds = { x: 0, y: 0, width: 16_384, height: 2 };
  expectPixel(pictureOf(root, { bounds }).at(16_383, 1), [255, 0, 0]);
  expect(() => root.readPixels({ bounds, width: 16_385 })).toThrow('the limit is 16384 on a side');
  expect(() => root.readPixels({ width: 10, height: 10 })).toThrow('only one of width, height and pixelRatio');
});

test('toBlob waits for what is loading', async () => {
  const root = freshRoot();
  root.render(<Sprite src={await pngUrl('red')} width={99} />);
  const bitmap = await createImageBitmap(await root.toBlob());
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  expectPixel([...context.getImageData(0, 0, 1, 1).data], [255, 0, 0]);
});
