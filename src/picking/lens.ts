import { Box } from '../math/box.js';
import { type Point, unproject } from '../math/matrix.js';
import type { Footprint } from '../scene/footprint.js';
import type { SceneNode } from '../scene/node.js';
import type { Porthole } from '../scene/roles.js';
import { Transform } from '../scene/transform.js';
import type { View } from '../scene/view.js';

/** How a point of the canvas is found in a view: through none or more portholes, outermost first. */
export type Lens = readonly (SceneNode & Porthole)[];

/** The view that a porthole shows, and where a point of its own view is in that. */
export function lookInto(
  node: SceneNode & Porthole,
  footprint: Footprint,
  { x, y }: Point,
): { view: View; point: Point } | undefined {
  const { subject } = node;
  const { left, top } = node.extent(new Box());
  const local = unproject(footprint.matrix, x, y);
  return (
    subject && {
      view: node.viewOf(subject, node.viewportFor(footprint)),
      point: { x: local.x - left, y: local.y - top },
    }
  );
}

/** Where a view has a node, if it is in it. */
function transformIn(view: View, node: SceneNode): Transform | undefined {
  if (node === view.root) return new Transform(node, view).compute();
  const parent = node.parentNode && transformIn(view, node.parentNode);
  return parent ? new Transform(node, parent).compute() : undefined;
}

/** A point of the canvas in a node's own space, as a lens shows it. A node that the lens does not show is where the canvas has it. */
export function locate(node: SceneNode, point: Point, lens: Lens = []): { local: Point; transform: Transform } {
  let inner: ReturnType<typeof lookInto> = { view: node.scene.canvas, point };
  node.scene.layout?.run();
  for (const porthole of lens) {
    const around: Transform | undefined = inner && porthole.mounted ? transformIn(inner.view, porthole) : undefined;
    inner = around && lookInto(porthole, around, inner!.point);
  }
  const seen = lens.length > 0 && inner && transformIn(inner.view, node);
  const transform = seen || node.transformOnCanvas();
  const { x, y } = seen ? inner!.point : point;
  return { local: unproject(transform.matrix, x, y), transform };
}
