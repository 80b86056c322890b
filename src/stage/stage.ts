import type { Library } from '../assets/library.js';
import { checkOptions } from '../assets/rules.js';
import { Planner } from '../draw/planner.js';
import type { Frame, Viewport } from '../draw/steps.js';
import { premultiplied } from '../math/color.js';
import { defaultPriorities, resolvePriorities } from '../scene/priorities.js';
import { Scene } from '../scene/scene.js';
import { FrameCallbacks } from './callbacks.js';
import { OPTION_RULES, withoutNulls, type RootOptions } from './options.js';
import { Pointers } from './pointers.js';

export interface Size {
  /** In logical pixels. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
}

export interface Stats {
  /** Things drawn, not counting units and translucents themselves. */
  items: number;
  drawCalls: number;
  /** Translucent items that needed a capture. */
  captures: number;
  /** Source images that have a copy on the GPU. Small ones share a GPU texture. */
  textures: number;
  /** Of textures, buffers and targets, but not the canvas's own. */
  gpuBytes: number;
}

/** Where frames go, and when. */
export interface Backend {
  readonly drawCalls: number;
  readonly gpuBytes: number;
  /** The longest side of a texture. */
  readonly textureLimit: number;
  draw(frame: Frame): void;
  /** Calls back before the next paint, with a time in milliseconds. */
  requestFrame(callback: (now: number) => void): number;
  cancelFrame(request: number): void;
  /** Shows an error that has no caller to be thrown to. */
  report(error: unknown): void;
}

/** Follows a stage from outside. */
export interface Observer {
  /** A frame is about to run. */
  starting?(): void;
  /** A frame has been drawn, or with `drawn` false, React has committed. */
  changed?(drawn: boolean): void;
  disposed?(): void;
}

/** The longest step of the automatic loop, in seconds, so that a return from another tab is no leap. */
const LONGEST_STEP = 0.1;

const call = (poll: () => void) => poll();
const tellStarting = (observer: Observer) => observer.starting?.();
const tellDrawn = (observer: Observer) => observer.changed?.(true);
const tellCommitted = (observer: Observer) => observer.changed?.(false);

/** One mounted scene with its clock. It runs frames: update, plan, and hand to the back end. */
export class Stage {
  readonly scene: Scene;
  readonly planner: Planner;
  readonly callbacks = new FrameCallbacks();
  readonly pointers = new Pointers(this);
  readonly observers = new Set<Observer>();
  options: RootOptions = {};
  size: Size = { width: 0, height: 0, pixelRatio: 1 };
  readonly sizeListeners = new Set<() => void>();
  background: Frame['background'] = [0, 0, 0, 1];
  /** Commits the state that has been set. React provides it. */
  commit = (): void => {};
  disposed = false;

  private request: number | null = null;
  private lastTime: number | null = null;
  private advancing = false;
  /** Whether it asks for its own frames. */
  private automatic = true;
  /** While there is a caller to throw to, errors wait here. */
  private errors: unknown[] | null = null;
  private readonly caught: unknown[] = [];

  constructor(
    /** Names it in errors: `<Canvas>`, or a function. */
    readonly subject: string,
    library: Library,
    private readonly backend: Backend,
  ) {
    this.scene = new Scene(library, this);
    this.planner = new Planner(this.scene);
  }

  /** Changes the options given. If one is refused, none changes. */
  configure(changes: RootOptions): void {
    changes = withoutNulls(changes);
    checkOptions(this.subject, changes, OPTION_RULES);
    const options = { ...this.options, ...changes };
    const priorities = resolvePriorities(this.subject, options.priorities ?? defaultPriorities);
    if (JSON.stringify(priorities) !== JSON.stringify(this.scene.priorities)) this.scene.setPriorities(priorities);
    if (options.background !== this.options.background) {
      this.background = premultiplied(options.background ?? 0);
      this.scene.invalidate();
    }
    this.options = options;
    this.automatic = options.frameloop !== 'manual';
    if (!this.automatic) this.stop();
    else if (this.scene.stale || this.animating) this.wake();
  }

