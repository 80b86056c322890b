import { Box, Z_LIMIT } from '../math/box.js';
import type { Lens } from '../scene/lens.js';
import type { Flat, Mesh, Primitive } from '../scene/primitives.js';
import type { Blend, PriorityRule } from '../scene/priorities.js';
import type { ShaderVariant } from '../scene/shader.js';
import type { Page } from './atlas.js';
import type { Capture } from './capture.js';
import type { Indices } from './indices.js';
import { kit } from './kit.js';
import { continues, type GroupItem, type Item, type Order } from './order.js';
import { PLACEMENT } from './record.js';
import type { Slots } from './slots.js';
import type { Mode } from './steps.js';

/** Quads that follow each other in the order and can be drawn as one, or meshes that share their state. */
export class Run {
  readonly kind = 'run';
  /** How many items it draws. */
  size = 0;
  count = 0;
  /** Where its quads that are near the canvas are in the index buffer, if those have been picked out, and how many. */
  nearFirst = -1;
  nearCount = 0;
  page: Page | null = null;
  shadings = 0;
  shader: ShaderVariant | undefined = undefined;
  /** The device pixels that it may touch, on the canvas or off it, and its range of z. */
  readonly pixels = new Box();
  /** The frame that `pixels` was measured in. */
  measured = -1;

  constructor(
    /** The translucent that it is directly in. */
    readonly owner: Capture | null,
    /** Its first quad's position in the index buffer. */
    public first: number,
    readonly mode: Mode,
    readonly depthTest: boolean,
    readonly depthWrite: boolean,
    /** `null` in a run of quads. */
    readonly meshes: Mesh[] | null,
    /** The camera that it needs the lighting of: `null` is the canvas's. Unlit quads need none. */
    readonly lens: Lens | null | undefined,
  ) {}
}

export const CLEAR_DEPTH = { kind: 'clear-depth' } as const;

export type Entry = Run | Capture | typeof CLEAR_DEPTH;

/** With premultiplied output, `add` is `normal` that gives no alpha. */
export const modeOf = (blend: Blend): Mode => (blend === 'normal' || blend === 'add' ? 'over' : blend);

export const writesDepth = (leaf: Primitive): boolean => leaf.depthWrite ?? leaf.pass === 'solid';

/** Turns ordered items into runs and captures. They last until the order changes. */
export class Entries {
  list: Entry[] = [];
  captures: Capture[] = [];
  /** At any depth, as they lie in the index buffer. */
  runs: Run[] = [];
  /** How many quads of the index buffer the runs take. */
  quads = 0;
  /** How many items there are, groups aside. */
  leaves = 0;
  /** Only this many items are drawn, for stepping through a frame. */
  limit = Infinity;
  usesDepth = false;
  /** Whether some run needs a camera's lighting. */
  usesLighting = false;

  private lastLeaf: Primitive | null = null;
  private shapes!: Order['shapes'];
  /** Whether the priorities being walked need the depth buffer. */
  private depth = false;
  private nearestWall = 0;
  /** The captures that have ended since the last item that tests depth. */
  private untested: Capture[] = [];

  constructor(
    private readonly slots: Slots,
    private readonly indices: Indices,
  ) {}

  update(order: Order, rules: readonly PriorityRule[]): void {
    this.list = [];
    this.shapes = order.shapes;
    this.captures = [];
    this.runs = [];
    this.quads = this.leaves = 0;
    this.usesDepth = this.usesLighting = false;

    for (let from = 0, to = 1; from < rules.length; from = to++) {
      while (rules[to]?.keepDepth) to++;
      const sharingDepth = order.priorities.slice(from, to);
      this.nearestWall = -Infinity;
      this.depth = order.testsDepth && sharingDepth.some((items) => this.canFailTest(items));
      this.usesDepth ||= this.depth;
      this.untested = [];
      if (this.depth) this.list.push(CLEAR_DEPTH);
      for (const items of sharingDepth) this.addItems(items, null);
    }

    this.lastLeaf = null;
  }

  /** Items that face the screen and come far to near pass every test, so most scenes need no depth buffer. */
  private canFailTest(items: readonly Item[]): boolean {
    for (const item of items) {
      if (item.kind === 'group') {
        if (this.canFailTest(item.items)) return true;
        continue;
      }
      // A mesh can hide parts of itself.
      if (item.kind === 'mesh' && item.depthTest && writesDepth(item)) return true;
      if (item.depthTest && this.nearestWall > -Infinity && !(item.level >= this.nearestWall)) return true;
      if (writesDepth(item) && !(item.level <= this.nearestWall)) {
        this.nearestWall = Number.isNaN(item.level) ? Infinity : item.level;
      }
    }
    return false;
  }

