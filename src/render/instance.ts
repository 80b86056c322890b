import type { Box } from '../math/box.js';
import { copy, type Matrix } from '../math/matrix.js';
import { NO_HANDLE } from '../scene/changes.js';
import { type Grouping, unitOf } from '../scene/grouping.js';
import type { SceneNode } from '../scene/node.js';
import { TextInstance } from '../scene/text-instance.js';
import type { View } from '../scene/view.js';
import type { Carrier } from './carrier.js';
import type { Primitive } from './primitive.js';
import { ViewTransform } from './view-transform.js';

/** One node as one view has it. A view has an instance only of what is near it. */
export class Instance {
  /** The space inside its node. A leaf has none, unless it sets `ownsTransform`: its pose places it in its parent's. */
  own: Space | null = null;
  /** The first of what it draws. */
  primitive: Primitive | null = null;
  /** That of its node, which has lost it by the time that the instance leaves. */
  handle = NO_HANDLE;
  /** Its place among its parent's children. */
  childIndex = 0;
  /** The same node's instance in another view. */
  next: Instance | null = null;
  /** The `Dirty` bits that its primitives have yet to take in. */
  dirty = 0;
  /** The last search of its parent that found it, or `GONE`. */
  foundIn = 0;
  /** Whether its sort key depends on its pose. */
  keyedByPose = false;
  /** The `primitiveType` that its node had when it was made. */
  readonly type: string | null;

  constructor(
    readonly node: SceneNode,
    /** The root of a view has none. */
    readonly parent: Space | null,
  ) {
    this.type = node.primitiveType;
  }

  /** The root of a view. */
  static rootOf(view: View, keeper: Keeper | null = null): Instance {
    const root = new Instance(view.root, null);
    root.own = new Space(root, view, keeper);
    return root;
  }

  get gone(): boolean {
    return this.foundIn === GONE;
  }

  /** Whether neither it nor anything around it in its view is hidden. */
  get shown(): boolean {
    return !this.parent || (!this.node.hidden && this.parent.instance.shown);
  }

  /** The transform that places it: its own, or else its parent's. */
  get space(): Space {
    return this.own ?? this.parent!;
  }

  /** Whether what its node draws and does counts, as that of most roots does not. */
  get counts(): boolean {
    return this.parent !== null || !!this.own!.owner.drawsRoot;
  }

  /** A root that does not count is at most a unit. */
  get grouping(): Grouping | null {
    const { grouping } = this.node;
    return !grouping || this.counts ? grouping : unitOf(grouping.sort);
  }

  /** From its own space onto the canvas. It is worked out in `out`, unless it has a transform. */
  matrixIn(out: Matrix): Readonly<Matrix> {
    if (!this.own) this.node.applyTransform(copy(out, this.parent!.matrix));
    return this.own?.matrix ?? out;
  }
}

export const GONE = -1;

// What may happen to an instance, beside the `Dirty` bits of its node.
/** Its pose, or the transform that places it, has changed. */
export const MOVED = 1 << 16;
/** That transform is drawn at another size. */
export const RESCALED = 1 << 17;
/** That size is in another step. */
export const RESTEPPED = 1 << 18;
/** That transform has another origin. */
export const REBASED = 1 << 19;
/** It is in the list of those that have changed. Without this, only the transform that places it has. */
export const LISTED = 1 << 20;

/** Whoever keeps the instances of a view up to date. */
export interface Keeper {
  noteRemoved(instance: Instance): void;
  /** Takes `Dirty` bits, or `MOVED`. */
  noteDirty(instance: Instance, dirty: number): void;
  /** Something in a space has changed. */
  noteContents(space: Space): void;
  /** A child has changed that may have no instance in a space. */
  noteOutsider(space: Space, handle: number): void;
}

/** Whether the instances of a node need a space of their own. */
export function needsSpace(node: SceneNode): boolean {
  for (let child = node.firstChild; child; child = child.nextSibling) if (!(child instanceof TextInstance)) return true;
  return node.ownsTransform;
}

