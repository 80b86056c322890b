// What stands on the ground: a collection of images, each with the rectangle that blocks the way.
import { chance } from '../chance.js';
import { collision } from './ground.js';
import { INK, Picture, range, saveJson, shade } from './picture.js';

const WOOD = { k: INK, d: 0x63402c, w: 0x8a5a3a, l: 0xb98150 };
const STONE = [0x5c6078, 0x7f8499, 0xa3a9b8, 0xc9cdd4];
const GREEN = [0x23533f, 0x2f7443, 0x46964a, 0x6fba52, 0xa2d968];
const GOLD = [0x8a3d34, 0xb85a33, 0xdf8436, 0xf2b046, 0xfadc78];

function tree(leaves) {
  const picture = new Picture(44, 54)
    .rect(18, 30, 8, 20, (x) => (x < 2 ? WOOD.l : x < 5 ? WOOD.w : WOOD.d))
    .rect(16, 48, 12, 3, (x) => (x < 6 ? WOOD.w : WOOD.d));
  picture.oval(22, 24, 19, 15, leaves[0]);
  for (const [x, y, radius] of [
    [32, 28, 9],
    [12, 28, 9],
    [22, 30, 9],
    [32, 18, 9],
    [12, 18, 9],
    [22, 11, 10],
    [21, 21, 9],
  ])
    picture.oval(x, y, radius + 1, radius, y > 25 ? leaves.slice(0, 4) : leaves, 0.35);
  return picture.outlined(0x1e3330).grounded(16, 5);
}

function pine() {
  const picture = new Picture(32, 54).rect(14, 42, 5, 9, (x) => (x < 2 ? WOOD.w : WOOD.d));
  for (const [top, half] of [
    [26, 14],
    [16, 12],
    [8, 9],
    [1, 6],
  ]) {
    const height = half + 6;
    picture.rect(0, top, 32, height, (x, y) => {
      const across = (x - 15.5) / (1 + (y * half) / height);
      if (Math.abs(across) > 1 || y > height - 2 - (x % 4 < 2) - Math.abs(across) * 2) return undefined;
      return shade([0x1c463f, 0x276349, 0x388450, 0x5aa65c], 0.25 - across * 0.35 + (y / height) * 0.4, x, y);
    });
  }
  return picture.outlined(0x1a2c30).grounded(12, 4);
}

const window = () =>
  new Picture(12, 12).paint((x, y) =>
    x % 11 === 0 || y % 11 === 0 ? WOOD.d : x === 6 || y === 5 ? WOOD.w : x + y < 10 ? 0xfff3b8 : 0xffd271,
  );

function cottage(roof) {
  const picture = new Picture(80, 76);
  picture.rect(6, 42, 68, 32, (x, y) =>
    y > 26
      ? STONE[1 + ((x + (y > 28) * 3) % 6 ? 1 : -1)]
      : x < 3 || x > 64 || x === 24 || x === 43
        ? WOOD.w
        : y < 7
          ? 0xc4ab86
          : 0xf0dfb8,
  );
  picture.rect(1, 10, 78, 36, (x, y) => {
    if (Math.abs(x - 38.5) > 30 + y / 4) return undefined;
    const step = (x + Math.floor(y / 5) * 3) % 7;
    return y > 33
      ? WOOD.d
      : y % 5 === 4 || (step === 0 && y % 5 > 1)
        ? roof[0]
        : y < 3 || chance(Math.floor((x + Math.floor(y / 5) * 3) / 7), Math.floor(y / 5)) > 0.75
          ? roof[2]
          : roof[1];
  });
  picture.rect(55, 2, 9, 16, (x, y) =>
    y < 2 ? STONE[3] : y % 4 === 2 || x > 6 ? STONE[0] : STONE[2 - ((x + y) % 5 === 0)],
  );
  picture.rect(33, 52, 14, 22, (x, y) =>
    y < 2 && Math.abs(x - 6.5) > 4 + y * 2
      ? undefined
      : x % 13 === 0 || y === 0
        ? INK
        : x === 10 && y === 12
          ? 0xffd75e
          : x % 4
            ? WOOD.w
            : WOOD.d,
  );
  for (const left of [13, 55])
    picture
      .put(window(), left, 51)
      .rect(left - 1, 62, 14, 5, (x, y) =>
        y > 1 ? WOOD.w : [0x46964a, 0xff8fa8, 0x2f7443, 0xffffff][(x + y * 2) % 4],
      );
  return picture.outlined();
}

