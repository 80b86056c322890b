import type { SceneNode } from '../../scene/node.js';
import { TextInstance } from '../../scene/text-instance.js';

export const isShownSpan = (node: SceneNode): boolean =>
  node.shapesParent && !(node instanceof TextInstance) && !node.suspended && node.values.visible && node.valid;

/** Whether some span that is directly in a text, and takes room in it, passes a test. */
export function hasSpans(node: SceneNode, test: (span: SceneNode) => boolean = () => true): boolean {
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (isShownSpan(child) && test(child)) return true;
  return false;
}
