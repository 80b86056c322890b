import type { Library } from '../assets/library.js';
import type { Lamp } from '../assets/model.js';
import type { Matrix } from '../math/matrix.js';
import { Clock } from './clock.js';
import type { Scaled } from './density.js';
import { Inputs } from './inputs.js';
import { Loads } from './loads.js';
import { Moves } from './moves.js';
import { LOOK, ORDER, RETOUCH, SceneNode, SPACE } from './node.js';
import { defaultPriorities, resolvePriorities, type PriorityRule } from './priorities.js';
import { Space, SPACE_TEXELS } from './space.js';
import { Table } from './table.js';

/** The canvas as a scene sees it. */
export interface Viewport {
  /** In logical pixels. */
  readonly width: number;
  readonly height: number;
  /** In device pixels. */
  readonly deviceWidth: number;
  readonly deviceHeight: number;
  readonly pixelArt: boolean;
  readonly antialias: boolean;
}

/** What a scene asks of whoever runs it. */
export interface SceneHost {
  /** The picture has gone out of date. */
  wake(): void;
  /** Reports an error that has no caller to be thrown to. */
  report(error: unknown): void;
}

export interface LampSink {
  /** `m` takes the lamp into the world. */
  add(lamp: Lamp, m: Readonly<Matrix>): void;
}

/** A node that gives light. It has a space of its own. */
export interface LightSource extends SceneNode {
  shine(sink: LampSink): void;
}

/** A node that changes with time. */
export interface Ticker extends SceneNode {
  /** Whether more time would change it. */
  readonly moving: boolean;
  tick(seconds: number): void;
}

/** A tree of nodes, and what has changed in it since the last frame. */
export class Scene {
  /** For each slot: x, y, rotation in quarter turns, and z. */
  readonly hot = new Table(1);
  readonly moves = new Moves(this, this.hot);
  readonly spaces = new Table(SPACE_TEXELS);
  /** Whether the picture is out of date. */
  stale = true;
  orderStale = true;
  /** Nodes whose primitives are out of date, or that have left. Only the first `queueLength` count. */
  readonly queue: (SceneNode | undefined)[] = [];
  queueLength = 0;
  /** How many nodes are mounted. */
  size = 0;

  readonly root: SceneNode;
  readonly clock = new Clock(null);
  /** In mount order, so parents come first. */
  readonly clocks = [this.clock];
  readonly loads = new Loads();
  readonly inputs = new Inputs();
  readonly lights = new Set<LightSource>();
  readonly scaled = new Set<Scaled>();
  /** Run before each frame, for what can change with no event to say so. */
  readonly polls = new Set<() => void>();
  /** The longest side of a texture. */
  textureLimit = Infinity;
  private scaleEpoch = 0;
  private anyRescaled = false;
  private readonly refits: Scaled[] = [];
  /** Each with its nearest clock. */
  private readonly tickers = new Map<Ticker, Clock>();
  private running = false;
  viewport: Viewport = { width: 0, height: 0, deviceWidth: 0, deviceHeight: 0, pixelArt: false, antialias: true };
  priorities: readonly PriorityRule[] = [];
  priorityByName = new Map<string, PriorityRule>();

  private readonly moved: (Space | undefined)[] = [];
  private movedLength = 0;
  private readonly warned = new Set<string>();

  constructor(
    readonly library: Library,
    readonly host: SceneHost,
  ) {
    this.setPriorities(resolvePriorities('', defaultPriorities));
    // prettier-ignore
    this.root = new SceneNode(this, {
      z: 0, rotationX: 0, rotationY: 0, scale: 1, scaleX: 1, scaleY: 1, scaleZ: 1,
      opacity: 1, visible: true, priority: undefined, name: undefined,
    });
    this.root.mounted = true;
    this.spaceOf(this.root);
  }

  setPriorities(priorities: readonly PriorityRule[]): void {
    this.priorities = priorities;
    this.priorityByName = new Map(priorities.map((priority) => [priority.name, priority]));
    this.orderStale = true;
    this.invalidate();
  }

  setViewport(viewport: Viewport): void {
    this.viewport = viewport;
    this.touchAll();
  }

  invalidate(): void {
    if (this.stale) return;
    this.stale = true;
    this.host.wake();
  }

  /** Call when the picture has been planned. The next change wakes the host. */
  markFresh(): void {
    this.stale = this.moves.count > 0;
    this.moves.regulars.due = true;
  }

  touch(node: SceneNode, change: number): void {
    if (change & ORDER) {
      node.plain = null;
      this.orderStale = true;
    }
    if (change & LOOK) this.enqueue(node);
    if (change & SPACE && node.space) {
      node.space.reshaped = true;
      this.moveSpace(node.space);
    }
    this.invalidate();
  }

  /** As `touch`, for `RETOUCH`. It is short, as it is inlined into users' loops. */
  retouch(node: SceneNode): void {
    if (!node.mounted) return;
    this.enqueue(node, RETOUCH);
    this.invalidate();
  }

  moveSpace(space: Space): void {
    if (!space.dirty) this.moved[this.movedLength++] = space;
    space.dirty = true;
  }

  /** For the rare change that any node may depend on. */
  touchAll(node = this.root): void {
    this.touch(node, LOOK | SPACE | ORDER);
    for (let child = node.first; child; child = child.next) this.touchAll(child);
  }

