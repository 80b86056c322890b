import { IntList, withRoom } from '../math/pool.js';
import * as Dirty from './dirty.js';

/** The handle of a node that is not mounted. */
export const NO_HANDLE = -1;

/** A pose is a node's x, y and rotation. */
export const POSE_SIZE = 3;
export type PoseField = 0 | 1 | 2;

/** What happened to a scene between two calls of `Changes.take`, as lists of handles. */
export class ChangeSet {
  /** Parents come before their children. A node that has left again is in `removed` too. */
  readonly added = new IntList();
  readonly removed = new IntList();
  /** Those whose pose has changed. */
  readonly moved = new IntList();
  /** Those that were marked, and in `flags` the `Dirty` bits of each. */
  readonly dirty = new IntList();
  readonly flags = new IntList();
  /** Whether anything was marked `Dirty.Order`. */
  order = false;

  get size(): number {
    return this.added.length + this.removed.length + this.moved.length + this.dirty.length + Number(this.order);
  }

  clear(): void {
    this.added.length = this.removed.length = this.moved.length = this.dirty.length = this.flags.length = 0;
    this.order = false;
  }
}

/**
 * The only way in which a picture goes out of date. It gives each mounted node a handle, which is a small integer that
 * others can index their own arrays by, and records what changes until the frame builder takes that.
 */
export class Changes<Node> {
  /** By handle. */
  readonly nodes: (Node | undefined)[] = [];
  /** The pose of each mounted node, by handle. They lie side by side so that moving many nodes touches little memory. */
  poses = new Float64Array(0);
  /** By handle: whether it is in `pending.moved`, and its `Dirty` bits if it is in `pending.dirty`. */
  private isMoved = new Uint8Array(0);
  private flags = new Uint16Array(0);
  /** What has changed since the last `take`. Its `flags` are not filled in yet. */
  pending = new ChangeSet();
  /** What `mark` adds to the bits that it is given. */
  cause: typeof Dirty.Edit | typeof Dirty.None = Dirty.Edit;
  /** How many times the changes have been taken. */
  takes = 0;
  private taken = new ChangeSet();
  private readonly freeHandles: number[] = [];

  /** `onChange` is called at least for the first change after each `take`. */
  constructor(private readonly onChange: () => void) {}

  /** How many changes are waiting. */
  get backlog(): number {
    return this.pending.size;
  }

  /** Returns the node's handle. */
  add(node: Node): number {
    const handle = this.freeHandles.pop() ?? this.nodes.length;
    this.nodes[handle] = node;
    if (handle >= this.flags.length) {
      this.flags = withRoom(this.flags, handle + 1);
      this.isMoved = withRoom(this.isMoved, handle + 1);
      this.poses = withRoom(this.poses, this.flags.length * POSE_SIZE);
    }
    this.pending.added.push(handle);
    this.onChange();
    return handle;
  }

  remove(handle: number): void {
    this.nodes[handle] = undefined;
    this.pending.removed.push(handle);
    this.onChange();
  }

  move(handle: number, field: PoseField, value: number): void {
    const at = handle * POSE_SIZE + field;
    if (this.poses[at] === value) return;
    this.poses[at] = value;
    if (this.isMoved[handle] === 0) this.noteMove(handle);
  }

  mark(handle: number, dirty: number): void {
    if (this.flags[handle] === 0) this.pending.dirty.push(handle);
    this.flags[handle]! |= dirty | this.cause;
    if (dirty & Dirty.Order) this.pending.order = true;
    this.onChange();
  }

  /** Gives what has changed, and starts afresh. The result holds until the next call. */
  take(): ChangeSet {
    const { pending: changes, isMoved, flags } = this;
    const { moved, dirty, removed } = changes;
    this.takes++;
    this.pending = this.taken;
    this.pending.clear();
    for (let i = 0; i < moved.length; i++) isMoved[moved.items[i]!] = 0;
    for (let i = 0; i < dirty.length; i++) {
      changes.flags.push(flags[dirty.items[i]!]!);
      flags[dirty.items[i]!] = 0;
    }
    // A handle is reused only now, so that within one set it always means one node.
    for (let i = removed.length - 1; i >= 0; i--) this.freeHandles.push(removed.items[i]!);
    return (this.taken = changes);
  }

  private noteMove(handle: number): void {
    const { moved } = this.pending;
    this.isMoved[handle] = 1;
    moved.push(handle);
    if (moved.length === 1) this.onChange();
  }
}
