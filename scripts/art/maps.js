// Draws the tilesets of the stories, and writes their maps in Tiled's JSON. Run it from the project's root.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { chance } from './chance.js';

const FOLDER = 'stories/public/maps';
mkdirSync(FOLDER, { recursive: true });

const cellsOf = (columns, rows, valueAt) =>
  Array.from({ length: columns * rows }, (_, i) => valueAt(i % columns, Math.floor(i / columns)));
const saveJson = (name, json) => writeFileSync(`${FOLDER}/${name}`, `${JSON.stringify(json)}\n`);

/** Each painter gives `0xRRGGBB` for a pixel of its tile, `[rgb, alpha]`, or nothing. Returns the tileset. */
function sheet(name, tilewidth, tileheight, painters, columns = painters.length) {
  const png = new PNG({ width: columns * tilewidth, height: Math.ceil(painters.length / columns) * tileheight });
  for (const [i, paint] of painters.entries()) {
    cellsOf(tilewidth, tileheight, (x, y) => {
      const [rgb, alpha = 255] = [paint(x, y)].flat();
      const at = (Math.floor(i / columns) * tileheight + y) * png.width + (i % columns) * tilewidth + x;
      if (typeof rgb === 'number') png.data.set([rgb >> 16, (rgb >> 8) & 255, rgb & 255, alpha], at * 4);
    });
  }
  writeFileSync(`${FOLDER}/${name}.png`, PNG.sync.write(png));
  return {
    name,
    image: `${name}.png`,
    imagewidth: png.width,
    imageheight: png.height,
    tilewidth,
    tileheight,
    columns,
    tilecount: painters.length,
  };
}

// The village.

const grass = (seed) => (x, y) => {
  const blade = (up) => chance(x, y - up, seed) > 0.975;
  return blade(0) ? 0x8fd35f : blade(1) ? 0x4f9a45 : 0x69b74e;
};
const flowers = (petal) => (x, y) => {
  const away = Math.min(
    ...[
      [4, 5],
      [11, 10],
    ].map(([a, b]) => Math.abs(x - a) + Math.abs(y - b)),
  );
  return away === 0 ? 0xffd94a : away === 1 ? petal : grass(9)(x, y);
};

/** How far into a terrain a pixel is, given which corners of its tile are in that. The edge is at 0. */
function depthIn(corners, x, y) {
  const [u, v] = [(x + 0.5) / 16, (y + 0.5) / 16];
  const weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
  const wobble = 0.045 * Math.sin(u * Math.PI * 4) + 0.045 * Math.cos(v * Math.PI * 4);
  return weights.reduce((sum, weight, i) => sum + (corners & (1 << i) ? weight : 0), wobble - 0.5);
}
const road = (corners) => (x, y) => {
  const depth = depthIn(corners, x, y);
  if (depth < 0) return depth > -0.09 ? 0x4f9a45 : grass(3)(x, y);
  return depth < 0.08 ? 0xc39a62 : chance(x, y, 5) > 0.95 ? 0xc9a46c : 0xe2c088;
};
const water = (phase) => (corners) => (x, y) => {
  const depth = depthIn(corners, x, y);
  if (depth < 0) return depth > -0.16 ? 0xeedba0 : grass(4)(x, y);
  if (depth < 0.05 + phase * 0.06) return 0xe6f8ff;
  return y % 8 === 3 && (x + y + phase * 2) % 16 < 3 ? 0x8fd6f5 : depth < 0.25 ? 0x58b8e8 : 0x3f9bdc;
};

const shadow = (x, y, [middle, floor, reach]) =>
  ((x - middle) / reach) ** 2 + ((y - floor) / (reach / 3)) ** 2 < 1 ? [0x10301c, 80] : undefined;

/** Round clumps of leaves, lit from the top left. */
const crown = (clumps, shades) => (x, y) => {
  const clump = clumps.findLast(([a, b, radius]) => Math.hypot(x - a, y - b) < radius + chance(x, y) * 0.9);
  if (!clump) return undefined;
  const light = (clump[0] - x + 1.5 * (clump[1] - y)) / clump[2] + chance(x >> 1, y >> 1, 2) * 0.6;
  return shades[light > 1.2 ? 0 : light > 0.2 ? 1 : light > -0.8 ? 2 : 3];
};
const trunk = (x, y) =>
  y > 26 && y < 45 && Math.abs(x - 15.5) < (y > 42 ? 4 : 2.5) ? (x < 15 ? 0x8a5a3b : 0x5e3a28) : undefined;
