// The rooms, as Tiled's JSON.
import { chance } from '../chance.js';
import { FAR_VIEW, TILES } from './ground.js';
import { range, saveJson } from './picture.js';
import { propNamed } from './props.js';

const FIRST_PROP = 129;
let nextId = 1;

const propertiesOf = (values) =>
  Object.entries(values).map(([name, value]) => ({
    name,
    type: typeof value === 'boolean' ? 'bool' : 'string',
    value,
  }));
const point = (type, name, x, y) => ({ id: nextId++, type, name, x, y, point: true });
const door = (to, x, y, width, height) => ({ id: nextId++, type: 'door', name: to, x, y, width, height });

function prop([name, x, y]) {
  const { id, imagewidth: width, imageheight: height } = propNamed(name);
  return { id: nextId++, gid: FIRST_PROP + id, name, x, y, width, height };
}

/** `tiles` has a function for each layer, which gives the index of a cell's tile, or -1. */
function saveRoom(name, width, height, { behind = [], tiles, decals = [], things, marks, properties }) {
  const cells = (tileAt) => range(width * height).map((i) => tileAt(i % width, Math.floor(i / width)) + 1);
  const ground = [
    ...Object.entries(tiles).map(([layer, tileAt]) => ({
      type: 'tilelayer',
      name: layer,
      width,
      height,
      data: cells(tileAt),
    })),
    { type: 'objectgroup', name: 'decals', objects: decals.map(prop) },
  ];
  let id = 1;
  const layer = (fields) => ({
    id: id++,
    x: 0,
    y: 0,
    opacity: 1,
    visible: true,
    ...fields,
    ...(fields.layers && { layers: fields.layers.map(layer) }),
  });
  const layers = [
    { type: 'group', name: 'ground', layers: [...behind, ...ground] },
    { type: 'objectgroup', name: 'things', objects: things.map(prop) },
    { type: 'objectgroup', name: 'marks', objects: marks },
  ].map(layer);
  saveJson(`${name}.tmj`, {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    renderorder: 'right-down',
    width,
    height,
    tilewidth: 16,
    tileheight: 16,
    parallaxoriginy: 108,
    nextlayerid: id,
    nextobjectid: nextId,
    properties: propertiesOf(properties),
    layers,
    tilesets: [
      { firstgid: 1, source: 'ground.tsj' },
      { firstgid: FIRST_PROP, source: 'props.tsj' },
    ],
  });
}

const cornersOf = (holds, column, row) =>
  range(4).reduce((bits, i) => bits | (holds(column + (i & 1), row + (i >> 1)) << i), 0);
const terrain = (first, holds) => (column, row) =>
  cornersOf(holds, column, row) ? first + cornersOf(holds, column, row) : -1;
const between = (value, least, most) => value >= least && value <= most;

const isLand = (x, y) => y >= 5 - Number(between(x, 15, 23)) + Number(x < 5 || x > 34);
const isPond = (x, y) => Math.hypot((x - 10) / 5.2, (y - 20) / 3.3) < 1 || Math.hypot((x - 13) / 3, (y - 22) / 2.2) < 1;
const isPath = (x, y) =>
  (between(x, 9, 30) && between(y, 11, 12)) ||
  (x === 12 && y === 10) ||
  (x === 27 && y === 10) ||
  Math.hypot(x - 19.5, (y - 10.5) * 1.1) < 3 ||
  (between(x, 19, 20) && between(y, 12, 20)) ||
  (between(x, 20, 29) && between(y, 19, 20));

function meadow(column, row) {
  const corners = cornersOf(isLand, column, row);
  if (corners < 15) return corners ? TILES.brink + corners : -1;
  const luck = chance(column, row);
  return luck > 0.91
    ? TILES.flowers + Math.floor(chance(row, column) * 3)
    : TILES.grass + Math.floor(luck * luck * 4.6);
}

const woods = range(14 * 20)
  .map((i) => [
    (i % 20) * 33 + (Math.floor(i / 20) % 2) * 16 + Math.round(chance(i, 1) * 10) - 8,
    128 + Math.floor(i / 20) * 27 + Math.round(chance(i, 2) * 8),
    i,
  ])
  .filter(([x, y]) => y < 480 && (x < 60 || x > 580 || y > 424))
  .map(([x, y, i]) => [chance(i, 3) < 0.55 ? 'pine' : chance(i, 4) < 0.8 ? 'oak' : 'maple', x, y]);

saveRoom('village', 40, 28, {
  properties: {},
  behind: FAR_VIEW,
  tiles: { grass: meadow, paths: terrain(TILES.path, isPath), pond: terrain(TILES.water, isPond) },
  things: [
    ...woods,
    ...range(8).map((i) => ['fence', 248 + i * 16, 78]),
    ...range(7).map((i) => ['fence', 440 + i * 16, 268]),
    ['cottage', 192, 154],
    ['house', 432, 154],
    ['well', 312, 160],
    ['barrel', 236, 152],
    ['barrel', 478, 154],
    ['lamp', 264, 168],
    ['lamp', 366, 168],
    ['lamp', 288, 264],
    ['lamp', 140, 210],
    ['lamp', 400, 294],
    ['maple', 122, 140],
    ['oak', 250, 250],
    ['oak', 376, 252],
    ['pine', 512, 132],
    ['oak', 540, 210],
    ['maple', 352, 392],
    ['pine', 96, 250],
    ['oak', 470, 400],
    ['pine', 420, 380],
    ['bush', 148, 156],
    ['bush', 386, 150],
    ['bush', 204, 236],
    ['bush', 440, 228],
    ['bush', 274, 340],
    ['rock', 250, 104],
    ['rock', 220, 290],
    ['rock', 90, 370],
    ['rock', 530, 350],
    ['grave', 490, 296],
    ['grave', 516, 304],
    ['grave', 504, 332],
    ['grave', 464, 288],
  ],
  marks: [
    point('arrival', 'start', 312, 112),
    point('arrival', 'graves', 452, 322),
    point('arrival', 'cottage', 192, 166),
    door('cottage', 184, 152, 16, 8),
    point('person', 'maren', 344, 112),
    point('person', 'odo', 216, 324),
    point('ghost', 'ghost', 484, 320),
    point('item', 'mushroom', 378, 238),
    point('item', 'apple', 108, 156),
  ],
});

saveRoom('cottage', 12, 9, {
  properties: { indoors: true },
  tiles: {
    floor: (_, row) => [TILES.plaster, TILES.wainscot][row] ?? TILES.boards,
    rug: terrain(TILES.rug, (x, y) => between(x, 4, 8) && between(y, 4, 6)),
  },
  decals: [
    ['window', 60, 20],
    ['window', 168, 20],
    ['mat', 96, 144],
  ],
  things: [
    ['hearth', 96, 40],
    ['shelf', 30, 42],
    ['bed', 174, 66],
    ['table', 30, 96],
    ['barrel', 180, 134],
    ['barrel', 167, 138],
  ],
  marks: [point('arrival', 'village', 96, 128), door('village', 84, 136, 24, 8), point('chest', 'chest', 136, 44)],
});
