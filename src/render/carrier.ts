import { Box } from '../math/box.js';
import { copy, evenScaleOf, identity, IDENTITY, leastScaleOf, type Matrix, multiply } from '../math/matrix.js';
import { withRoom } from '../math/pool.js';
import * as Follows from '../scene/follows.js';
import { isFarOff } from '../scene/origin.js';
import { rolesOf } from '../scene/roles.js';
import { stepOf } from '../scene/steps.js';
import { regionOfFlat } from '../spatial/region.js';
import { isSmall } from './framing.js';
import type { Space } from './instance.js';
import type { Pacer } from './pacer.js';
import { storeFlat, type TransformTable } from './transform-table.js';

// A row starts with these elements of the flat matrix from its space into the anchor's.
const ELEMENTS = [0, 1, 4, 5, 12, 13, 10, 14] as const;
/** Where its position is among those. */
const X = 4;
const Y = 5;
const Z = 7;
/** Its index in the table of transforms. */
const RECORD = 8;
/** How much it scales, or 0 if nothing in it follows the scale, and the step that its quads were made for. */
const SCALE = 9;
const STEP = 10;
/** The left, top, right and bottom of what waits for the view, in the anchor's space. It may be empty. */
const AWAITED = 11;
const ROW = 15;

/** So many spaces get off in one frame for another step of a zoom. The rest wait for their turn. */
const RIDERS_IN_A_FRAME = 100;

const box = /* @__PURE__ */ new Box();
const local = /* @__PURE__ */ identity();

/**
 * Makes a pan or a zoom of one space, the anchor, cheap for the small, still subtrees in it, such as the notes of a
 * board. Each space of such a rider is a row of numbers, from which its record is written, and no object of it is
 * touched. A rider gets off when it changes or needs other quads, is computed as any space is, and may then get on again.
 */
export class Carrier {
  /** Whether the anchor's last change was one that riders stay on through. None gets on otherwise. */
  steady = false;
  private rows = new Float64Array(0);
  /** By row. */
  private readonly spaces: Space[] = [];
  /** The anchor as of its last change. */
  private readonly matrix = identity();
  private opacity = NaN;
  private inEffect = false;
  private modulation: Space['modulation'];

  /** Set while some riders are waiting to get off for another step: the anchor's last zoom before that. */
  private behindSince: number | undefined;

  constructor(
    readonly anchor: Space,
    private readonly pacer: Pacer,
  ) {}

  get size(): number {
    return this.spaces.length;
  }

  /** Takes on a subspace of the anchor, if it can. Call when that has been realised and sorted. */
  board(rider: Space): void {
    if (!this.steady || !canRide(rider) || !isSmall(rider.instance.node)) return;
    this.anchor.detach(rider);
    this.seat(rider, IDENTITY);
  }

  /** Hands the rider that a space is in back to the anchor, to be computed, and returns it. */
  alight(space: Space): Space {
    while (space.parent !== this.anchor) space = space.parent!;
    this.unseat(space);
    this.anchor.attach(space);
    space.dirty = true;
    return space;
  }

  /** Call when the anchor has been computed or framed again. With `upset`, more than its matrix has changed. */
  follow(upset: boolean): void {
    const { anchor, matrix: old, spaces } = this;
    const { matrix: m, opacity, inEffect, modulation, viewport } = anchor;
    const zoom = evenScaleOf(m);
    const growth = zoom / evenScaleOf(old);
    const turn = ELEMENTS.slice(0, 4).reduce<number>((sum, i) => sum + Math.abs(m[i] - old[i] * growth), 0);
    const isAsItWas =
      !upset && opacity === this.opacity && inEffect === this.inEffect && modulation === this.modulation;
    // Under `pixelArt`, where a rider is depends on the zoom.
    this.steady = isAsItWas && anchor.flat && turn <= zoom * 1e-9 && !viewport.pixelArt;
    [this.opacity, this.inEffect, this.modulation] = [opacity, inEffect, modulation];
    copy(old, m);
    if (this.steady) this.dropStale(zoom, this.behindSince ?? (anchor.rescaled ? zoom / growth : undefined));
    else while (spaces.length > 0) this.alight(spaces.at(-1)!);
  }

  /** Writes the riders' records. */
  store(transforms: TransformTable): void {
    const { rows, spaces } = this;
    const { matrix: m } = this.anchor;
    for (let at = 0; at < spaces.length * ROW; at += ROW) storeFlat(transforms, rows[at + RECORD]!, m, rows, at);
  }

  worldOf(row: number, out: Matrix): void {
    copy(local, IDENTITY);
    for (let i = 0; i < ELEMENTS.length; i++) local[ELEMENTS[i]!] = this.rows[row * ROW + i]!;
    multiply(out, this.anchor.world, local);
  }

