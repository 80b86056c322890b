import type { SceneNode } from '../scene/node.js';

declare const process: { env: { NODE_ENV?: string } };

/** What React's development build knows of who rendered an element. */
interface Fiber {
  readonly type?: { readonly displayName?: string; readonly name?: string };
  readonly _debugOwner?: Fiber | null;
}

const fibers = /* @__PURE__ */ new WeakMap<SceneNode, Fiber>();

export function noteOwner(node: SceneNode, fiber: Fiber): void {
  if (process.env.NODE_ENV !== 'production') fibers.set(node, fiber);
}

/** The name of the component whose JSX holds a node. */
export function ownerOf(node: SceneNode): string | undefined {
  for (let owner = fibers.get(node)?._debugOwner; owner; owner = owner._debugOwner) {
    const name = owner.type?.displayName ?? owner.type?.name;
    // Some elements are components of our own around a node.
    if (name && name.replace(/Component$/, '') !== node.element) return name;
  }
  return undefined;
}
