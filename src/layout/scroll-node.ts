import type { NodeOf, SceneNode as AnyNode, TreeProps } from '../elements/common.js';
import { defineElement, type SceneElement } from '../elements/element.js';
import { shapeFeature } from '../elements/shapes/feature.js';
import type { RectNode } from '../elements/shapes/round.js';
import { maskFeature } from '../features/mask/index.js';
import { type Bounds, Box } from '../math/box.js';
import { type Matrix, translate } from '../math/matrix.js';
import { chainOf } from '../scene/chain.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { handler, number, prop, type ValuesOf } from '../scene/prop.js';
import type { Scrolling } from '../scene/roles.js';
import type { Ticker } from '../scene/tickers.js';
import { oneOf } from '../validate/rules.js';
import { type BoxSlot, isContainer } from './box-slot.js';
import type { Follower } from './engine.js';
import { type BoxDefaults, type BoxProps, FlexElement, flexProps, UNIT } from './flex.js';
import { Gestures, type Scroller } from './gestures.js';
import { driftOf, findAnchor, hasResizedItem, type ScrollAnchor } from './scroll-anchor.js';

/** What `onScroll` is given. */
export interface ScrollPosition {
  /** How far it is scrolled from its left. */
  readonly scrollX: number;
  /** How far it is scrolled from its top. */
  readonly scrollY: number;
}

export interface ScrollProps extends BoxProps, TreeProps<ScrollNode> {
  /** Scrolls it to this far from its left, or as near as it goes. A ref reads where it is now. @default 0 */
  scrollX?: number | undefined;
  /** The same, from its top. @default 0 */
  scrollY?: number | undefined;
  /** With `'none'`, it does not scroll by itself to hold what is in view still. @default 'auto' */
  overflowAnchor?: 'auto' | 'none' | undefined;
  /** Runs whenever it has scrolled. */
  onScroll?: ((position: ScrollPosition) => void) | undefined;
}

export interface ScrollNode extends NodeOf<ScrollProps, BoxDefaults | 'scrollX' | 'scrollY' | 'overflowAnchor'> {
  /** The width of its contents with its padding, which is at least its own. */
  readonly scrollWidth: number;
  /** The height of its contents with its padding, which is at least its own. */
  readonly scrollHeight: number;
  /** Scrolls as little as it takes to show a node that is in it. */
  scrollTo(node: AnyNode): void;
}

/** `Infinity` is its end. */
const offsetProp = () => ({
  ...number(0, Dirty.None),
  isFinite: (value: number) => !Number.isNaN(value),
  followsLayout: true,
});

const scrollProps = () => ({
  ...flexProps(),
  scrollX: offsetProp(),
  scrollY: offsetProp(),
  overflowAnchor: prop(oneOf(['auto', 'none']), 'auto', Dirty.None),
  onScroll: handler<[ScrollPosition]>(),
});

