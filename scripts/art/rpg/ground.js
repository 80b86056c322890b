// The tileset of the ground, and the far view.
import { chance } from '../chance.js';
import { pack, Picture, range, saveJson, shade } from './picture.js';

const tile = (paint) => new Picture(16, 16).paint(paint);

function grass(seed, tufts = 0.012) {
  const root = (x, y) => x > 1 && x < 14 && y > 2 && y < 15 && chance(x, y, seed) < tufts;
  return tile((x, y) =>
    root(x, y) || root(x - 1, y + 1) || root(x + 1, y + 1)
      ? 0x4c9146
      : root(x - 1, y + 2) || root(x + 1, y + 2)
        ? 0x86c95c
        : 0x63ad4f,
  );
}

function flowers(seed, petal) {
  const flower = Picture.of('.p. pyp .p. .g.', { p: petal, y: 0xffd75e, g: 0x3f8040 });
  return grass(seed)
    .put(flower, 2 + seed, 2)
    .put(flower, 10 - seed, 9);
}

/** How far inside a terrain a pixel is, from -0.5 to 0.5. Bits 1, 2, 4 and 8 of `corners` say which of those are in it. */
function depthIn(corners, x, y) {
  const [u, v] = [(x + 0.5) / 16, (y + 0.5) / 16];
  const along = (bits) => (bits & 1) * (1 - u) + ((bits >> 1) & 1) * u;
  const wobble = Math.sin(u * Math.PI * 4 + 1) * 0.035 + Math.sin(v * Math.PI * 4) * 0.035;
  return along(corners) * (1 - v) + along(corners >> 2) * v - 0.46 + wobble;
}

const path = (corners) =>
  tile((x, y) => {
    const depth = depthIn(corners, x, y);
    if (depth < 0) return depth > -0.07 ? 0x4c9146 : undefined;
    if (depthIn(corners, x, y - 1.5) < 0) return 0xb0844f;
    return chance(x >> 1, y, corners) < 0.025 ? 0xb9905c : chance(x >> 1, y + 1, corners) < 0.025 ? 0xeed49c : 0xd9b678;
  });

const water = (frame) => (corners) =>
  tile((x, y) => {
    const depth = depthIn(corners, x, y);
    if (depth < 0) return depth > -0.08 ? 0x3f8040 : undefined;
    if (depthIn(corners, x, y - 3) < 0) return depthIn(corners, x, y - 2) < 0 ? 0x8a6240 : 0x5d4434;
    if (depthIn(corners, x, y - 4) < 0 || depth < 0.05 + [0, 0.04, 0.07, 0.04][frame]) return 0xc4ecf5;
    const ripple =
      (y === 4 && (x + frame) % 16 > 11) || (y === 11 && (x + 16 - frame) % 16 > 2 && (x + 16 - frame) % 16 < 6);
    return ripple ? 0x8fd3f0 : depth < 0.3 ? 0x55a8dd : 0x468fd0;
  });

/** The land ends where its corners do. */
const brink = (corners) =>
  tile((x, y) => {
    const depth = depthIn(corners, x, y);
    return depth < -0.07 ? undefined : depth < 0 ? 0x2f6238 : depth < 0.1 ? 0x9bd768 : 0x63ad4f;
  });

const boards = tile((x, y) =>
  y % 4 === 3 || (x === ((y >> 2) * 5) % 16 && y % 8 < 4) ? 0x8a5a3a : [0xb98150, 0xb07848, 0xc08a56, 0xb47c4c][y >> 2],
);
const plaster = tile((x, y) =>
  y < 3 ? [0x3d2a2a, 0x6d452f, 0x573727][y] : y < 5 ? 0xcdb78f : x < 2 ? 0x8a5a3a : 0xead7ad,
);
const wainscot = tile((x, y) =>
  y < 6 ? (x < 2 ? 0x8a5a3a : 0xead7ad) : y === 6 ? 0xa36d44 : y > 13 ? 0x4a3028 : x % 4 ? 0x7c4f33 : 0x63402c,
);
const rug = (corners) =>
  tile((x, y) => {
    const inside = (at, bits) => (bits === 1 ? 9 - at : bits === 2 ? at - 6 : 9);
    const depth =
      corners &&
      Math.min(
        inside(x, (corners | (corners >> 2)) & 3),
        inside(y, Number((corners & 3) > 0) + 2 * Number(corners > 3)),
      );
    return depth < 1
      ? undefined
      : depth === 3 || (depth > 5 && Math.abs((x % 8) - 4) + Math.abs((y % 8) - 4) === 2)
        ? 0xe8b85c
        : depth < 3
          ? 0x7e2f3e
          : 0xa8404a;
  });

