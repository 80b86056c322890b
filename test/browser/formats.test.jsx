// Crops, premultiplied images, and the formats of atlases and fonts beyond the usual JSON.
import { createTexture, loadAtlas, loadFont, loadTexture, Rect, Sprite, Text } from 'multiplane';
import { expect, test } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { BINARY_FONT, GDX_ATLAS, MSDF_FONT, STARLING_ATLAS } from '../support/formats.js';
import { SHEET } from '../support/maps.js';
import { expectPixel, renderPixels, sharedRoot } from '../support/pixels.js';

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

test("Adobe Animate: an animation's pivot carries on, and its frames have four digits", async () => {
  const frames = [
    ['walk0000', 'pivotX="1" pivotY="2"'],
    ['jump0000'],
    ['walk0001'],
    ['walk0002', 'pivotX="0" pivotY="0"'],
    ['walk0003'],
    ['attack10000'],
    ['attack10001'],
    ['attack20000'],
    ['fire_00009'],
    ['fire_00010'],
  ];
  const xml = frames.map(
    ([name, more = '']) => `<SubTexture name="${name}" x="0" y="0" width="2" height="2" ${more}/>`,
  );
  const { frame, animations } = await open(
    loadAtlas,
    `<TextureAtlas imagePath="sheet.png">${xml.join('')}</TextureAtlas>`,
  );
  const counts = Object.entries(animations).map(([name, { length }]) => [name, length]);
  expect(Object.fromEntries(counts)).toEqual({ walk: 4, jump: 1, attack1: 2, attack2: 1, fire: 2 });
  const root = sharedRoot();
  const topOf = (name) => (root.render(<Sprite src={frame(name)} y={8} />), root.drawList()[0].bounds.y);
  expect(['walk0000', 'walk0001', 'walk0002', 'walk0003', 'jump0000'].map(topOf)).toEqual([6, 6, 8, 8, 7]);
});

test.each([
  ['filter: Nearest,Nearest', {}, 'rrrrgggg'],
  ['filter: MipMapLinearLinear, Nearest', {}, 'rrrrgggg'],
  ['size: 8,2', {}, 'rrrrgggg'],
  ['filter: Linear,Linear', {}, 'rr????gg'],
  ['filter: Nearest,Nearest', { filter: 'linear' }, 'rr????gg'],
  ['filter: Nearest,Nearest', { filter: undefined }, 'rrrrgggg'],
])("libGDX: the page's filter is the default: %s, %o", async (line, options, letters) => {
  const { frame } = await open((url) => loadAtlas(url, options), `sheet.png\n${line}\npair\nbounds: 0,0,2,1`);
  expect(lettersOf(renderPixels(<Sprite src={frame('pair')} anchor={0} scale={4} />, { width: 8, height: 1 }))).toBe(
    letters,
  );
});

test.each([
  ['is plain', 1, 0],
  ['has a font scale', 2, 0],
  ['has an asymmetric range', 1, -2],
  ['has both', 0.25, 1],
])("a field of msdf-atlas-gen's that %s has its edges where its glyph's are", async (_, emSize, middle) => {
  // A bar from 6 to 10 in an em of 16 texels.
  const texel = (x) => [...Array(3).fill((0.5 + (2 - Math.abs(x + 0.5 - 8) - middle) / 8) * 255), 255];
  const page = {
    data: Uint8ClampedArray.from({ length: 16 * 16 * 4 }, (_, i) => texel((i >> 2) % 16)[i % 4]),
    width: 16,
    height: 16,
  };
  const square = (side) => ({ left: 0, bottom: 0, right: side, top: side });
  const file = {
    atlas: { type: 'msdf', distanceRange: 8, distanceRangeMiddle: middle, size: 16 / emSize, width: 16, height: 16 },
    metrics: { emSize, lineHeight: emSize, ascender: emSize, descender: 0 },
    glyphs: [{ unicode: 65, advance: emSize, planeBounds: square(emSize), atlasBounds: square(16) }],
  };
  const font = await open(loadFont, file, page);
  const pixels = renderPixels(<Text font={font} anchor={0} text="AA" />, { width: 32, height: 1 });
  // A step of the field's 8 bits is 8 of the picture's.
  for (let x = 0; x < 32; x++) expectPixel(pixels.at(x, 0), Array(3).fill(x % 16 >= 6 && x % 16 < 10 ? 255 : 0), 5);
  expect(font.size).toBe(16);
});

test('a crop may end at the edge but for rounding', () => {
  for (let height = 400; height < 500; height++) {
    const texture = createTexture({ data: new Uint8Array(height * 4), width: 1, height });
    for (const share of [0.08, 0.1, 1 / 3, 0.7])
      expect(texture.crop(0, share * height, 1, (1 - share) * height).height).toBeCloseTo((1 - share) * height);
    expect(() => texture.crop(0, 0.1, 1, height)).toThrow(`The texture is 1 x ${height}.`);
  }
});

test.each([
  ['DDS', [68, 68, 83, 32, 124, 0, 0, 0]],
  ['KTX', [0xab, 75, 84, 88, 32, 49, 49, 0xbb]],
  ['KTX2', [0xab, 75, 84, 88, 32, 50, 48, 0xbb]],
  ['ASTC', [0x13, 0xab, 0xa1, 0x5c, 4, 4, 1]],
])('the error for a file in %s says which formats are read', async (_, start) => {
  serve({ 'rock.tex': Uint8Array.from(start) });
  await expect(loadTexture('rock.tex')).rejects.toThrow(
    'Could not load "rock.tex": its format is not read. Images must be PNG, JPEG, WebP, AVIF, GIF or SVG.',
  );
});
