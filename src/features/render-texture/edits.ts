import type { IntList } from '../../math/pool.js';
import type { ChangeSet } from '../../scene/changes.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import type { TextureView } from './texture-view.js';

/** Tells each render texture of the edits in it, whether or not its view has those nodes. A painting goes by these. */
export class TextureEdits {
  /** By handle, the texture that a node is in, if any. */
  private readonly owners: (TextureView | undefined)[] = [];

  constructor(private readonly nodes: readonly (SceneNode | undefined)[]) {}

  /** `open` gives the texture of a node that has just mounted with a view of its own. */
  update(changes: ChangeSet, open: (node: SceneNode) => TextureView, close: (texture: TextureView) => void): void {
    const { owners, nodes } = this;
    const { added, removed, moved } = changes;
    this.touch(removed);
    for (let i = 0; i < removed.length; i++) {
      const handle = removed.items[i]!;
      if (owners[handle]?.rootHandle === handle) close(owners[handle]);
      if (handle < owners.length) owners[handle] = undefined;
    }
    for (let i = 0; i < added.length; i++) {
      const node = nodes[added.items[i]!];
      const owner = node?.parentNode && (node.view ? open(node) : owners[node.parentNode.handle]);
      while (owner && owners.length < node.handle) owners.push(undefined);
      if (owner) owners[node.handle] = owner;
    }
    if (owners.length === 0) return;
    this.touch(added);
    this.touch(moved);
    this.touchDirty(changes);
  }

  private touch({ items, length }: IntList): void {
    for (let i = 0; i < length; i++) this.owners[items[i]!]?.note(this.nodes[items[i]!]);
  }

  private touchDirty({ dirty, flags }: ChangeSet): void {
    for (let i = 0; i < dirty.length; i++) {
      const node = this.nodes[dirty.items[i]!];
      // Of a render texture's own props, `visible` changes nothing in its picture.
      const needed = node?.view ? Dirty.Edit | Dirty.Picture : Dirty.Edit;
      if (Dirty.has(flags.items[i]!, needed)) this.owners[dirty.items[i]!]?.note(node);
    }
  }
}