  /** Puts `child` in `parent`, before `before` or last. It may be there already. */
  insert(parent: SceneNode, child: SceneNode, before: SceneNode | null): void {
    if (child.up) unlink(child);
    const previous = before ? before.previous : parent.last;
    child.up = parent;
    child.previous = previous;
    child.next = before;
    if (previous) previous.next = child;
    else parent.first = child;
    if (before) before.previous = child;
    else parent.last = child;
    if (!parent.mounted) return;
    // The planner may find a place for it with no reordering.
    const arriving = !child.mounted && !child.first && !child.shapesParent && !this.orderStale;
    if (!child.mounted) this.mount(child);
    child.arriving = arriving;
    this.touch(parent, arriving ? 0 : child.shapesParent ? LOOK | ORDER : ORDER);
  }

  remove(child: SceneNode): void {
    const { plain, previous, next } = child;
    // All that the order makes of a quad stays true while a twin of it remains.
    if (plain && (plain.isTwinOf(previous?.plain) || plain.isTwinOf(next?.plain))) this.invalidate();
    else child.touch(ORDER);
    if (child.shapesParent) child.up!.touch(LOOK);
    if (child.mounted) this.unmount(child);
    unlink(child);
  }

  /** The space of a mounted node, made on first use. It is up to date after `updateSpaces`. */
  spaceOf(node: SceneNode): Space {
    if (!node.space) {
      node.space = new Space(node, node.up && this.spaceOf(node.up), this.spaces);
      node.onMove |= SPACE;
      node.plain = null;
      this.moved[this.movedLength++] = node.space;
    }
    return node.space;
  }

  /** Settles the moves too. */
  updateSpaces(): void {
    const { moves, moved } = this;
    if (moves.count > 0) moves.settle();
    for (let i = 0; i < this.movedLength; i++) {
      if (moved[i]!.refresh()) this.orderStale = true;
      moved[i] = undefined;
    }
    this.movedLength = 0;
  }

  noteRescale(): number {
    this.anyRescaled = true;
    return this.scaleEpoch;
  }

  /** Call when a node that `watchesMoves` has moved. */
  refit(node: Scaled): void {
    this.refits.push(node);
  }

  /** Has the nodes that are now drawn at another size laid out again. */
  checkScales(): void {
    this.updateSpaces();
    for (let node; (node = this.refits.pop());) if (node.mounted && !node.queued && node.misfit) node.touch(LOOK);
    if (!this.anyRescaled) return;
    this.scaled.forEach(this.checkScale);
    this.anyRescaled = false;
    this.scaleEpoch++;
  }

  private readonly checkScale = (node: Scaled): void => {
    if ((node.space ?? node.up!.space!).rescaled === this.scaleEpoch && !node.queued && node.misfit) node.touch(LOOK);
  };

  /** Call whenever a mounted ticker may have started to move. */
  animate(node: Ticker): void {
    if (!this.tickers.has(node)) this.tickers.set(node, node.nearestClock);
    this.invalidate();
  }

  /** Moves every clock, and then what follows the clocks. */
  tick(seconds: number): void {
    const { clocks } = this;
    for (let i = 0; i < clocks.length; i++) clocks[i]!.advance(seconds);
    this.tickers.forEach(this.tickOne);
  }

  /** Whether some node needs more frames. */
  get ticking(): boolean {
    if (this.tickers.size === 0) return false;
    this.running = false;
    this.tickers.forEach(this.noteRunning);
    return this.running;
  }

  private readonly noteRunning = (clock: Clock, node: Ticker): void => {
    this.running ||= node.moving && !clock.paused && !node.asleep;
  };

  private readonly tickOne = ({ delta }: Clock, node: Ticker): void => {
    if (!node.moving) this.tickers.delete(node);
    else if (delta > 0 && !node.asleep) {
      try {
        node.tick(delta);
      } catch (error) {
        this.host.report(error);
      }
    }
  };

  reportOnce(message: string): void {
    if (this.firstWarning(message)) this.host.report(new Error(message));
  }

  /** True the first time that `subject` is asked about. */
  firstWarning(subject: string): boolean {
    return !this.warned.has(subject) && !!this.warned.add(subject);
  }

  private enqueue(node: SceneNode, change = LOOK): void {
    if (node.queued === 0) this.queue[this.queueLength++] = node;
    node.queued |= change;
  }

  // Nothing is held for a node until here, so a render that React abandons leaves nothing behind.
  private mount(node: SceneNode): void {
    this.spaceOf(node.up!);
    if (node.isCamera) this.spaceOf(node);
    node.mounted = true;
    this.size++;
    this.enqueue(node);
    if (node.input) this.inputs.note(node);
    node.onMount();
    for (let child = node.first; child; child = child.next) this.mount(child);
  }

  private unmount(node: SceneNode): void {
    for (let child = node.first; child; child = child.next) this.unmount(child);
    node.onUnmount();
    if (this.tickers.size > 0) this.tickers.delete(node as Ticker);
    if (this.scaled.size > 0) this.scaled.delete(node as Scaled);
    if (node.movedIn !== 0) this.moves.regulars.delete(node);
    node.mounted = false;
    if (node.input) this.inputs.note(node);
    this.size--;
    node.slot = -1;
    node.onMove = 0;
    node.space?.release();
    node.space = null;
    this.enqueue(node);
  }
}

function unlink(child: SceneNode): void {
  const { up, previous, next } = child;
  if (previous) previous.next = next;
  else up!.first = next;
  if (next) next.previous = previous;
  else up!.last = previous;
  child.up = child.previous = child.next = null;
}