const drawn = (text, palette) => {
  const picture = Picture.of(text, { ...WOOD, ...palette });
  return new Picture(picture.width + 2, picture.height + 2).put(picture, 1, 1).outlined();
};

const lamp = drawn(
  `...i... ..iii.. iiiiiii .yWWWy. .yWWWy. .yyWyy. .iiiii. ..jii.. ${'...j... '.repeat(16)} ..jii.. .jjiii.`,
  { i: 0x3d4058, j: 0x5c6078, y: 0xffc95e, W: 0xfff6c8 },
);
const fence = new Picture(16, 14)
  .rect(0, 4, 16, 6, (_, y) => [WOOD.l, WOOD.d, undefined, undefined, WOOD.l, WOOD.d][y])
  .rect(6, 1, 3, 12, (x, y) => (y === 0 || x === 0 ? 0xd6a56c : WOOD.w))
  .outlined();
const grave = drawn('..cccb.. .cbbbba. cbbabbba cbaaabba cbbabbba cbbabbba cbbbbbba gbbbbgga ggaaggga', {
  a: STONE[0],
  b: STONE[2],
  c: STONE[3],
  g: 0x46964a,
});
const barrel = drawn(
  '.dwwwwwwd. dllllllllD dwllllllwd iddddddddi liiiiiiiid lwlwwdwwdd lwlwwdwwdd iwlwwdwwdi liiiiiiiid .wlwwdwwd.',
  { i: 0x7f8499, D: WOOD.d },
);

function well() {
  const picture = new Picture(28, 36).rect(2, 24, 24, 10, (x, y) =>
    y % 4 === 3 || (x + (y >> 2) * 3) % 6 === 0 ? STONE[0] : STONE[x > 16 ? 1 : 2],
  );
  picture.oval(14, 24, 12, 4.5, STONE[3]).oval(14, 24, 8.5, 2.6, 0x274a7a);
  for (const left of [3, 23]) picture.rect(left, 9, 2, 15, WOOD.w);
  picture.rect(13, 10, 1, 6, 0xd9b678).rect(11, 15, 5, 4, WOOD.l);
  return picture
    .rect(1, 1, 26, 9, (x, y) => (Math.abs(x - 12.5) > 9 + y / 2 ? undefined : y % 3 === 2 ? 0x8f3838 : 0xc9574a))
    .outlined();
}

const bed = new Picture(22, 34)
  .rect(1, 1, 20, 32, WOOD.w)
  .rect(1, 1, 20, 2, WOOD.l)
  .rect(2, 6, 18, 24, 0xf4ecdc)
  .oval(11, 9.5, 6, 3, [0xc9cdd4, 0xffffff, 0xffffff])
  .rect(2, 15, 18, 15, (x, y) => (y < 2 ? 0x9cc4ee : ((x >> 2) + (y >> 2)) % 2 ? 0x4f7fc4 : 0x6497d6))
  .outlined();
const table = new Picture(30, 24)
  .rect(3, 16, 24, 7, (x) => (x < 3 || x > 20 ? WOOD.d : undefined))
  .rect(1, 5, 28, 13, (_, y) => (y > 10 ? WOOD.d : y % 4 === 3 ? 0xc08a56 : 0xd6a56c))
  .oval(9, 10, 4, 2.5, 0xf4ecdc)
  .oval(9, 9.5, 2.4, 1.6, 0xdf8436)
  .rect(20, 1, 2, 9, (_, y) => (y < 3 ? 0xffd75e : 0xffffff))
  .outlined();
