// Crops, premultiplied images, and the formats of atlases and fonts beyond the usual JSON.
import { createTexture, loadAtlas, loadFont, Rect, Sprite, Text } from 'multiplane';
import { expect, test } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { BINARY_FONT, GDX_ATLAS, MSDF_FONT, STARLING_ATLAS } from '../support/formats.js';
import { SHEET } from '../support/maps.js';
import { expectPixel, renderPixels } from '../support/pixels.js';

async function open(load, file, image = drawing(SHEET)) {
  serve({ 'sheet.txt': file, 'sheet.png': await png(image) });
  return load('sheet.txt');
}

const lettersFor = (src, size = { width: src.width, height: src.height }) =>
  lettersOf(renderPixels(<Sprite src={src} anchor={0} {...size} />, size));

test('crop takes logical pixels of the upright picture', async () => {
  const whole = createTexture(drawing(SHEET));
  expect(lettersFor(whole.crop(1, 0, 4, 2).crop(0, 1, 2, 1))).toBe('wr');
  expect(lettersFor(createTexture(drawing(SHEET), { resolution: 2 }).crop(2, 0, 2, 1))).toBe('gb');
  const { frame } = await open(loadAtlas, STARLING_ATLAS);
  expect(lettersFor(frame('turned & trimmed').crop(0, 1, 2, 3))).toBe('.g .r ..');
  expect(lettersFor(frame('turned & trimmed').crop(0, 0, 1, 2))).toBe('. .');
  expect(() => whole.crop(7, 0, 2, 2)).toThrow('crop() got x, y, width, height: [7, 0, 2, 2]. The texture is 8 x 2.');
});

test('a premultiplied image is not multiplied again', () => {
  const pixel = { data: Uint8Array.of(100, 0, 0, 128), width: 1, height: 1 };
  const over = (options) =>
    renderPixels(<Sprite src={createTexture(pixel, options)} width={32} />, { background: 'blue' }).at(4, 4);
  expectPixel(over({ premultiplied: true }), [100, 0, 127]);
  expectPixel(over({}), [50, 0, 127]);
});

test('Starling: turned clockwise, trimmed, with pivots and numbered animations', async () => {
  const { frame, animations } = await open(loadAtlas, `\ufeff${STARLING_ATLAS}`);
  // The drawing is `rgr bwr`.
  expect(lettersFor(frame('turned & trimmed'))).toBe('.rr .gw .rb ...');
  expect(animations.run).toEqual([frame('run01'), frame('run02')]);
  expect(lettersOf(renderPixels(<Sprite src={frame('run01')} x={2} y={1} />, { width: 3, height: 2 }))).toBe('rr. rr.');
});

test('libGDX and Spine: turned anticlockwise or by half, with offsets from the bottom', async () => {
  const { frame, animations } = await open(loadAtlas, GDX_ATLAS.replaceAll('\n', '\r\n'));
  expect(lettersFor(frame('turned'))).toBe('... .br .wg .rr');
  expect(lettersFor(frame('upside down'))).toBe('wb gr ..');
  expect(animations.run).toEqual([frame('run_1'), frame('run_2')]);
  const filled = <Rect width={3} height={4} anchor={0} fill={frame('turned')} />;
  expect(lettersOf(renderPixels(filled, { width: 3, height: 4 }))).toBe('... .br .wg .rr');
});

test('a page with pma is premultiplied', async () => {
  const image = { data: Uint8ClampedArray.of(102, 0, 0, 153), width: 1, height: 1 };
  const { frame } = await open(loadAtlas, 'sheet.png\npma: true\ndot\nbounds: 0,0,1,1', image);
  expectPixel(renderPixels(<Sprite src={frame('dot')} width={32} />).at(4, 4), [102, 0, 0], 2);
});

const packed = (fields) => ({ frames: { it: { frame: { x: 0, y: 0, w: 4, h: 3 }, ...fields } } });

test.each([
  packed({ borders: { left: 1, top: 1, right: 2, bottom: 1 } }),
  packed({ scale9Enabled: true, scale9Borders: { x: 1, y: 1, w: 1, h: 1 } }),
  'sheet.png\nit\nbounds: 0,0,4,3\nsplit: 1,2,1,1',
])("a frame's borders are its sprite's slice: %#", async (file) => {
  const { frame } = await open(loadAtlas, file, drawing('rgbw grgg wbrr'));
  expect(lettersFor(frame('it'), { width: 6, height: 4 })).toBe('rgggbw grrrgg grrrgg wbbbrr');
});

test('a polygon frame shows nothing of the neighbour in its rectangle', async () => {
  const file = packed({
    verticesUV: [
      [0, 0],
      [4, 0],
      [0, 3],
    ],
    triangles: [[0, 1, 2]],
  });
  const { frame } = await open(loadAtlas, file, drawing('gggr ggrr grrr'));
  expect(lettersFor(frame('it'))).toBe('ggg. gg.. g...');
});

test.each([
  ["BMFont's binary form", BINARY_FONT],
  ["msdf-atlas-gen's JSON", MSDF_FONT],
])('a font in %s', async (_, file) => {
  const font = await open(loadFont, file, drawing('rg...... bw......'));
  expect([font.size, font.lineHeight]).toEqual([2, 2]);
  expect(lettersOf(renderPixels(<Text font={font} anchor={0} text="AA" />, { width: 7, height: 2 }))).toBe(
    '.rg.rg. .bw.bw.',
  );
});
