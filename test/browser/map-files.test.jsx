// What the readers of Tiled's and LDtk's files make of them, as pixels and as data.
import { gzipSync, strFromU8, zlibSync } from 'fflate';
import { Camera, TileMap } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { lettersOf } from '../support/files.js';
import { FLIPS, ldtkLayer, ldtkLevel, ldtkProject, openMap, tiledMap, tileLayer, TILESET } from '../support/maps.js';
import { expectPixel, freshRoot, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { workOf } from '../support/work.js';

function pictureOf(map, props, size = map.bounds) {
  const { width, height } = size;
  return renderPixels(<TileMap src={map} x={-map.bounds.x} y={-map.bounds.y} {...props} />, { width, height });
}
const lettersFrom = async (file, files, size) => lettersOf(pictureOf(await openMap(file, files), {}, size));

const base64 = (bytes) => btoa(strFromU8(bytes, true));
const bytesOf = (gids) => new Uint8Array(Uint32Array.from(gids).buffer);
/** One frame with one stored block. */
const zstd = (bytes) =>
  Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes);

const tmx = (inside, attributes = '') =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2" ${attributes}>\n${inside}\n</map>`;
const TSX = '<tileset firstgid="1" name="sheet" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>';
const xmlLayer = (data) => `<layer name="ground" width="3" height="1">${data}</layer>`;

