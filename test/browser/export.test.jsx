import { Camera, Circle, createRoot, Effect, Sprite, Text, Translucent } from 'multiplane';
import { expect, onTestFinished, test } from 'vitest';
import { inWebKit } from '../support/browser.js';
import { difference, expectPixel, freshRoot, pixelsOf } from '../support/pixels.js';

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
