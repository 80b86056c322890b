import { indexOf } from '../../assets/maps/cells.js';
import type { Layer, Picture } from '../../assets/maps/layer.js';
import { Placement } from '../../assets/maps/placement.js';
import type { Tile } from '../../assets/maps/tiles.js';
import type { MapObject } from '../../assets/maps/types.js';
import type { Outline } from '../../features/walls/wall.js';
import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import { sameItems } from '../../math/pool.js';
import { addBothWays, addLoop, ellipseIn, rectangleIn } from './segments.js';

// A map's walls are the collision shapes of its tiles. Where two solids meet, the edge between them is no wall, so a row of
// blocks is lit along its length and takes two long segments.

/** Walls are traced and kept in chunks of this many lines and steps. */
const CHUNK = 16;
/** Corners are rounded to this many steps in a pixel. */
const GRAIN = 1024;
/** So many chunks of a layer are traced for one search at most, and twice as many are kept. */
const MOST_CHUNKS = 4096;

interface Traced {
  edits: number;
  readonly chunks: Map<string, Outline>;
  /** The keys of those that an edit may have changed. */
  readonly stale: Set<string>;
  readonly pictures: readonly { readonly picture: Picture; readonly outline: Outline }[];
}

const traced = /* @__PURE__ */ new WeakMap<Layer, Traced>();

/** In its tile's picture. */
function cornersOf({ shape, x, y, width, height, rotation, points }: MapObject): number[] {
  const box = new Box().set(0, 0, width, height);
  const corners =
    points?.flatMap((point) => [point.x, point.y]) ??
    (shape === 'rectangle' ? rectangleIn(box) : shape === 'ellipse' || shape === 'capsule' ? ellipseIn(box) : []);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return corners.map((value, i) =>
    i & 1 ? y + corners[i - 1]! * sin + value * cos : x + value * cos - corners[i + 1]! * sin,
  );
}

function addTile(
  solid: number[],
  thin: number[],
  { objects, texture }: Tile,
  { x, y, ax, ay, bx, by }: Placement,
): void {
  for (const object of objects) {
    const own = cornersOf(object);
    const placed = own.map((_, i) => {
      const [across, down] = [own[i & ~1]! / texture.width - 0.5, own[i | 1]! / texture.height - 0.5];
      // Neighbours must agree on the corners that they share.
      return Math.round((i & 1 ? y + across * ay + down * by : x + across * ax + down * bx) * GRAIN) / GRAIN;
    });
    if (object.shape === 'polyline') addBothWays(thin, placed);
    else addLoop(solid, placed);
  }
}

/** Finds the segments that start at a point. */
function byStart(segments: readonly number[]): (x: number, y: number) => readonly number[] {
  const hashOf = (x: number, y: number) => (Math.imul(x * GRAIN, 0x9e3779b1) ^ (y * GRAIN)) >> 2;
  const starts = new Map<number, number[]>();
  for (let at = 0; at < segments.length; at += 4) {
    const hash = hashOf(segments[at]!, segments[at + 1]!);
    (starts.get(hash) ?? starts.set(hash, []).get(hash)!).push(at);
  }
  return (x, y) => (starts.get(hashOf(x, y)) ?? []).filter((at) => segments[at] === x && segments[at + 1] === y);
}

/** Leaves out the edges that another one goes back along, and joins those that go straight on. */
function weld(own: readonly number[], around: readonly number[]): number[] {
  const all = [...own, ...around];
  const startingAt = byStart(all);
  const open = new Set<number>();
  for (let at = 0; at < own.length; at += 4)
    if (
      !startingAt(all[at + 2]!, all[at + 3]!).some(
        (other) => all[other + 2] === all[at] && all[other + 3] === all[at + 1],
      )
    )
      open.add(at);
  for (const at of open) {
    const [x, y] = [all[at + 2]! - all[at]!, all[at + 3]! - all[at + 1]!];
    const goesOn = (next: number) => {
      const [across, down] = [all[next + 2]! - all[next]!, all[next + 3]! - all[next + 1]!];
      return next !== at && open.has(next) && across * y === down * x && across * x + down * y > 0;
    };
    for (let next; (next = startingAt(all[at + 2]!, all[at + 3]!).find(goesOn)) !== undefined; open.delete(next))
      all.copyWithin(at + 2, next + 2, next + 4);
  }
  return [...open].flatMap((at) => all.slice(at, at + 4));
}