export class ScrollElement
  extends FlexElement<ValuesOf<ReturnType<typeof scrollProps>>>
  implements Scroller, Scrolling, Ticker, Follower
{
  override grouping = { ...UNIT, translucent: true, mask: { invert: false } };
  readonly gestures = new Gestures(this);
  /** How far its contents are moved. */
  readonly scrollOffset = { x: 0, y: 0 };
  /** Around its contents and itself, once it has been laid out. */
  private readonly contents = new Box();
  /** What its props last asked for. That holds up to the next frame, since other props may yet make room for it. */
  private wanted: { scrollX?: number; scrollY?: number } = {};
  /** What is to hold still through the layout that is under way. */
  private anchor: ScrollAnchor | undefined;
  /** Whether `onScroll` has yet to hear of a move. */
  private scrolled = false;

  get scrollWidth(): number {
    this.engine.run();
    return this.contents.toBounds().width;
  }

  get scrollHeight(): number {
    this.engine.run();
    return this.contents.toBounds().height;
  }

  get page(): { width: number; height: number } {
    return this.laidOut;
  }

  get moving(): boolean {
    return this.gestures.coasting;
  }

  tick(seconds: number): void {
    this.gestures.coast(seconds);
  }

  override onMount(): void {
    super.onMount();
    const { scrollX, scrollY } = this.values;
    if (scrollX || scrollY) this.wanted = { scrollX, scrollY };
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'cornerRadius') this.fitClip();
    if (name !== 'scrollX' && name !== 'scrollY') return;
    this.wanted[name] = this.values[name];
    this.follow();
    this.engine.run();
  }

  override placeChild(child: SceneNode, m: Matrix): void {
    super.placeChild(child, m);
    if (!child.grouping?.maskSource) translate(m, -this.scrollOffset.x, -this.scrollOffset.y, 0);
  }

  beforeLayout(slot: BoxSlot): void {
    const { x, y } = this.scrollOffset;
    const view = new Box().set(x, y, x + this.laidOut.width, y + this.laidOut.height);
    this.anchor = (x || y) && this.values.overflowAnchor === 'auto' ? findAnchor(slot, view) : undefined;
  }

  override onLayout(slot: BoxSlot): void {
    super.onLayout(slot);
    const { width, height } = this.laidOut;
    const before = this.contents.toBounds();
    const inner = new Box();
    for (const { box } of slot.children) inner.add(box);
    const [top, right, bottom, left] = slot.padding;
    // As in CSS, it scrolls toward the start only if that is where its direction runs.
    const { flexDirection } = this.values;
    this.contents.set(
      flexDirection === 'row-reverse' ? Math.min(inner.left - left, 0) : 0,
      flexDirection === 'column-reverse' ? Math.min(inner.top - top, 0) : 0,
      Math.max(inner.right + right, width),
      Math.max(inner.bottom + bottom, height),
    );
    this.fitClip();
    this.holdAnchor(slot, before);
    this.follow();
  }

  catchUp(beforeFrame: boolean): boolean {
    const { scrolled, scrollOffset: offset } = this;
    this.scrolled = false;
    if (beforeFrame && Object.keys(this.wanted).length > 0 && !this.awaitsSizes) this.wanted = {};
    try {
      if (scrolled && this.mounted) this.values.onScroll?.({ scrollX: offset.x, scrollY: offset.y });
    } catch (error) {
      this.scene.host.report(error);
    }
    return scrolled;
  }

  canScroll(axis: 'x' | 'y'): boolean {
    const { width, height } = this.contents.toBounds();
    return axis === 'x' ? width > this.laidOut.width : height > this.laidOut.height;
  }

  scrollBy(x: number, y: number): { x: number; y: number } {
    this.engine.run();
    const before = { ...this.scrollOffset };
    this.wanted = {};
    Object.assign(this.values, { scrollX: before.x + x, scrollY: before.y + y });
    this.follow();
    this.engine.run();
    return { x: this.scrollOffset.x - before.x, y: this.scrollOffset.y - before.y };
  }

  scrollTo(node: Pick<AnyNode, 'getBounds'>): void {
    const { x, y, width, height } = node.getBounds();
    const [start, end] = [this.toLocal(x, y), this.toLocal(x + width, y + height)];
    const shift = (from: number, to: number, side: number) => Math.min(Math.max(to - side, 0), from);
    this.scrollBy(shift(start.x, end.x, this.laidOut.width), shift(start.y, end.y, this.laidOut.height));
  }

  /** Whether it holds an `Html` that the page has yet to lay out. */
  private get awaitsSizes(): boolean {
    const nodes = [...this.scene.inputs.embedded.keys()];
    return nodes.some(
      (node) =>
        isContainer(node.parentNode) && node.extent(new Box()).empty && node.shown && chainOf(node).includes(this),
    );
  }

  /** The shape of its mask is its first child, and holds a `Rect`. */
  private fitClip(): void {
    Object.assign(this.firstChild!.firstChild as unknown as RectNode, this.laidOut, {
      cornerRadius: this.values.cornerRadius,
    });
  }

  /** Along an axis where it is at its start, it stays there, so that a log shows its newest line. */
  private holdAnchor(slot: BoxSlot, before: Bounds): void {
    const { anchor, scrollOffset: offset, values } = this;
    const { width, height } = this.contents.toBounds();
    this.anchor = undefined;
    if (!anchor) return;
    // A list that mounts only the rows in view trades room between two spacers, and has put its rows in place itself.
    const isAsLarge = Math.abs(width - before.width) + Math.abs(height - before.height) <= 1;
    if (isAsLarge && hasResizedItem(slot, anchor)) return;
    const drift = driftOf(anchor);
    if (offset.x !== 0) values.scrollX += drift.x;
    if (offset.y !== 0) values.scrollY += drift.y;
  }

  /** Moves to where its props say, within its contents. */
  private follow(): void {
    const { values, scrollOffset: offset, contents, laidOut } = this;
    this.engine.followers.add(this);
    if (contents.empty) return;
    const { scrollX = values.scrollX, scrollY = values.scrollY } = this.wanted;
    const x = (values.scrollX = Math.max(Math.min(scrollX || 0, contents.right - laidOut.width), contents.left));
    const y = (values.scrollY = Math.max(Math.min(scrollY || 0, contents.bottom - laidOut.height), contents.top));
    if (x === offset.x && y === offset.y) return;
    this.scrolled = true;
    Object.assign(offset, { x, y });
    // Its items are where they were among themselves, so the layout need not hear of this.
    if (this.mounted) this.scene.changes.mark(this.handle, Dirty.Transform);
  }
}

/** The node of a `<Scroll>`. Its first child is a `MaskShape` with a `Rect`. */
export const ScrollHost: SceneElement<ScrollProps> = /* @__PURE__ */ defineElement(
  'Scroll',
  ScrollElement,
  /* @__PURE__ */ scrollProps(),
  [shapeFeature, maskFeature],
);
