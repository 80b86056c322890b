import {
  AnimatedSprite,
  Camera,
  createShader,
  createTexture,
  createTileMap,
  Group,
  Light,
  loadAtlas,
  Mesh,
  Sprite,
  TileMap,
} from 'multiplane';
import { describe, expect, test } from 'vitest';
import { png, serve } from '../support/files.js';
import { bothPixels } from '../support/filters.jsx';
import { grey, range } from '../support/light.js';
import { expectPixel, flatTexture, freshRoot, paintTexture, pixelsOf } from '../support/pixels.js';

// A normal that leans 0.6 one way takes 0.6 of a light that comes along the picture from there.
const LEANS = { r: [204, 128, 230], l: [52, 128, 230], u: [128, 204, 230], d: [128, 52, 230], f: [128, 128, 255] };
const FROM = { r: [-1, 0, 0], l: [1, 0, 0], u: [0, 1, 0], d: [0, -1, 0] };
const NEAREST = { filter: 'nearest' };

function image(text, scale = 1) {
  const rows = text.split(' ');
  const [width, height] = [rows[0].length * scale, rows.length * scale];
  const data = range(width * height).flatMap((i) => [
    ...LEANS[rows[Math.floor(i / width / scale)][Math.floor((i % width) / scale)]],
    255,
  ]);
  return { data: Uint8ClampedArray.from(data), width, height };
}

const normals = (text, scale) => createTexture(image(text, scale));
const blank = (width, height) => ({ data: new Uint8ClampedArray(width * height * 4).fill(255), width, height });
const white = (width, height = width) => createTexture(blank(width, height), NEAREST);

/** Which way each square of 8 x 8 leans on the screen. */
function leansOf(element, options) {
  const found = range(4).fill('f');
  for (const [letter, direction] of Object.entries(FROM)) {
    const { at } = bothPixels(
      <>
        <Light direction={direction} />
        {element}
      </>,
      options,
    );
    for (const i of range(4)) {
      const pixel = at(4 + (i % 2) * 8, 4 + (i >> 1) * 8);
      if (pixel[0] < 20) continue;
      expectPixel(pixel, grey(0.6), 2);
      found[i] = letter;
    }
  }
  return `${found[0]}${found[1]} ${found[2]}${found[3]}`;
}

const whole = { lit: true, x: 8, y: 8, width: 16, height: 16 };
const SQUARE = { positions: [-8, -8, 8, -8, -8, 8, 8, 8], uvs: [0, 0, 1, 0, 0, 1, 1, 1], indices: [0, 1, 2, 2, 1, 3] };
const passOn = createShader('vec4 shade(vec2 at) { return picture(at); }');

describe.each([
  ['a sprite', (props) => <Sprite {...whole} src={white(2)} {...props} />],
  ['a sprite with no picture', (props) => <Sprite {...whole} {...props} />],
  ['a rounded sprite', (props) => <Sprite {...whole} src={white(8)} cornerRadius={2} {...props} />],
  ['an animated sprite', (props) => <AnimatedSprite {...whole} frames={[white(2)]} {...props} />],
  ['a mesh', (props) => <Mesh lit x={8} y={8} {...SQUARE} src={white(2)} {...props} />],
  ['a mesh with no picture', (props) => <Mesh lit x={8} y={8} {...SQUARE} {...props} />],
  [
    'a map',
    ({ normalMap, ...props }) => (
      <Group x={8} y={8} {...props}>
        <TileMap
          lit
          x={-8}
          y={-8}
          normalMap={normalMap}
          src={createTileMap({ frames: [white(16)], data: [0], columns: 1 })}
        />
      </Group>
    ),
  ],
])('%s', (_, thing) => {
  test.each([
    [{}, 'ru fl'],
    [{ rotation: Math.PI / 2 }, 'fd ur'],
    [{ scaleX: -1 }, 'ul rf'],
    [{ scaleY: -1 }, 'fl rd'],
    [{ rotationY: Math.PI }, 'ul rf'],
  ])('has green up, and turns and flips its normals by %j', (props, wanted) => {
    expect(leansOf(thing({ normalMap: normals('ru fl', 8), ...props }))).toBe(wanted);
  });
});

