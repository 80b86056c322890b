import type { Library } from '../assets/library.js';
import type { Feature } from '../features/feature.js';
import type { Frame, Viewport } from '../frame/frame.js';
import { premultiplied } from '../math/color.js';
import { Picker } from '../picking/picker.js';
import { FrameBuilder } from '../render/frame-builder.js';
import type { ViewBuilder } from '../render/view-builder.js';
import type { FeatureRef } from '../scene/feature.js';
import { defaultPriorities, resolvePriorities } from '../scene/priorities.js';
import { Scene, type SceneHost } from '../scene/scene.js';
import { checkOptions } from '../validate/rules.js';
import type { FrameCallbacks } from './callbacks.js';
import { OPTION_RULES, type RootOptions, withoutNulls } from './options.js';
import type { Platform } from './platform.js';
import { Pointers } from './pointers.js';

// A stage runs one scene: its clock, its frame loop and its pointers. It joins the scene to a frame builder and to a
// back end, and knows nothing of React or of the DOM.

/** What `useSize` gives. */
export interface Size {
  /** In logical pixels. */
  readonly width: number;
  /** In logical pixels. */
  readonly height: number;
  /** Device pixels to a logical one. */
  readonly pixelRatio: number;
}

/** What the last frame took. One draws only what has changed, which may be nothing. */
export interface Stats {
  /** Things drawn, not counting units and translucents themselves. */
  items: number;
  /** How many draws the GPU was given. */
  drawCalls: number;
  /** Translucent items that needed a capture. */
  captures: number;
  /** Source images that have a copy on the GPU. Small ones share a GPU texture. */
  textures: number;
  /** Of textures, buffers and targets, but not the canvas's own. */
  gpuBytes: number;
}

/** Follows a stage from outside. */
export interface Observer {
  /** A frame is about to run. */
  starting?(): void;
  /** A frame has been built, and is about to be executed. */
  built?(frame: Frame): void;
  /** A frame has been drawn, or with `drawn` false, React has committed or the canvas has moved on the page. */
  changed?(drawn: boolean): void;
  disposed?(): void;
}

/** The longest step of the automatic loop, in seconds, so that a return from another tab is no leap. */
const LONGEST_STEP = 0.1;

const call = (poll: () => void) => poll();
const tellStarting = (observer: Observer) => observer.starting?.();
const tellDrawn = (observer: Observer) => observer.changed?.(true);
const tellCommitted = (observer: Observer) => observer.changed?.(false);

/** One mounted scene with its clock. It runs frames: update, build, and execute. */
export class Stage implements SceneHost {
  readonly scene: Scene;
  readonly builder: FrameBuilder;
  readonly picker: Picker;
  /** The first `useFrame` makes these. */
  callbacks: FrameCallbacks | undefined;
  readonly pointers = new Pointers(this);
  readonly observers = new Set<Observer>();
  options: RootOptions = {};
  size: Size = { width: 0, height: 0, pixelRatio: 1 };
  /** In device pixels. Strict pixel art is drawn smaller than this. */
  shown = { width: 0, height: 0 };
  readonly sizeListeners = new Set<() => void>();

  /** Commits the state that has been set. React provides it. */
  commit = (): void => {};
  disposed = false;
  /** Those of the last frame that drew anything. */
  lastDrawCalls = 0;

  private readonly features = new Set<FeatureRef>();
  private drawCalls = 0;
  /** The scene's `commits` as of the last frame. */
  private drawnCommits = 0;
  private request: number | null = null;
  private lastTime: number | null = null;
  private advancing = false;
  /** Whether it is running a frame of its own that nothing moves in. */
  private idle = false;
  /** Whether it asks for its own frames. */
  private automatic = true;
  /** While there is a caller to throw to, errors wait here. */
  private errors: unknown[] | null = null;
  private readonly caught: unknown[] = [];

  constructor(
    /** Names it in errors: `<Canvas>`, or a function. */
    readonly subject: string,
    library: Library,
    readonly platform: Platform,
    /** Those of the elements that the app has imported. */
    imported: readonly Feature[],
  ) {
    this.scene = new Scene(library, this);
    this.builder = new FrameBuilder(this.scene);
    this.picker = new Picker(this.builder);
    for (const feature of imported) this.foresee(feature);
  }

  get textureLimit(): number {
    return this.platform.textureLimit;
  }

  install(feature: Feature): void {
    if (this.features.has(feature)) return;
    this.features.add(feature);
    for (const required of feature.requires ?? []) this.install(required);
    this.builder.foresee(feature.name, feature.materials);
    feature.render?.(this.builder.extensions, this.builder);
    feature.picking?.(this.picker);
    this.platform.install(feature);
  }

  /** Changes the options given. If one is refused, none changes. */
  configure(changes: RootOptions): void {
    changes = withoutNulls(changes);
    checkOptions(this.subject, changes, OPTION_RULES);
    const options = { ...this.options, ...changes };
    const priorities = resolvePriorities(this.subject, options.priorities ?? defaultPriorities);
    if (JSON.stringify(priorities) !== JSON.stringify(this.scene.priorities)) this.scene.setPriorities(priorities);
    if (options.background !== this.options.background) {
      this.scene.canvas.background = premultiplied(options.background ?? 0);
      this.scene.invalidate();
    }
    this.options = options;
    this.automatic = options.frameloop !== 'manual';
    if (!this.automatic) this.stop();
    else if (this.scene.stale || this.animating) this.wake();
  }

