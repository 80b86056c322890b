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

type Visit<Node> = (node: Node, transform: Transform) => void;

/** Visits, in tree order, the nodes of a world that have a trait. `regionOf` says which children of each are worth a look. */
function search(
  world: LitWorld,
  trait: number,
  regionOf: (node: SceneNode, transform: Transform) => Box,
  visit: Visit<SceneNode>,
): void {
  const { view, tree } = world.context;

  function searchIn(node: SceneNode, transform: Transform): void {
    const counts = node !== view.root || view.drawsRoot;
    if (counts && node.valid && world.holds(transform)) visit(node, transform);
    if (!node.firstChild) return;
    for (const child of tree.find(node, regionOf(node, transform), trait).sort(compareTreeOrder))
      if (trait === SHINES || !child.grouping?.maskSource) searchIn(child, new Transform(child, transform).compute());
  }

  if (tree.traits[view.root.handle]! & trait) searchIn(view.root, new Transform(view.root, view).compute());
}

/** Visits each light that may reach into the view. Masks hold no light in. */
export function findLights(world: LitWorld, visit: Visit<LightSource>): void {
  const { tree, scene } = world.context;
  // A light reaches equally far every way in its world, so boxes say nothing of it in a space that is stretched.
  const regionOf = (node: SceneNode, transform: Transform) =>
    keepsShape(transform.world) ? regionIn(node, transform, world.window, tree, new Box()) : EVERYWHERE;
  search(world, SHINES, regionOf, (node, transform) => {
    if (scene.lights.has(node as LightSource)) visit(node as LightSource, transform);
  });
}

/** Visits each caster that may lie within the x and y of a region of the world. */
export function findCasters(world: LitWorld, region: Box, visit: Visit<SceneNode>): void {
  const regionOf = (node: SceneNode, transform: Transform) =>
    world.holds(transform) && isFlat(transform.world) && !rolesOf(node).scrollOffset
      ? regionOfFlat(new Box(), transform.world, region)
      : EVERYWHERE;
  search(world, CASTS, regionOf, (node, transform) => {
    if (node.values.castShadow) visit(node, transform);
  });
}

/** How much of a light a caster blocks, and what fades it as one picture with others: a node, unless it is opaque. */
export function fadeOf(node: SceneNode, top: SceneNode): { opacity: number; group: SceneNode | null } {
  let opacity = 1;
  let group = node.ownOpacity < 1 ? node : null;
  for (let at: SceneNode | null = node; at && at !== top; at = at.parentNode) {
    // Outside a capture, each child inherits opacity on its own.
    if (at.ownOpacity < 1) group ??= at.grouping?.translucent ? at : node;
    opacity *= at.ownOpacity;
  }
  return { opacity, group };
}
