import type { ChangeSet } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import type { Scene } from '../scene/scene.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { MIRRORED } from '../spatial/traits.js';

/** Follows a scene's changes, to tell which accessible twins they may have made out of date. */
export class StaleTwins {
  /** The nodes in whose subtrees the twins may be other ones, or in another order. */
  readonly rearranged = new Set<SceneNode>();
  /** The nodes with twins whose own box may have changed, and those whose words may have. */
  readonly reshaped = new Set<SceneNode>();
  readonly reworded = new Set<SceneNode>();

  constructor(
    private readonly scene: Scene,
    private readonly tree: SpatialTree,
  ) {}

  readonly note = ({ added, removed, dirty, flags }: ChangeSet): void => {
    const { nodes } = this.scene.changes;
    const { labelled } = this.scene.inputs;
    const { changedParents, traits } = this.tree;
    if (!(traits[this.scene.root.handle]! & MIRRORED)) return;
    let rewords = added.length + removed.length > 0;
    for (let i = 0; i < dirty.length; i++) {
      const [node, bits] = [nodes[dirty.items[i]!], flags.items[i]!];
      rewords ||= (bits & (node && rolesOf(node).impliedRole ? Dirty.Geometry | Dirty.Order : Dirty.Order)) !== 0;
      if (!node || !(traits[node.handle]! & MIRRORED)) continue;
      if (bits & Dirty.Order) this.rearranged.add(node);
      if (bits & (Dirty.Geometry | Dirty.Picture | Dirty.Input)) this.noteOwn(node);
    }
    for (let i = 0; i < changedParents.length; i++) {
      const node = nodes[changedParents.items[i]!]!;
      if (!labelled.has(node)) continue;
      this.reshaped.add(node);
      if (rewords) this.reworded.add(node);
    }
  };

  clear(): void {
    this.rearranged.clear();
    this.reshaped.clear();
    this.reworded.clear();
  }

  /** Where a span is depends on the text around it. */
  private noteOwn(node: SceneNode): void {
    if (this.scene.inputs.labelled.has(node)) for (const set of [this.reshaped, this.reworded]) set.add(node);
    for (let child = node.primitiveType ? node.firstChild : null; child; child = child.nextSibling)
      if (child.shapesParent) this.noteOwn(child);
  }
}

/** Whether a node holds something whose bounds change with no change to the scene, such as a swarm. */
export function isRestless(node: SceneNode): boolean {
  if (node.primitiveType && !('emitQuads' in node)) return true;
  for (let child = node.firstChild; child; child = child.nextSibling) if (isRestless(child)) return true;
  return false;
}
