import { LEAST_FILTER } from '../../frame/lights.js';
import { Box } from '../../math/box.js';
import { grow, holds, narrow } from '../../math/clip.js';
import { identity, type Matrix, multiply, translate } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import { screenOf } from '../../scene/view.js';
import type { Lamp } from '../lights/lamp.js';
import type { LitWorld } from '../lights/lit-world.js';
import type { Caster } from './caster.js';

// Where a light's map lies. The size of its texels follows only from the zoom and the light, and they are fixed in the world. So
// a pan, or a caster that moves, changes only which of them are drawn.

/** A directional light's levels: their texels to one of the finest, and how many they have each way from the camera's point. */
const SUN_LEVELS = [
  [1, 896],
  [1 / 4, 512],
  [1 / 16, 512],
] as const;
/** How many of those of the finest the view is to fit in. */
const VIEW_TEXELS = 768;
/** Levels start and end on multiples of this many of their texels. */
const GRAIN = 64;
/** In texels: the most that the filter reaches. A softer light has larger texels. */
const MOST_FILTER = 3;
/** Half the widest cone that a map covers. */
const WIDEST = (80 * Math.PI) / 180;

export interface Level {
  readonly scale: number;
  /** In its own texels. */
  readonly area: Box;
  readonly casters: readonly Caster[];
}

export interface Fit {
  readonly light: SceneNode;
  /** From the world to x and y in the finest texels, and to a depth that is from 0 to 1 for every caster. */
  readonly matrix: Matrix;
  /** A point of the world near its middle. */
  readonly origin: readonly [x: number, y: number];
  /** As `frame/lights.ts` has them. */
  readonly filter: number;
  readonly texelDepth: number;
  readonly texelWidth: number;
  readonly levels: readonly Level[];
}

/** Takes the world to axes whose z is along a direction. */
function axesAlong([x, y, z]: Lamp['direction']): Matrix {
  const length = Math.hypot(x, z);
  const [a, c] = length > 1e-6 ? [z / length, -x / length] : [1, 0];
  return [a, y * c, x, 0, 0, z * a - x * c, y, 0, c, -y * a, z, 0, 0, 0, 0, 1];
}

const roundUp = (size: number) => 2 ** (Math.ceil(2 * Math.log2(size) - 1e-9) / 2);

/** About a pixel of the view, unless the light is softer than that needs. */
function texelFor({ radius }: Lamp, world: LitWorld): number {
  const { width, height } = screenOf(world.context.view);
  return roundUp(
    Math.max((world.unit * Math.hypot(width, height)) / 2 / VIEW_TEXELS, world.pixel * 0.7, radius / MOST_FILTER),
  );
}

function snapOut(box: Box, scale: number): Box {
  const below = (value: number) => Math.floor((value * scale) / GRAIN - 0.125) * GRAIN;
  return new Box().set(below(box.left), below(box.top), -below(-box.right), -below(-box.bottom));
}

const scratch = /* @__PURE__ */ identity();

/** The casters whose boxes, as `m` takes those from the world, touch `needed`. */
function castersOver(needed: Box, casters: readonly Caster[], m: Readonly<Matrix>): { caster: Caster; box: Box }[] {
  return casters
    .map((caster) => ({ caster, box: new Box().addProjected(caster.extent, multiply(scratch, m, caster.world)) }))
    .filter(({ box }) => box.touches(needed));
}

function levelOf(scale: number, window: Box, needed: Box, placed: readonly { caster: Caster; box: Box }[]): Level {
  const area = narrow(snapOut(needed, scale), window);
  const inFinest = new Box().set(area.left / scale, area.top / scale, area.right / scale, area.bottom / scale);
  const within = area.empty ? [] : placed.filter(({ box }) => box.touches(inFinest));
  const covered = within.reduce((sum, { box }) => sum.add(box), new Box());
  return { scale, area: narrow(area, snapOut(covered, scale)), casters: within.map(({ caster }) => caster) };
}

