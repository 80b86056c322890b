import { Box, EVERYWHERE } from '../math/box.js';
import { holds, narrow } from '../math/clip.js';
import { IntList, List } from '../math/pool.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import type { View } from '../scene/view.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import type { Counters } from './counters.js';
import type { Rivalled } from './draw-sorter.js';
import type { RenderExtensions } from './extensions.js';
import { Framing, isSmall, maskShapeOf } from './framing.js';
import { GONE, Instance, type Keeper, LISTED, MOVED, needsSpace, type Space } from './instance.js';
import type { Instances } from './instances.js';

/** What a search takes in on each side of the view, as a share of its size. The answer holds while the view stays inside. */
const MARGIN = 1 / 6;
/** A space that has found more children than this takes half of that, so that fewer come in any one frame. */
const MANY = 384;
/** A space is searched again when the view needs less than this share of what was covered, as after a zoom in. */
const LEAST_USED = 1 / 6;
/** A space that has all of up to this many children keeps them for as long as it is itself in view. */
const FEW = 8;
/** Where a search finds at least this many children, and half of all, it takes the rest too: none can then come and go. */
const CROWD = 512;

/** What the phases of a view share with its visibility. */
export interface VisibilityContext {
  readonly tree: SpatialTree;
  readonly instances: Instances;
  readonly counters: Counters;
  readonly extensions: RenderExtensions;
}

/**
 * The first phase of a view, and the only one that culls. It keeps an instance of each node that is near the view, with
 * its transform up to date, and tells which have entered, left and changed. It may keep more than is seen, and never less.
 */
export class Visibility implements Keeper {
  /** It has none while the view's root is not mounted. */
  root: Instance | null = null;
  // What has happened since `clear`.
  readonly entered = new List<Instance>();
  readonly left = new List<Instance>();
  /** Those with `dirty` bits. */
  readonly changed = new List<Instance>();
  /** The spaces that were computed again, parents first. */
  readonly computed = new List<Space>();
  /** Whether any instance was marked `Dirty.Order`. */
  reordered = false;

  private readonly framing: Framing;
  private readonly pending = new List<Space>();
  /** The subspaces of carriers' anchors that were computed, though nothing in them had changed. */
  private readonly still = new List<Space>();
  /** Children with no instance that have changed, and their parents' spaces. */
  private readonly outsiders = new IntList();
  private readonly outsiderSpaces = new List<Space>();
  /** A stack of the results of the searches under way. */
  private readonly hits = new IntList();
  private readonly box = new Box();
  private updates = 0;
  private searches = 0;
  private keepsAll = false;

  constructor(
    private readonly view: View,
    private readonly context: VisibilityContext,
    /** Called whenever it has news to take in. */
    private readonly wake: () => void,
  ) {
    this.framing = new Framing(context);
  }

  /** With `false`, every node has an instance. That changes no pixel. */
  set culls(culls: boolean) {
    this.keepsAll = !culls;
    if (this.root) this.noteContents(this.root.own!);
  }

  noteRemoved(instance: Instance): void {
    if (instance.parent) this.disturb(instance.parent);
    this.drop(instance);
    this.wake();
  }

  noteDirty(instance: Instance, dirty: number): void {
    const { own, parent } = instance;
    this.disturb(instance.space);
    this.list(instance, dirty);
    if (dirty & Dirty.Order) this.reordered = true;
    if (dirty & Dirty.Order && parent) parent.ordered = false;
    if (!own) return;
    own.dirty ||= (dirty & (Dirty.Transform | MOVED)) !== 0;
    this.noteContents(own);
  }

  noteContents(space: Space): void {
    this.disturb(space);
    if (space.pending) return;
    space.pending = true;
    this.pending.push(space);
    this.wake();
  }

  noteOutsider(space: Space, handle: number): void {
    this.outsiders.push(handle);
    this.outsiderSpaces.push(space);
  }

  /** Takes what the last sort has found. Returns whether there is then more to do. */
  noteRivalled(rivalled: Rivalled): boolean {
    const { rivalled: old } = this.framing;
    this.framing.rivalled = rivalled;
    if (rivalled === old) return false;
    for (const node of [...old.keys(), ...rivalled.keys()]) {
      const space = old.get(node) !== rivalled.get(node) && this.context.instances.findIn(node.handle, this.view)?.own;
      if (space) this.noteContents(space);
    }
    return this.pending.length > 0;
  }