describe('Tiled', () => {
  const gids = [2, 0, 1 + FLIPS.x];
  test.each([
    ['csv', `<data encoding="csv">\n${gids}\n</data>`],
    ['elements', `<data><tile gid="2"/><tile/><tile gid="${gids[2]}"/></data>`],
    ['base64', `<data encoding="base64">\n  ${base64(bytesOf(gids))}\n</data>`],
    ...Object.entries({ zlib: zlibSync, gzip: gzipSync, zstd }).map(([name, pack]) => [
      name,
      `<data encoding="base64" compression="${name}">${base64(pack(bytesOf(gids)))}</data>`,
    ]),
  ])('data as %s', async (_, data) => {
    expect(await lettersFrom(tmx(TSX + xmlLayer(data)))).toBe('rr..gr rr..wb');
  });

  test('a BOM, CRLF, backslashes and spaces, and an outside tileset of either form', async () => {
    const sets = '<tileset firstgid="1" source="my sets\\one.txt"/><tileset firstgid="9" source="two.tsj"/>';
    const file = `\ufeff${tmx(sets + xmlLayer('<data encoding="csv">1,11,12</data>'))}`.replaceAll('\n', '\r\n');
    const one = '\ufeff<tileset name="one" tilewidth="2" tileheight="2"><image source="a b.png"/></tileset>';
    const files = { 'my sets/one.txt': one, 'my sets/a b.png': 'ww ww', 'two.tsj': TILESET };
    expect(await lettersFrom(file, files)).toBe('wwggbb wwggbb');
  });

  test('the eight ways to flip a tile', async () => {
    const all = [0, FLIPS.diagonal].flatMap((turn) =>
      [0, FLIPS.x, FLIPS.y, FLIPS.x + FLIPS.y].map((flip) => 1 + turn + flip),
    );
    expect(await lettersFrom(tiledMap([tileLayer(all, 8)]))).toBe('rggrbwwbrbbrgwwg bwwbrggrgwwgrbbr');
  });

  const diamonds = { 'sheet.png': '.rr..gg..bb..ww. rrrrggggbbbbwwww' };
  const wide = { tilewidth: 4, tileheight: 2, tilesets: [{ firstgid: 1, ...TILESET, tilewidth: 4 }] };
  test.each([
    [{ orientation: 'isometric' }, '...rr... .bbrrgg. bbbwwggg ..wwww..'],
    [{ orientation: 'staggered', staggeraxis: 'y', staggerindex: 'odd' }, '.rr..gg... rrrbbggww. ..bbbbwwww'],
    [{ orientation: 'staggered', staggeraxis: 'y', staggerindex: 'even' }, '...rr..gg. .bbrrwwggg bbbbwwww..'],
    [{ orientation: 'staggered', staggeraxis: 'x', staggerindex: 'odd' }, '.rr... rrrgg. .bbggg bbbww. ..wwww'],
    [
      { orientation: 'hexagonal', staggeraxis: 'x', staggerindex: 'even', hexsidelength: 2 },
      '....gg. .rrgggg rrrrww. .bbwwww bbbb...',
    ],
  ])('cells lie and overlap as in the editor: %j', async (layout, letters) => {
    const map = await openMap(tiledMap([tileLayer([1, 2, 3, 4], 2)], { ...wide, ...layout }), diamonds);
    expect(lettersOf(pictureOf(map))).toBe(letters);
    for (let column = -3; column < 3; column++) {
      for (let row = -3; row < 3; row++) {
        const { x, y } = map.positionOf(column, row);
        for (const [dx, dy] of [
          [0, 0],
          [1.8, 0],
          [-1.8, 0],
          [0, 0.9],
          [0, -0.9],
          [0.9, 0.45],
          [-0.9, -0.45],
        ])
          expect(map.cellAt(x + dx, y + dy)).toEqual({ column, row });
      }
    }
  });

  test.each([
    [
      { staggeraxis: 'y', tilewidth: 32, tileheight: 37, hexsidelength: 19 },
      { x: 16, y: 28 },
    ],
    [
      { staggeraxis: 'y', tilewidth: 32, tileheight: 36, hexsidelength: 19 },
      { x: 16, y: 27 },
    ],
    [
      { staggeraxis: 'x', tilewidth: 37, tileheight: 32, hexsidelength: 19 },
      { x: 28, y: 16 },
    ],
  ])('hexagons of odd sizes are as far apart as in the editor: %j', async (layout, step) => {
    const map = await openMap(tiledMap([tileLayer([1], 1)], { orientation: 'hexagonal', ...layout }));
    const [first, next] = [
      map.positionOf(0, 0),
      layout.staggeraxis === 'y' ? map.positionOf(0, 1) : map.positionOf(1, 0),
    ];
    expect({ x: next.x - first.x, y: next.y - first.y }).toEqual(step);
  });

  test('on an isometric map, objects go by their y on the screen', async () => {
    // The red one has the lesser y in the file, and on the screen (6 + 2) / 2 = 4 against (3 + 3) / 2 = 3.
    const objects = [
      { id: 1, gid: 2, x: 6, y: 2, width: 16, height: 4 },
      { id: 2, gid: 4, x: 3, y: 3, width: 16, height: 4 },
    ];
    const map = await openMap(tiledMap([{ type: 'objectgroup', objects }], { orientation: 'isometric', tilewidth: 4 }));
    expectPixel(pictureOf(map).at(10, 1), [255, 0, 0]);
  });

  test.each([
    // Half of red, over green.
    ['screen', [128, 255, 0]],
    ['add', [128, 255, 0]],
    ['multiply', [0, 128, 0]],
    ['difference', [128, 255, 0]],
    ['darken', [0, 128, 0]],
  ])('a layer with the mode %s is drawn by that blend, in its place among the layers', async (mode, pixel) => {
    const layers = [tileLayer([3, 3], 2), tileLayer([2, 2], 2, { mode, opacity: 0.5 }), tileLayer([0, 4], 2)];
    const picture = pictureOf(await openMap(tiledMap(layers)));
    expectPixel(picture.at(0, 0), pixel);
    expectPixel(picture.at(2, 0), [0, 0, 255]);
  });

  test('on a hexagonal map, the flags turn a tile by sixths', async () => {
    const map = tiledMap([tileLayer([1 + FLIPS.diagonal + 2 ** 28], 1)], { orientation: 'hexagonal' });
    expect(await lettersFrom(map)).toBe('wb gr');
  });

  test.each([
    ['right-down', 'rg bw'],
    ['left-down', 'rr bb'],
    ['right-up', 'rg rg'],
    ['left-up', 'rr rr'],
  ])('render order %s', async (renderorder, letters) => {
    const tilesets = [{ firstgid: 1, ...TILESET, tileoffset: { x: 0, y: 1 } }];
    const map = tiledMap([tileLayer([1, 2, 3, 4], 2)], { renderorder, tilewidth: 1, tileheight: 1, tilesets });
    expect(await lettersFrom(map, { 'sheet.png': 'rrggbbww rrggbbww' })).toBe(letters);
  });

  test('margins, spacing, a transparent colour and an image collection', async () => {
    const tilesets = [
      { firstgid: 1, ...TILESET, margin: 1, spacing: 1, transparentcolor: '#0000ff' },
      { firstgid: 3, name: 'things', tilewidth: 2, tileheight: 2, tiles: [{ id: 5, image: 'post.png' }] },
    ];
    const files = { 'sheet.png': 'wwwwww wrbwgg wbrwgb', 'post.png': 'w b' };
    expect(await lettersFrom(tiledMap([tileLayer([1, 2, 8], 3)], { tilesets }), files)).toBe('r.ggw. .rg.b.');
  });

  test('an infinite map, whose chunks may be far apart', async () => {
    const chunks = [-1, 100_000].map((x) => ({ x, y: -1, width: 2, height: 1, data: [2, 3] }));
    const map = await openMap(tiledMap([{ type: 'tilelayer', name: 'ground', chunks }], { infinite: true }));
    expect(map.bounds).toEqual({ x: -2, y: -2, width: 200_006, height: 2 });
    map.setTile('ground', 1, -1, 3);
    expect(lettersOf(pictureOf(map, {}, { width: 8, height: 1 }))).toBe('rrggbb..');
  });

  test("a layer's offset, opacity and tint multiply with its group's", async () => {
    const layer = tileLayer([1], 1, { offsetx: 1, opacity: 0.5, tintcolor: '#80ffff' });
    const hidden = tileLayer([2], 1, { name: 'hidden', visible: false });
    const group = { type: 'group', name: 'all', offsety: 2, tintcolor: '#80ff80ff', layers: [layer, hidden] };
    const map = await openMap(tiledMap([group]));
    // The white texel, at a quarter.
    expectPixel(pictureOf(map).at(2, 3), [32, 32, 64]);
    expect(map.layers[0]).toMatchObject({ name: 'ground', groups: ['all'], offset: { x: 1, y: 2 } });
    const reds = [undefined, ['all'], ['hidden']].map((layers) => pictureOf(map, { layers }).at(0, 2)[0]);
    expect(reds).toEqual([0, 0, 128]);
  });

  test('image layers, which may repeat', async () => {
    const image = { type: 'imagelayer', name: 'sky', image: 'sky.png', offsetx: 1 };
    const map = tiledMap([image, { ...image, offsety: 1, repeatx: true }]);
    expect(await lettersFrom(map, { 'sky.png': 'rgb' }, { width: 8, height: 3 })).toBe('.rgb.... brgbrgbr ........');
  });

  test('a small pan over an image that repeats writes and sorts nothing', async () => {
    const file = tiledMap([{ type: 'imagelayer', name: 'sky', image: 'sky.png', repeatx: true }]);
    const [src, root, map] = [await openMap(file, { 'sky.png': 'rgb' }), freshRoot(), createRef()];
    root.render(<TileMap ref={map} src={src} x={-50} />);
    root.advance(0);
    map.current.x--;
    expect(workOf(root, stages.get(root))).toMatchObject({ sorts: 0, quadsWritten: 0 });
  });

  test('tile objects are drawn from the top down, sized, flipped and turned, and shapes are data only', async () => {
    const objects = [
      { id: 1, gid: 3, x: 1, y: 3 },
      { id: 2, gid: 2, x: 0, y: 2, width: 3, height: 2 },
      { id: 3, gid: 1 + FLIPS.x, x: 4, y: 2 },
      { id: 4, gid: 1, x: 6, y: 0, rotation: 90 },
      { id: 5, gid: 4, x: 6, y: 3, visible: false },
      {
        id: 6,
        name: 'door',
        type: 'exit',
        x: 1,
        y: 1,
        polygon: [
          { x: 0, y: 0 },
          { x: 4, y: 2 },
        ],
      },
    ];
    const map = await openMap(tiledMap([{ type: 'objectgroup', name: 'things', objects }]));
    expect(lettersOf(pictureOf(map, {}, { width: 8, height: 3 }))).toBe('rrr.grbr rgg.wbwg .gg.....');
    expect(map.objects[5]).toMatchObject({
      name: 'door',
      class: 'exit',
      shape: 'polygon',
      x: 1,
      layer: 'things',
      points: objects[5].polygon,
    });
  });

  test('a template gives an object what it lacks, with a tileset that the map does not have', async () => {
    const template = `<template><tileset firstgid="5" source="other.tsj"/>
      <object name="chest" gid="5"><properties><property name="gold" type="int" value="3"/><property name="open" type="bool" value="false"/></properties></object></template>`;
    const object =
      '<object id="1" template="t/chest.tx" x="2" y="2"><properties><property name="open" type="bool" value="true"/></properties></object>';
    const files = { 't/chest.tx': template, 't/other.tsj': TILESET, 't/sheet.png': 'wb bw' };
    const properties =
      '<properties><property name="mist" type="color" value="#80112233"/><property name="sign">a &amp; b</property></properties>';
    const map = await openMap(
      tmx(`${properties}${TSX}<objectgroup name="things">${object}</objectgroup>`, 'backgroundcolor="#102030"'),
      files,
    );
    expect(lettersOf(pictureOf(map))).toBe('..wb.. ..bw..');
    expect(map.objects[0]).toMatchObject({
      name: 'chest',
      shape: 'tile',
      tile: 4,
      properties: { gold: 3, open: true },
    });
    expect(map).toMatchObject({ background: '#102030', properties: { mist: '#11223380', sign: 'a & b' } });
  });

  const packed = (data, more) =>
    tiledMap([{ ...tileLayer([1], 1), encoding: 'base64', compression: 'zlib', data, ...more }]);
  test.each([
    ['<map><layer', 'it is not XML, or is cut short'],
    ['{"layers": [', 'it is not JSON, or is cut short'],
    [TSX, 'it is a tileset, and not a map'],
    [tiledMap([tileLayer([1], 1)], { orientation: 'oblique' }), 'its orientation is "oblique"'],
    [
      tiledMap([tileLayer([1], 1)], { tilesets: [{ firstgid: 1, source: 'gone.tsx' }] }),
      'its tileset "gone.tsx" cannot be read: the server answered 404',
    ],
    [tiledMap([tileLayer([1, 9], 2)]), 'layer "ground" has the gid 9 at (1, 0), which is in none of its tilesets'],
    [tiledMap([tileLayer([1], 1, { height: 2 })]), 'layer "ground" has 1 of its 2 cells'],
    [
      tiledMap([tileLayer([1], 1, { width: 1e6, height: 1e6 })]),
      'the map has 1000000 x 1000000 cells, and the limit is 134217728',
    ],
    [packed('', { compression: 'lzma' }), 'the data of layer "ground" cannot be read: its compression is "lzma"'],
    [
      packed(base64(zlibSync(new Uint8Array(2 ** 20)))),
      'the data of layer "ground" cannot be read: it holds more than its cells',
    ],
    [
      packed(base64(Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3)), { compression: 'zstd' }),
      'the data of layer "ground" cannot be read: it holds more',
    ],
  ])('a bad file is refused with its URL and the cause: %#', async (file, cause) => {
    await expect(openMap(file)).rejects.toThrow(`Could not load "level.map": ${cause}`);
  });
});

