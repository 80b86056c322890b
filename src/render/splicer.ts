import { BLEND_MODES } from '../frame/blend-modes.js';
import { withRoom } from '../math/pool.js';
import type { SceneNode } from '../scene/node.js';
import type { View } from '../scene/view.js';
import type { Batch } from './batch.js';
import type { DrawSorter } from './draw-sorter.js';
import type { IndexBuffer } from './index-buffer.js';
import type { Primitive } from './primitive.js';
import type { PrimitiveStore } from './primitive-store.js';
import { QuadPrimitive } from './quad-primitive.js';
import type { QuadStore } from './quad-store.js';

/**
 * Spares a sort when sprites come and go. One that has left is cut from the index buffer. One that comes after a sibling
 * that sorts and batches as it does is put right after that sibling. That is one pass over numbers, where a sort visits
 * every node.
 */
export class Splicer {
  /** By slot: whether its quad has left, and the slot that now follows it plus one, or 0. */
  private gone = new Uint8Array(0);
  private followers = new Int32Array(0);
  /** The slots of the index buffer as they were. */
  private before = new Int32Array(0);

  constructor(
    private readonly view: View,
    private readonly sorter: DrawSorter,
    private readonly primitives: PrimitiveStore,
    private readonly quads: QuadStore,
    private readonly indices: IndexBuffer,
  ) {}

  /** Returns how many quads the batches now have, or `undefined` if they must be made again. */
  splice(batches: readonly Batch[], quadCount: number): number | undefined {
    const { added, removed } = this.primitives;
    const slots = this.quads.records.extent;
    const gone = (this.gone = withRoom(this.gone, slots).fill(0));
    const followers = (this.followers = withRoom(this.followers, slots).fill(0));
    let expected = 0;
    for (let i = 0; i < removed.length; i++) {
      const primitive = removed.at(i);
      if (primitive.transform.owner !== this.view) continue;
      if (!isLoneQuad(primitive)) return undefined;
      gone[primitive.firstSlot] = 1;
      expected++;
    }
    for (let i = 0; i < added.length; i++) {
      const node = added.at(i);
      if (node.shapesParent) continue;
      const primitive = this.plainQuadOf(node);
      const sibling = node.previousSibling && this.plainQuadOf(node.previousSibling);
      if (!primitive || !sibling || this.sorter.isKeyedByPose(sibling.node)) return undefined;
      if (
        primitive.key !== sibling.key ||
        primitive.page !== sibling.page ||
        primitive.hasMaterials !== sibling.hasMaterials
      )
        return undefined;
      if (primitive.transform.owner !== this.view) continue;
      followers[sibling.firstSlot] = primitive.firstSlot + 1;
      expected++;
    }
    return this.rewrite(batches, quadCount, expected);
  }

  /** A node's quad, if nothing of the node itself but that quad's key decides its place. */
  private plainQuadOf(node: SceneNode): QuadPrimitive | null {
    const primitive = this.primitives.at(node.handle);
    if (!primitive || !isLoneQuad(primitive) || !primitive.drawn || primitive.cover || primitive.ownsTransform)
      return null;
    const { priority, opacity, z } = node.values;
    const plain = !node.firstChild && !node.hidden && priority === undefined && z === 0 && primitive.transform.facing;
    if (BLEND_MODES[primitive.key.blend].state.mix) return null;
    return plain && (opacity >= 1 || !primitive.key.solid) ? primitive : null;
  }

  private rewrite(batches: readonly Batch[], quadCount: number, expected: number): number | undefined {
    const { gone, followers, indices } = this;
    const before = (this.before = withRoom(this.before, quadCount));
    for (let i = 0; i < quadCount; i++) before[i] = indices.slotAt(i);
    let position = 0;
    let met = 0;
    for (const batch of batches) {
      const { first, count } = batch;
      batch.first = position;
      for (let i = first; i < first + count; i++) {
        let slot = before[i]!;
        if (gone[slot] === 1) {
          met++;
          continue;
        }
        indices.write(position++, slot);
        for (; followers[slot] !== 0; met++) indices.write(position++, (slot = followers[slot]! - 1));
      }
      batch.count = position - batch.first;
      batch.size += batch.count - count;
    }
    // Under a hidden parent, or too far off in z, a quad is in no batch.
    return met === expected ? position : undefined;
  }
}

/** Whether it is one quad, in no capture. What a capture holds decides its key and how it is drawn. */
const isLoneQuad = (primitive: Primitive): primitive is QuadPrimitive =>
  primitive instanceof QuadPrimitive && primitive.quadCount === 1 && primitive.placement === 0;
