import type { SceneNode } from './node.js';

/** A node and its ancestors, innermost first. */
export function chainOf(node: SceneNode | null): SceneNode[] {
  const chain = [];
  for (; node?.parentNode; node = node.parentNode) chain.push(node);
  return chain;
}