  /** Returns whether anything changed. */
  resize(size: Size, deviceWidth: number, deviceHeight: number): boolean {
    const { width, height } = size;
    const { pixelArt = false, antialias = true } = this.options;
    const viewport: Viewport = { width, height, deviceWidth, deviceHeight, pixelArt, antialias };
    const changed = JSON.stringify(viewport) !== JSON.stringify(this.scene.viewport);
    if (changed) this.scene.setViewport(viewport);
    if (JSON.stringify(size) !== JSON.stringify(this.size)) {
      this.size = size;
      for (const listener of this.sizeListeners) listener();
    }
    return changed;
  }

  /** Moves the clock, runs the callbacks, commits the state they set, and draws. */
  advance(seconds: number): void {
    if (this.advancing) throw new Error('advance() was called during a frame, from a useFrame callback or an effect.');
    const { scene } = this;
    this.advancing = true;
    this.errors = this.caught;
    try {
      this.observers.forEach(tellStarting);
      scene.tick(seconds);
      this.callbacks.run(this.report);
      scene.polls.forEach(call);
      this.commit();
      this.draw();
    } finally {
      this.advancing = false;
      this.errors = null;
    }
    this.throwCaught();
  }

  /** Brings the picture up to date without moving the clock. `force` draws it even if nothing has changed. */
  refresh(force = false): void {
    this.guard(() => {
      if (!this.advancing) this.commit();
      this.scene.polls.forEach(call);
      if (force || this.scene.stale) this.draw();
    });
  }

  /** Runs `work`, and throws the first error that was reported meanwhile. */
  guard(work: () => void): void {
    if (this.errors) return work();
    this.errors = this.caught;
    try {
      work();
    } finally {
      this.errors = null;
    }
    this.throwCaught();
  }

  stats(): Stats {
    const { entries, plan, atlas } = this.planner;
    const { drawCalls, gpuBytes } = this.backend;
    return { items: entries.leaves, drawCalls, captures: plan.captures, textures: atlas.size, gpuBytes };
  }

  /** Call after each commit. A stage that draws no frames must not hoard the nodes that came and went. */
  tidy(): void {
    if (this.scene.queueLength > this.scene.size * 2 + 1024) this.planner.sync();
    this.observers.forEach(tellCommitted);
  }

  wake(): void {
    if (!this.automatic || this.advancing || this.request !== null || this.disposed) return;
    this.request = this.backend.requestFrame(this.onFrame);
  }

  readonly report = (error: unknown): void => {
    if (this.errors) this.errors.push(error);
    else this.backend.report(error);
  };

  dispose(): void {
    this.disposed = true;
    this.stop();
    this.planner.atlas.dispose();
    this.scene.loads.withdrawAll();
    for (const observer of this.observers) observer.disposed?.();
    this.observers.clear();
  }

  private get animating(): boolean {
    return !this.callbacks.empty || this.scene.ticking;
  }

  private readonly onFrame = (now: number): void => {
    this.request = null;
    const seconds = Math.min(Math.max(now - (this.lastTime ?? now), 0) / 1000, LONGEST_STEP);
    try {
      if (this.scene.stale || this.animating) this.advance(seconds);
    } catch (error) {
      this.backend.report(error);
    }
    this.lastTime = this.animating ? now : null;
  };

  private draw(): void {
    if (this.disposed) return;
    const { planner, scene, backend } = this;
    planner.atlas.limit = scene.textureLimit = backend.textureLimit;
    // Swept before planning, a page that shrinks is uploaded again in this very frame.
    planner.sync();
    planner.atlas.endFrame();
    const frame = planner.planFrame(this.background);
    scene.markFresh();
    backend.draw(frame);
    this.pointers.follow();
    this.observers.forEach(tellDrawn);
  }

  private throwCaught(): void {
    if (this.automatic && (this.scene.stale || this.animating)) this.wake();
    if (this.caught.length === 0) return;
    const [first, ...rest] = this.caught.splice(0);
    for (const error of rest) this.backend.report(error);
    throw first;
  }

  private stop(): void {
    if (this.request !== null) this.backend.cancelFrame(this.request);
    this.request = this.lastTime = null;
  }
}
