import { Box, EVERYWHERE } from '../../math/box.js';
import { keepsShape } from '../../math/matrix.js';
import { isFlat } from '../../math/pixel-grid.js';
import type { SceneNode } from '../../scene/node.js';
import type { LightSource } from '../../scene/scene.js';
import { Transform } from '../../scene/transform.js';
import { compareTreeOrder } from '../../scene/tree-order.js';
import { rolesOf } from '../../scene/roles.js';
import { regionIn, regionOfFlat } from '../../spatial/region.js';
import { CASTS, SHINES } from '../../spatial/traits.js';
import type { LitWorld } from './lit-world.js';

// Lights and casters count whether or not they are in view, so they are found in the spatial tree, and not among instances.

/** `revision` is the last version of the casters in which the node or anything around it changed. */
type Visit = (node: SceneNode, transformOf: () => Transform, revision: number) => void;

/** Visits, in tree order, the nodes of a world that have a trait. `regionOf` says which children of each are worth a look. */
function search(
  world: LitWorld,
  trait: number,
  regionOf: (node: SceneNode, transform: Transform) => Box,
  visit: Visit,
): void {
  const { view, tree } = world.context;

  function searchIn(node: SceneNode, transform: Transform, around: number): void {
    const revision = Math.max(around, world.changes.revisionOf(node));
    const isInWorld = world.holds(transform);
    if ((node !== view.root || view.drawsRoot) && node.valid && isInWorld) visit(node, () => transform, revision);
    for (const child of tree.find(node, regionOf(node, transform), trait).sort(compareTreeOrder)) {
      if (trait === CASTS && child.grouping?.maskSource) continue;
      const transformOf = () => new Transform(child, transform).compute();
      if (child.firstChild) searchIn(child, transformOf(), revision);
      else if (child.valid && isInWorld) visit(child, transformOf, Math.max(revision, world.changes.revisionOf(child)));
    }
  }

  if (tree.traits[view.root.handle]! & trait) searchIn(view.root, new Transform(view.root, view).compute(), 0);
}

/** Visits each light that may reach into the view. Masks hold no light in. */
export function findLights(world: LitWorld, visit: (node: LightSource, transform: Transform) => void): void {
  const { tree, scene } = world.context;
  // A light reaches equally far every way in its world, so boxes say nothing of it in a space that is stretched.
  const regionOf = (node: SceneNode, transform: Transform) =>
    keepsShape(transform.world) ? regionIn(node, transform, world.window, tree, new Box()) : EVERYWHERE;
  search(world, SHINES, regionOf, (node, transformOf) => {
    if (scene.lights.has(node as LightSource)) visit(node as LightSource, transformOf());
  });
}

/** Visits each caster that may lie within the x and y of a region of the world. */
export function findCasters(world: LitWorld, region: Box, visit: Visit): void {
  const regionOf = (node: SceneNode, transform: Transform) =>
    world.holds(transform) && isFlat(transform.world) && !rolesOf(node).scrollOffset
      ? regionOfFlat(new Box(), transform.world, region)
      : EVERYWHERE;
  search(world, CASTS, regionOf, (node, transformOf, revision) => {
    if (node.values.castShadow) visit(node, transformOf, revision);
  });
}
