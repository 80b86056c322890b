import type { Library } from '../assets/library.js';
import type { LightData } from '../assets/model.js';
import type { Mutable, Viewport } from '../frame/frame.js';
import type { Matrix } from '../math/matrix.js';
import { BitmapSizes } from './bitmap-sizes.js';
import { Changes } from './changes.js';
import { Clock } from './clock.js';
import * as Dirty from './dirty.js';
import type { FeatureRef } from './feature.js';
import { Inputs } from './inputs.js';
import { Loads } from './loads.js';
import { SceneNode } from './node.js';
import { defaultPriorities, type PriorityRule, resolvePriorities } from './priorities.js';
import { type Ticker, Tickers } from './tickers.js';
import { numberChild } from './tree-order.js';
import type { View } from './view.js';

// The scene is the tree that React builds and that refs write to. It records what changes, in `Changes`, and knows
// nothing of how it is drawn: `render/` reads it, and never writes to it.

/** What a scene asks of whoever runs it. */
export interface SceneHost {
  /** The longest side of a texture. It is `Infinity` until there is a context. */
  readonly textureLimit: number;
  /** The picture has gone out of date. */
  wake(): void;
  /** Reports an error that has no caller to be thrown to. */
  report(error: unknown): void;
  /** Makes sure that a feature is installed. */
  install(feature: FeatureRef): void;
  /** Brings the picture up to date now. */
  refresh(): void;
  /** Draws the render textures now, and leaves the canvas for later. */
  drawTextures(): void;
}

export interface LightSink {
  /** `m` takes the light into the world. */
  add(light: LightData, m: Readonly<Matrix>): void;
}

/** A node that gives light. Its `inkBounds` must hold all that the light reaches. */
export interface LightSource extends SceneNode {
  /** `world` takes the node into the world. */
  emitLights(sink: LightSink, world: Readonly<Matrix>): void;
}

/** What lays out a scene that has boxes. It writes to nodes, so it runs before their changes are taken. */
export interface SceneLayout {
  /** Until it has, every box is hidden. */
  readonly started: boolean;
  /** A node has been marked with these `Dirty` bits. With none, its children may have come or gone. */
  note(node: SceneNode, dirty: number): void;
  /** The canvas has another size. */
  resize(): void;
  /** A node has left the scene. */
  remove(node: SceneNode): void;
  /** Lays out whatever has changed. `beforeFrame` is set when the changes are about to be taken. */
  run(beforeFrame?: boolean): void;
}

const NO_VIEWPORT: Viewport = {
  width: 0,
  height: 0,
  deviceWidth: 0,
  deviceHeight: 0,
  pixelArt: false,
  antialias: true,
};

/** A tree of nodes, and what has changed in it since the last frame. */
export class Scene {
  readonly changes = new Changes<SceneNode>(() => this.wake());
  /** Whether the picture is out of date. */
  stale = true;
  /** How many times something has changed that belongs to no node. */
  invalidations = 0;
  /** How many nodes are mounted. */
  size = 0;
  /** How many times React has committed to it. */
  commits = 0;

  readonly root: SceneNode;
  readonly canvas: Mutable<View>;
  readonly clock = new Clock(null);
  /** In mount order, so parents come first. */
  readonly clocks = [this.clock];
  readonly tickers = new Tickers((error) => this.host.report(error));
  readonly loads = new Loads();
  readonly inputs = new Inputs();
  readonly bitmapSizes = new BitmapSizes(() => this.markAllDirty());
  readonly lights = new Set<LightSource>();
  /** Run before each frame, for what can change with no event to say so. */
  readonly polls = new Set<() => void>();
  layout: SceneLayout | undefined = undefined;
  /** If a test turns this off before it mounts anything, every node counts as being in every view. Nothing else may differ. */
  culls = true;
  priorities: readonly PriorityRule[] = [];
  priorityByName = new Map<string, PriorityRule>();

  private readonly warned = new Set<string>();

  constructor(
    readonly library: Library,
    readonly host: SceneHost,
  ) {
    // prettier-ignore
    this.root = new SceneNode(this, {
      z: 0, rotationX: 0, rotationY: 0, skewX: 0, skewY: 0, scale: 1, scaleX: 1, scaleY: 1, scaleZ: 1,
      opacity: 1, visible: true, priority: undefined, name: undefined,
    });
    this.root.view = this.canvas = { root: this.root, viewport: NO_VIEWPORT, background: [0, 0, 0, 1] };
    this.mount(this.root);
    this.setPriorities(resolvePriorities('', defaultPriorities));
  }

