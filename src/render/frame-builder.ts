// `render/` turns a scene into frames, and owns all that is derived on the way. The work is done in phases. Each reads
// what the earlier ones have changed, and none writes to a node:
//
//   Changes -> SpatialTree -> for each view: Visibility -> Realiser -> DrawSorter -> Batcher -> PassBuilder -> PassGraph -> Frame
//
// All of it lasts from frame to frame, so a frame costs what is in view and has changed, and not what there is.
import type { Frame, Resources } from '../frame/frame.js';
import type { ProgramsHint } from '../frame/uploads.js';
import type { ChangeSet } from '../scene/changes.js';
import type { MaterialSource } from '../scene/material.js';
import { QUADS } from '../scene/primitives.js';
import type { Scene } from '../scene/scene.js';
import type { View } from '../scene/view.js';
import { SpatialTree } from '../spatial/spatial-tree.js';
import { BatchKeys } from './batch-key.js';
import { Counters } from './counters.js';
import type { DataTexture } from './data-texture.js';
import type { DrawSorter } from './draw-sorter.js';
import { RenderExtensions } from './extensions.js';
import { FrameWriter } from './frame-writer.js';
import type { Instance } from './instance.js';
import { Instances } from './instances.js';
import { ItemCounter } from './item-counter.js';
import { PaintedPictures } from './painted-pictures.js';
import { PassGraph } from './pass-graph.js';
import { PoseTable } from './pose-table.js';
import type { Primitive } from './primitive.js';
import { QuadPrimitive } from './quad-primitive.js';
import { QuadStore } from './quad-store.js';
import { QuadWriter } from './quad-writer.js';
import { survey, type SurveyContext, type SurveyScope } from './survey.js';
import { TextureCache } from './texture-cache.js';
import { TransformTable } from './transform-table.js';
import { ViewBuilder, type ViewContext } from './view-builder.js';

/** Makes the frames of one scene. */
export class FrameBuilder implements ViewContext, SurveyContext {
  readonly counters = new Counters();
  readonly tree: SpatialTree;
  readonly instances: Instances;
  readonly transforms = new TransformTable();
  readonly poses: PoseTable;
  readonly quads = new QuadStore();
  readonly keys = new BatchKeys();
  readonly frame = new FrameWriter(this.counters);
  readonly graph = new PassGraph();
  readonly textures: TextureCache;
  readonly painted: PaintedPictures;
  readonly writer: QuadWriter;
  readonly extensions: RenderExtensions;
  readonly awake = new Set<ViewBuilder>();
  private readonly views = new Set<ViewBuilder>();
  /** The view of the scene's root. */
  readonly canvas: ViewBuilder;
  /** Called with the scene's changes, each time that they have been taken in. */
  readonly watchers = new Set<(changes: ChangeSet) => void>();
  private readonly tables: readonly DataTexture[];
  /** How many classes and features the back end was last told to expect. */
  private hinted = 0;
  private readonly foreseen = new Set<string>();
  /** The first `countItems` makes it. */
  private itemCounter: ItemCounter | undefined;

  constructor(readonly scene: Scene) {
    const { counters, transforms, quads, keys, frame } = this;
    const tree = (this.tree = new SpatialTree(scene.changes, counters));
    const poses = (this.poses = new PoseTable(scene.changes, transforms));
    const textures = (this.textures = new TextureCache(frame, {
      repainted: (resized) => (resized ? scene.markAllDirty() : scene.invalidate()),
      refuse: (error) => scene.host.report(error),
      wait: (work, bitmap) => scene.loads.track(work, bitmap),
    }));
    const painted = (this.painted = new PaintedPictures(scene, textures, () => this.renew()));
    this.instances = new Instances(tree);
    this.writer = new QuadWriter(quads, transforms, poses, keys, textures, painted, counters);
    this.extensions = new RenderExtensions(this);
    this.canvas = this.openView(scene.canvas);
    this.tables = [poses.table, transforms.table, quads.records, quads.params.table];
  }

  /** The side table of the last frame. */
  get resources(): Resources {
    return this.frame;
  }

  /** Keeps a view up to date from the next update on, until it is closed. */
  openView(view: View): ViewBuilder {
    const builder = new ViewBuilder(view, this);
    this.views.add(builder);
    return builder;
  }

  closeView(builder: ViewBuilder): void {
    if (this.views.delete(builder)) builder.release();
  }

  /** Says that a feature may be installed, so that its programs can be linked before they are needed. */
  foresee(feature: string, materials: readonly MaterialSource[] = []): void {
    this.foreseen.add(feature);
    for (const material of materials) this.quads.materials.classOf(material);
  }

