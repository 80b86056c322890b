// Siblings have numbers that rise in their order, with gaps. So some of them can be put in order with no walk over the rest.
import type { SceneNode } from './node.js';

const GAP = 256;
/** The widest gap that making room leaves. */
const ROOMY = 64;

/** Numbers a node that has just been linked in, and as few of the siblings after it as it takes to make room. */
export function numberChild(child: SceneNode): void {
  const { previousSibling: previous, nextSibling: next } = child;
  if (!previous || !next) {
    child.siblingOrder = previous ? previous.siblingOrder + GAP : (next?.siblingOrder ?? 0) - GAP;
    return;
  }
  const base = previous.siblingOrder;
  let count = 2;
  let end: SceneNode | null = next;
  for (; end && end.siblingOrder - base < count * Math.min(count - 1, ROOMY); end = end.nextSibling) count++;
  const step = end ? Math.floor((end.siblingOrder - base) / count) : GAP;
  for (let node: SceneNode | null = child, order = base + step; node !== end; node = node!.nextSibling, order += step)
    node!.siblingOrder = order;
}

function depthOf(node: SceneNode): number {
  let depth = 0;
  for (let at = node.parentNode; at; at = at.parentNode) depth++;
  return depth;
}

/** Below 0 if `a` comes first in the tree. A node comes before all that is in it. */
export function compareTreeOrder(a: SceneNode, b: SceneNode): number {
  const deeper = a.parentNode === b.parentNode ? 0 : depthOf(a) - depthOf(b);
  for (let i = 0; i < deeper; i++) a = a.parentNode!;
  for (let i = 0; i > deeper; i--) b = b.parentNode!;
  if (a === b) return deeper;
  while (a.parentNode !== b.parentNode) [a, b] = [a.parentNode!, b.parentNode!];
  return a.siblingOrder - b.siblingOrder;
}