const shelf = new Picture(28, 30)
  .rect(1, 1, 26, 28, (x, y) =>
    y < 2
      ? WOOD.l
      : x < 2 || x > 23 || y % 9 < 2
        ? WOOD.w
        : y % 9 < 3 + chance(x >> 1, Math.floor(y / 9)) * 3
          ? 0x3d2a2a
          : [0xc9574a, 0x4f7fc4, 0xe8b85c, 0x46964a, 0xead7ad][Math.floor(chance(x >> 1, Math.floor(y / 9), 1) * 5)],
  )
  .outlined();
const hearth = new Picture(32, 36)
  .rect(3, 0, 26, 35, (x, y) =>
    y % 4 === 3 || (x + (y >> 2) * 3) % 7 === 0 ? STONE[0] : STONE[1 + (chance(x >> 2, y >> 2) > 0.5)],
  )
  .rect(1, 14, 30, 3, WOOD.l)
  .oval(16, 32, 9, 12, INK)
  .oval(16, 31, 6, 7, 0xe2572f, 0.8)
  .oval(16, 32, 3.5, 4.5, 0xffd75e, 0.6)
  .rect(7, 33, 18, 3, WOOD.d)
  .outlined();
const mat = new Picture(24, 10).paint((x, y) =>
  x % 23 === 0 || y % 9 === 0 ? 0x8a6240 : (x + y) % 2 ? 0xe2c484 : 0xcfa968,
);

const bush = new Picture(20, 17)
  .oval(6, 10, 5, 5, GREEN, 0.3)
  .oval(14, 10, 5, 5, GREEN, 0.3)
  .oval(10, 7, 6, 5.5, GREEN, 0.3);
for (const i of range(4)) bush.rect(4 + i * 3, 6 + ((i * 5) % 6), 1, 1, 0xff6a6a);

/** Each has its picture, the width and depth of its foot, and its class. */
const PROPS = {
  oak: [tree(GREEN), 12, 9],
  maple: [tree(GOLD), 12, 9],
  pine: [pine(), 10, 8],
  bush: [bush.outlined(0x1e3330).grounded(9), 14, 7],
  rock: [new Picture(16, 13).oval(7, 7, 6, 5, STONE, 0.2).oval(11, 9, 4, 3, STONE).outlined().grounded(8), 12, 7],
  cottage: [cottage([0x8f3838, 0xc9574a, 0xe07a5a]), 70, 40],
  house: [cottage([0x34467e, 0x4f6cb0, 0x6f8fd0]), 70, 40],
  lamp: [lamp.grounded(4, 2), 6, 5, 'lamp'],
  fence: [fence, 16, 6],
  well: [well(), 24, 14],
  grave: [grave, 10, 5],
  barrel: [barrel, 12, 7],
  bed: [bed, 22, 28],
  table: [table, 28, 14, 'lamp'],
  shelf: [shelf, 28, 10],
  hearth: [hearth, 30, 10, 'lamp'],
  window: [window(), 0, 0],
  mat: [mat, 0, 0],
};

const tiles = Object.entries(PROPS).map(([name, [picture, width, depth, type]], id) => ({
  id,
  type,
  ...picture.save(`${name}.png`),
  objectgroup: collision(width > 0 ? [[(picture.width - width) / 2, picture.height - depth, width, depth]] : []),
}));
saveJson('props.tsj', {
  type: 'tileset',
  name: 'props',
  tilewidth: 80,
  tileheight: 76,
  columns: 0,
  tilecount: tiles.length,
  objectalignment: 'bottom',
  tiles,
});

export const propNamed = (name) => tiles.find(({ image }) => image === `${name}.png`);
