import type { Frame, Resources } from '../frame/frame.js';
import type { ProgramsHint } from '../frame/uploads.js';
import type { ChangeSet } from '../scene/changes.js';
import { unitsPerPixelOf } from '../scene/footprint.js';
import type { QuadSource } from '../scene/primitives.js';
import type { Scene } from '../scene/scene.js';
import { BatchKeys } from './batch-key.js';
import { Counters } from './counters.js';
import type { DataTexture } from './data-texture.js';
import { RenderExtensions } from './extensions.js';
import { FrameWriter } from './frame-writer.js';
import { NO_MATERIALS } from './materials.js';
import { PaintedPictures } from './painted-pictures.js';
import { PrimitiveStore } from './primitive-store.js';
import { QuadStore } from './quad-store.js';
import { QuadWriter } from './quad-writer.js';
import { TextureCache } from './texture-cache.js';
import { Transforms } from './transforms.js';
import { ViewBuilder } from './view-builder.js';

// `render/` turns a scene into frames, and owns all that is derived on the way. The work is done in phases. Each reads
// what the earlier ones have changed, and none writes to an earlier one:
//
//   Changes -> Transforms -> PrimitiveStore -> for each view: DrawSorter -> Batcher -> Culler -> PassBuilder -> Frame
//
// All of it lasts from frame to frame, so a frame costs what has changed, and not what there is.

/** Makes the frames of one scene. */
export class FrameBuilder {
  readonly counters = new Counters();
  readonly transforms: Transforms;
  readonly primitives: PrimitiveStore;
  readonly quads = new QuadStore();
  readonly textures: TextureCache;
  readonly extensions: RenderExtensions;
  /** The view of the scene's root. */
  readonly canvas: ViewBuilder;
  private readonly frame = new FrameWriter(this.counters);
  private readonly painted: PaintedPictures;
  /** What the back end was last told to expect. */
  private hinted = { materials: NO_MATERIALS, captures: false, averages: false };
  /** Called with the scene's changes, each time that they are taken. */
  readonly watchers = new Set<(changes: ChangeSet) => void>();
  private readonly tables: readonly DataTexture[];

  constructor(readonly scene: Scene) {
    const { counters, quads, frame } = this;
    const keys = new BatchKeys();
    const transforms = (this.transforms = new Transforms(scene, counters));
    const textures = (this.textures = new TextureCache(frame, {
      repainted: (resized) => (resized ? scene.markAllDirty() : scene.invalidate()),
      refuse: (error) => scene.host.report(error),
      wait: (work, bitmap) => scene.loads.track(work, bitmap),
    }));
    this.painted = new PaintedPictures(scene, textures);
    const writer = new QuadWriter(quads, transforms, keys, textures, this.painted, counters);
    this.extensions = new RenderExtensions({ scene, transforms, quads, textures, painted: this.painted, keys, frame });
    this.primitives = new PrimitiveStore(scene, transforms, quads, (node) =>
      'emitQuads' in node
        ? this.extensions.createQuads(node as QuadSource, writer)
        : this.extensions.primitiveTypes.get(node.primitiveType!)!.create(node),
    );
    this.canvas = new ViewBuilder(scene.root, this.primitives, this.extensions, counters);
    this.tables = [transforms.poses, transforms.table, quads.records, quads.params.table];
  }

  /** The side table of the last frame. */
  get resources(): Resources {
    return this.frame;
  }

  /** Takes the scene's changes, and runs the phases up to batching. That is all that picking needs. */
  update(): void {
    this.scene.layout?.run(true);
    const changes = this.scene.changes.take();
    this.textures.limit = this.scene.textureLimit;
    this.transforms.update(changes);
    this.primitives.update(changes);
    this.noteReductions();
    this.canvas.update(changes);
    this.extensions.views?.update(changes);
    for (const watcher of this.watchers) watcher(changes);
  }

  /** The result holds until the next call. With `everything`, it uploads all, for a back end that holds nothing. */
  build(everything: boolean, withCanvas = true): Frame {
    const { frame, tables, textures } = this;
    const { primitiveTypes, views } = this.extensions;
    this.update();
    frame.begin();
    this.painted.age();
    textures.age();
    for (const type of primitiveTypes.values()) type.beginFrame();
    views?.encode(everything, withCanvas);
    if (withCanvas || everything) this.canvas.encode(everything);
    for (const type of primitiveTypes.values()) type.endFrame?.(everything);
    for (let i = 0; i < tables.length; i++) {
      if (everything) tables[i]!.markAll();
      tables[i]!.flush(frame);
    }
    textures.flush(everything);
    views?.endFrame();
    this.hintPrograms(everything);
    return frame.end();
  }

  /** Lets go of the bitmaps, which may outlive it. */
  dispose(): void {
    this.painted.dispose();
    this.textures.dispose();
  }

  private noteReductions(): void {
    const { changed } = this.transforms;
    for (let i = 0; i < changed.length; i++) {
      const transform = changed.at(i);
      if (transform.texelsPerUnit > 0)
        this.textures.noteReduction(transform.texelsPerUnit * unitsPerPixelOf(transform));
    }
  }

  private hintPrograms(everything: boolean): void {
    const { shared: materials } = this.quads.materials;
    const { captures } = this.extensions;
    const { averages } = this.textures;
    const { hinted } = this;
    if (!everything && materials === hinted.materials && captures === hinted.captures && averages === hinted.averages)
      return;
    this.hinted = { materials, captures, averages };
    const hint: ProgramsHint = { kind: 'programs', materials: this.frame.addResource(materials), captures, averages };
    this.frame.upload(hint, 0);
  }
}
