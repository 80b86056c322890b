// Draws the dungeon of the stories about light: its tiles, their normals, and a map with collision shapes. Run it from the project's root.
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { chance } from './chance.js';

const FOLDER = 'stories/public/maps';
const SIDE = 32;

const PLAN = [
  '####################',
  '#.......##.........#',
  '#.......##.........#',
  '#..o..........o....#',
  '#..................#',
  '#......o....o...####',
  '#...............####',
  '#..................#',
  '#..o......o....o...#',
  '#....###...........#',
  '#....###...........#',
  '####################',
];

/** Rises from 0 at an edge to 1, this far in. */
const bevel = (distance, width) => Math.sqrt(Math.min(Math.max(distance / width, 0), 1));

/** Stones in courses, every other of which is shifted. Each tile gives the height and the colour at a point. */
function masonry(width, height, shift, [red, green, blue], seed) {
  return (x, y) => {
    const row = Math.floor(y / height);
    const along = (x + (row % 2) * shift) % SIDE;
    const [u, v] = [(along % width) + 0.5, (y % height) + 0.5];
    const rise = bevel(Math.min(u, width - u, v, height - v) - 0.6, 2.5);
    const tone =
      (0.45 + 0.55 * Math.min(rise * 2, 1)) *
      (0.82 + 0.26 * chance(Math.floor(along / width), row, seed) + 0.06 * chance(x, y));
    return { height: rise * 2.2 + 0.5 * chance(x >> 1, y >> 1, seed), color: [red * tone, green * tone, blue * tone] };
  };
}

const floors = [
  masonry(16, 16, 0, [170, 164, 160], 1),
  masonry(16, 16, 0, [164, 164, 156], 2),
  masonry(32, 16, 0, [160, 158, 162], 3),
];

function pillar(x, y) {
  const radius = Math.hypot(x - 15.5, y - 15.5);
  if (radius > 13) return floors[0](x, y);
  const height = 3 + 4 * bevel(13 - radius, 4) + 5 * Math.sqrt(Math.max(1 - (radius / 7.5) ** 2, 0));
  return { height, color: [226, 208, 172].map((channel) => channel * (0.9 + 0.1 * chance(x, y))) };
}

const TILES = [...floors, masonry(16, 8, 8, [150, 92, 78], 4), pillar];
const [WALL, PILLAR] = [3, 4];

function saveSheet(name, texelAt) {
  const png = new PNG({ width: SIDE * TILES.length, height: SIDE });
  for (let i = 0; i < png.width * SIDE; i++) {
    const [x, y] = [i % png.width, Math.floor(i / png.width)];
    png.data.set([...texelAt(TILES[Math.floor(x / SIDE)], x % SIDE, y).map(Math.round), 255], i * 4);
  }
  writeFileSync(`${FOLDER}/${name}`, PNG.sync.write(png));
}

saveSheet('dungeon.png', (tile, x, y) => tile(x, y).color);
saveSheet('dungeon-normals.png', (tile, x, y) => {
  const heightAt = (right, down) => tile((x + right + SIDE) % SIDE, (y + down + SIDE) % SIDE).height;
  // Green is up.
  const normal = [heightAt(-1, 0) - heightAt(1, 0), heightAt(0, 1) - heightAt(0, -1), 2];
  return normal.map((part) => 128 + (127 * part) / Math.hypot(...normal));
});

const solid = (id, shape) => ({ id, objectgroup: { type: 'objectgroup', objects: [{ id: 1, ...shape }] } });
const [width, height] = [PLAN[0].length, PLAN.length];
const data = PLAN.flatMap((line, y) =>
  Array.from(
    line,
    (mark, x) => 1 + (mark === '#' ? WALL : mark === 'o' ? PILLAR : Math.floor(chance(x, y) * floors.length)),
  ),
);
const sizes = { tilewidth: SIDE, tileheight: SIDE };
const tileset = {
  ...sizes,
  firstgid: 1,
  name: 'dungeon',
  image: 'dungeon.png',
  imagewidth: SIDE * TILES.length,
  imageheight: SIDE,
  columns: TILES.length,
  tilecount: TILES.length,
  tiles: [
    solid(WALL, { x: 0, y: 0, width: SIDE, height: SIDE }),
    solid(PILLAR, { x: 3, y: 3, width: 26, height: 26, ellipse: true }),
  ],
};
const layers = [{ type: 'tilelayer', id: 1, name: 'stone', width, height, data }];
writeFileSync(
  `${FOLDER}/dungeon.tmj`,
  `${JSON.stringify({ type: 'map', orientation: 'orthogonal', width, height, ...sizes, tilesets: [tileset], layers })}\n`,
);
