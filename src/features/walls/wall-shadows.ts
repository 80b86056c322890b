import { ROW_TEXELS } from '../../frame/tables.js';
import { Box } from '../../math/box.js';
import { grow, narrow } from '../../math/clip.js';
import { isFlat } from '../../math/pixel-grid.js';
import { sameItems } from '../../math/pool.js';
import type { SceneNode } from '../../scene/node.js';
import type { Transform } from '../../scene/transform.js';
import { narrowToFrustum, regionOfFlat } from '../../spatial/region.js';
import { warn } from '../../validate/warn.js';
import { ownerOf } from '../lights/detail-table.js';
import type { Lamp } from '../lights/lamp.js';
import type { LitWorld, Shadows } from '../lights/lit-world.js';
import { CasterSearch } from '../lights/caster-search.js';
import { fadesOf } from '../lights/fades.js';
import { binWalls, MAX_SEGMENTS } from './bins.js';
import { type OutlinesOf, samePlacing, Wall } from './wall.js';

/** A lamp that reaches no further than this has all the walls in its range, wherever the view is. */
const SHORT_RANGE = 1024;
/** For any other, the view is rounded out to this, so that a pan seldom changes which walls it has. */
const VIEW_GRAIN = 512;
/** How far a directional lamp's shadows reach, and how far from its point a camera that is turned sees any. */
const LONGEST = 4096;
/** Of all lamps together. */
const MOST_TEXELS = ROW_TEXELS * 1024;

/** What one lamp's walls were worked out from. */
interface Cast {
  readonly key: readonly number[];
  readonly region: readonly number[];
  readonly among: readonly Wall[];
  readonly walls: readonly Wall[];
  readonly data: Float32Array | null;
}

/** Gives the lamps of one world their walls. A lamp keeps those for as long as it and they are still. */
export class WallShadows implements Shadows {
  private readonly search: CasterSearch<readonly Wall[]>;
  /** All that it has found. A change makes it another list. */
  private walls: readonly Wall[] = [];
  private casts = new Map<SceneNode, Cast>();

  constructor(
    private readonly world: LitWorld,
    private readonly outlinesOf: OutlinesOf,
  ) {
    this.search = new CasterSearch(world, (...found) => this.wallsOf(...found));
  }

  cast(all: readonly Lamp[]): boolean {
    // Light that falls straight on a plane is blocked by nothing that stands on it.
    const lamps = all.filter(({ directional, direction: [x, y] }) => !directional || Math.hypot(x, y) > 1e-6);
    const view = this.findView();
    const regions = lamps.map((lamp) => regionOf(lamp, view));
    if (this.search.cover(regions.reduce((sum, region) => sum.add(region), new Box()))) {
      const walls: Wall[] = [];
      for (const some of this.search.found.values()) for (const wall of some) walls.push(wall);
      if (!sameItems(walls, this.walls)) this.walls = walls;
    }
    const casts = new Map<SceneNode, Cast>();
    let room = MOST_TEXELS;
    for (const [i, lamp] of lamps.entries()) {
      const cast = this.castOf(lamp, regions[i]!, view);
      casts.set(lamp.node, cast);
      if ((room -= (cast.data?.length ?? 0) / 4) >= 0) lamp.walls = cast.data;
      else this.warnOnce('The lights in view have too many walls between them, so some cast no shadows.');
    }
    this.casts = casts;
    return false;
  }

  /** The x and y of all that the view may show. */
  private findView(): Box {
    const { projection, window, camera } = this.world;
    const { x = 0, y = 0, z = 0 } = camera?.focus ?? {};
    const near = new Box();
    near.addPoint(x - LONGEST, y - LONGEST, z - VIEW_GRAIN);
    near.addPoint(x + LONGEST, y + LONGEST, z + VIEW_GRAIN);
    const { left, top, right, bottom } = isFlat(projection)
      ? regionOfFlat(near, projection, window)
      : narrowToFrustum(near, projection, window);
    const below = (value: number) => Math.floor(value / VIEW_GRAIN) * VIEW_GRAIN;
    return near.set(below(left), below(top), -below(-right), -below(-bottom));
  }

  private wallsOf(
    node: SceneNode,
    { world: m, inBillboard }: Transform,
    region: Box,
    before: readonly Wall[] = [],
  ): Wall[] {
    if (inBillboard || Math.abs(m[2]) + Math.abs(m[6]) > 1e-9) return [];
    const outlines = this.outlinesOf(node, regionOfFlat(new Box(), m, region));
    if (outlines.length === 0) return [];
    const placing = { world: m, owner: ownerOf(node), fades: fadesOf(node) };
    const old = before[0] && samePlacing(before[0].placing, placing) ? before : [];
    if (old.length === 1 && outlines.length === 1 && sameItems(old[0]!.outline, outlines[0]!)) return [...old];
    const known = new Map(old.map((wall) => [wall.outline, wall]));
    return outlines.map((outline) => known.get(outline) ?? new Wall(outline, placing));
  }

  private castOf(lamp: Lamp, box: Box, view: Box): Cast {
    const { position, direction, directional, range, radius } = lamp;
    if (directional) [position[0], position[1]] = [view.left, view.top];
    const key = [
      position[0],
      position[1],
      range,
      radius,
      ...(directional ? [...direction, view.right, view.bottom] : []),
    ];
    const region = [box.left, box.top, box.right, box.bottom];
    const old = this.casts.get(lamp.node);
    const isStill = !!old && sameItems(old.key, key);
    if (isStill && old.among === this.walls && sameItems(old.region, region)) return old;
    const walls = this.walls.filter((wall) => wall.box.touches(box));
    if (isStill && sameItems(walls, old.walls)) return { ...old, region, among: this.walls };
    const { data, overflows } = binWalls(lamp, walls, view);
    if (data) this.world.counters.shadowsCast++;
    if (overflows) this.warnOnce(`Only the nearest ${MAX_SEGMENTS} segments of walls block ${lamp.node.label}.`);
    return { key, region, among: this.walls, walls, data };
  }

  private warnOnce(message: string): void {
    if (this.world.context.scene.firstWarning(message)) warn(message);
  }
}

/** Where the walls are that may stand between a lamp and what is in view. */
function regionOf({ position: [x, y], direction, directional, range, radius }: Lamp, view: Box): Box {
  const reach = new Box().set(x - range, y - range, x + range, y + range);
  if (range <= SHORT_RANGE) return reach;
  const between = new Box().add(view);
  if (!directional) {
    between.addPoint(x, y, 0);
    return narrow(grow(between, radius), reach);
  }
  const back = LONGEST / Math.hypot(direction[0], direction[1]);
  between.addPoint(view.left - direction[0] * back, view.top - direction[1] * back, 0);
  between.addPoint(view.right - direction[0] * back, view.bottom - direction[1] * back, 0);
  return grow(between, radius);
}
