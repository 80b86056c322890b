import type { ChangeSet } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { QUADS } from '../scene/primitives.js';
import type { Scene } from '../scene/scene.js';

/** A twin, as far as telling whether it is out of date goes. */
export interface Tracked {
  /** Whether its node had children when it was placed. */
  readonly hadChildren: boolean;
  /** Whether it holds something whose bounds change with no change to the scene, such as a model that plays. */
  readonly restless: boolean;
}

/** Follows a scene's changes, to tell which accessible twins they may have made out of date. */
export class StaleTwins {
  /** Whether the twins may be other ones, or in another order. */
  rearranged = true;
  /** Whether what a twin says, or holds, may have changed. Otherwise it has at most moved. */
  reworded = false;
  private all = false;
  private anyRemoved = false;
  /** The nodes that have changed or hold one that has, and the changed ones that hold others. */
  private readonly touched = new Set<SceneNode>();
  private readonly parents = new Set<SceneNode>();

  constructor(private readonly scene: Scene) {}

  readonly note = ({ added, removed, moved, dirty, flags, order, size }: ChangeSet): void => {
    const { labelled } = this.scene.inputs;
    this.rearranged ||= order;
    this.anyRemoved ||= removed.length > 0;
    this.reworded ||= added.length + removed.length > 0;
    for (let i = 0; i < flags.length; i++) if (flags.items[i]! & Dirty.Geometry) this.reworded = true;
    // Past this, placing all of them again is less work than finding out which need it.
    this.all ||= size + this.touched.size > labelled.size * 8;
    if (this.all || this.rearranged) return;
    for (const { items, length } of [added, moved, dirty]) {
      for (let i = 0; i < length; i++) {
        const node = this.scene.changes.nodes[items[i]!];
        if (node?.firstChild) this.parents.add(node);
        for (let at = node ?? null; at && !this.touched.has(at); at = at.parentNode) this.touched.add(at);
      }
    }
  };

  has(node: SceneNode, { hadChildren, restless }: Tracked): boolean {
    if (this.all || restless || (hadChildren && this.anyRemoved) || this.touched.has(node)) return true;
    for (let at = node.parentNode; at && this.parents.size > 0; at = at.parentNode)
      if (this.parents.has(at)) return true;
    return false;
  }

  clear(): void {
    this.rearranged = this.reworded = this.all = this.anyRemoved = false;
    this.touched.clear();
    this.parents.clear();
  }
}

export function isRestless(node: SceneNode): boolean {
  if (node.primitiveType !== null && node.primitiveType !== QUADS) return true;
  for (let child = node.firstChild; child; child = child.nextSibling) if (isRestless(child)) return true;
  return false;
}