  /** Makes the primitives of an instance, linked by their `next`. */
  createPrimitives(instance: Instance): Primitive | null {
    const type = instance.node.primitiveType;
    if (!type || !instance.counts) return null;
    return type === QUADS ? new QuadPrimitive(instance, this.writer) : this.extensions.factories.get(type)!(instance);
  }

  /** Takes the scene's changes, and runs the phases up to batching. With `draws`, a frame follows. */
  update(draws = false): void {
    const { scene, awake } = this;
    const { shortcuts } = this.extensions;
    scene.layout?.run(true);
    const changes = scene.changes.take();
    if (this.textures.limit !== scene.textureLimit) for (const view of this.views) view.renew();
    this.textures.limit = scene.textureLimit;
    shortcuts?.damage.addChanges(changes);
    this.tree.update(changes);
    this.poses.move(changes.moved);
    this.instances.route(changes, scene.changes.nodes.length);
    shortcuts?.pacer.update(changes, draws);
    for (const step of this.extensions.steps) step.update?.(changes);
    if (changes.order) for (const view of this.views) if (view.isOutdated) view.wake();
    // A view may open or wake others, which then come later in this same loop.
    for (const view of awake) {
      view.update();
      awake.delete(view);
    }
    shortcuts?.damage.addChanges(changes);
    this.itemCounter?.update(changes);
    for (const watcher of this.watchers) watcher(changes);
  }

  /** Whether a texture that keeps what it has drawn has a change that it must draw before there is another. */
  awaitsPainting(): boolean {
    return this.extensions.steps.some((step) => step.awaitsPainting?.());
  }

  /** A passing look at a view, by the scene as it is now. */
  survey(scope?: SurveyScope, view: View = this.scene.canvas): DrawSorter {
    this.update();
    return survey(view, this, scope);
  }

  /** The items of the canvas, whether or not they are on it. */
  countItems(): number {
    this.update();
    return (this.itemCounter ??= new ItemCounter(this)).count(this.canvas.sorted());
  }

  /**
   * Draws a view, or with `null` only the textures that accumulate. The result holds until the next call. With
   * `everything`, it uploads all, for a back end that holds nothing. With `idle`, no code of the app's has asked for it.
   */
  build(everything: boolean, shown: ViewBuilder | null, idle = false): Frame {
    const { frame, graph, tables, textures } = this;
    const { primitiveTypes, steps, shortcuts } = this.extensions;
    this.update(true);
    frame.begin();
    graph.begin();
    if (everything) textures.epoch++;
    this.painted.age();
    textures.age();
    for (const type of primitiveTypes.values()) type.beginFrame();
    for (const step of steps) step.encode?.(everything, shown && shown.view);
    if (everything || shown === this.canvas) {
      const damage = shortcuts?.damage.take();
      const isPartial = damage && !everything && ((idle && damage.empty) || !this.canvas.batcher.live);
      this.canvas.encode(everything, isPartial ? damage : null);
    }
    if (shown !== this.canvas) shown?.encode(everything);
    graph.writeTo(frame);
    for (const type of primitiveTypes.values()) type.endFrame?.(everything);
    for (let i = 0; i < tables.length; i++) {
      if (everything) tables[i]!.markAll();
      tables[i]!.flush(frame);
    }
    textures.flush(everything);
    for (const step of steps) step.endFrame?.();
    this.hintPrograms(everything);
    if (shown === this.canvas) shortcuts?.pacer.endFrame();
    return frame.end();
  }

  /** A frame that draws nothing, and frees what the last one did not use. */
  rest(): Frame {
    const { frame, textures } = this;
    frame.begin();
    this.painted.rest();
    textures.sweepAll(1);
    textures.flush(false);
    for (const type of this.extensions.primitiveTypes.values()) type.rest?.();
    return frame.end();
  }

  /** Lets go of the bitmaps and the maps, which may outlive it. */
  dispose(): void {
    for (const view of this.views) this.closeView(view);
    this.painted.dispose();
    this.textures.dispose();
  }

  /** Has every view ask for its quads again, since a picture that some were painted from has changed. */
  private renew(): void {
    for (const view of this.views) view.renew();
    this.scene.invalidate();
  }

  private hintPrograms(everything: boolean): void {
    const { materials } = this.quads;
    const known = materials.classes.length + this.foreseen.size;
    if (!everything && known === this.hinted) return;
    this.hinted = known;
    const sets = materials.classes.map(({ bit }) => materials.codesOf(bit));
    const hint: ProgramsHint = { kind: 'programs', sets: this.frame.addResource(sets), features: [...this.foreseen] };
    this.frame.upload(hint, 0);
  }
}
