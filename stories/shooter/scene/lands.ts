import { createGeometry } from 'multiplane';

/** The look of each stage. `ground` goes from the sea bed to the peaks. */
const LANDS = [
  {
    name: 'The Coral Strait',
    ground: [0x0a3d78, 0x0c5a96, 0x1590ad, 0x45c8c0, 0xe8d59a, 0x58a84e, 0x2f7d4a, 0x7d8791, 0xdfe8ee],
    tree: 0x2c8a55,
    sun: '#fff3dc',
    mist: '#8ec6ee',
    cloud: '#ffffff',
  },
  {
    name: 'Ember Canyons',
    ground: [0x23184a, 0x372060, 0x652a6b, 0xb04a66, 0xe39a62, 0xc0663f, 0x96432f, 0x6e3438, 0xe8b88a],
    tree: 0x7a3550,
    sun: '#ffc99a',
    mist: '#f08f78',
    cloud: '#ffc4b0',
  },
  {
    name: 'The Night Floes',
    ground: [0x050c26, 0x08183f, 0x0c2f5e, 0x1a6486, 0x8fbcd8, 0x6f93c0, 0x4f6aa0, 0x8aa5d0, 0xe4f0ff],
    tree: 0xa8e6ff,
    sun: '#b5ccff',
    mist: '#27457f',
    cloud: '#7f98cc',
  },
];

/** A stretch of ground is this long, and its far end fits its near one. */
export const STRETCH = 1800;
const CELL = 24;
const COLUMNS = 54;
const ROWS = STRETCH / CELL;
/** The heights at which the colour moves to the next of `ground`. The sea's surface is at 0. */
const LEVELS = [-48, -24, -9, 0, 9, 36, 70, 104];

const noise = (seed: number) => Math.abs(Math.sin(seed * 12.9898) * 43_758.5453) % 1;

function pointAt(column: number, row: number, seed: number) {
  const jitter = column * 71 + (row % ROWS) * 13;
  const x = (column - COLUMNS / 2 + noise(jitter) * 0.7) * CELL;
  const y = (row + noise(jitter + 5) * 0.7) * CELL;
  let height = Math.min((x / 300) ** 2, 1.3) * 48 - 36 + noise(jitter + 9) * 9;
  for (const waves of [2, 3, 5, 8, 13]) {
    const along = (y / STRETCH) * 2 * Math.PI * waves;
    height +=
      (Math.sin(along + seed * waves + Math.sin(x / 170 + waves) * 1.5) *
        Math.sin((x * waves) / 420 + waves * seed) *
        62) /
      waves ** 0.55;
  }
  return { x, y: -y, height };
}

type Point = ReturnType<typeof pointAt>;

/** Flat facets, each of one colour, with trees on the low ground. */
function groundOf({ ground: palette, tree }: (typeof LANDS)[number], seed: number) {
  const positions: number[] = [];
  const colors: number[] = [];
  function addFacet(points: Point[], color: number): void {
    const shade = 0.95 + noise(positions.length) * 0.08;
    for (const { x, y, height } of points) {
      positions.push(x, y, height > 0 ? height * 1.35 : height / 25);
      colors.push(...[16, 8, 0].map((shift) => (((color >> shift) & 255) / 255) * shade));
    }
  }
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
    const square = [0, 1, 2, 3].map((corner) => pointAt(column + (corner & 1), row + (corner >> 1), seed));
    for (const corners of [
      [0, 1, 2],
      [2, 1, 3],
    ]) {
      const points = corners.map((corner) => square[corner]!);
      const mean = points.reduce((sum, { height }) => sum + height / 3, 0);
      addFacet(points, palette[LEVELS.filter((level) => mean > level).length]!);
    }
    const foot = square[0]!;
    if (foot.height < 11 || foot.height > 60 || noise(cell) < 0.5) continue;
    const root = (i: number) => ({
      ...foot,
      x: foot.x + Math.sin(i * 1.571 + 0.2) * 8,
      y: foot.y + Math.cos(i * 1.571 + 0.2) * 8,
    });
    for (let i = 0; i < 4; i++)
      addFacet([root(i), root(i + 1), { ...foot, height: foot.height + 14 + noise(cell) * 10 }], tree);
  }
  return createGeometry({ positions, colors });
}

const grounds = new Map<number, ReturnType<typeof groundOf>>();

export function landOf(stage: number) {
  const index = (stage - 1) % LANDS.length;
  const land = LANDS[index]!;
  if (!grounds.has(index)) grounds.set(index, groundOf(land, index + 1));
  return { ...land, geometry: grounds.get(index)! };
}
