import type { IntList } from '../../math/pool.js';
import { isCamera } from '../../scene/camera-matrices.js';
import type { ChangeSet } from '../../scene/changes.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import type { SpatialTree } from '../../spatial/spatial-tree.js';
import { CASTS, TURNS } from '../../spatial/traits.js';

/** Tells when a shadow may have to be worked out again. */
export class CasterChanges {
  /** Rises when any caster may have come, gone, moved or changed. */
  version = 0;
  private readonly revisions = new WeakMap<SceneNode, number>();

  constructor(
    private readonly scene: Scene,
    private readonly tree: SpatialTree,
    readonly counters: { shadowsCast: number },
  ) {}

  /** The last version in which a node was marked. */
  revisionOf(node: SceneNode): number {
    return this.revisions.get(node) ?? 0;
  }

  /** Returns whether any of the changes concerns a caster. */
  update({ added, removed, moved, dirty, flags }: ChangeSet): boolean {
    const { traits } = this.tree;
    const { nodes } = this.scene.changes;
    if (!(traits[this.scene.root.handle]! & CASTS)) return false;
    let changed = [added, removed, moved].some((list) => this.hasCaster(list));
    for (let i = 0; i < dirty.length; i++) {
      const node = nodes[dirty.items[i]!];
      if (!node || !(traits[node.handle]! & CASTS) || (this.keepsWorld(node) && !(flags.items[i]! & Dirty.Order)))
        continue;
      this.revisions.set(node, this.version + 1);
      changed = true;
    }
    if (changed) this.version++;
    return changed;
  }

  private hasCaster({ items, length }: IntList): boolean {
    const { traits } = this.tree;
    for (let i = 0; i < length; i++)
      if (traits[items[i]!]! & CASTS && !this.keepsWorld(this.scene.changes.nodes[items[i]!])) return true;
    return false;
  }

  /** A camera moves nothing in its world but billboards. It may fade that. */
  private keepsWorld(node: SceneNode | undefined): boolean {
    return !!node && isCamera(node) && node.ownOpacity === 1 && !(this.tree.traits[node.handle]! & TURNS);
  }
}
