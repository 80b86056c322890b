import { Box } from '../../math/box.js';
import { type Point, unproject } from '../../math/matrix.js';
import { findAt } from '../../picking/hits.js';
import type { Lens } from '../../picking/lens.js';
import type { Picker } from '../../picking/picker.js';
import { InstanceFootprint } from '../../render/instance-footprint.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import { isPorthole, type Porthole } from '../../scene/roles.js';
import { Transform } from '../../scene/transform.js';
import type { View } from '../../scene/view.js';

/** The view that a porthole shows, and where a point of its own view is in that. */
function lookInto(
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

class PortholeLens implements Lens {
  constructor(readonly portholes: readonly SceneNode[]) {}

  find(node: SceneNode, point: Point): ReturnType<Lens['find']> {
    let inner: ReturnType<typeof lookInto> = { view: node.scene.canvas, point };
    for (const porthole of this.portholes.filter(isPorthole)) {
      const around: Transform | undefined = inner && porthole.mounted ? transformIn(inner.view, porthole) : undefined;
      inner = around && lookInto(porthole, around, inner!.point);
    }
    const transform = inner && transformIn(inner.view, node);
    return transform && { point: inner!.point, transform };
  }
}

/** The `hitArea` of a porthole may be larger than its picture. */
const showsPoint = ({ view: { viewport }, point: { x, y } }: { view: View; point: Point }): boolean =>
  x >= 0 && y >= 0 && x < viewport.width && y < viewport.height;

export function pickThroughPortholes(picker: Picker): void {
  picker.findWithin = (instance, at, among, lens) => {
    const { node } = instance;
    const outer = lens?.portholes ?? [];
    const inner = isPorthole(node) && !outer.includes(node) && lookInto(node, new InstanceFootprint().of(instance), at);
    if (!inner || !showsPoint(inner)) return [];
    return findAt(picker, inner.point, among, inner.view, new PortholeLens([...outer, node]));
  };
}
