import { Overflow, PositionType, type Node as YogaNode } from 'yoga-layout/load';
import type { Wrappable } from '../elements/text/wrappable.js';
import type { SceneNode } from '../scene/node.js';
import { FixedSlot, Slot, TextSlot } from './slot.js';
import { applyStyle, isRow, sidesOf, type FlexStyle } from './style.js';
import { createYogaNode } from './yoga.js';

/** A node that lays its children out. */
export interface Container extends SceneNode {
  readonly values: SceneNode['values'] & FlexStyle;
  readonly scrolls: boolean;
  /** It has been laid out, and so has all in it. */
  onLayout(slot: BoxSlot): void;
  /** What one of its children covers may have changed. */
  onItemChange?(child: SceneNode): void;
}

export const isContainer = (node: SceneNode | null): node is Container => !!node?.placeChild;

/** Whether a child is an item. One that is hidden takes no room, but one that has faded out does. */
const takesRoom = (node: SceneNode) =>
  node.values.visible && !node.suspended && !node.grouping?.maskSource && !node.view;

/** A percentage is of a size that is not known yet. */
const pixelsOf = (length: unknown, otherwise = 0) => (typeof length === 'number' ? length : otherwise);
const across = (sides: unknown[]) => pixelsOf(sides[1]) + pixelsOf(sides[3]);

/** Holds a box, and the slots of its children. */
export class BoxSlot extends Slot {
  declare readonly node: Container;
  /** Those that take room, in order. */
  children: readonly Slot[] = [];
  /** Whether its style, and whether its list of children, may have changed. */
  restyled = true;
  rearranged = true;
  /** Those of its children that are stale. */
  readonly staleChildren = new Set<Slot>();
  /** For the outermost box, a node as large as the canvas. Its percentages are of that, and it does not fill it. */
  private canvas: YogaNode | undefined;
  private knownContents: number | undefined;

  constructor(
    node: Container,
    /** Gives the slot of a child. */
    private readonly slotOf: (child: SceneNode) => Slot,
  ) {
    super(node);
    if (node.scrolls) this.yoga.setOverflow(Overflow.Scroll);
  }

  sync(): void {
    const { node, staleChildren, restyled, rearranged } = this;
    const row = isRow(node.values);
    const wasAlone = this.children.length === 1;
    this.knownContents = undefined;
    if (restyled) applyStyle(this.yoga, node.values);
    if (rearranged) this.arrange();
    const alone = this.children.length === 1;
    for (const child of restyled || alone !== wasAlone ? this.children : staleChildren) {
      if (!child.node.mounted) continue;
      if (child.stale) child.sync();
      child.yoga.setFlexShrink(child.shrinkIn(row, node.scrolls));
      child.holdOpen(row && !node.scrolls, alone);
      child.stale = false;
    }
    staleChildren.clear();
    this.restyled = this.rearranged = false;
  }

  get leastWidth(): number {
    const { position, width, minWidth, maxWidth, margin } = this.node.values;
    if (position === 'absolute') return 0;
    const own = Math.min(pixelsOf(width, this.leastContents), pixelsOf(maxWidth, Infinity));
    return Math.max(own, pixelsOf(minWidth)) + across(sidesOf(margin));
  }

  holdOpen(row: boolean): void {
    const { position, width = 'auto', minWidth, maxWidth } = this.node.values;
    const isRelative = (typeof width === 'string' && width !== 'auto') || typeof maxWidth === 'string';
    const holds = row && position !== 'absolute' && !isRelative;
    this.yoga.setMinWidth(
      minWidth ??
        (holds ? Math.min(this.leastContents, pixelsOf(width, Infinity), pixelsOf(maxWidth, Infinity)) : undefined),
    );
  }

  /** In CSS, a box that is as high as its contents is never made less high than those. */
  shrinkIn(row: boolean, scrolls: boolean): number {
    const { flexShrink, flexBasis, height = 'auto', minHeight } = this.node.values;
    const hugs = !row && height === 'auto' && flexBasis === undefined && minHeight === undefined && !this.holdsScroll;
    return flexShrink ?? Number(!scrolls && !hugs);
  }

  /** Lays out the outermost box. */
  layOut(): void {
    const { yoga } = this;
    const { width, height } = this.node.viewport;
    if (!this.canvas) (this.canvas = createYogaNode()).insertChild(yoga, 0);
    this.sync();
    this.stale = false;
    yoga.setPositionType(PositionType.Absolute);
    this.canvas.calculateLayout(width, height);
    this.place(0, 0, true);
  }

  override free(): void {
    super.free();
    this.canvas?.free();
  }

  protected settle(_width: number, x: number, y: number): void {
    this.x = this.box.left;
    this.y = this.box.top;
    for (const child of this.children) child.place(x, y);
    this.node.onLayout(this);
  }

  /** The least width of its contents, with its padding. */
  private get leastContents(): number {
    if (this.knownContents !== undefined) return this.knownContents;
    const { values, scrolls } = this.node;
    const widths = scrolls ? [] : this.children.map((child) => child.leastWidth);
    const gap = pixelsOf(sidesOf(values.gap)[1]);
    const inOneLine = isRow(values) && values.flexWrap === 'nowrap';
    const inner = widths.reduce((all, width, i) => (inOneLine ? all + width + (i && gap) : Math.max(all, width)), 0);
    return (this.knownContents = inner + across(sidesOf(values.padding)));
  }

  private get holdsScroll(): boolean {
    return this.node.scrolls || this.children.some((child) => child instanceof BoxSlot && child.holdsScroll);
  }

  /** Makes Yoga's children those of its node. What is the same at the start and at the end stays in place. */
  private arrange(): void {
    const { yoga } = this;
    const before = this.children.filter(({ node }) => node.mounted);
    const after: Slot[] = [];
    for (let child = this.node.firstChild; child; child = child.nextSibling)
      if (takesRoom(child)) after.push(this.slotOf(child));
    let [start, end] = [0, 0];
    const most = Math.min(before.length, after.length);
    while (start < most && before[start] === after[start]) start++;
    while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
    for (let i = before.length - end - 1; i >= start; i--) yoga.removeChild(before[i]!.yoga);
    for (let i = start; i < after.length - end; i++) {
      yoga.insertChild(after[i]!.yoga, i);
      this.staleChildren.add(after[i]!);
    }
    this.children = after;
  }
}

export function createSlot(node: SceneNode, slotOf: (child: SceneNode) => Slot): Slot {
  if (isContainer(node)) return new BoxSlot(node, slotOf);
  return 'wrapTo' in node ? new TextSlot(node as SceneNode & Wrappable) : new FixedSlot(node);
}