  /** Marks every instance. */
  noteAll(dirty: number, instance = this.root): void {
    if (!instance) return;
    this.noteDirty(instance, dirty);
    for (const child of instance.own?.children ?? []) this.noteAll(dirty, child);
  }

  update(): void {
    const { pending, changed } = this;
    this.updates++;
    if (!this.root && this.view.root.mounted) this.enter((this.root = Instance.rootOf(this.view, this)));
    for (let i = 0; i < changed.length; i++) {
      const instance = changed.at(i);
      if (instance.dirty & Dirty.Geometry && instance.own) this.dropIfHidden(instance);
      if (instance.dirty & (Dirty.Geometry | Dirty.Transform)) this.restructure(instance);
    }
    for (let i = 0; i < pending.length; i++) {
      const space = pending.at(i);
      this.restructure(space.instance);
      while (space.pending && !space.instance.gone) this.refresh(topmostPending(space), false);
    }
    pending.clear();
    this.admitOutsiders();
  }

  /** Call once the later phases have taken in its lists. */
  clear(): void {
    for (let i = 0; i < this.still.length; i++) {
      const space = this.still.at(i);
      if (!space.instance.gone && !space.ride) space.parent!.carrier!.board(space);
    }
    this.still.clear();
    for (let i = 0; i < this.changed.length; i++) this.changed.at(i).dirty = 0;
    this.entered.clear();
    this.left.clear();
    this.changed.clear();
    this.computed.clear();
    this.reordered = false;
  }

  /** Has all its instances leave. */
  close(): void {
    if (this.root) this.drop(this.root);
  }

  private disturb(space: Space): void {
    if (space.ride) this.noteContents(space.ride.alight(space));
  }

  private list(instance: Instance, dirty: number): void {
    revise(instance.space);
    if (instance.dirty === 0) {
      this.changed.push(instance);
      if (this.changed.length === 1) this.wake();
    }
    instance.dirty |= dirty | LISTED;
  }

  /** What is hidden stays only for as long as that costs nothing. */
  private dropIfHidden(instance: Instance): void {
    for (let at = instance; at.parent && !at.gone; at = at.parent.instance) if (at.node.hidden) this.drop(at);
  }

  /** An instance that has come to need a space or other primitives, or no longer needs a space, leaves and is found again. */
  private restructure(instance: Instance): void {
    const { parent, node } = instance;
    if (!parent || instance.gone) return;
    if (needsSpace(node) === (instance.own !== null) && node.primitiveType === instance.type) return;
    this.drop(instance);
    this.noteOutsider(parent, node.handle);
  }

  /** Brings a space and all under it up to date. With `inherits`, its parent has just been computed. */
  private refresh(space: Space, inherits: boolean): void {
    const { subspaces, instance, dirty } = space;
    const computes = inherits || dirty;
    space.pending = false;
    if (computes && space.parent && instance.node.hidden) return this.drop(instance);
    if (computes) this.compute(space, inherits);
    const { whole } = space;
    const reframed = this.framing.frame(space, this.keepsAll);
    // That decides how a capture is drawn, and whether what is in it waits to be seen.
    this.reordered ||= space.whole !== whole;
    if (reframed && !computes) this.list(instance, LISTED);
    this.cover(space);
    if (!computes && !reframed) return;
    const { shortcuts } = this.context.extensions;
    if (shortcuts && !space.carrier && subspaces.length > FEW && !isSmall(instance.node))
      space.carrier = new shortcuts.Carrier(space, shortcuts.pacer);
    const { placeChild, applyAttachment } = rolesOf(instance.node);
    // A node that places its children may have moved them.
    space.carrier?.follow(reframed || (dirty && !!(placeChild ?? applyAttachment)));
    this.context.counters.transformsCarried += space.carrier?.size ?? 0;
    // From the end, since one may leave.
    for (let i = subspaces.length - 1; i >= 0; i--) {
      const subspace = subspaces[i]!;
      if (space.carrier?.steady && !subspace.pending) this.still.push(subspace);
      if (subspace.computedIn !== this.updates || subspace.pending) this.refresh(subspace, computes);
    }
  }

  private compute(space: Space, inherits: boolean): void {
    space.moved = !space.startsWorld && (space.dirty || space.inBillboard || (inherits && space.parent!.moved));
    const { inEffect } = space;
    space.recompute(space.moved);
    if (space.inEffect && !inEffect) for (const child of space.children) this.context.instances.watch(child);
    space.dirty = false;
    revise(space);
    space.computedIn = this.updates;
    this.computed.push(space);
    this.context.counters.transformsComputed++;
  }