describe('the layout', () => {
  test('is that of a whole sheet, or of one frame', () => {
    const frame = white(8, 2).crop(2, 0, 2, 2);
    expect(leansOf(<Sprite {...whole} src={frame} normalMap={normals('ddrudddd ddfldddd')} />)).toBe('ru fl');
    expect(leansOf(<Sprite {...whole} src={frame} normalMap={normals('ddrudddd ddfldddd', 2)} />)).toBe('ru fl');
    expect(leansOf(<Sprite {...whole} src={frame} normalMap={normals('ru fl')} />)).toBe('ru fl');
    expect(leansOf(<Sprite {...whole} src={frame} normalMap={normals('dru dfl').crop(1, 0, 2, 2)} />)).toBe('ru fl');
  });

  test('repeats with tiles, and mirrors with a negative width', () => {
    expect(leansOf(<Sprite {...whole} tile src={white(16, 8)} tileOffsetX={8} normalMap={normals('ru', 8)} />)).toBe(
      'ur ur',
    );
    expect(leansOf(<Sprite {...whole} src={white(2)} width={-16} normalMap={normals('ru fl')} />)).toBe('ul rf');
  });

  test("follows a tile's flips", () => {
    const sheet = white(16, 8);
    const map = createTileMap({
      frames: [sheet.crop(0, 0, 8, 8), sheet.crop(8, 0, 8, 8)],
      data: [0, 1, 0, 0],
      columns: 2,
    });
    map.setTile(0, 0, 1, 0, { flipX: true });
    map.setTile(0, 1, 1, 0, { diagonal: true });
    expect(leansOf(<TileMap lit src={map} normalMap={normals('ru', 8)} />)).toBe('ru ld');
  });

  test('holds under a shader, and under a camera that turns', () => {
    const sprite = (props) => <Sprite {...whole} src={white(2)} normalMap={normals('rr rr')} {...props} />;
    const root = freshRoot();
    root.render(
      <Camera rotation={1}>
        <Light direction={FROM.r} />
        {sprite({ shader: passOn() })}
      </Camera>,
    );
    expectPixel(pixelsOf(root).at(8, 8), grey(0.6));
  });
});

describe('an atlas', () => {
  const frames = {
    a: { frame: { x: 0, y: 0, w: 2, h: 2 } },
    turned: { frame: { x: 2, y: 0, w: 2, h: 2 }, rotated: true },
  };
  const files = async (meta) =>
    serve({
      'a.json': { frames, meta: { image: 'a.png', ...meta } },
      'a.png': await png(blank(4, 2)),
      'n.png': await png(image('rufr fllu')),
    });

  test.each([
    ["TexturePacker's meta", { normal_map: 'n.png' }, () => ({})],
    ['a URL', {}, () => ({ normalMap: 'n.png' })],
    ['a texture', {}, () => ({ normalMap: normals('rufr fllu') })],
  ])('brings its own by %s, for turned frames too', async (_, meta, options) => {
    await files(meta);
    const atlas = await loadAtlas('a.json', { ...NEAREST, ...options() });
    for (const name of ['a', 'turned']) expect(leansOf(<Sprite {...whole} src={atlas.frame(name)} />)).toBe('ru fl');
    expect(leansOf(<Mesh lit x={8} y={8} {...SQUARE} src={atlas.frame('turned')} />)).toBe('ru fl');
    expect(leansOf(<Sprite {...whole} src={atlas.frame('a')} normalMap={normals('dd dd')} />)).toBe('dd dd');
  });

  test('that is a grid takes the option, and one that is missing is named', async () => {
    await files({ normal_map: 'gone.png' });
    const atlas = await loadAtlas('a.png', { ...NEAREST, frameWidth: 2, normalMap: 'n.png' });
    expect(leansOf(<Sprite {...whole} src={atlas.frame('1')} />)).toBe('fr lu');
    await expect(loadAtlas('a.json')).rejects.toThrow(/normal map.*gone\.png/);
  });
});

test('a URL is waited for, and a change or a repaint shows', async () => {
  serve({ 'n.png': await png(image('r')) });
  const root = freshRoot();
  const shownWith = (normalMap) => {
    root.render(
      <>
        <Light direction={FROM.r} />
        <Sprite {...whole} src={sheet} normalMap={normalMap} />
      </>,
    );
    return pixelsOf(root).at(8, 8);
  };
  const sheet = white(2);
  shownWith('n.png');
  await root.ready();
  expectPixel(shownWith('n.png'), grey(0.6));
  expectPixel(shownWith(undefined), grey(0));
  const source = image('f');
  const texture = createTexture(source);
  expectPixel(shownWith(texture), grey(0));
  source.data.set(LEANS.r);
  texture.update();
  expectPixel(shownWith(texture), grey(0.6));
});

test('sprites with and without them share a draw, from pictures of any size, and come and go', () => {
  const maps = [normals('r'), paintTexture(1100, 2, () => [...LEANS.r, 255]), undefined];
  const src = flatTexture([255, 255, 255, 255]);
  const root = freshRoot();
  for (const count of [1, 2, 16]) {
    const sprites = range(count).map((i) => (
      <Sprite key={i} lit src={src} x={i + 0.5} y={8} width={1} height={16} normalMap={maps[i % 3]} />
    ));
    root.render(
      <>
        <Light direction={FROM.r} />
        <Group>{sprites}</Group>
      </>,
    );
    const { at } = pixelsOf(root);
    for (const i of range(count)) expectPixel(at(i, 8), grey(i % 3 === 2 ? 0 : 0.6));
    expect(root.stats().drawCalls).toBe(1);
  }
});

test('one that is drawn small is averaged', () => {
  const stripes = paintTexture(48, 48, (x) => [...(x % 3 ? LEANS.f : [255, 128, 128]), 255]);
  const { at } = bothPixels(
    <>
      <Light direction={FROM.r} />
      <Sprite {...whole} src={createTexture(blank(48, 48))} normalMap={stripes} />
    </>,
  );
  expectPixel(at(8, 8), grey(1 / Math.hypot(1, 2)), 2);
});
