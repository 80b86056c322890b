import { indexOf } from '../../assets/maps/cells.js';
import type { Layer } from '../../assets/maps/layer.js';
import { Placement } from '../../assets/maps/placement.js';
import type { Tile } from '../../assets/maps/tiles.js';
import type { MapObject } from '../../assets/maps/types.js';
import { type Outline, sameNumbers } from '../../features/walls/wall.js';
import { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import { addBothWays, addLoop, ellipseIn, rectangleIn } from './segments.js';

// A map's walls are the collision shapes of its tiles. Where two solids meet, the edge between them is no wall, so a row of
// blocks is lit along its length and takes two long segments.

/** Walls are traced and kept in chunks of this many lines and steps. */
const CHUNK = 16;
/** So many chunks of a layer are traced for one search at most, and twice as many are kept. */
const MOST_CHUNKS = 4096;

interface Traced {
  readonly edits: number;
  readonly chunks: Map<string, Outline>;
  /** Those of before the last edit. One that comes out the same stays the same object. */
  readonly stale: Map<string, Outline> | undefined;
  readonly pictures: readonly Outline[];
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
      return Math.round((i & 1 ? y + across * ay + down * by : x + across * ax + down * bx) * 1024) / 1024;
    });
    if (object.shape === 'polyline') addBothWays(thin, placed);
    else addLoop(solid, placed);
  }
}

const edgesOf = (segments: readonly number[]) =>
  Array.from(
    { length: segments.length / 4 },
    (_, i) => segments.slice(i * 4, i * 4 + 4) as [number, number, number, number],
  );

/** Leaves out the edges that another one goes back along, and joins those that go straight on. */
function weld(own: readonly number[], around: readonly number[]): number[] {
  const backward = new Set(edgesOf([...own, ...around]).map(([ax, ay, bx, by]) => `${bx} ${by} ${ax} ${ay}`));
  const open = edgesOf(own).filter((edge) => !backward.has(edge.join(' ')));
  const wayOf = ([ax, ay, bx, by]: (typeof open)[number]) => Math.atan2(by - ay, bx - ax).toFixed(9);
  const byStart = new Map(open.map((edge) => [`${edge[0]} ${edge[1]} ${wayOf(edge)}`, edge]));
  const joined = new Set<unknown>();
  for (const edge of open) {
    if (joined.has(edge)) continue;
    for (
      let next;
      (next = byStart.get(`${edge[2]} ${edge[3]} ${wayOf(edge)}`)) && next !== edge && !joined.has(next);
    ) {
      [edge[2], edge[3]] = [next[2], next[3]];
      joined.add(next);
    }
  }
  return open.filter((edge) => !joined.has(edge)).flat();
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

function tracedOf(layer: Layer): Traced {
  const old = traced.get(layer);
  if (old?.edits === layer.edits && old.chunks.size < MOST_CHUNKS * 2) return old;
  const pictures = layer.pictures.flatMap(({ tile, placement, opacity }) => {
    const segments: number[] = [];
    if (opacity > 0) addTile(segments, segments, tile, placement);
    return segments.length > 0 ? [segments] : [];
  });
  const fresh = { edits: layer.edits, chunks: new Map(), stale: old?.chunks, pictures };
  traced.set(layer, fresh);
  return fresh;
}

/** Those that may lie within a region of the map. */
export function outlinesOfLayer(layer: Layer, region: Box): Outline[] {
  const { grid, cells, offset, reach } = layer;
  const { chunks, stale, pictures } = tracedOf(layer);
  const outlines = [...pictures];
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
      const key = `${line} ${step}`;
      if (!chunks.has(key)) {
        const [fresh, old] = [traceChunk(layer, line, step), stale?.get(key)];
        chunks.set(key, old && sameNumbers(old, fresh) ? old : fresh);
      }
      if (chunks.get(key)!.length > 0) outlines.push(chunks.get(key)!);
    }
  }
  return outlines;
}
