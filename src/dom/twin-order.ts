import { chainOf } from '../scene/chain.js';
import type { SceneNode } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import { compareTreeOrder } from '../scene/tree-order.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { MIRRORED } from '../spatial/traits.js';
import { childAfter, parentOf, putAfter, takeOut } from './shelves.js';
import { createTwin, roleOf, type Twin } from './twin.js';

/** The element of a twin, or one that holds DOM contents, and the twin that it is in. */
interface Place {
  readonly element: HTMLElement;
  readonly outer: Twin | undefined;
}

/** The roles whose contents a screen reader leaves out. */
const IS_ONE_THING = /button|img|option|checkbox|radio$|switch|slider|tab$/;

/** Keeps a twin for each labelled node that is shown, and has those and the holders of `Html` in tree order on the page. */
export class TwinOrder {
  readonly twins = new Map<SceneNode, Twin>();
  readonly holders = new Map<SceneNode, Place>();
  readonly nodes = new WeakMap<object, SceneNode>();
  /** Contents lose their state if they leave the page, so they and the twins around them stay while they are hidden. */
  private readonly hidden = new WeakSet<Element>();

  constructor(
    private readonly element: HTMLElement,
    private readonly scene: Scene,
    private readonly tree: SpatialTree,
    /** It adds the nodes whose words may have changed. */
    private readonly reworded: Set<SceneNode>,
  ) {}

  /** Takes the nodes in whose subtrees something has come, gone or been reordered, and the element with the focus. */
  update(changed: ReadonlySet<SceneNode>, active: Element | null): void {
    const { twins, holders, scene } = this;
    const { embedded } = scene.inputs;
    // An element that is moved loses the focus, unless the browser can see to that.
    const focused = typeof this.element.moveBefore === 'function' ? [] : chainOf(this.nodeAround(active));
    const isMost = changed.size > twins.size / 2;
    const movesContents = [...changed].some((node) => embedded.has(node) || holders.has(node));
    // Going through the whole tree moves as few elements as can be, and never the one with the focus.
    const isWide = isMost || movesContents || focused.some((node) => changed.has(node));
    const tops = isWide ? [scene.root] : [...changed].filter(({ mounted }) => mounted).sort(compareTreeOrder);
    const kept = new Set([...embedded.keys()].flatMap(chainOf));
    const gone = [...changed].filter(({ mounted }) => !mounted);
    if (isWide) holders.clear();
    for (const top of tops) this.insert(top, this.listPlaces(top, kept, gone), isWide ? active : null);
    for (const node of gone) this.remove(node);
  }

  /** The node of the nearest twin or holder that an element is in. */
  private nodeAround(element: Element | null): SceneNode | null {
    if (!element) return null;
    const held = [...this.holders].find(([, holder]) => holder.element === element)?.[0];
    return this.nodes.get(element) ?? held ?? this.nodeAround(element.parentElement);
  }

  /** Makes the twins that a subtree lacks, and adds the nodes that should no longer have one to `gone`. */
  private listPlaces(top: SceneNode, kept: ReadonlySet<SceneNode>, gone: SceneNode[]): Place[] {
    const { twins, holders } = this;
    const { labelled, embedded } = this.scene.inputs;
    const places: Place[] = [];
    const add = (place: Place, shown: boolean) => {
      places.push(place);
      if (shown) this.hidden.delete(place.element);
      else this.hidden.add(place.element);
    };
    const visit = (node: SceneNode, shown: boolean, outer: Twin | undefined, roomy: Twin | undefined): void => {
      if (!this.isMirrored(node)) return;
      shown &&= !node.hidden;
      if (labelled.has(node) && (shown || kept.has(node))) {
        const twin = twins.get(node) ?? this.create(node);
        twin.element.style.visibility = shown ? '' : 'hidden';
        twin.outer = outer;
        add(twin, shown);
        outer = twin;
      } else if (twins.has(node)) gone.push(node);
      const element = embedded.get(node);
      if (element) {
        holders.set(node, { element, outer: roomy });
        add(holders.get(node)!, shown);
      }
      if (outer && outer === twins.get(node) && isRoomy(node)) roomy = outer;
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child, shown, outer, roomy);
    };
    const around = chainOf(top.parentNode).filter((node) => twins.has(node) && labelled.has(node));
    visit(top, top.parentNode?.shown ?? true, twins.get(around[0]!), twins.get(around.find(isRoomy)!));
    return places;
  }

  /** Puts the elements of a subtree in their twins. One that is hidden or holds `active` stays, and the rest go round it. */
  private insert(top: SceneNode, places: readonly Place[], active: Element | null): void {
    const { hidden } = this;
    const own = new Set<Place | undefined>(places);
    const lasts = new Map<Twin | undefined, Element | null>();
    for (const { element, outer } of places) {
      const parent = outer?.element ?? this.element;
      if (!lasts.has(outer)) lasts.set(outer, own.has(outer) ? null : this.lastBefore(top, outer));
      const last = lasts.get(outer)!;
      let next = childAfter(parent, last);
      while (next && hidden.has(next)) next = childAfter(parent, next);
      const stays =
        next === element || (parentOf(element) === parent && (hidden.has(element) || element.contains(active)));
      if (!stays) putAfter(element, parent, last);
      if (!hidden.has(element)) lasts.set(outer, element);
    }
  }

  /** The last shown element of a twin whose node comes before `node` in the tree. */
  private lastBefore(node: SceneNode, outer: Twin | undefined): Element | null {
    for (let at = node; at.parentNode; at = at.parentNode) {
      const found = this.lastAmong(at.previousSibling, outer) ?? this.elementIn(at.parentNode, outer);
      if (found || (outer && this.twins.get(at.parentNode) === outer)) return found;
    }
    return null;
  }

  /** The same among a node, its earlier siblings, and all that is in them. */
  private lastAmong(node: SceneNode | null, outer: Twin | undefined): Element | null {
    for (; node; node = node.previousSibling) {
      if (!this.isMirrored(node) || node.hidden) continue;
      const holdsAll =
        this.twins.has(node) && this.scene.inputs.labelled.has(node) && (this.holders.size === 0 || isRoomy(node));
      const found = (holdsAll ? null : this.lastAmong(node.lastChild, outer)) ?? this.elementIn(node, outer);
      if (found) return found;
    }
    return null;
  }

  private elementIn(node: SceneNode, outer: Twin | undefined): Element | null {
    const twin = this.scene.inputs.labelled.has(node) ? this.twins.get(node) : undefined;
    const place = [this.holders.get(node), twin].find((each) => each && each.outer === outer);
    return place && !this.hidden.has(place.element) ? place.element : null;
  }

  private isMirrored({ handle }: SceneNode): boolean {
    return (this.tree.traits[handle]! & MIRRORED) !== 0;
  }

  private create(node: SceneNode): Twin {
    const twin = createTwin();
    this.twins.set(node, twin);
    this.nodes.set(twin.element, node);
    this.reword(node);
    return twin;
  }

  private remove(node: SceneNode): void {
    const twin = this.twins.get(node);
    if (!twin) return;
    takeOut(twin.element);
    this.twins.delete(node);
    this.reword(node);
  }

  /** What a twin says leaves out the texts that have twins of their own. */
  private reword(node: SceneNode): void {
    for (const each of chainOf(node)) this.reworded.add(each);
  }
}

/** Whether a labelled node's twin may hold DOM contents. */
const isRoomy = (node: SceneNode): boolean => !IS_ONE_THING.test(roleOf(node));
