import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import jpeg from 'jpeg-js';
import { box, createShader, Effect, Group, Light, Mask, Model, Sprite, Text, Translucent } from 'multiplane';
import { Draw } from 'multiplane/regl';
import { matchers } from 'multiplane/testing';
import { PNG } from 'pngjs';
import { afterAll, describe, expect, test } from 'vitest';
import { headless } from '../support/headless.js';

const folder = mkdtempSync(join(tmpdir(), 'pictures-'));
afterAll(() => rmSync(folder, { recursive: true }));

const at = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 4)];

describe('a picture', () => {
  const ghost = (
    <Translucent x={20} y={20} opacity={0.6}>
      <Sprite width={20} color="lime" />
      <Sprite width={20} color="red" />
    </Translucent>
  );

  test('is the whole scene in device pixels, and a PNG holds the same', () => {
    const scene = headless(ghost, { width: 40, height: 50, pixelRatio: 2, background: 'blue' });
    const picture = scene.readPixels();
    expect([picture.width, picture.height, at(picture, 20, 20), at(picture, 19, 20)]).toEqual([
      80,
      100,
      [153, 0, 102, 255],
      [0, 0, 255, 255],
    ]);
    expect([...PNG.sync.read(scene.toPng()).data]).toEqual([...picture.data]);
  });

  test('may be any rectangle, at any ratio', () => {
    const scene = headless(<Group x={-500}>{ghost}</Group>, { background: 'transparent' });
    const picture = scene.readPixels({ bounds: { x: -491, y: 10, width: 2, height: 1 }, pixelRatio: 3 });
    expect([picture.width, at(picture, 2, 0), at(picture, 3, 0)]).toEqual([6, [0, 0, 0, 0], [255, 0, 0, 153]]);
  });

  test('is antialiased as a canvas is, where pixel() takes the centre', () => {
    const edge = <Sprite anchor={0} width={4.75} height={8} />;
    // Three of the four samples are left of 0.75.
    expect([at(headless(edge).readPixels(), 4, 4)[0], headless(edge).pixel(4, 4)[0]]).toEqual([191, 255]);
    expect(at(headless(edge, { antialias: false }).readPixels(), 4, 4)[0]).toBe(255);
  });

  test('has what pixel() gives, through blurs, masks and fades', () => {
    const scene = headless(
      <Effect x={20} y={20} blur={4} glow={9}>
        <Mask shape={<Sprite width={18} rotation={0.5} />}>
          <Group x={-20} y={-20}>
            {ghost}
          </Group>
        </Mask>
      </Effect>,
      { width: 48, height: 48, antialias: false },
    );
    const picture = scene.readPixels();
    const points = Array.from({ length: 48 }, (_, i) => [i, (i * 7) % 48]);
    expect(points.map(([x, y]) => scene.pixel(x, y))).toEqual(points.map(([x, y]) => at(picture, x, y)));
    expect(new Set(points.map(([x, y]) => at(picture, x, y)[0])).size).toBeGreaterThan(15);
  });

  test('has lit models', () => {
    const scene = headless(
      <>
        <Light kind="ambient" intensity={0.25} />
        <Model geometry={box(20)} x={50} y={50} />
      </>,
    );
    // A quarter of full light is 255 (1.055 x 0.25^(1/2.4) - 0.055) = 137.
    expect(scene.pixel(50, 50)).toEqual([137, 137, 137, 255]);
  });

  const plain = createShader('vec4 shade(vec2 at) { return picture(at); }');
  test.each([
    [<Sprite name="a" shader={plain()} />, '<Sprite name="a">, and only a GPU can draw a shader'],
    [
      <Effect name="b" shader={plain()}>
        <Sprite />
      </Effect>,
      '<Effect name="b">, and only a GPU can draw a shader',
    ],
    [
      <Mask shape={<Sprite name="c" shader={plain()} />}>
        <Sprite />
      </Mask>,
      '<Sprite name="c">, and only a GPU',
    ],
    [<Draw name="d" draw={() => {}} bounds={{ x: 0, y: 0, width: 9, height: 9 }} />, '<Draw name="d">, and only a GPU'],
  ])("names one's own GLSL, where that shows: %#", (element, message) => {
    const scene = headless(element);
    expect(() => scene.readPixels()).toThrow(message);
    expect(() => scene.pixel(2, 2)).toThrow(message);
    expect(scene.pixel(60, 60)).toEqual([0, 0, 0, 255]);
    expect(scene.readPixels({ bounds: { x: 50, y: 50, width: 4, height: 4 } }).width).toBe(4);
  });
});