  get textureLimit(): number {
    return this.host.textureLimit;
  }

  get viewport(): Viewport {
    return this.canvas.viewport;
  }

  setPriorities(priorities: readonly PriorityRule[]): void {
    this.priorities = priorities;
    this.priorityByName = new Map(priorities.map((priority) => [priority.name, priority]));
    this.root.markDirty(Dirty.Order);
  }

  setViewport(viewport: Viewport): void {
    this.canvas.viewport = viewport;
    this.invalidate();
    this.withoutEditing(() => this.root.markDirty(Dirty.Transform | Dirty.Order));
    this.layout?.resize();
  }

  /** Has all of the picture drawn again, for a change that belongs to no node, such as the background. */
  invalidate(): void {
    this.invalidations++;
    this.wake();
  }

  /** Asks for a frame. */
  wake(): void {
    if (this.stale) return;
    this.stale = true;
    this.host.wake();
  }

  /** Call when a frame has been built. The next change wakes the host. */
  markFresh(): void {
    this.stale = this.changes.backlog > 0;
  }

  /** For the rare change that any node may depend on. */
  markAllDirty(top = this.root): void {
    const markAll = (node: SceneNode) => {
      node.markDirty(Dirty.All);
      for (let child = node.firstChild; child; child = child.nextSibling) markAll(child);
    };
    this.withoutEditing(() => markAll(top));
  }

  /** Runs `work`, which marks nodes that are out of date although they have not changed themselves. */
  withoutEditing(work: () => void): void {
    const { changes } = this;
    const { cause } = changes;
    changes.cause = Dirty.None;
    try {
      work();
    } finally {
      changes.cause = cause;
    }
  }

  /** Puts `child` in `parent`, before `before` or last. It may be there already. */
  insert(parent: SceneNode, child: SceneNode, before: SceneNode | null): void {
    if (child.parentNode) unlink(child);
    const previous = before ? before.previousSibling : parent.lastChild;
    child.parentNode = parent;
    child.previousSibling = previous;
    child.nextSibling = before;
    if (previous) previous.nextSibling = child;
    else parent.firstChild = child;
    if (before) before.previousSibling = child;
    else parent.lastChild = child;
    numberChild(child);
    if (!parent.mounted) return;
    parent.markDirty(child.shapesParent ? Dirty.Description : Dirty.None);
    if (child.mounted) child.markDirty(Dirty.Order);
    else this.mount(child);
  }

  remove(child: SceneNode): void {
    child.parentNode!.markDirty(child.shapesParent ? Dirty.Description : Dirty.None);
    if (child.mounted) this.unmount(child);
    unlink(child);
  }

  /** Call whenever a mounted ticker may have started to move. */
  animate(node: Ticker): void {
    this.tickers.add(node);
    this.wake();
  }

  /** Moves every clock, and then what follows the clocks. */
  tick(seconds: number): void {
    const { clocks } = this;
    for (let i = 0; i < clocks.length; i++) clocks[i]!.advance(seconds);
    this.tickers.tick();
  }

  reportOnce(message: string): void {
    if (this.firstWarning(message)) this.host.report(new Error(message));
  }

  /** True the first time that `subject` is asked about. */
  firstWarning(subject: string): boolean {
    return !this.warned.has(subject) && !!this.warned.add(subject);
  }

  // Nothing is held for a node until here, so a render that React abandons leaves nothing behind.
  private mount(node: SceneNode): void {
    node.register();
    this.size++;
    if (node.input) this.inputs.note(node);
    node.onMount();
    for (let child = node.firstChild; child; child = child.nextSibling) this.mount(child);
  }

  private unmount(node: SceneNode): void {
    for (let child = node.firstChild; child; child = child.nextSibling) this.unmount(child);
    node.onUnmount();
    node.unregister();
    this.size--;
    this.tickers.delete(node);
    this.layout?.remove(node);
    if (node.input) this.inputs.note(node);
  }
}

function unlink(child: SceneNode): void {
  const { parentNode, previousSibling, nextSibling } = child;
  if (previousSibling) previousSibling.nextSibling = nextSibling;
  else parentNode!.firstChild = nextSibling;
  if (nextSibling) nextSibling.previousSibling = previousSibling;
  else parentNode!.lastChild = previousSibling;
  child.parentNode = child.previousSibling = child.nextSibling = null;
}
