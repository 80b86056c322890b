import { Box, EVERYWHERE } from '../../math/box.js';
import { keepsShape } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import type { LightSource } from '../../scene/scene.js';
import { Transform } from '../../scene/transform.js';
import { compareTreeOrder } from '../../scene/tree-order.js';
import { type View, windowOf } from '../../scene/view.js';
import { regionIn } from '../../spatial/region.js';
import type { SpatialTree } from '../../spatial/spatial-tree.js';
import { SHINES, SPREADS } from '../../spatial/traits.js';

/** The part of a view in which light may fall on something that shows. */
export const litWindowOf = ({ root, viewport }: View, tree: SpatialTree): Box =>
  windowOf(viewport, (tree.traits[root.handle]! & SPREADS) !== 0);

/** Calls `visit` with each light that may reach into a view, in tree order. Masks hold no light in. */
export function findLights(
  view: View,
  tree: SpatialTree,
  visit: (node: LightSource, transform: Transform) => void,
): void {
  const { lights } = view.root.scene;

  function search(node: SceneNode, transform: Transform): void {
    const counts = node !== view.root || view.drawsRoot;
    if (counts && lights.has(node as LightSource) && node.valid) visit(node as LightSource, transform);
    if (!node.firstChild) return;
    const children = tree.find(node, regionOf(node, transform), SHINES);
    for (const child of children.sort(compareTreeOrder)) search(child, new Transform(child, transform).compute());
  }

  /** A light reaches equally far every way in its world, so boxes say nothing of it in a space that is stretched. */
  function regionOf(node: SceneNode, transform: Transform): Box {
    if (!keepsShape(transform.world)) return EVERYWHERE;
    return regionIn(node, transform, litWindowOf(view, tree), tree, new Box());
  }

  if (tree.traits[view.root.handle]! & SHINES) search(view.root, new Transform(view.root, view).compute());
}
