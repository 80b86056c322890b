import { List } from '../math/pool.js';
import type { ChangeSet } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { QUADS } from '../scene/primitives.js';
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
  /** Whether one that was there already is now sorted differently. */
  rekeyed = false;
  /** Whether one of those has other slots or pages, which changes its batch and not its order. */
  rebatched = false;

  private readonly byHandle: (Primitive | null)[] = [];
  /** Those whose quads depend on how they lie on the canvas, by their `fitsTo`. */
  private readonly fitted = { scale: new Set<QuadPrimitive>(), view: new Set<QuadPrimitive>() };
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

  update(changes: ChangeSet): void {
    const { added, removed, dirty, flags } = changes;
    const { byHandle } = this;
    const { nodes } = this.scene.changes;
    this.added.clear();
    this.removed.clear();
    this.updated.clear();
    this.rekeyed = this.quads.rebatched = false;
    while (byHandle.length < nodes.length) byHandle.push(null);

    // Those that left go first, so that those that came can have their slots.
    for (let i = 0; i < removed.length; i++) this.remove(removed.items[i]!);
    for (let i = 0; i < dirty.length; i++) {
      if (flags.items[i]! & (Dirty.Paint | Dirty.Geometry | Dirty.Style | Dirty.Transform | Dirty.Picture))
        this.refresh(byHandle[dirty.items[i]!]!, flags.items[i]!);
    }
    if (this.fitted.scale.size + this.fitted.view.size > 0) this.refitAll(changes);
    this.rebatched = this.quads.rebatched;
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
    this.updateAll(first, Dirty.All);
  }

  private remove(handle: number): void {
    const first = this.byHandle[handle];
    if (!first) return;
    this.byHandle[handle] = null;
    this.removed.push(first);
    if (first instanceof QuadPrimitive) this.enlist(first, undefined);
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
    if (first instanceof QuadPrimitive) this.list(first);
    return rekeyed;
  }

  private list(primitive: QuadPrimitive): void {
    const follows =
      primitive.awaited || primitive.node.primitiveType !== QUADS ? 'window' : primitive.rasterization?.follows;
    this.enlist(primitive, follows && (follows === 'window' ? 'view' : 'scale'));
  }

  private enlist(primitive: QuadPrimitive, fitsTo: QuadPrimitive['fitsTo']): void {
    if (primitive.fitsTo === fitsTo) return;
    if (primitive.fitsTo) this.fitted[primitive.fitsTo].delete(primitive);
    if (fitsTo) this.fitted[fitsTo].add(primitive);
    primitive.fitsTo = fitsTo;
  }

  private refitAll({ moved, order }: ChangeSet): void {
    const { transforms, fitted, byHandle } = this;
    for (let i = 0; i < moved.length; i++) {
      const primitive = byHandle[moved.items[i]!];
      if (!(primitive instanceof QuadPrimitive) || !primitive.fitsTo) continue;
      // Under perspective, size depends on position.
      if (primitive.fitsTo === 'view' || !primitive.transform.facing || primitive.rasterization?.follows === 'rotation')
        this.refit(primitive);
    }
    if (transforms.anyRescaled)
      for (const primitive of fitted.scale) if (transforms.wasRescaled(primitive.transform)) this.refit(primitive);
    // A change of order may have shown or hidden any node.
    if (order || transforms.changed.length > 0)
      for (const primitive of fitted.view)
        if (order || transforms.wasComputed(primitive.transform)) this.refit(primitive);
  }

  private refit(primitive: QuadPrimitive): void {
    const { node, awaited, rasterization } = primitive;
    if (node.primitiveType !== QUADS) return this.refresh(primitive, Dirty.Picture);
    if (!(awaited ? primitive.isInView(awaited) : rasterization?.isStale(this.footprint.of(node)))) return;
    primitive.rasterize();
    this.updated.push(primitive);
    this.list(primitive);
  }
}