function boxAround(points: readonly (readonly number[])[], m: Readonly<Matrix>): Box {
  const box = new Box();
  for (const [x = 0, y = 0, z = 0] of points)
    box.addPoint(
      m[0] * x + m[4] * y + m[8] * z + m[12],
      m[1] * x + m[5] * y + m[9] * z + m[13],
      m[2] * x + m[6] * y + m[10] * z + m[14],
    );
  return box;
}

export function fitSun(
  lamp: Lamp,
  world: LitWorld,
  receivers: readonly (readonly number[])[],
  casters: readonly Caster[],
): Fit {
  const texel = texelFor(lamp, world);
  const { width, height } = screenOf(world.context.view);
  const { x = width / 2, y = height / 2, z = 0 } = world.camera?.focus ?? {};
  const m = axesAlong(lamp.direction);
  for (let i = 0; i < 12; i++) if (i % 4 < 2) m[i]! /= texel;
  // It is centred where shaders' floats are fine, on a corner of the coarsest grain.
  const focus = boxAround([[x, y, z]], m);
  const snap = (value: number, grain: number) => Math.round(value / grain) * grain;
  [m[12], m[13]] = [-snap(focus.left, 2 ** 14), -snap(focus.top, 2 ** 14)];
  const needed = boxAround(receivers, m);
  const placed = castersOver(needed, casters, m).filter(({ box }) => box.far < needed.near);
  const all = placed.reduce((sum, { box }) => sum.add(box), new Box());
  const levels: Level[] = [];
  for (const [scale, half] of all.empty ? [] : SUN_LEVELS) {
    const [left, top] = [snap((focus.left + m[12]) * scale, GRAIN * 2), snap((focus.top + m[13]) * scale, GRAIN * 2)];
    const window = grow(new Box().set(left, top, left, top), half);
    levels.push(levelOf(scale, window, needed, placed));
    if (holds(window, narrow(snapOut(needed, scale), snapOut(all, scale)))) break;
  }
  const grain = texel * GRAIN * 4;
  const [first, depth] = [snap(all.far, grain) - grain, snap(all.near - all.far, grain) + grain * 4];
  for (let i = 2; i < 12; i += 4) m[i]! /= depth;
  m[14] = -first / depth;
  const origin = [snap(x, 4096), snap(y, 4096)] as const;
  return {
    light: lamp.node,
    matrix: m,
    origin,
    filter: Math.max(lamp.radius / texel, LEAST_FILTER),
    texelDepth: texel / depth,
    texelWidth: texel,
    levels,
  };
}

/** Its texels have their size, and its shadows their softness, halfway along its range. */
export function fitSpot(lamp: Lamp, world: LitWorld, casters: readonly Caster[]): Fit {
  const { position, range, cone, radius } = lamp;
  const distance = Math.min(range / 2, 512 * roundUp(world.unit));
  const spread = Math.tan(Math.min(Math.acos(cone![1]), WIDEST));
  const focal = Math.min(distance / texelFor(lamp, world), (SUN_LEVELS[0][1] - GRAIN) / spread);
  const near = distance / 256;
  const m = axesAlong(lamp.direction);
  translate(m, -position[0], -position[1], -position[2]);
  const reach = new Box().set(-range, -range, range, range);
  const inRange = castersOver(reach, casters, m).filter(({ box }) => box.far < range && box.near > near);
  multiply(m, [focal, 0, 0, 0, 0, focal, 0, 0, 0, 0, 1, 1, 0, 0, -near, 0], m);
  const needed = grow(new Box().set(0, 0, 0, 0), focal * spread);
  const placed = castersOver(
    needed,
    inRange.map(({ caster }) => caster),
    m,
  );
  const levels = [levelOf(1, snapOut(needed, 1), needed, placed)];
  const filter = Math.min(Math.max((radius * focal) / distance, LEAST_FILTER), MOST_FILTER);
  return {
    light: lamp.node,
    matrix: m,
    origin: [position[0], position[1]],
    filter,
    texelDepth: near / focal,
    texelWidth: 1 / focal,
    levels,
  };
}