describe('LDtk', () => {
  test('tiles are flipped and stacked in the order of their list, and the first layer is on top', async () => {
    const lower = ldtkLayer('floor', [
      [0, 0, 0, 1],
      [2, 0, 0, 2],
      [3, 0, 1],
      [4, 0, 2],
      [4, 0, 3, 0, 0.5],
    ]);
    const upper = ldtkLayer('roof', [[0, 0, 3]], { __pxTotalOffsetX: -1, __pxTotalOffsetY: 1 });
    const map = await openMap(ldtkProject(ldtkLevel([upper, lower])));
    const picture = pictureOf(map);
    expect(lettersOf(picture)).toBe('grbr?? bbrr??');
    expectPixel(picture.at(4, 0), [0, 128, 128]);
    expect([0, 2].map((column) => map.getTile('floor', column, 0))).toEqual([0, 3]);
    map.setTile('floor', 2, 0, -1);
    expect(lettersOf(pictureOf(map))).toBe('grbw.. bbrg..');
  });

  test('a level in its own file, by name, with a background, a faint layer, values and entities', async () => {
    const entity = {
      __identifier: 'Bat',
      iid: 'a',
      px: [3, 2],
      __pivot: [0.5, 1],
      width: 2,
      height: 2,
      fieldInstances: [{ __identifier: 'life', __value: 4 }],
    };
    const layers = [
      ldtkLayer('things', [], { __type: 'Entities', __tilesetDefUid: null, entityInstances: [entity] }),
      ldtkLayer('walls', [[4, 0, 1]], { __opacity: 0.25, intGridCsv: [0, 0, 2] }),
    ];
    const background = {
      bgRelPath: 'sheet.png',
      __bgPos: { topLeftPx: [1, 0], scale: [1.5, 1], cropRect: [4, 0, 2, 2] },
      __bgColor: '#112233',
    };
    const project = ldtkProject(
      ldtkLevel([]),
      ldtkLevel(null, { identifier: 'Deep', externalRelPath: 'levels/deep.ldtkl' }),
    );
    const map = await openMap(project, { 'levels/deep.ldtkl': ldtkLevel(layers, background) }, { level: 'Deep' });
    const picture = pictureOf(map);
    expect(lettersOf(picture)).toBe('.ggg?? .ggg??');
    expectPixel(picture.at(5, 1), [64, 0, 0]);
    expect([map.background, map.getValue('walls', 2, 0)]).toEqual(['#112233', 2]);
    expect(map.objects).toMatchObject([{ class: 'Bat', x: 3, y: 2, anchor: [0.5, 1], properties: { life: 4 } }]);
  });

  test('a background that repeats from its pivot', async () => {
    const level = ldtkLevel([], { bgRelPath: 'sky.png', bgPos: 'Repeat', bgPivotX: 1, bgPivotY: 0 });
    expect(await lettersFrom(ldtkProject(level), { 'sky.png': 'rgbw' })).toBe('bwrgbw bwrgbw');
  });

  /** A level of one layer, which has this definition. */
  function projectOf(layer, definition, level) {
    const project = ldtkProject(ldtkLevel([{ ...layer, layerDefUid: 1 }], level));
    return { ...project, defs: { ...project.defs, layers: [{ uid: 1, ...definition }] } };
  }

  test.each([
    [0, 0, '..rg.. ..bw..'],
    [1, 0, '.rg... .bw...'],
    [0, 1, '.gr... .wb...'],
  ])(
    'a tile larger than its cell, with the pivot %i and the flips %i, hangs as in the editor',
    async (pivot, flips, letters) => {
      const layer = ldtkLayer('props', [[2, pivot, 0, flips]], { __gridSize: 1, __cWid: 6, __cHei: 2 });
      const map = await openMap(projectOf(layer, { tilePivotX: pivot, tilePivotY: pivot }));
      expect([lettersOf(pictureOf(map)), map.getTile('props', 2, pivot)]).toEqual([letters, 0]);
    },
  );

  test('tiles are cut at the edges of their level, for the pointer too', async () => {
    // The level ends within its last cell, and two tiles are off the grid.
    const layer = ldtkLayer('floor', [
      [4, 0, 0, 1],
      [-1, 0, 0],
      [2, 1, 0],
    ]);
    const map = await openMap(projectOf(layer, {}, { pxWid: 5 }));
    expect(lettersOf(pictureOf(map, { x: 1 }, { width: 8, height: 3 }))).toBe('.g...g.. .w.rgw.. ........');
    const root = sharedRoot();
    root.render(<TileMap src={map} />);
    expect([4.5, 5.5].map((x) => root.hitTest(x, 0.5).length)).toEqual([1, 0]);
    expect(root.drawList()[0].bounds).toEqual({ x: 0, y: 0, width: 5, height: 2 });
  });

  test('an IntGrid with no tileset shows its colours, when it is named', async () => {
    const layer = ldtkLayer('walls', [], { __type: 'IntGrid', __tilesetDefUid: null, intGridCsv: [5, 0, 2] });
    const intGridValues = [
      { value: 2, color: '#FF0000' },
      { value: 5, color: '#0000ff' },
    ];
    const map = await openMap(projectOf(layer, { intGridValues }));
    expect(lettersOf(pictureOf(map))).toBe('...... ......');
    expect(lettersOf(pictureOf(map, { layers: ['walls'] }))).toBe('bb..rr bb..rr');
  });

  test.each([
    // The camera is at x = 4, so the canvas starts at 0. Scaled, the tiles span 4 x 0.5 + (2..6) x 0.5.
    [true, '...rg...'],
    // Unscaled, they are moved by half of the camera's way from the level's centre, at 4.
    [false, '..rrgg..'],
  ])('a layer with parallax, and with parallaxScaling %s, is as in the editor', async (parallaxScaling, letters) => {
    const layer = ldtkLayer(
      'far',
      [
        [2, 0, 1],
        [4, 0, 2],
      ],
      { __cWid: 4 },
    );
    const map = await openMap(projectOf(layer, { parallaxFactorX: 0.5, parallaxScaling }, { pxWid: 8 }));
    const root = sharedRoot({ width: 8, height: 1 });
    root.render(
      <Camera x={4} y={0.5}>
        <TileMap src={map} />
      </Camera>,
    );
    expect(lettersOf(pixelsOf(root))).toBe(letters);
    expect(Array.from(letters, (_, x) => root.hitTest(x + 0.5, 0.5).length)).toEqual(
      Array.from(letters, (letter) => Number(letter !== '.')),
    );
  });

  test('a wrong level names those that there are', async () => {
    await expect(openMap(ldtkProject(ldtkLevel([])), {}, { level: 3 })).rejects.toThrow(
      'it has no level 3. Its levels: "Cave".',
    );
  });
});