describe('text in a CSS font', () => {
  const text = <Text anchor={0} fontSize={20} color="red" text={'HHHH\nH'} />;

  test('is painted by the canvas package', () => {
    const { data } = headless(text, { nativeCanvas: true }).readPixels({
      bounds: { x: 0, y: 12, width: 40, height: 1 },
    });
    const reds = [...data].filter((_, i) => i % 4 === 0);
    expect([Math.min(...reds), Math.max(...reds)]).toEqual([0, 255]);
  });

  test('is a box for each line without it, and pixel() throws there', () => {
    const scene = headless(text, { nativeCanvas: false });
    const picture = scene.readPixels();
    // A character counts as 11 wide, and each line is 24 high.
    expect(
      [at(picture, 43, 12), at(picture, 10, 36), at(picture, 12, 36), at(picture, 5, 24)].map(([red]) => red),
    ).toEqual([255, 255, 0, 0]);
    expect(() => scene.pixel(5, 12)).toThrow('text in a CSS font is painted only with the package @napi-rs/canvas');
  });
});

describe('an image', () => {
  const sprite = (name, bytes, props, options) => {
    writeFileSync(join(folder, name), bytes);
    return headless(<Sprite name="it" src={name} anchor={0} onError={() => {}} {...props} />, {
      publicDir: folder,
      nativeCanvas: true,
      ...options,
    });
  };

  test.each([
    [1, [32, 16, 'left']],
    [3, [32, 16, 'right']],
    [6, [16, 32, 'top']],
    [8, [16, 32, 'bottom']],
  ])('that is a JPEG with the orientation %i stands as in a browser', (orientation, wanted) => {
    const data = Buffer.from(Array.from({ length: 32 * 16 * 4 }, (_, i) => ((i >> 2) % 32 < 16 ? 255 : 0)));
    const file = jpeg.encode({ data, width: 32, height: 16 }, 100).data;
    const exif = Buffer.from(
      `ffe10022457869660000` +
        `4d4d002a00000008` +
        `0001` +
        `011200030000000100${String(orientation).padStart(2, '0')}0000` +
        `00000000`,
      'hex',
    );
    const scene = sprite(`photo-${orientation}.jpg`, Buffer.concat([file.subarray(0, 2), exif, file.subarray(2)]));
    const { width, height } = scene.getByName('it');
    const startsWhite = scene.pixel(2, 2)[0] > 250;
    expect([width, height, width > height ? (startsWhite ? 'left' : 'right') : startsWhite ? 'top' : 'bottom']).toEqual(
      wanted,
    );
  });

  const svg =
    '\ufeff<?xml version="1.0"?>\r\n<!-- <svg width="9"> --><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M0 0h1.5v2H0z" fill="red"/></svg>';

  test('that is an SVG has the size of its viewBox, and is sharp when it is enlarged', () => {
    const scene = sprite('icon.svg', svg, { scale: 16 });
    expect([scene.getByName('it').width, scene.pixel(23, 20)[0], scene.pixel(24, 20)[0]]).toEqual([4, 255, 0]);
  });

  test('that is an SVG is a white square without the canvas package', () => {
    expect(sprite('other.svg', svg, {}, { nativeCanvas: false }).pixel(31, 31)).toEqual([255, 255, 255, 255]);
  });

  test('that is a WebP is there once the scene is ready', async () => {
    const context = Object.assign(createCanvas(4, 4).getContext('2d'), { fillStyle: 'blue' });
    context.fillRect(0, 0, 4, 4);
    const scene = sprite('blue.webp', context.canvas.toBuffer('image/webp', 100));
    await scene.ready();
    expect(scene.pixel(2, 2)[2]).toBeGreaterThan(250);
  });

  test.each([
    ['cut.jpg', Buffer.from('ffd8ffe000', 'hex')],
    ['cut.svg', '<svg><path'],
    ['words.png', 'Not found'],
  ])('that is damaged is named: %s', async (name, bytes) => {
    await expect(sprite(name, bytes).ready()).rejects.toThrow(
      `Could not load "${name}": it is damaged, or not an image.`,
    );
  });

  test('that is missing from publicDir is an error', async () => {
    const scene = headless(<Sprite src="gone.png" onError={() => {}} />, { publicDir: folder });
    await expect(scene.ready()).rejects.toThrow('Could not load "gone.png": there is no such file');
    expect(scene.drawList()).toEqual([]);
  });
});