  /** Searches a space again, unless what it has still serves. */
  private cover(space: Space): void {
    const { covered, complete, children, found } = space;
    if (!space.instance.node.firstChild || (complete && children.length <= FEW)) return;
    const needed = this.framing.regionOf(space, 0, this.box);
    this.context.counters.nodesVisited++;
    const serves =
      covered &&
      (complete || needed.empty || holds(covered, needed)) &&
      children.length <= found * 2 + FEW &&
      (children.length <= FEW || space.keepsAll || areaOf(narrow(needed, covered)) >= areaOf(covered) * LEAST_USED);
    if (!serves) this.search(space);
  }

  private search(space: Space): void {
    const { hits } = this;
    const { tree, instances } = this.context;
    const { node } = space.instance;
    const { nodes } = node.scene.changes;
    const first = hits.length;
    const search = ++this.searches;
    // So a small group that has only just come near is mostly had whole, and needs no more searches.
    const margin = space.parent && isSmall(node) ? MARGIN * 2 : space.found > MANY ? MARGIN / 2 : MARGIN;
    const region = this.framing.regionOf(space, margin, (space.covered ??= new Box()));
    space.complete = tree.search(node, region, hits);
    if (!space.complete && hits.length - first >= Math.max(CROWD, (tree.crowdOf(node) || node.scene.size) / 2)) {
      hits.length = first;
      space.complete = tree.search(node, EVERYWHERE, hits);
    }
    const shape = maskShapeOf(space);
    if (shape) hits.push(shape.handle);
    const isFirst = space.children.length === 0 && !shape;
    for (let i = first; i < hits.length; i++) {
      const handle = hits.items[i]!;
      const child = (!isFirst && instances.find(handle, space)) || this.admit(nodes[handle]!, space);
      child.foundIn = search;
    }
    space.found = hits.length - first;
    hits.length = first;
    const { children } = space;
    for (let i = children.length - 1; !isFirst && i >= 0; i--)
      if (children[i]!.foundIn !== search) this.drop(children[i]!);
  }

  private admitOutsiders(): void {
    const { outsiders, outsiderSpaces, box } = this;
    const { tree, instances } = this.context;
    for (let i = 0; i < outsiders.length; i++) {
      const handle = outsiders.items[i]!;
      const space = outsiderSpaces.at(i);
      if (space.instance.gone || instances.find(handle, space)) continue;
      const node = space.instance.node.scene.changes.nodes[handle]!;
      if (!space.covered) this.search(space);
      else if (
        (tree.crowdOf(space.instance.node) > 0 ? tree.boxOf(handle, box) : tree.roughBoxOf(node, box)).touches(
          space.keepsAll ? EVERYWHERE : space.covered,
        )
      )
        this.admit(node, space);
      else if (space.complete && !box.empty) {
        // While it had every child, what it covered did not have to follow the view.
        space.complete = false;
        this.cover(space);
      }
    }
    outsiders.length = 0;
    outsiderSpaces.clear();
  }

  private admit(node: SceneNode, space: Space): Instance {
    const instance = space.add(node);
    this.enter(instance);
    return instance;
  }

  private enter(instance: Instance): void {
    const { own } = instance;
    const { instances } = this.context;
    instances.add(instance);
    this.entered.push(instance);
    // An effect, and any other view, is drawn only when something in it has changed.
    if (own || instance.parent!.inEffect || this.view !== instance.node.scene.canvas) instances.watch(instance);
    revise(instance.parent);
    if (!own) return;
    this.compute(own, false);
    this.framing.frame(own, this.keepsAll);
    this.cover(own);
  }

  private drop(instance: Instance): void {
    instance.own?.ride?.alight(instance.own);
    const children = instance.own?.children ?? NO_CHILDREN;
    while (children.length > 0) this.drop(children[children.length - 1]!);
    if (instance.parent) instance.parent.remove(instance);
    else this.root = null;
    instance.foundIn = GONE;
    revise(instance.parent);
    this.context.instances.remove(instance);
    this.left.push(instance);
  }
}

const NO_CHILDREN: readonly Instance[] = [];

function revise(space: Space | null): void {
  for (; space?.inEffect; space = space.parent) space.revision++;
}

const areaOf = ({ empty, left, top, right, bottom }: Box): number => (empty ? 0 : (right - left) * (bottom - top));

function topmostPending(space: Space): Space {
  let top = space;
  for (let above = space.parent; above; above = above.parent) if (above.pending) top = above;
  return top;
}