  /** Lets off those that may need other quads, or another origin. If the anchor has zoomed, `since` is from what. */
  private dropStale(zoom: number, since: number | undefined): void {
    const { rows, spaces } = this;
    const { matrix: m, clip, viewport } = this.anchor;
    const { left, top, right, bottom } = regionOfFlat(box, m, clip);
    const stale: Space[] = [];
    // Quads will do for a while at half or twice the size that they were made for.
    let room =
      since && Math.abs(Math.log2(zoom / since)) < 1 && this.pacer.mayWait(this.anchor) ? RIDERS_IN_A_FRAME : Infinity;
    // Most have the same scale.
    let [scale, step] = [NaN, NaN];
    for (let row = 0, at = 0; row < spaces.length; row++, at += ROW) {
      const zooms = since !== undefined && rows[at + SCALE] !== 0;
      if (zooms && rows[at + SCALE] !== scale) step = stepOf((scale = rows[at + SCALE]!) * zoom, viewport);
      // prettier-ignore
      const x = rows[at + X]!, y = rows[at + Y]!, z = rows[at + Z]!, ink = at + AWAITED;
      if (
        (zooms && step !== rows[at + STEP] && (Number.isNaN(rows[at + STEP]) || --room >= 0)) ||
        (rows[ink]! <= right && rows[ink + 1]! <= bottom && rows[ink + 2]! >= left && rows[ink + 3]! >= top) ||
        isFarOff(m[0] * x + m[4] * y + m[12], m[1] * x + m[5] * y + m[13], m[10] * z + m[14])
      )
        stale.push(spaces[row]!);
    }
    for (const space of stale) if (space.ride) this.alight(space);
    this.behindSince = room < 0 ? since : undefined;
    if (room < 0) this.pacer.resume(this.anchor);
  }

  private seat(space: Space, around: Readonly<Matrix>): void {
    const { anchor } = this;
    const { node, primitive } = space.instance;
    const m = copy(identity(), around);
    node.applyTransform(m);
    const at = (space.row = this.spaces.push(space) - 1) * ROW;
    const rows = (this.rows = withRoom(this.rows, at + ROW));
    const follows = followsOf(space);
    const { left, top, right, bottom } = primitive?.awaited
      ? box.clear().addProjected(primitive.awaited, m)
      : box.clear();
    for (let i = 0; i < ELEMENTS.length; i++) rows[at + i] = m[ELEMENTS[i]!];
    rows[at + RECORD] = space.index;
    rows[at + SCALE] = follows ? evenScaleOf(m) : 0;
    rows[at + STEP] = follows & Follows.Scale ? NaN : space.step;
    rows[at + AWAITED] = left;
    rows[at + AWAITED + 1] = top;
    rows[at + AWAITED + 2] = right;
    rows[at + AWAITED + 3] = bottom;
    space.ride = this;
    space.caughtUpTo = anchor.computedIn;
    // The anchor now stands for it in these.
    anchor.sortsByY ||= space.sortsByY;
    anchor.sortsByZ ||= space.sortsByZ || m[14] !== 0;
    if (space.texelsPerUnit > 0)
      anchor.texelsPerUnit = Math.max(anchor.texelsPerUnit, space.texelsPerUnit / leastScaleOf(m));
    for (const subspace of space.subspaces) this.seat(subspace, m);
  }

  private unseat(space: Space): void {
    const { rows, spaces } = this;
    const last = spaces.pop()!;
    rows.copyWithin(space.row * ROW, last.row * ROW, (last.row + 1) * ROW);
    if (last !== space) spaces[(last.row = space.row)] = last;
    space.ride = null;
    for (const subspace of space.subspaces) this.unseat(subspace);
  }
}

/** What the quads that a space places follow, but for any that wait for the view. */
function followsOf(space: Space): number {
  const { primitive } = space.instance;
  return space.childrenFollow | (primitive?.transform === space && !primitive.awaited ? primitive.follows : 0);
}

/** Whether a space and all in it need no more than their records through a pan, and through this zoom if it is one. */
function canRide(space: Space): boolean {
  const { instance, origin } = space;
  const { node, primitive } = instance;
  const follows = followsOf(space);
  return (
    (space.complete || !node.firstChild) &&
    !(follows & Follows.Window || (follows & Follows.Scale && space.rescaled)) &&
    // A row's box has no room for a reach that is measured on the canvas.
    !(primitive?.awaited && rolesOf(node).screenReach) &&
    !(space.startsWorld || space.carrier || space.pending || space.inBillboard) &&
    origin.x === 0 &&
    origin.y === 0 &&
    !node.values.rotationX &&
    !node.values.rotationY &&
    space.flat &&
    space.subspaces.every(canRide)
  );
}
