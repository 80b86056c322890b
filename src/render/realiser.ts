import { NONE } from '../frame/frame.js';
import * as Dirty from '../scene/dirty.js';
import * as Follows from '../scene/follows.js';
import { unitsPerPixelOf } from '../scene/footprint.js';
import { type Instance, MOVED, REBASED, RESCALED, RESTEPPED, type Space } from './instance.js';
import type { Instances } from './instances.js';
import type { Primitive } from './primitive.js';
import type { QuadStore } from './quad-store.js';
import type { TextureCache } from './texture-cache.js';
import type { TransformTable } from './transform-table.js';
import type { Visibility } from './visibility.js';

/** What a realiser needs of the frame builder. */
export interface RealiserContext {
  readonly instances: Instances;
  readonly transforms: TransformTable;
  readonly quads: QuadStore;
  readonly textures: TextureCache;
  createPrimitives(instance: Instance): Primitive | null;
}

/** The second phase of a view. It makes the primitives of what has entered, frees those of what has left, and keeps the rest true. */
export class Realiser {
  // What the last update did to the primitives that were there already.
  /** Whether one is now sorted differently. */
  rekeyed = false;
  /** Whether one has other slots or pages, which changes its batch and not its order. */
  rebatched = false;

  constructor(private readonly context: RealiserContext) {}

  update({ entered, left, changed, computed }: Visibility): void {
    this.rekeyed = this.rebatched = false;
    // Those that left go first, so that those that came can have their slots.
    for (let i = 0; i < left.length; i++) this.release(left.at(i));
    for (let i = 0; i < computed.length; i++) if (!computed.at(i).instance.gone) this.store(computed.at(i));
    for (let i = 0; i < changed.length; i++) {
      const instance = changed.at(i);
      if (instance.gone) continue;
      this.rekeyed ||= instance.keyedByPose && (instance.dirty & MOVED) !== 0;
      this.refresh(instance, instance.dirty);
    }
    for (let i = 0; i < computed.length; i++) if (!computed.at(i).instance.gone) this.follow(computed.at(i));
    const { rekeyed, rebatched } = this;
    this.context.quads.makeRoom(entered.length);
    for (let i = 0; i < entered.length; i++) {
      const instance = entered.at(i);
      if (!instance.gone && (instance.primitive = this.context.createPrimitives(instance)))
        this.refresh(instance, Dirty.All);
    }
    this.rekeyed = rekeyed;
    this.rebatched = rebatched;
  }

  private release({ primitive, own }: Instance): void {
    for (; primitive; primitive = primitive.next) primitive.release();
    if (own) this.context.transforms.release(own);
  }

  private store(space: Space): void {
    // One that has only just entered is sorted anyway.
    this.rekeyed ||= space.rekeyed && space.index !== NONE;
    this.context.transforms.store(space);
    space.carrier?.store(this.context.transforms);
    if (space.texelsPerUnit > 0) this.context.textures.noteReduction(space.texelsPerUnit * unitsPerPixelOf(space));
  }

  /** Tells the primitives that a space places of its change. Most are not told, and so cost nothing. */
  private follow(space: Space): void {
    const { instance, children, rebased, rescaled, restepped, remodulated } = space;
    const dirty =
      MOVED |
      (rebased ? REBASED : 0) |
      (rescaled ? RESCALED : 0) |
      (restepped ? RESTEPPED : 0) |
      (remodulated ? Dirty.Paint : 0);
    const happened = Follows.Window | (rescaled ? Follows.Scale : 0) | (restepped ? Follows.Steps : 0);
    if (instance.primitive?.transform === space) this.refresh(instance, dirty);
    if (!rebased && !remodulated && !(space.childrenFollow & happened)) return;
    space.childrenFollow = Follows.Nothing;
    for (let i = 0; i < children.length; i++)
      if (children[i]!.primitive?.transform === space) this.refresh(children[i]!, dirty);
  }

  private refresh(instance: Instance, dirty: number): void {
    const { instances } = this.context;
    for (let primitive = instance.primitive; primitive; primitive = primitive.next) {
      if (primitive.describe(dirty)) this.rekeyed = true;
      if (primitive.realise(dirty)) this.rebatched = true;
    }
    const { primitive, parent } = instance;
    if (!primitive || primitive.transform !== parent) return;
    const { follows } = primitive;
    parent.childrenFollow |= follows;
    // Under perspective, size depends on position.
    if (follows & (Follows.Window | Follows.Rotation) || (follows && !parent.facing)) instances.watch(instance);
  }
}
