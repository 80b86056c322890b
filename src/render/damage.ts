import { Box } from '../math/box.js';
import type { IntList } from '../math/pool.js';
import type { ChangeSet } from '../scene/changes.js';
import * as Dirty from '../scene/dirty.js';
import { SHINES } from '../spatial/traits.js';
import type { Instance } from './instance.js';
import type { Instances } from './instances.js';
import { QuadPrimitive } from './quad-primitive.js';
import { NO_SLOT } from './quad-store.js';
import { SlotBounds } from './slot-bounds.js';
import type { ViewBuilder } from './view-builder.js';

/** Past this many changes, instances and quads, or past this share of the canvas, all of it is drawn. */
const MOST_WORK = 2048;
const MOST_AREA = 0.6;

/**
 * The rectangle of a view that may differ from its last frame. It holds the quads of all that has changed, where they
 * were and where they are. Whatever can change pixels outside its own quads damages everything.
 */
export class Damage {
  /** In device pixels. */
  private readonly box = new Box();
  private readonly canvas = new Box();
  private readonly taken = new Box();
  private readonly bounds: SlotBounds;
  /** How much more may be looked at. Below 0, everything is damaged. */
  private budget = -1;
  private invalidations = 0;

  constructor(
    private readonly builder: ViewBuilder,
    private readonly instances: Instances,
  ) {
    this.bounds = new SlotBounds(builder.context);
  }

  /** Call both before the tables take in a set of changes, and after. */
  addChanges({ added, removed, moved, dirty, flags, size }: ChangeSet): void {
    if (size > this.budget) return this.addEverything();
    for (const list of [added, removed, moved]) this.addAll(list);
    this.addAll(dirty, flags);
  }

  /** Adds an instance of the view, and all that is in it. */
  add(instance: Instance): void {
    let top = instance;
    for (let space = instance.parent; space; space = space.parent) {
      // A capture that has all its contents is sorted and drawn by them all, and a mask's shape decides what else shows.
      if (space.keepsAll || space.instance.grouping?.maskSource) top = space.instance;
    }
    this.addWithin(top.grouping?.maskSource ? top.parent!.instance : top);
  }

  addEverything(): void {
    this.budget = -1;
  }

  /** Gives what to draw, or `null` for everything, and starts afresh. The box holds until the next call. */
  take(): Box | null {
    const { deviceWidth, deviceHeight } = this.builder.view.viewport;
    const { invalidations } = this.builder.context.scene;
    const isPartial = this.budget >= 0 && invalidations === this.invalidations;
    this.taken.clear().add(this.box);
    this.canvas.set(0, 0, deviceWidth, deviceHeight);
    this.box.clear();
    this.budget = MOST_WORK;
    this.invalidations = invalidations;
    return isPartial ? this.taken : null;
  }

  private addAll({ items, length }: IntList, flags?: IntList): void {
    const { view, context } = this.builder;
    for (let i = 0; i < length && this.budget >= 0; i++) {
      if (flags && !(flags.items[i]! & ~(Dirty.Edit | Dirty.Input))) continue;
      const instance = this.instances.findIn(items[i]!, view);
      if (context.tree.traits[items[i]!]! & SHINES) this.addEverything();
      else if (instance) this.add(instance);
    }
  }

  private addWithin({ primitive, own }: Instance): void {
    const { box, canvas } = this;
    const { context } = this.builder;
    for (this.budget--; primitive; primitive = primitive.next) {
      if (!(primitive instanceof QuadPrimitive) || primitive.transform.inEffect) return this.addEverything();
      for (let slot = primitive.firstSlot; slot !== NO_SLOT && this.budget-- > 0; slot = context.quads.next[slot]!)
        this.bounds.addSlot(slot, box, canvas);
    }
    if (!box.empty && (box.right - box.left) * (box.bottom - box.top) > canvas.right * canvas.bottom * MOST_AREA)
      this.addEverything();
    for (let i = 0; own && i < own.children.length && this.budget >= 0; i++) this.addWithin(own.children[i]!);
  }
}