function traceChunk({ grid, cells, tiles, offset }: Layer, firstLine: number, firstStep: number): Outline {
  const [own, around, thin]: [number[], number[], number[]] = [[], [], []];
  const placement = new Placement();
  for (let line = firstLine - 1; line <= firstLine + CHUNK; line++) {
    for (let step = firstStep - 1; step <= firstStep + CHUNK; step++) {
      const { column, row } = grid.cellOf(line, step);
      const gid = cells.get(column, row);
      const tile = gid === 0 ? undefined : tiles.get(indexOf(gid));
      if (!tile?.objects.length) continue;
      const left = offset.x + grid.startOf(line) + step * grid.stepWidth;
      placement.inCell(tile, gid, left, offset.y + line * grid.lineHeight + grid.height, grid.hexagonal);
      const isOwn = line >= firstLine && line < firstLine + CHUNK && step >= firstStep && step < firstStep + CHUNK;
      addTile(isOwn ? own : around, isOwn ? thin : [], tile, placement);
    }
  }
  return [...weld(own, around), ...thin];
}

const keyOf = (line: number, step: number) => `${Math.floor(line / CHUNK)} ${Math.floor(step / CHUNK)}`;

function startTracing({ edits, pictures: all }: Layer): Traced {
  const pictures = all.flatMap((picture) => {
    const outline: number[] = [];
    addTile(outline, outline, picture.tile, picture.placement);
    return outline.length > 0 ? { picture, outline } : [];
  });
  return { edits, chunks: new Map(), stale: new Set(), pictures };
}

function tracedOf(layer: Layer): Traced {
  const { edits, lastEdits, grid } = layer;
  let known = traced.get(layer);
  if (!known || edits - known.edits > lastEdits.length || known.chunks.size > MOST_CHUNKS * 2)
    traced.set(layer, (known = startTracing(layer)));
  for (const { column, row } of lastEdits.slice(lastEdits.length - (edits - known.edits))) {
    const { line, step } = grid.slotOf(column, row);
    for (const down of [-1, 1]) for (const across of [-1, 1]) known.stale.add(keyOf(line + down, step + across));
  }
  known.edits = edits;
  return known;
}

/** Those that may lie within a region of the map. */
export function outlinesOfLayer(layer: Layer, region: Box): Outline[] {
  const { grid, cells, offset, reach } = layer;
  const { chunks, stale, pictures } = tracedOf(layer);
  const outlines = pictures.flatMap(({ picture, outline }) => (picture.opacity > 0 ? [outline] : []));
  // Where the bottom left corners of the cells are that may reach into it.
  const corners = new Box().set(
    region.left - offset.x - reach.right,
    region.top - offset.y - reach.bottom - grid.height,
    region.right - offset.x - reach.left,
    region.bottom - offset.y - reach.top,
  );
  const { empty, left, top, right, bottom } = narrow(corners, grid.boxAround(cells.range));
  const chunkAt = (at: number, size: number) => Math.floor(at / size / CHUNK) * CHUNK;
  const [firstStart, lastStart] = [grid.startOf(0), grid.startOf(1)].sort((a, b) => a - b) as [number, number];
  let room = MOST_CHUNKS;
  for (
    let line = chunkAt(top, grid.lineHeight);
    !empty && room > 0 && line * grid.lineHeight <= bottom;
    line += CHUNK
  ) {
    for (
      let step = chunkAt(left - lastStart, grid.stepWidth);
      firstStart + step * grid.stepWidth <= right && room-- > 0;
      step += CHUNK
    ) {
      const key = keyOf(line, step);
      if (stale.delete(key) || !chunks.has(key)) {
        const [fresh, old] = [traceChunk(layer, line, step), chunks.get(key)];
        chunks.set(key, old && sameItems(old, fresh) ? old : fresh);
      }
      if (chunks.get(key)!.length > 0) outlines.push(chunks.get(key)!);
    }
  }
  return outlines;
}