  private addItems(items: readonly Item[], owner: Capture | null): void {
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      if (item.kind !== 'group') {
        const { quads } = this;
        this.addLeaf(item, owner);
        if (!owner && item.kind === 'flat' && this.quads > quads) i = this.addTwins(items, i, item);
      } else if (item.grouping.translucent) (owner?.entries ?? this.list).push(this.captureOf(item, owner));
      else this.addItems(item.items, owner);
    }
  }

  /** Extends the last run, which `first` at `i` has just joined, with the twins that follow it. Returns the last. */
  private addTwins(items: readonly Item[], i: number, first: Flat): number {
    if (first.quads !== 1 || first.lit || this.limit !== Infinity) return i;
    const { indices, slots } = this;
    const run = this.runs[this.runs.length - 1]!;
    for (; i + 1 < items.length; i++) {
      const leaf = items[i + 1]!;
      if (leaf.kind !== 'flat' || leaf.quads !== 1 || !first.isTwinOf(leaf)) break;
      if (leaf.pass !== first.pass || leaf.level !== first.level) break;
      leaf.rank = this.leaves++;
      run.size++;
      run.count++;
      run.shadings |= slots.details.usedBy(leaf.slot);
      indices.write(this.quads++, leaf.slot);
    }
    return i;
  }

  private captureOf(item: GroupItem, owner: Capture | null): Capture {
    const capture = new kit.Capture!(owner, item, this.captures.length + 1);
    this.captures.push(capture);
    const shape = this.shapes.get(item.node);
    if (shape) capture.shape = this.captureOf(shape, capture);
    this.addItems(item.items, capture);
    if (capture.writesDepth) this.untested.push(capture);
    capture.close();
    return capture;
  }

  private addLeaf(leaf: Primitive, owner: Capture | null): void {
    const counts = !owner?.stencil;
    if (counts && !continues(leaf, this.lastLeaf)) this.leaves++;
    this.lastLeaf = leaf;
    leaf.rank = this.leaves - 1;
    if (Math.abs(leaf.level) > Z_LIMIT || this.leaves > this.limit) return;
    const test = this.depth && counts && leaf.depthTest;
    const write = this.depth && counts && writesDepth(leaf);
    while (test && this.untested.length > 0) this.untested.pop()!.testedLater = true;
    owner?.count(leaf, test, write);
    const shader = leaf.kind === 'flat' ? leaf.shader : undefined;
    const list = owner ? owner.entries : this.list;
    const mode = modeOf(leaf.blend);
    const lens = leaf.kind === 'mesh' || leaf.lit ? leaf.node.up!.space!.lens : undefined;
    this.usesLighting ||= lens !== undefined;
    let run = list.length > 0 ? list[list.length - 1]! : CLEAR_DEPTH;
    // prettier-ignore
    if (
      run.kind !== 'run' || run.mode !== mode || run.depthTest !== test || run.depthWrite !== write ||
      run.lens !== lens || run.shader !== shader || run.meshes?.[0]!.pass !== (leaf.kind === 'mesh' ? leaf.pass : undefined)
    ) {
      list.push((run = new Run(owner, this.quads, mode, test, write, leaf.kind === 'mesh' ? [] : null, lens)));
      this.runs.push(run);
    }
    run.size++;
    run.shader = shader;
    if (leaf.kind === 'mesh') run.meshes!.push(leaf);
    else this.addQuads(leaf, run, list);
  }

  /** A quad from another page starts a new run. */
  private addQuads(leaf: Flat, run: Run, list: Entry[]): void {
    const { owner } = run;
    const { copies, cold, details, next } = this.slots;
    const placement = owner ? owner.placement : 0;
    const moved = leaf.placement !== placement;
    leaf.placement = placement;
    for (let i = 0, slot = leaf.slot; i < leaf.quads; i++) {
      if (i > 0) slot = next[slot]!;
      if (moved) cold.data[cold.edit(slot) + PLACEMENT] = placement;
      const copy = copies[slot];
      if (copy?.width === 0) continue;
      if (copy && run.page && run.page !== copy.page) {
        list.push((run = new Run(owner, this.quads, run.mode, run.depthTest, run.depthWrite, null, run.lens)));
        this.runs.push(run);
      }
      if (copy) run.page = copy.page;
      run.shader = leaf.shader;

      run.count++;
      run.shadings |= details.usedBy(slot);
      this.indices.write(this.quads++, slot);
    }
  }
}
