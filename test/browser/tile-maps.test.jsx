import { Camera, Clock, createTileMap, Group, Mask, Sprite, TileMap, Translucent } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { lettersOf } from '../support/files.js';
import { FLIPS, openMap, tiledMap, tileLayer, TILESET } from '../support/maps.js';
import {
  difference,
  expectPixel,
  flatTexture,
  freshRoot,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';
import { watchGl } from '../support/spies.js';

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const frames = [RED, GREEN, BLUE].map(flatTexture);
const mapOf = (data, columns, side = 1) => createTileMap({ frames, data, columns, tileWidth: side, tileHeight: side });
const stripes = (columns, side) =>
  mapOf(
    new Int8Array(columns * columns).map((_, i) => (i % columns) % 2),
    columns,
    side,
  );

test('a map made in code, and its edits, in every node that shows it', () => {
  const map = mapOf([0, 1, -1, 2, -1, 0], 3);
  const root = sharedRoot({ width: 6, height: 2 });
  root.render([0, 3].map((x) => <TileMap key={x} src={map} x={x} />));
  expect(lettersOf(pixelsOf(root))).toBe('rg.rg. b.rb.r');
  map.setTile('tiles', 2, 0, 2);
  map.setTile(0, 0, 0, -1);
  expect(lettersOf(pixelsOf(root))).toBe('.gb.gb b.rb.r');
  expect([map.getTile(0, 2, 0), map.getTile(0, 0, 0), map.getTile(0, 9, 9)]).toEqual([2, -1, -1]);
  expect([map.bounds, map.cellAt(2.5, 1.5), map.positionOf(2, 1)]).toEqual([
    { x: 0, y: 0, width: 3, height: 2 },
    { column: 2, row: 1 },
    { x: 2.5, y: 1.5 },
  ]);
  expect(root.drawList().map(({ kind }) => kind)).toEqual(['tilemap', 'tilemap']);
});

test('a tile comes in a row that had none, and paint follows its props', () => {
  const map = mapOf([-1, -1], 2);
  const root = sharedRoot({ width: 2, height: 1, background: 'blue' });
  root.render(<TileMap src={map} />);
  root.advance(0);
  map.setTile(0, 1, 0, 0);
  expect(lettersOf(pixelsOf(root))).toBe('br');
  root.render(<TileMap src={map} color="#808080" opacity={0.5} />);
  expectPixel(pixelsOf(root).at(1, 0), [64, 0, 128]);
  root.render(<TileMap src={map} blend="add" />);
  expectPixel(pixelsOf(root).at(1, 0), [255, 0, 255]);
});

test.each([
  [() => mapOf([0, 3], 2), 'createTileMap() got data[1]: 3. Expected an index into the 3 frames, or -1.'],
  [() => mapOf([0, 1, 2], 2), 'It has 3 items, which is not whole rows of 2.'],
  [() => mapOf([0], 1).setTile('roof', 0, 0, 0), 'setTile() got layer: "roof". The map\'s layers: "tiles".'],
  [() => mapOf([0], 1).setTile(0, 1, 0, 0), 'setTile() got column, row: [1, 0]. That is outside the map.'],
  [() => mapOf([0], 1).setTile(0, 0, 0, 3), 'setTile() got tile: 3.'],
  [() => sharedRoot().render(<TileMap />), '<TileMap> got src={undefined}.'],
  [
    () => sharedRoot().render(<TileMap src={mapOf([0], 1)} layers={['roof']} />),
    'The map has no layer "roof". Its layers: "tiles".',
  ],
])('bad input is named: %#', (work, message) => {
  quietErrors();
  expect(work).toThrow(message);
});

describe('a map of 4,096 x 4,096', () => {
  const map = stripes(4096, 16);
  function open(zoom) {
    const root = freshRoot({ width: 320, height: 200 });
    const camera = createRef();
    root.render(
      <Camera ref={camera} x={40_000} y={40_000} zoom={zoom}>
        <TileMap src={map} />
      </Camera>,
    );
    root.advance(0);
    return { root, camera: camera.current };
  }

  test('scrolls in one draw, and holds only what is in view on the GPU', () => {
    const { root, camera } = open(1);
    for (let step = 0; step < 40; step++) {
      camera.x += 48;
      camera.y -= 37;
      expectPixel(pixelsOf(root).at(165, 5), step % 2 ? RED : GREEN);
      expect(root.stats().drawCalls).toBe(1);
    }
    expect(root.stats().gpuBytes).toBeLessThan(2 ** 20);
  });

  test('setTile uploads no more than two blocks of quads, and nothing if it is out of view', () => {
    const { root } = open(1);
    const [texels, buffers] = [watchGl('texSubImage2D'), watchGl('bufferSubData')];
    const bytesFor = (column, tile) => {
      for (const spy of [texels, buffers]) spy.mockClear();
      map.setTile(0, column, 2500, tile);
      root.advance(0);
      return (
        texels.mock.calls.reduce((sum, call) => sum + call[4] * call[5] * 16, 0) +
        buffers.mock.calls.reduce((sum, call) => sum + call[4] * 4, 0)
      );
    };
    for (const tile of [1, -1, 0]) expect(bytesFor(2500, tile)).toSatisfy((bytes) => bytes > 0 && bytes <= 4096);
    expect(bytesFor(10, 0)).toBe(0);
  });

  test('seen whole, it is the mean of its cells, at a cost that follows the canvas', () => {
    const { root } = open(1 / 256);
    expectPixel(pixelsOf(root).at(100, 60), [128, 128, 0], 2);
    expectPixel(pixelsOf(root).at(300, 60), [0, 0, 0]);
    expect(root.stats().gpuBytes).toBeLessThan(2 ** 22);
  });

  test('under perspective, only what is seen is drawn', () => {
    const root = freshRoot({ width: 64, height: 64 });
    root.render(
      <Camera x={40_008} y={40_000} rotationX={-0.9} perspective={200}>
        <TileMap src={map} />
      </Camera>,
    );
    const { at } = pixelsOf(root);
    for (const y of [0, 32, 63]) expectPixel(at(32, y), RED);
    expect(root.stats().gpuBytes).toBeLessThan(2 ** 20);
  });
});

test.each([false, true])('no seam or bleed shows at any zoom or turn, with antialias=%s', (antialias) => {
  const sheet = paintTexture(24, 24, (x, y) => (x >> 3 === 1 && y >> 3 === 1 ? GREEN : RED));
  const map = createTileMap({ frames: [sheet.crop(8, 8, 8, 8)], data: new Int8Array(256 * 256), columns: 256 });
  const root = sharedRoot({ antialias, width: 40, height: 40, background: 'blue' });
  for (const zoom of [0.13, 0.5, 1, 1.37, 9.1]) {
    for (const rotation of [0, 0.3, Math.PI / 4]) {
      root.render(
        <Camera x={1000.3} y={999.6} {...{ zoom, rotation }}>
          <TileMap src={map} />
        </Camera>,
      );
      expect(lettersOf(pixelsOf(root)).replaceAll(/[g ]/g, '')).toBe('');
    }
  }
});

test('with ySort, a figure walks behind a tree and then in front of it, in one draw', () => {
  const tree = paintTexture(2, 6, () => GREEN);
  const map = createTileMap({ frames: [tree], data: [-1, -1, 0, -1], columns: 1, tileHeight: 2 });
  const root = sharedRoot({ width: 2, height: 8 });
  const column = (y) => {
    root.render(
      <Group sort="y">
        <Sprite y={y} width={2} height={3} anchor={[0, 1]} color="red" />
        <TileMap src={map} ySort />
      </Group>,
    );
    return lettersOf({ ...pixelsOf(root), width: 1 }).replaceAll(' ', '');
  };
  expect([column(5), column(7)]).toEqual(['gggggg..', 'ggggrrr.']);
  expect(root.stats().drawCalls).toBe(1);
});

test("a layer's parallax counts against the nearest camera", async () => {
  const layers = [tileLayer([0, 2, 0, 0, 0, 0, 0, 0], 4, { parallaxx: 0.5 }), tileLayer([0, 0, 0, 0, 0, 3, 0, 0], 4)];
  const map = await openMap(tiledMap(layers));
  const root = sharedRoot({ width: 8, height: 4 });
  const seenFrom = (x) => {
    root.render(
      <Camera x={x} y={2}>
        <TileMap src={map} />
      </Camera>,
    );
    return lettersOf(pixelsOf(root)).split(' ').slice(1, 3);
  };
  expect(seenFrom(0)).toEqual(['......rr', '......gg']);
  expect(seenFrom(4)).toEqual(['....rr..', '..gg....']);
  root.render(<TileMap src={map} />);
  expect(lettersOf(pixelsOf(root))).toBe('..rr.... ..rr.... ..gg.... ..gg....');
});

test('animated tiles follow the nearest clock', async () => {
  const animation = [
    { tileid: 1, duration: 100 },
    { tileid: 2, duration: 300 },
  ];
  const map = await openMap(
    tiledMap([tileLayer([1, 4], 2)], { tilesets: [{ firstgid: 1, ...TILESET, tiles: [{ id: 0, animation }] }] }),
  );
  const root = freshRoot({ width: 4, height: 1 });
  root.render(
    <Clock speed={0.5}>
      <TileMap src={map} />
    </Clock>,
  );
  const after = (seconds) => (root.advance(seconds), lettersOf(pixelsOf(root)));
  expect([0, 0.2, 0.5, 0.1].map(after)).toEqual(['rrbb', 'ggbb', 'ggbb', 'rrbb']);
});

test('a translucent fades its layers as one picture, and it can be the shape of a mask', async () => {
  const map = await openMap(tiledMap([tileLayer([2, 0], 2), tileLayer([1 + FLIPS.diagonal, 0], 2)]));
  const size = { width: 4, height: 2 };
  expectPixel(
    renderPixels(
      <Translucent opacity={0.5}>
        <TileMap src={map} />
      </Translucent>,
      size,
    ).at(1, 0),
    [0, 0, 128],
    2,
  );
  const masked = (
    <Mask shape={<TileMap src={map} />}>
      <Sprite color="blue" />
    </Mask>
  );
  expect(lettersOf(renderPixels(masked, size))).toBe('bb.. bb..');
});

test('after scrolling and edits, it is the picture of a fresh one', () => {
  const map = stripes(80, 3);
  const scene = (x) => (
    <Camera x={x} y={x / 2} rotation={0.2}>
      <TileMap src={map} />
    </Camera>
  );
  const [root, fresh] = [sharedRoot({ width: 48, height: 48 }), freshRoot({ width: 48, height: 48 })];
  for (let x = 0; x <= 200; x += 25) {
    root.render(scene(x));
    root.advance(0);
    for (let i = 0; i < 40; i++) map.setTile(0, (x + i * 7) % 80, (x + i * 13) % 80, (i % 4) - 1);
  }
  fresh.render(scene(200));
  expect(difference(pixelsOf(root), pixelsOf(fresh))).toBe(0);
});
