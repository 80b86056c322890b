import { BLEND_MODES } from '../frame/blend-modes.js';
import { withRoom } from '../math/pool.js';
import type { Batch } from './batch.js';
import type { IndexBuffer } from './index-buffer.js';
import type { Instance } from './instance.js';
import type { Instances } from './instances.js';
import type { Primitive } from './primitive.js';
import { QuadPrimitive } from './quad-primitive.js';
import type { QuadStore } from './quad-store.js';
import type { Visibility } from './visibility.js';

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
    private readonly visibility: Visibility,
    private readonly instances: Instances,
    private readonly quads: QuadStore,
    private readonly indices: IndexBuffer,
  ) {}

  /** Returns how many quads the batches now have, or `undefined` if they must be made again. */
  splice(batches: readonly Batch[], quadCount: number): number | undefined {
    const { entered, left } = this.visibility;
    const slots = this.quads.records.extent;
    const gone = (this.gone = withRoom(this.gone, slots).fill(0));
    const followers = (this.followers = withRoom(this.followers, slots).fill(0));
    let expected = 0;
    for (let i = 0; i < left.length; i++) {
      const { primitive } = left.at(i);
      if (!primitive) continue;
      if (!isLoneQuad(primitive)) return undefined;
      gone[primitive.firstSlot] = 1;
      expected++;
    }
    for (let i = 0; i < entered.length; i++) {
      const instance = entered.at(i);
      if (instance.gone) continue;
      const { previousSibling } = instance.node;
      const primitive = plainQuadOf(instance);
      const sibling =
        primitive && previousSibling && plainQuadOf(this.instances.find(previousSibling.handle, instance.parent!));
      if (!primitive || !sibling || sibling.instance.keyedByPose) return undefined;
      if (primitive.key !== sibling.key || primitive.page !== sibling.page || primitive.classes !== sibling.classes)
        return undefined;
      const { details } = this.quads;
      if (details?.normalsOf(primitive.firstSlot)?.page !== details?.normalsOf(sibling.firstSlot)?.page)
        return undefined;
      followers[sibling.firstSlot] = primitive.firstSlot + 1;
      expected++;
    }
    return this.rewrite(batches, quadCount, expected);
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
  primitive instanceof QuadPrimitive &&
  primitive.quadCount === 1 &&
  !primitive.next &&
  !primitive.backdropFilters &&
  primitive.placement === 0;

/** An instance's quad, if nothing of its node but that quad's key decides its place. */
function plainQuadOf(instance: Instance | null): QuadPrimitive | null {
  const primitive = instance?.primitive;
  if (!primitive || !isLoneQuad(primitive) || !primitive.drawn || primitive.cover || instance.own) return null;
  const { node } = instance;
  const { priority, opacity, z } = node.values;
  const plain = !node.hidden && priority === undefined && z === 0 && primitive.transform.facing;
  if (BLEND_MODES[primitive.key.blend].state.mix) return null;
  return plain && (opacity >= 1 || !primitive.key.solid) ? primitive : null;
}