  /** Takes the device pixels that the scene is shown on, and returns whether its picture has changed. */
  resize(size: Size, across: number, down: number): boolean {
    const { width, height } = size;
    const { pixelArt, antialias = true } = this.options;
    const [deviceWidth, deviceHeight] = [this.pixelsFor(width, across), this.pixelsFor(height, down)];
    const viewport: Viewport = { width, height, deviceWidth, deviceHeight, pixelArt: !!pixelArt, antialias };
    this.shown = { width: across, height: down };
    const changed = JSON.stringify(viewport) !== JSON.stringify(this.scene.viewport);
    if (changed) this.scene.setViewport(viewport);
    if (JSON.stringify(size) !== JSON.stringify(this.size)) {
      this.size = size;
      for (const listener of this.sizeListeners) listener();
    }
    return changed;
  }

  /** How many pixels a length is drawn with, where it is shown on `shown`. */
  pixelsFor(length: number, shown: number): number {
    return this.options.pixelArt === 'strict' ? Math.min(Math.round(length) || 1, shown) : shown;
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
      this.callbacks?.run(this.report);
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
      if (force) this.scene.invalidate();
      if (force && !this.platform.keepsCanvas) this.builder.textures.epoch++;
      if (this.scene.stale) this.draw();
    });
  }

  /** The same, with no stand-in left in it. */
  finish(force = false): void {
    const { pacer } = this.builder.extensions.shortcuts ?? {};
    if (pacer) pacer.withoutStandIns(() => this.refresh(force));
    else this.refresh(force);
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

  /** Builds a frame, and has the back end execute it. With `null`, it has only the render textures. */
  execute(view: ViewBuilder | null = this.builder.canvas): void {
    const { builder, scene, platform } = this;
    this.drawnCommits = scene.commits;
    if (!platform.keepsCanvas) builder.extensions.shortcuts?.damage.addEverything();
    const frame = builder.build(platform.needsEverything, view, this.idle);
    if (view === builder.canvas) {
      scene.markFresh();
      scene.stale ||= !!builder.extensions.shortcuts?.pacer.isBehind;
      for (const observer of this.observers) observer.built?.(frame);
    }
    const { drawCalls, unreadable } = platform.execute(frame, builder.resources);
    if (view === builder.canvas) this.drawCalls = drawCalls;
    if (this.drawCalls > 0) this.lastDrawCalls = this.drawCalls;
    builder.textures.settleUploads(unreadable);
  }

  drawTextures(): void {
    this.scene.invalidate();
    this.execute(null);
  }

  stats(): Stats {
    const { canvas, textures } = this.builder;
    return {
      items: this.builder.countItems(),
      drawCalls: this.drawCalls,
      captures: canvas.passes.groups?.captureCount ?? 0,
      textures: textures.size,
      gpuBytes: this.platform.gpuBytes,
    };
  }

  /** A texture that accumulates paints each commit, also one that the next would replace before any frame. */
  beforeCommit(): void {
    if (this.scene.commits > this.drawnCommits && this.builder.awaitsPainting()) this.drawTextures();
  }

  /** A stage that draws no frames must not hoard the nodes that came and went. */
  afterCommit(): void {
    this.scene.commits++;
    if (this.scene.changes.backlog > this.scene.size * 4 + 1024) this.builder.update();
    this.notify();
  }

  /** Tells the observers of a change that needs no frame, such as a move of the canvas on the page. */
  notify(): void {
    this.observers.forEach(tellCommitted);
  }

  wake(): void {
    if (!this.automatic || this.advancing || this.request !== null || this.disposed) return;
    this.request = this.platform.requestFrame(this.onFrame);
  }

  readonly report = (error: unknown): void => {
    if (this.errors) this.errors.push(error);
    else this.platform.report(error);
  };

  dispose(): void {
    this.disposed = true;
    this.stop();
    this.builder.dispose();
    this.scene.loads.withdrawAll();
    for (const observer of this.observers) observer.disposed?.();
    this.observers.clear();
  }

  private foresee(feature: Feature): void {
    this.builder.foresee(feature.name, feature.materials);
    this.platform.foresee?.(feature);
    if (feature.eager) this.install(feature);
    for (const required of feature.requires ?? []) this.foresee(required);
  }

  private get animating(): boolean {
    return this.callbacks?.empty === false || this.scene.tickers.running;
  }

  private readonly onFrame = (now: number): void => {
    this.request = null;
    const seconds = Math.min(Math.max(now - (this.lastTime ?? now), 0) / 1000, LONGEST_STEP);
    this.idle = !this.animating;
    try {
      if (this.scene.stale || this.animating) this.advance(seconds);
    } catch (error) {
      this.platform.report(error);
    }
    this.idle = false;
    this.lastTime = this.animating ? now : null;
  };

  private draw(): void {
    if (this.disposed) return;
    this.execute();
    this.pointers.follow();
    this.observers.forEach(tellDrawn);
  }

  private throwCaught(): void {
    if (this.automatic && (this.scene.stale || this.animating)) this.wake();
    if (this.caught.length === 0) return;
    const [first, ...rest] = this.caught.splice(0);
    for (const error of rest) this.platform.report(error);
    throw first;
  }

  private stop(): void {
    if (this.request !== null) this.platform.cancelFrame(this.request);
    this.request = this.lastTime = null;
  }
}
