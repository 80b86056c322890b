import { Box } from '../math/box.js';
import { grow, shift } from '../math/clip.js';
import { boundsOf } from '../scene/bounds.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import { TextInstance } from '../scene/text-instance.js';
import { Transform } from '../scene/transform.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';

/** In a scroll's own pixels: a row this near its box is still listed. */
const OVERSCAN = 32;

/**
 * The children of a node that the draw list goes into. That is all of them, on the canvas or off it, but for those that
 * a scroll has moved out of its own box.
 */
export function listedChildrenOf(node: SceneNode, tree: SpatialTree): SceneNode[] {
  const { scrollOffset } = rolesOf(node);
  if (!scrollOffset) {
    const children = [];
    for (let child = node.firstChild; child; child = child.nextSibling)
      if (!(child instanceof TextInstance)) children.push(child);
    return children;
  }
  const box = grow(node.extent(new Box()), OVERSCAN);
  const inside = new Transform(node, node.nearestView).compute();
  const isNear = (child: SceneNode) => boundsOf(child, new Transform(child, inside).compute(), false).touches(box);
  const region = grow(new Box().add(box), tree.screenReaches[node.handle]!);
  return tree.find(node, shift(region, scrollOffset.x, scrollOffset.y)).filter(isNear);
}