describe('toMatchPicture', () => {
  const sceneWith = (color, width = 40) =>
    headless(
      <>
        <Sprite name="sky" priority="background" width={200} color="navy" />
        <Translucent name="ship" priority="player" x={10} y={10}>
          <Sprite name="glow" width={4} blend="add" color={color} />
        </Translucent>
        <Sprite name="far" x={30} y={30} width={4} />
      </>,
      { width, height: 40 },
    );
  /** `update` is the runner's mode for snapshots: `new` on a desk, `none` in CI, and `all` with -u. */
  const match = (update, scene, file, options) =>
    matchers.toMatchPicture.call(
      { testPath: join(folder, 'a.test.js'), snapshotState: { _updateSnapshot: update } },
      scene,
      file,
      options,
    );

  test('writes a missing picture beside the test, but not in CI', () => {
    expect(() => match('none', sceneWith('red'), 'new/first.png')).toThrow('There is no picture at');
    expect(existsSync(join(folder, 'new'))).toBe(false);
    expect(match('new', sceneWith('red'), 'new/first.png').pass).toBe(true);
    expect(match('none', sceneWith('red'), 'new/first.png').pass).toBe(true);
  });

  test('is strict, and a failure names the items and the files', () => {
    match('new', sceneWith('#f00'), 'ship.png');
    const { pass, message } = match('new', sceneWith('#fe0000'), 'ship.png');
    expect([pass, message().replaceAll(`${folder}/`, '').split('\n')]).toEqual([
      false,
      [
        'The picture differs in 16 of its pixels, by up to 1, from (8, 8) to (11, 11).',
        'The items there:',
        '  <Sprite name="glow"> in <Translucent name="ship">: priority "player", pass "add"',
        '  <Sprite name="sky">: priority "background", pass "alpha"',
        'Expected:   ship.png',
        'Drawn:      ship.actual.png',
        'Difference: ship.diff.png',
        'If the change is wanted, run the tests with -u.',
      ],
    ]);
    const [actual, diff] = ['actual', 'diff'].map((name) =>
      PNG.sync.read(readFileSync(join(folder, `ship.${name}.png`))),
    );
    expect([at(actual, 9, 9), at(diff, 9, 9)]).toEqual([
      [254, 0, 128, 255],
      [255, 0, 0, 255],
    ]);
    for (const options of [{ tolerance: 1 }, { maxDifferentPixels: 16 }])
      expect(match('new', sceneWith('#fe0000'), 'ship.png', options).pass).toBe(true);
    expect(existsSync(join(folder, 'ship.diff.png'))).toBe(false);
  });

  test('fails on another size, until the picture is renewed', () => {
    match('new', sceneWith('red'), 'size.png');
    expect(match('new', sceneWith('red', 30), 'size.png').message()).toContain('is 30 x 40, and should be 40 x 40');
    expect(['all', 'none'].map((update) => match(update, sceneWith('red', 30), 'size.png').pass)).toEqual([true, true]);
  });
});
