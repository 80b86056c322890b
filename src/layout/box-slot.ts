import type { Wrappable } from '../elements/text/wrappable.js';
import type { Bounds } from '../math/box.js';
import { sameItems } from '../math/pool.js';
import type { SceneNode } from '../scene/node.js';
import { type Arranger, isScrolling, rolesOf } from '../scene/roles.js';
import { offsetOf, placeAbsolute, placeOutermost } from './absolute.js';
import { Aligner } from './aligner.js';
import type { Item, Placement } from './item.js';
import {
  contentHeightOf,
  contentWidthOf,
  type FlexBox,
  givesWay,
  leastHeightOf,
  type Sized,
  sizeItems,
} from './sizing.js';
import { FixedSlot, Slot, TextSlot } from './slot.js';
import { type FlexStyle, type Four, isRow } from './style.js';

/** A node that lays its children out. */
export interface Container extends SceneNode, Arranger {
  readonly values: SceneNode['values'] & FlexStyle;
  /** Whether it is past the limit of nesting, so that it is left out. */
  readonly tooDeep: boolean;
  /** Its items may be about to move. */
  beforeLayout?(slot: BoxSlot): void;
  /** It has been laid out, and so has all in it. */
  onLayout(slot: BoxSlot): void;
}

export const isContainer = (node: SceneNode | null): node is Container => !!node && !!rolesOf(node).placeChild;

/** Whether a child is an item. One that is hidden takes no room, but one that has faded out does. */
const takesRoom = (node: SceneNode) =>
  node.values.visible &&
  !node.suspended &&
  !node.grouping?.maskSource &&
  !node.view &&
  !(isContainer(node) && node.tooDeep);

const isAbsolute = ({ style }: Slot) => style.position === 'absolute';

/** The items in a box's flow, for one inner size. */
interface Arrangement {
  readonly width: number;
  readonly height: number;
  readonly definite: boolean;
  readonly lines: readonly (readonly Sized[])[];
  /** Line after line, within the box's padding. */
  readonly places: readonly Bounds[];
}

// prettier-ignore
const SHAPE = [
  'width', 'height', 'minWidth', 'minHeight', 'maxWidth', 'maxHeight', 'margin', 'padding', 'position', 'top', 'right', 'bottom', 'left',
] as const;

/** How many heights a box remembers. One layout asks for a few at most. */
const REMEMBERED = 8;

/** Holds a box, and the slots of its children. It remembers each of its measures until something in it changes. */
export class BoxSlot extends Slot implements FlexBox {
  declare readonly node: Container;
  /** Those that take room, in order. */
  children: readonly Slot[] = [];
  /** The same as of when they were last placed, and its padding then. */
  placedChildren: readonly Slot[] = [];
  padding: Four<number> = [0, 0, 0, 0];
  /** Whether its style, and whether its list of children, may have changed. */
  restyled = true;
  rearranged = true;
  /** Whether it has been given another size, margin, padding or position since it was last placed. */
  reshaped = false;
  /** Those of its children that are stale. */
  readonly staleChildren = new Set<Slot>();

  private flow: readonly Slot[] = [];
  private shape: readonly unknown[] = [];
  private aligner: Aligner | undefined;
  private known: {
    least?: number;
    full?: number;
    low?: { width: number; height: number };
    scrollsDown?: boolean;
    escapes?: boolean;
  } = {};
  private heights: { width: number; limit: number; height: number }[] = [];
  private arrangement: Arrangement | undefined;
  /** What its children were last placed by. */
  private settled: { arrangement: Arrangement; x: number; y: number } | undefined;

  constructor(
    node: Container,
    /** Gives the slot of a child. */
    private readonly slotOf: (child: SceneNode) => Slot,
  ) {
    super(node);
  }

  get style(): FlexStyle {
    return this.node.values;
  }

  get scrolls(): boolean {
    return isScrolling(this.node);
  }

  get leastWidth(): number {
    return (this.known.least ??= this.scrolls ? 0 : contentWidthOf(this, 0, Infinity));
  }

  get fullWidth(): number {
    return (this.known.full ??= contentWidthOf(this, Infinity, this.itemFor(undefined, undefined).y.innerLimit));
  }

  override get scrollsDown(): boolean {
    return (this.known.scrollsDown ??= this.scrolls || this.flow.some((child) => givesWay(child, isRow(this.style))));
  }

  override leastHeightAt(width: number): number {
    const { known } = this;
    if (known.low?.width !== width) known.low = { width, height: this.scrolls ? 0 : leastHeightOf(this, width) };
    return known.low.height;
  }

  heightAt(width: number, limit: number): number {
    if (isRow(this.style) || this.style.flexWrap === 'nowrap') limit = Infinity;
    let known = this.heights.find((each) => each.width === width && each.limit === limit);
    if (!known) {
      known = { width, limit, height: contentHeightOf(this, width, limit) };
      this.heights = [known, ...this.heights.slice(0, REMEMBERED - 1)];
    }
    return known.height;
  }

