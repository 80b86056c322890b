import { withRoom } from '../../math/pool.js';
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
  /** By handle. */
  private revisions = new Int32Array(0);

  constructor(
    private readonly scene: Scene,
    private readonly tree: SpatialTree,
  ) {}

  /** The last version in which a node came, moved or was marked. */
  revisionOf({ handle }: SceneNode): number {
    return this.revisions[handle] ?? 0;
  }

  /** Returns whether any of the changes concerns a caster. */
  update({ added, removed, moved, dirty, flags }: ChangeSet): boolean {
    const { traits } = this.tree;
    const { nodes } = this.scene.changes;
    if (!(traits[this.scene.root.handle]! & CASTS)) return false;
    const revisions = (this.revisions = withRoom(this.revisions, nodes.length));
    const next = this.version + 1;
    for (const list of [added, removed, moved, dirty]) {
      for (let i = 0; i < list.length; i++) {
        const handle = list.items[i]!;
        const isReordered = list === dirty && (flags.items[i]! & Dirty.Order) !== 0;
        if (traits[handle]! & CASTS && (isReordered || !this.keepsWorld(nodes[handle])))
          revisions[handle] = this.version = next;
      }
    }
    return this.version === next;
  }

  /** A camera moves nothing in its world but billboards. It may fade that. */
  private keepsWorld(node: SceneNode | undefined): boolean {
    return !!node && isCamera(node) && node.ownOpacity === 1 && !(this.tree.traits[node.handle]! & TURNS);
  }
}
