import { Overflow, PositionType, type Node as YogaNode } from 'yoga-layout/load';
import type { Wrappable } from '../elements/text/wrappable.js';
import type { SceneNode } from '../scene/node.js';
import { FixedSlot, Slot, TextSlot } from './slot.js';
import { applyStyle, isRow, type FlexStyle } from './style.js';
import { createYogaNode } from './yoga.js';

/** A node that lays its children out. */
export interface Container extends SceneNode {
  readonly values: SceneNode['values'] & FlexStyle;
  readonly scrolls: boolean;
  /** It has been laid out, and so has all in it. */
  onLayout(slot: BoxSlot): void;
}

export const isContainer = (node: SceneNode | null): node is Container => !!node?.placeChild;

/** Whether a child is an item. One that is hidden takes no room, but one that has faded out does. */
const takesRoom = (node: SceneNode) =>
  node.values.visible && !node.suspended && !node.grouping?.maskSource && !node.view;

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

  constructor(
    node: Container,
    /** Gives the slot of a child. */
    private readonly slotOf: (child: SceneNode) => Slot,
  ) {
    super(node);
    if (node.scrolls) this.yoga.setOverflow(Overflow.Scroll);
  }

  sync(): void {
    const { node, staleChildren, restyled } = this;
    if (restyled) applyStyle(this.yoga, node.values);
    if (this.rearranged) this.arrange();
    for (const child of restyled ? this.children : staleChildren) {
      if (child.stale && child.node.mounted) child.sync();
      if (child.node.mounted) child.yoga.setFlexShrink(child.shrinkIn(isRow(node.values), node.scrolls));
      child.stale = false;
    }
    staleChildren.clear();
    this.restyled = this.rearranged = false;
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
