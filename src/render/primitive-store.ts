import { List } from '../math/pool.js';
import type { ChangeSet } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Primitive } from './primitive.js';
import { QuadPrimitive } from './quad-primitive.js';
import type { QuadStore } from './quad-store.js';
import { NodeFootprint, type Transforms } from './transforms.js';

/** Makes the primitives of a node, linked by their `next`. */
export type PrimitiveFactory = (node: SceneNode) => Primitive;

/** The second phase. It keeps the primitives of each node true to its props. */
export class PrimitiveStore {
  // What the last update did.
  /** The nodes that came, and the first primitive of each that left. */
  readonly added = new List<SceneNode>();
  readonly removed = new List<Primitive>();
  /** The primitives that were made or changed. */
  readonly updated = new List<Primitive>();
  /** Whether one that was there already is now sorted or batched differently. */
  rekeyed = false;

  private readonly byHandle: (Primitive | null)[] = [];
  /** Those whose quads depend on how they lie on the canvas. */
  private readonly fitted = new Set<QuadPrimitive>();
  private readonly footprint: NodeFootprint;

  constructor(
    private readonly scene: Scene,
    private readonly transforms: Transforms,
    private readonly quads: QuadStore,
    private readonly create: PrimitiveFactory,
  ) {
    this.footprint = new NodeFootprint(transforms);
  }

  /** The first primitive of the node with this handle, if it has any. */
  at(handle: number): Primitive | null {
    return this.byHandle[handle] ?? null;
  }

  listOf(node: SceneNode): Primitive[] {
    const list = [];
    for (let primitive = this.at(node.handle); primitive; primitive = primitive.next) list.push(primitive);
    return list;
  }

  update({ added, removed, moved, dirty, flags }: ChangeSet): void {
    const { byHandle } = this;
    const { nodes } = this.scene.changes;
    this.added.clear();
    this.removed.clear();
    this.updated.clear();
    this.rekeyed = false;
    while (byHandle.length < nodes.length) byHandle.push(null);

    // Those that left go first, so that those that came can have their slots.
    for (let i = 0; i < removed.length; i++) this.remove(removed.items[i]!);
    for (let i = 0; i < dirty.length; i++) {
      if (flags.items[i]! & (Dirty.Paint | Dirty.Geometry)) this.refresh(byHandle[dirty.items[i]!]!, flags.items[i]!);
    }
    if (this.fitted.size > 0) {
      for (let i = 0; i < moved.length; i++) this.refitAfterMove(byHandle[moved.items[i]!]!);
      if (this.transforms.anyRescaled) this.fitted.forEach(this.refitIfRescaled);
    }
    if (added.length > 0) this.quads.makeRoom(Math.min(added.length, this.scene.size));
    for (let i = 0; i < added.length; i++) {
      const node = nodes[added.items[i]!];
      if (node) this.add(node);
    }
  }

  private add(node: SceneNode): void {
    this.added.push(node);
    if (!node.primitiveType) return;
    const first = (this.byHandle[node.handle] = this.create(node));
    if (first instanceof QuadPrimitive && first.node.isMisfit) this.fitted.add(first);
    this.updateAll(first, Dirty.All);
  }

  private remove(handle: number): void {
    const first = this.byHandle[handle];
    if (!first) return;
    this.byHandle[handle] = null;
    this.removed.push(first);
    if (this.fitted.size > 0) this.fitted.delete(first as QuadPrimitive);
    for (let primitive: Primitive | null = first; primitive; primitive = primitive.next) primitive.release();
  }

  private refresh(first: Primitive | null, dirty: number): void {
    if (this.updateAll(first, dirty)) this.rekeyed = true;
  }

  private updateAll(first: Primitive | null, dirty: number): boolean {
    let rekeyed = false;
    for (let primitive = first; primitive; primitive = primitive.next) {
      if (primitive.update(dirty)) rekeyed = true;
      this.updated.push(primitive);
    }
    return rekeyed;
  }

  /** Under perspective, size depends on position. */
  private refitAfterMove(primitive: Primitive | null): void {
    if (primitive instanceof QuadPrimitive && (!primitive.transform.facing || primitive.node.dependsOnRotation))
      this.refit(primitive);
  }

  private readonly refitIfRescaled = (primitive: QuadPrimitive): void => {
    if (this.transforms.wasRescaled(primitive.transform)) this.refit(primitive);
  };

  private refit(primitive: QuadPrimitive): void {
    if (primitive.node.isMisfit?.(this.footprint.of(primitive.node))) this.refresh(primitive, Dirty.Geometry);
  }
}