const tree = (leaves) => (x, y) => leaves(x, y) ?? trunk(x, y) ?? shadow(x, y, [15.5, 44, 11]);
const CLUMPS = [
  [9, 24, 8],
  [22, 24, 8],
  [15, 27, 7],
  [10, 15, 7],
  [21, 15, 7],
  [16, 10, 8],
];
function pine(x, y) {
  const top = [1, 10, 20].find(
    (each) => y >= each && y < each + 17 && Math.abs(x - 15.5) < (y - each) * (0.5 + each / 60) + 1,
  );
  return top && (y - top > 14 ? 0x174a3c : x + chance(x, y) * 3 < 16 ? 0x3c9468 : 0x246b50);
}
const boulder = (shades) => (x, y) =>
  crown(
    [
      [10, 10, 4],
      [6, 9, 5],
    ],
    shades,
  )(x, y) ?? shadow(x, y, [8, 13.5, 7.5]);

const all16 = (painter) => Array.from({ length: 16 }, (_, corners) => painter(corners));
const meadow = [
  ...Array.from({ length: 13 }, (_, seed) => grass(seed)),
  ...[0xffffff, 0xff8fb0, 0xa9b8ff].map(flowers),
];
const ground = sheet('ground', 16, 16, [...meadow, ...all16(road), ...all16(water(0)), ...all16(water(1))], 16);
const trees = sheet('trees', 32, 48, [
  tree(crown(CLUMPS, [0x9be070, 0x4fae55, 0x32854c, 0x1f5c40])),
  tree(pine),
  tree(crown(CLUMPS, [0xffe2ec, 0xf9a8c6, 0xdd7aa8, 0x9c4f86])),
]);
const things = sheet('things', 16, 16, [
  boulder([0xe3e6ee, 0xb2b8c8, 0x868ca3, 0x5b607a]),
  boulder([0x9be070, 0x4fae55, 0x32854c, 0x1f5c40]),
]);

const INKS = { h: 0x7a3e22, s: 0xffd2a6, e: 0x2a1d2e, c: 0xd9434b, d: 0x9c2a40, b: 0xf2c14e, l: 0x3b3563 };
const BODY = [
  '...hhhhhh...',
  '..hhhhhhhh..',
  '..hhhsshhh..',
  '..hssssssh..',
  '..ssessess..',
  '...ssssss...',
  '..cccccccc..',
  '.sccccccdds.',
  '.sccccccdds.',
  '..bbbbbbbb..',
  '..ccccccdd..',
];
const walker = (legs) => (x, y) => INKS[[...BODY, ...legs][y]?.[x]] ?? shadow(x, y, [5.5, 13.5, 5]);
sheet(
  'hero',
  12,
  16,
  [
    ['...ll..ll...', '...ll..ll...', '...ll.......'],
    ['...ll..ll...', '...ll..ll...', '.......ll...'],
  ].map(walker),
);

const [COLUMNS, ROWS] = [56, 40];
const isWater = (x, y) =>
  Math.hypot((x - 19) / 1.6, y - 5.5) < 3.3 + Math.sin(x) * 0.5 ||
  Math.hypot((x - 44) / 1.3, y - 29) < 6.5 + Math.sin(y * 0.9);
const isRoad = (x, y) =>
  Math.abs(y - 13 - Math.sin(x / 5) * 1.6) < 1.1 || (y > 12 && Math.abs(x - 27 - Math.sin(y / 4) * 2) < 1.1);
const cornersOf = (test, x, y) =>
  [0, 1, 2, 3].reduce((bits, i) => bits | (Number(test(x + (i & 1), y + (i >> 1))) << i), 0);
const isFree = (x, y) => !cornersOf(isWater, x, y) && !cornersOf(isRoad, x, y);
const woods = (x, y) => 0.05 + 0.3 * Math.max(Math.sin(x / 4.5) * Math.cos(y / 3.5 + 1), 0);
const hasTree = (x, y) => isFree(x, y) && (x + y) % 2 === 0 && x + y > 4 && chance(x, y, 7) < woods(x, y) * 2;

