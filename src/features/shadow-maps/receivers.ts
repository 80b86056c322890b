import { Box, Z_LIMIT } from '../../math/box.js';
import { invert, identity, type Matrix } from '../../math/matrix.js';
import type { Instance } from '../../render/instance.js';
import { SHINES } from '../../spatial/traits.js';
import type { LitWorld } from '../lights/lit-world.js';

type Corner = readonly [x: number, y: number, z: number];

/** What has no bounds is taken to lie within this of the camera's point, in logical pixels. */
const AROUND = 2048;

const own = /* @__PURE__ */ new Box();

/** A box of the world around all that is near the view. The boxes of the tree hold lights too, so those are looked into. */
function boundsOfView(world: LitWorld): Box {
  const { tree } = world.context;
  const { x = 0, y = 0, z = 0 } = world.camera?.focus ?? {};
  const bounds = new Box();

  function addOwn(instance: Instance): void {
    const { node, space } = instance;
    if (!instance.primitive || !world.holds(space)) return;
    if (node.scene.lights.has(node as never)) bounds.addProjected(node.extent(own), space.world);
    else if (instance.own && !node.inkBounds(own, false).isEverywhere) bounds.addProjected(own, space.world);
    else for (const side of [-AROUND * world.unit, AROUND * world.unit]) bounds.addPoint(x + side, y + side, z + side);
  }

  function addWithin(instance: Instance): void {
    addOwn(instance);
    const space = instance.own;
    for (const child of space?.children ?? []) {
      const isPlain =
        world.holds(space!) && !(tree.traits[child.handle]! & SHINES) && !tree.boxOf(child.handle, own).isEverywhere;
      if (isPlain) bounds.addProjected(own, space!.world);
      else addWithin(child);
    }
  }

  addWithin(world.root!);
  return bounds;
}

function clip(polygon: readonly Corner[], [a, b, c, d]: readonly number[]): Corner[] {
  const heights = polygon.map(([x, y, z]) => a! * x + b! * y + c! * z + d!);
  return polygon.flatMap((from, i): Corner[] => {
    const next = (i + 1) % polygon.length;
    const share = heights[i]! / (heights[i]! - heights[next]!);
    const crossing = from.map((value, axis) => value + (polygon[next]![axis]! - value) * share) as unknown as Corner;
    return [...(heights[i]! >= 0 ? [from] : []), ...(share > 0 && share < 1 ? [crossing] : [])];
  });
}

/** Where the eye is, if the camera has perspective. */
function eyeOf(projection: Readonly<Matrix>): Corner {
  const m = invert(identity(), projection);
  return [m[8] / m[11], m[9] / m[11], m[10] / m[11]];
}

/** The corners of a convex solid around all that shadows may be seen on. */
export function findReceivers(world: LitWorld): Corner[] {
  const { projection: m, window } = world;
  const { empty, left, top, far, right, bottom, near } = boundsOfView(world);
  if (empty) return [];
  const [low, high] = [
    [left, top, far],
    [right, bottom, near],
  ] as const;
  const planes = [window.left, window.top, -Z_LIMIT, window.right, window.bottom].map((edge, side) =>
    [0, 4, 8, 12].map((column) => (m[column + (side % 3)]! - edge * m[column + 3]!) * (side < 3 ? 1 : -1)),
  );
  const faces = [0, 1, 2].flatMap((axis) =>
    [0, 1].map((side) =>
      [0, 1, 3, 2].map(
        (bits) =>
          [0, 1, 2].map((i) =>
            (i === axis ? side : (bits >> ((i + 2 - axis) % 3)) & 1) ? high[i] : low[i],
          ) as unknown as Corner,
      ),
    ),
  );
  const eye = eyeOf(m);
  const holdsEye = eye.every((value, i) => value >= low[i]! && value <= high[i]!);
  return [...faces.flatMap((face) => planes.reduce(clip, face)), ...(holdsEye ? [eye] : [])];
}
