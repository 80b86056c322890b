import { Box } from '../../math/box.js';
import { holds } from '../../math/clip.js';
import { hasPerspective, type Matrix } from '../../math/matrix.js';
import { IntList, withRoom } from '../../math/pool.js';
import type { Lamp } from './lamp.js';

/** A view has about this many tiles, of at least this many logical pixels on a side. */
const TILES = 1500;
const LEAST_SIDE = 8;
/** Tiles grow until their lists have about this many entries in all. */
const MOST_ENTRIES = 2 ** 17;

const sphere = /* @__PURE__ */ new Box();

/** Adds the part of the canvas that a lamp may reach. `m` takes the world onto that. */
export function addLampBounds(out: Box, { centre: [x, y, z], reach }: Lamp, m: Readonly<Matrix>): Box {
  if (reach === Infinity) return out.setEverywhere();
  if (hasPerspective(m)) {
    sphere.clear().addPoint(x - reach, y - reach, z - reach);
    sphere.addPoint(x + reach, y + reach, z + reach);
    return out.addProjected(sphere, m);
  }
  const [across, down] = [m[0] * x + m[4] * y + m[8] * z + m[12], m[1] * x + m[5] * y + m[9] * z + m[13]];
  const halfWidth = reach * Math.sqrt(m[0] ** 2 + m[4] ** 2 + m[8] ** 2);
  const halfHeight = reach * Math.sqrt(m[1] ** 2 + m[5] ** 2 + m[9] ** 2);
  out.addPoint(across - halfWidth, down - halfHeight, 0);
  out.addPoint(across + halfWidth, down + halfHeight, 0);
  return out;
}

/** A grid over a view, with a list for each tile of the lamps that reach it. */
export class Tiles {
  /** Those that reach every tile, and are in no list, come first. */
  lamps: Lamp[] = [];
  everywhere = 0;
  /** In logical pixels. */
  side = 1;
  columns = 0;
  rows = 0;
  /** Where the list of each tile starts among the entries, and then where the last ends. */
  starts = new Int32Array(0);
  /** Indices of `lamps`. */
  entries = new Int32Array(0);
  /** Runs of tiles, each as a lamp, the first tile and the one after the last. */
  private readonly runs = new IntList();

  list(lamps: readonly Lamp[], m: Readonly<Matrix>, window: Box): void {
    const [width, height] = [window.right - window.left, window.bottom - window.top];
    const placed = lamps.map((lamp) => ({ lamp, box: addLampBounds(new Box(), lamp, m) }));
    const local = placed.filter(({ lamp, box }) => lamp.reach < Infinity && !holds(shrunk(box), window));
    const area = local.reduce(
      (sum, { box }) => sum + Math.min(box.right - box.left, width) * Math.min(box.bottom - box.top, height),
      0,
    );
    const isLocal = new Set(local);
    this.lamps = [...placed.filter((each) => !isLocal.has(each)), ...local].map(({ lamp }) => lamp);
    this.everywhere = lamps.length - local.length;
    this.side =
      local.length === 0
        ? Math.max(width, height)
        : Math.max(LEAST_SIDE, Math.sqrt((width * height) / TILES), Math.sqrt(area / MOST_ENTRIES));
    this.columns = Math.ceil(width / this.side);
    this.rows = Math.ceil(height / this.side);
    const isRound =
      !hasPerspective(m) &&
      Math.abs(m[0] * m[1] + m[4] * m[5] + m[8] * m[9]) <= 1e-9 * (m[0] ** 2 + m[4] ** 2 + m[8] ** 2);
    this.runs.length = 0;
    for (const [i, { box }] of local.entries()) this.addRuns(this.everywhere + i, box, window, isRound);
    this.fill();
  }

  /** With `isRound`, the lamp reaches only the ellipse in its box. */
  private addRuns(lamp: number, box: Box, window: Box, isRound: boolean): void {
    const { side, columns, rows, runs } = this;
    const [halfWidth, halfHeight] = [(box.right - box.left) / 2 / side, (box.bottom - box.top) / 2 / side];
    const [x, y] = [(box.left - window.left) / side + halfWidth, (box.top - window.top) / side + halfHeight];
    for (let row = Math.max(Math.floor(y - halfHeight), 0); row < Math.min(y + halfHeight, rows); row++) {
      const off = isRound ? Math.max(row - y, y - row - 1, 0) / halfHeight : 0;
      const half = halfWidth * Math.sqrt(Math.max(1 - off * off, 0));
      const [from, to] = [Math.max(Math.floor(x - half), 0), Math.min(Math.ceil(x + half), columns)];
      if (from >= to) continue;
      runs.push(lamp);
      runs.push(row * columns + from);
      runs.push(row * columns + to);
    }
  }

  /** A counting sort of the runs, by tile. */
  private fill(): void {
    const { items, length } = this.runs;
    const tiles = this.columns * this.rows;
    const starts = (this.starts = withRoom(this.starts, tiles + 1).fill(0));
    for (let at = 0; at < length; at += 3)
      for (let tile = items[at + 1]!; tile < items[at + 2]!; tile++) starts[tile]!++;
    for (let tile = 1; tile <= tiles; tile++) starts[tile]! += starts[tile - 1]!;
    const entries = (this.entries = withRoom(this.entries, starts[tiles]!));
    for (let at = length - 3; at >= 0; at -= 3)
      for (let tile = items[at + 1]!; tile < items[at + 2]!; tile++) entries[--starts[tile]!] = items[at]!;
  }
}

/** The largest box in the ellipse of another. */
function shrunk({ left, top, right, bottom }: Box): Box {
  const [x, y] = [((right - left) * (1 - Math.SQRT1_2)) / 2, ((bottom - top) * (1 - Math.SQRT1_2)) / 2];
  return new Box().set(left + x, top + y, right - x, bottom - y);
}