const layer = (name, width, height, gidAt) => ({
  type: 'tilelayer',
  name,
  width,
  height,
  opacity: 1,
  visible: true,
  data: cellsOf(width, height, gidAt),
});
const ripples = all16((corners) => ({
  id: 32 + corners,
  animation: [32, 48].map((first) => ({ tileid: first + corners, duration: 600 })),
}));
const rocks = cellsOf(COLUMNS, ROWS, (x, y) => ({ x, y }))
  .filter(({ x, y }) => isFree(x, y) && !hasTree(x, y) && x + y > 2 && chance(x, y, 11) > 0.96)
  .map(({ x, y }, i) => ({
    id: i + 1,
    gid: 68 + (i % 2),
    x: x * 16,
    y: y * 16 + 15,
    width: 16,
    height: 16,
    visible: true,
  }));
saveJson('village.tmj', {
  type: 'map',
  orientation: 'orthogonal',
  width: COLUMNS,
  height: ROWS,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [
    { firstgid: 1, ...ground, tiles: ripples },
    { firstgid: 65, ...trees, tileoffset: { x: -8, y: 3 } },
    { firstgid: 68, ...things },
  ],
  layers: [
    layer('ground', COLUMNS, ROWS, (x, y) => {
      const [wet, paved] = [cornersOf(isWater, x, y), cornersOf(isRoad, x, y)];
      return 1 + (wet ? 32 + wet : paved ? 16 + paved : Math.floor(chance(x, y) ** 1.6 * 16));
    }),
    layer('trees', COLUMNS, ROWS, (x, y) => (hasTree(x, y) ? 65 + Math.floor(chance(x, y, 8) ** 1.5 * 3) : 0)),
    { type: 'objectgroup', name: 'things', opacity: 1, visible: true, objects: rocks },
  ],
});

// An island in each orientation. Each terrain is a prism: its top, its side, and its height.

const TERRAINS = [
  [0x3f9bdc, 0x2a6fb0, 2],
  [0xeedba0, 0xc7a86a, 4],
  [0x69b74e, 0x8a5a3b, 6],
  [0x32854c, 0x6b452f, 9],
  [0xe9edf5, 0x868ca3, 14],
];
const dim = (rgb, share) =>
  [16, 8, 0].reduce((sum, shift) => sum + (Math.round(((rgb >> shift) & 255) * share) << shift), 0);

function island(name, layout, isInside) {
  const { width, height, tilewidth, tileheight } = layout;
  const prism =
    ([top, side, rise]) =>
    (x, y) => {
      const within = (up, across = 0) =>
        isInside(Math.abs(x + across + 0.5 - tilewidth / 2), Math.abs(y + up - 14 + 0.5 - tileheight / 2));
      if (within(rise)) return dim(top, !within(rise + 1) || !within(rise, 1) ? 0.88 : chance(x, y) > 0.93 ? 0.94 : 1);
      return Array.from({ length: rise }, (_, up) => within(up)).includes(true)
        ? dim(side, x < tilewidth / 2 ? 1 : 0.78)
        : undefined;
    };
  const heightAt = (x, y) =>
    5.2 - Math.hypot((x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5) * 11 + chance(x, y, 1) * 0.9 - 0.4;
  const tiles = layer('island', width, height, (x, y) => 1 + Math.min(Math.max(Math.floor(heightAt(x, y)), 0), 4));
  const tileset = sheet(name, tilewidth, tileheight + 14, TERRAINS.map(prism));
  saveJson(`${name}.tmj`, { type: 'map', ...layout, tilesets: [{ firstgid: 1, ...tileset }], layers: [tiles] });
}

const diamond = (x, y) => x / 16 + y / 8 <= 1;
const stagger = { staggeraxis: 'y', staggerindex: 'odd' };
island(
  'orthogonal',
  { orientation: 'orthogonal', width: 13, height: 9, tilewidth: 20, tileheight: 16 },
  (x, y) => x < 10 && y < 8,
);
island('isometric', { orientation: 'isometric', width: 9, height: 9, tilewidth: 32, tileheight: 16 }, diamond);
island(
  'staggered',
  { orientation: 'staggered', ...stagger, width: 8, height: 17, tilewidth: 32, tileheight: 16 },
  diamond,
);
island(
  'hexagonal',
  { orientation: 'hexagonal', ...stagger, hexsidelength: 10, width: 11, height: 9, tilewidth: 24, tileheight: 20 },
  (x, y) => x < 12 && y + (x * 5) / 12 <= 10,
);