/** The index of the first tile of each kind. A terrain has one for each set of corners. */
export const TILES = {
  grass: 0,
  flowers: 4,
  boards: 7,
  plaster: 8,
  wainscot: 9,
  path: 16,
  brink: 32,
  rug: 48,
  water: 64,
};

const plain = [
  grass(0, 0),
  grass(1),
  grass(2),
  grass(3, 0.04),
  flowers(0, 0xffffff),
  flowers(1, 0xff8fa8),
  flowers(2, 0xa9b8ff),
  boards,
  plaster,
  wainscot,
];
const terrains = [path, brink, rug, ...range(4).map(water)].flatMap((terrain) => range(16).map(terrain));
const { sheet } = pack([...range(16).map((i) => plain[i] ?? tile(() => undefined)), ...terrains], 256);

export const collision = (rectangles) => ({
  type: 'objectgroup',
  objects: rectangles.map(([x, y, width, height], i) => ({ id: i + 1, x, y, width, height })),
});
const quarters = (corners) =>
  collision(
    range(4)
      .filter((i) => (corners >> i) & 1)
      .map((i) => [(i & 1) * 8, (i >> 1) * 8, 8, 8]),
  );

saveJson('ground.tsj', {
  type: 'tileset',
  name: 'ground',
  ...sheet.save('ground.png'),
  tilewidth: 16,
  tileheight: 16,
  columns: 16,
  tilecount: 128,
  tiles: [
    ...[TILES.plaster, TILES.wainscot].map((id) => ({ id, objectgroup: quarters(15) })),
    ...range(15).map((corners) => ({ id: TILES.brink + corners, objectgroup: quarters(15 - corners) })),
    ...range(16).map((corners) => ({
      id: TILES.water + corners,
      objectgroup: quarters(corners),
      animation: range(4).map((frame) => ({ tileid: TILES.water + frame * 16 + corners, duration: 280 })),
    })),
  ],
});

/** It repeats every 256 pixels. */
const waves = (x, parts) =>
  parts.reduce((sum, [count, size]) => sum + Math.sin((x * count * Math.PI) / 128 + count * 2) * size, 0);
const peaks = (x) =>
  22 +
  Math.abs(((x + 20) % 128) - 64) * 0.42 +
  waves(x, [
    [1, 4],
    [7, 2],
    [19, 1],
  ]);

const sky = new Picture(256, 128).paint((x, y) =>
  shade([0x6db4ee, 0x84c4f2, 0xa0d6f4, 0xc2e6f2, 0xe4f1e6], y / 62, x, y),
);
for (const [x, y, size] of [
  [40, 16, 1],
  [150, 26, 0.7],
  [215, 11, 0.8],
]) {
  for (const [dx, dy, radius] of [
    [-14, 3, 9],
    [14, 3, 10],
    [-4, -1, 11],
    [6, 1, 9],
  ])
    sky.oval(x + dx * size, y + dy * size, radius * size, radius * size * 0.5, [0xd5e8f8, 0xffffff, 0xffffff]);
}
const mountains = new Picture(256, 128).paint((x, y) => {
  if (y < peaks(x)) return undefined;
  const lit = (x + 20 + waves(y * 8, [[3, 2]]) + 128) % 128 < 64;
  return y < 31 + waves(x, [[23, 2]])
    ? lit
      ? 0xffffff
      : 0xcfdcf5
    : y > 58 + ((x + y) % 2) * 2
      ? 0x9db8dc
      : lit
        ? 0x8fa3d2
        : 0x7686bd;
});
const woods = new Picture(256, 128).paint((x, y) => {
  const ridge = (top, phase) =>
    y >
    top +
      waves(x + phase, [
        [2, 4],
        [5, 2],
      ]) +
      Math.abs(((x + phase) % 4) - 2) * 1.6;
  return ridge(72, 90) ? 0x3f7f78 : ridge(60, 1) ? 0x62999c : undefined;
});

const farLayer = (name, picture, parallax) => ({
  type: 'imagelayer',
  name,
  ...picture.save(`${name}.png`),
  repeatx: true,
  parallaxx: parallax,
  parallaxy: parallax,
});

export const FAR_VIEW = [
  farLayer('sky', sky, 0.15),
  farLayer('mountains', mountains, 0.4),
  farLayer('woods', woods, 0.7),
];