  /** As in CSS, that of the items of its top line that stand on one, or else of the first there. */
  override baselineAt(width: number, height: number): number | undefined {
    const { flexDirection, flexWrap } = this.style;
    const { lines, places } = this.arrange(width, height, typeof this.style.height === 'number');
    const line = lines.at(flexWrap === 'wrap-reverse' ? -1 : 0);
    const sized =
      line?.find(({ isOnBaseline }) => isOnBaseline) ?? line?.at(flexDirection.endsWith('reverse') ? -1 : 0);
    const place = sized && places[lines.flat().indexOf(sized)]!;
    return place && place.y + sized.item.baselineAt(place.width, place.height);
  }

  itemsFor(width: number | undefined, height: number | undefined): Item[] {
    return this.flow.map((child) => child.itemFor(width, height));
  }

  /** Lays out the outermost box. Its percentages are of the canvas, which it neither fills nor wraps to. */
  layOut(): void {
    const { width, height } = this.node.viewport;
    this.sync();
    const item = this.itemFor(width, height);
    const at = placeOutermost(item, width, height);
    this.place(at, item, 0, 0, at);
  }

  override free(): void {
    this.aligner?.free();
  }

  protected read(): boolean {
    const { staleChildren, restyled, rearranged } = this;
    if (restyled) {
      const shape = SHAPE.map((name) => this.style[name]);
      this.reshaped ||= shape.some((value, i) => value !== this.shape[i]);
      this.shape = shape;
    }
    let changed = (rearranged && this.listChildren()) || restyled;
    for (const child of staleChildren) if (child.node.mounted && child.sync()) changed = true;
    staleChildren.clear();
    this.restyled = this.rearranged = false;
    if (!changed) return false;
    this.flow = this.children.filter((child) => !isAbsolute(child));
    this.known = {};
    this.heights = [];
    this.arrangement = undefined;
    return true;
  }

  protected settle(at: Placement, item: Item, outerBlock: Bounds): void {
    const { settled, node } = this;
    const { padding } = item;
    this.x = this.box.left;
    this.y = this.box.top;
    const arrangement = this.arrange(at.width - item.x.padding, at.height - item.y.padding, at.definite);
    // Its children keep their places if it has moved by whole pixels, unless one goes by a box further up.
    const isAsItWas =
      settled?.arrangement === arrangement &&
      this.padding.every((side, i) => side === padding[i]) &&
      Number.isInteger(at.x - settled.x) &&
      Number.isInteger(at.y - settled.y);
    if (isAsItWas && !this.escapes) return;
    this.settled = { arrangement, x: at.x, y: at.y };
    this.padding = padding;
    node.beforeLayout?.(this);
    this.reshaped = false;
    this.placedChildren = this.children;
    this.placeChildren(arrangement, at, this.style.position === 'static' ? outerBlock : at);
    node.onLayout(this);
  }

  /** `at` and `block` are in the outermost box. */
  private placeChildren({ width, height, definite, lines, places }: Arrangement, at: Placement, block: Bounds): void {
    const { style } = this;
    const [top, , , left] = this.padding;
    const row = isRow(style);
    for (const [i, { item, stretches, definite: hasBasis }] of lines.flat().entries()) {
      const place = places[i]!;
      const [shiftX, shiftY] = offsetOf(item);
      const isDefinite = row ? stretches || item.y.size !== undefined : definite || hasBasis;
      const own = {
        x: left + place.x + shiftX,
        y: top + place.y + shiftY,
        width: place.width,
        height: place.height,
        definite: isDefinite,
      };
      this.flow[i]!.place(own, item, at.x, at.y, block);
    }
    if (this.flow.length === this.children.length) return;
    const around = { x: block.x - at.x, y: block.y - at.y, width: block.width, height: block.height };
    for (const child of this.children.filter(isAbsolute)) {
      const item = child.itemFor(block.width, block.height);
      child.place(placeAbsolute(item, style, around, { x: left, y: top, width, height }), item, at.x, at.y, block);
    }
  }

  /** Whether an absolute box in it is placed in one that is around it. */
  private get escapes(): boolean {
    const reachesOut = (child: Slot) => isAbsolute(child) || (child instanceof BoxSlot && child.escapes);
    return (this.known.escapes ??= this.style.position === 'static' && this.children.some(reachesOut));
  }

  private arrange(width: number, height: number, definite: boolean): Arrangement {
    const known = this.arrangement;
    if (known?.width === width && known.height === height && known.definite === definite) return known;
    const sizing = sizeItems(this, width, height, definite);
    const places =
      this.flow.length > 0 ? (this.aligner ??= new Aligner()).align(this.style, sizing, width, height) : [];
    return (this.arrangement = { width, height, definite, lines: sizing.lines, places });
  }

  /** Returns whether they are other ones than before. */
  private listChildren(): boolean {
    const before = this.children;
    const after: Slot[] = [];
    for (let child = this.node.firstChild; child; child = child.nextSibling) {
      if (!takesRoom(child)) continue;
      const slot = this.slotOf(child);
      after.push(slot);
      if (slot.stale) this.staleChildren.add(slot);
    }
    if (sameItems(after, before)) return false;
    this.children = after;
    return true;
  }
}

export function createSlot(node: SceneNode, slotOf: (child: SceneNode) => Slot): Slot {
  if (isContainer(node)) return new BoxSlot(node, slotOf);
  return 'wrapTo' in node ? new TextSlot(node as SceneNode & Wrappable) : new FixedSlot(node);
}