const bySiblingOrder = (a: Instance, b: Instance) => a.node.siblingOrder - b.node.siblingOrder;

/** The space inside an instance, and the instances of its node's children. */
export class Space extends ViewTransform {
  declare readonly parent: Space | null;
  /** The spaces of those of its children that have one, but for those that it carries, and its own place among its parent's. */
  readonly subspaces: Space[] = [];
  subspaceIndex = 0;
  /** Whether `children` is in tree order. */
  ordered = true;
  private readonly members: Instance[] = [];

  // Set by `Framing`.
  /** The part of the canvas in which its children may show. It is never changed in place. */
  clip!: Box;
  /** Set if it has every child, seen or not, since the order or a filter depends on them all. */
  keepsAll = false;
  /** Set if it is a small capture, or is in one. How that is drawn depends on all that it holds. */
  whole = false;

  // Set by `Visibility`.
  /** It has an instance of each child that touches this part of itself. */
  covered: Box | null = null;
  /** Whether that is every child that draws anything. */
  complete = false;
  /** How many children its last search found. */
  found = 0;
  /** Whether it must be computed again, and whether it must at least be looked at. */
  dirty = true;
  pending = false;
  /** The last update that computed it, and whether more than the camera had changed. */
  computedIn = -1;
  moved = true;
  /** If it is in an effect: rises whenever it or anything in it changes. */
  revision = 0;
  /** One with many subspaces has this once it has moved. */
  carrier: Carrier | null = null;

  // Set by `Carrier`.
  /** What carries it, and its row in that. */
  ride: Carrier | null = null;
  row = 0;
  /** The `computedIn` of that one's anchor that its matrices are true for. */
  caughtUpTo = -1;

  // Set by `Realiser`.
  /** The `Follows` bits of the children that their poses place. */
  childrenFollow = 0;

  constructor(
    readonly instance: Instance,
    around: Space | View,
    /** It has none in a survey. */
    readonly keeper: Keeper | null,
  ) {
    super(instance.node, around);
  }

  override get world(): Readonly<Matrix> {
    return this.catchUp().toWorld;
  }

  override get matrix(): Readonly<Matrix> {
    return this.catchUp().toCanvas;
  }

  override get view(): Readonly<Matrix> {
    return this.catchUp().toView;
  }

  /** In any order. */
  get children(): readonly Instance[] {
    return this.members;
  }

  get childrenInOrder(): readonly Instance[] {
    const { members } = this;
    if (this.ordered) return members;
    members.sort(bySiblingOrder);
    for (let i = 0; i < members.length; i++) members[i]!.childIndex = i;
    this.ordered = true;
    return members;
  }

  /** Makes the instance of one of its node's children, with a space if that needs one. */
  add(node: SceneNode): Instance {
    const { members } = this;
    const child = new Instance(node, this);
    this.ordered &&= members.length === 0 || members[members.length - 1]!.node.siblingOrder < node.siblingOrder;
    child.childIndex = members.push(child) - 1;
    if (!needsSpace(node)) return child;
    this.attach((child.own = new Space(child, this, this.keeper)));
    return child;
  }

  remove(child: Instance): void {
    const { members } = this;
    const last = members.pop()!;
    if (last !== child) {
      members[(last.childIndex = child.childIndex)] = last;
      this.ordered = false;
    }
    if (child.own) this.detach(child.own);
  }

  attach(subspace: Space): void {
    subspace.subspaceIndex = this.subspaces.push(subspace) - 1;
  }

  detach(subspace: Space): void {
    const last = this.subspaces.pop()!;
    if (last !== subspace) this.subspaces[(last.subspaceIndex = subspace.subspaceIndex)] = last;
  }

  /** While it is carried, its matrices are worked out only when they are read. */
  private catchUp(): this {
    const { ride } = this;
    if (!ride || this.caughtUpTo === ride.anchor.computedIn) return this;
    this.caughtUpTo = ride.anchor.computedIn;
    ride.worldOf(this.row, this.toWorld);
    this.project();
    return this;
  }
}
