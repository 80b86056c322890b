import { type Point, unproject } from '../math/matrix.js';
import type { SceneNode } from '../scene/node.js';
import type { Transform } from '../scene/transform.js';

/** How a point of the canvas is found in a view that is shown through portholes. */
export interface Lens {
  /** Outermost first. */
  readonly portholes: readonly SceneNode[];
  /** Where the innermost view has a point of the canvas, and a node, if it shows that. */
  find(node: SceneNode, point: Point): { point: Point; transform: Transform } | undefined;
}

/** A point of the canvas in a node's own space, as a lens shows it. A node that the lens does not show is where the canvas has it. */
export function locate(
  node: SceneNode,
  given: Point,
  lens: Lens | undefined,
): { local: Point; point: Point; transform: Transform } {
  node.scene.layout?.run();
  const { point, transform } = lens?.find(node, given) ?? { point: given, transform: node.transformOnCanvas() };
  return { local: unproject(transform.matrix, point.x, point.y), point, transform };
}
