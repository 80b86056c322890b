import type { Bitmap } from '../assets/bitmap.js';
import { Box } from '../math/box.js';
import { grow, shift } from '../math/clip.js';
import { axisLength, identity, IDENTITY, invert, type Point } from '../math/matrix.js';
import type { FilterChain } from './filter-chain.js';
import type { ShaderUse } from './shader.js';
import type { Transform } from './transform.js';

/** One entry of a list of filters, as the renderer has it. Lengths are in its element's own space. */
export interface FilterStep {
  /** How far from the picture its result may be, on every side. */
  readonly reach?: number;
  /** Set if what it spreads is also moved. */
  readonly offset?: Point;
  /** Set if it works in its element's plane, and so turns and stretches with that. Other filters are round. */
  readonly inPlane?: boolean;
  /** Set if it goes by the box of all the contents. */
  readonly readsBounds?: boolean;
  /** Set if its result may have more light than alpha. */
  readonly addsLight?: boolean;
  /** Set if it is a user's own. */
  readonly shader?: ShaderUse;
  /** The pictures that it reads. */
  readonly bitmaps?: readonly Bitmap[];
  /** Adds its passes. */
  apply(chain: FilterChain): void;
}

/** What is done to a picture, in order. It is never empty. */
export type Filters = readonly FilterStep[];

/** Past three standard deviations, a blur leaves less than half a step. */
export const BLUR_REACH = 3;

/** Contents further off the canvas than this many device pixels spread nothing onto it. */
export const MAX_SPREAD = 512;

export const readsBackdrop = (filters: Filters): boolean =>
  filters.some(({ shader }) => shader?.variant.code.readsBackdrop);

/** How the lengths of an element's filters lie on the canvas, where its contents are. */
export class FilterScale {
  /** The pixels to one of its own. */
  density = 1;
  /** Where its own axes point, in pixels. */
  private readonly across = { x: 1, y: 0 };
  private readonly down = { x: 0, y: 1 };

  /** `contents` is in logical pixels, and the ratios take those to the pixels that it is to give. With no transform, it is the canvas's. */
  set(transform: Transform | null, contents: Box, ratioX = 1, ratioY = 1): this {
    const m = transform?.matrix ?? IDENTITY;
    const nearness = transform ? nearnessOf(transform, contents) : 1;
    this.density = (transform ? effectScaleOf(transform, contents) : 1) * Math.sqrt(ratioX * ratioY);
    this.across.x = m[0] * nearness * ratioX;
    this.across.y = m[1] * nearness * ratioY;
    this.down.x = m[4] * nearness * ratioX;
    this.down.y = m[5] * nearness * ratioY;
    return this;
  }

  vectorOf({ x, y }: Point): Point {
    const { across, down } = this;
    return { x: across.x * x + down.x * y, y: across.y * x + down.y * y };
  }

  /** A filter's `reach`, along either axis of the canvas. A shader's padding is round. */
  reachOf({ reach = 0, inPlane, shader }: FilterStep): number {
    const { across, down, density } = this;
    if (!inPlane || shader) return reach * density;
    return reach * Math.max(Math.abs(across.x) + Math.abs(down.x), Math.abs(across.y) + Math.abs(down.y));
  }

  /** Grows a box to hold all that a filter makes of what is in it. */
  spread(box: Box, filter: FilterStep): Box {
    if (!filter.offset) return grow(box, this.reachOf(filter));
    const { x, y } = this.vectorOf(filter.offset);
    return box.add(grow(shift(moved.clear().add(box), x, y), this.reachOf(filter)));
  }

  /** The same for each of a list in turn. */
  spreadAll(box: Box, filters: Filters): Box {
    for (const filter of filters) this.spread(box, filter);
    return box;
  }
}

export const spreadBy = (contents: Box, filters: Filters, transform: Transform): Box =>
  new FilterScale().set(transform, contents).spreadAll(contents, filters);

const moved = /* @__PURE__ */ new Box();
const scratch = /* @__PURE__ */ identity();

/** How much perspective enlarges the middle of a box of the canvas, whose x and y are in logical pixels. */
export function nearnessOf(transform: Transform, { left, top, right, bottom, far, near }: Box): number {
  const m = transform.camera?.projection;
  if (!m || (m[3] === 0 && m[7] === 0 && m[11] === 0)) return 1;
  const back = invert(scratch, m);
  const middle = (back[3] * (left + right) + back[7] * (top + bottom) + back[11] * (far + near)) / 2 + back[15];
  // Contents that may be anywhere, as a swarm's, have no middle.
  const nearness = right - left < 1e5 ? middle : 1 / transform.matrix[15];
  return nearness > 0 ? Math.min(nearness, 16) : 1;
}

/**
 * The logical pixels that one of an effect's own takes where its contents are. Filters are round and face the screen,
 * so turning it changes nothing, and a stretch counts by the mean of its axes.
 */
export function effectScaleOf(transform: Transform, contents: Box): number {
  const { world, camera } = transform;
  const view = camera?.view ?? IDENTITY;
  const zoom = Math.sqrt(Math.hypot(view[0], view[4], view[8]) * Math.hypot(view[1], view[5], view[9]));
  return Math.sqrt(axisLength(world, 0) * axisLength(world, 1)) * zoom * nearnessOf(transform, contents);
}
