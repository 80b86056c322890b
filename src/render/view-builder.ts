import { PLACEMENT_TEXELS } from '../frame/tables.js';
import { ChangeSet } from '../scene/changes.js';
import type { SceneNode } from '../scene/node.js';
import type { View } from '../scene/view.js';
import { Batcher } from './batcher.js';
import { CommandEncoder } from './command-encoder.js';
import type { Counters } from './counters.js';
import { Culler } from './culler.js';
import { DataTexture } from './data-texture.js';
import { DrawSorter } from './draw-sorter.js';
import type { RenderExtensions } from './extensions.js';
import { IndexBuffer } from './index-buffer.js';
import type { PassBuilder, PassContext } from './pass-builder.js';
import type { PrimitiveStore } from './primitive-store.js';
import { RenderTarget } from './render-target.js';
import { Splicer } from './splicer.js';

/** The phases that each view has for itself: sort, batch, cull and passes. */
export class ViewBuilder {
  readonly view: View;
  readonly target: RenderTarget;
  readonly sorter: DrawSorter;
  readonly batcher: Batcher;
  passes: PassBuilder;
  /** What made `passes`. A feature may replace it. */
  private createPasses: RenderExtensions['createPassBuilder'];
  readonly context: PassContext;
  /** Whether the sorter's lists lack the changes that were spliced, and whether they must be made whatever changes. */
  private spliced = false;
  private unsorted = true;

  constructor(
    root: SceneNode,
    private readonly primitives: PrimitiveStore,
    private readonly extensions: RenderExtensions,
    private readonly counters: Counters,
  ) {
    const { transforms, quads, textures, frame } = extensions.context;
    const view = (this.view = root.view!);
    const indices = new IndexBuffer(frame.createId());
    const placements = new DataTexture(frame.createId(), PLACEMENT_TEXELS);
    placements.reserve(1);
    // The view's own placement: no offset, full opacity, and no edges.
    placements.data.set([0, 0, 1, 0, -1e9, -1e9, 1e9, 1e9]);
    this.target = new RenderTarget(frame.createId(), 'view');
    this.sorter = new DrawSorter(root, transforms, primitives);
    const batcher = (this.batcher = new Batcher(
      this.sorter,
      quads,
      indices,
      new Splicer(view, this.sorter, primitives, quads, indices),
    ));
    const culler = new Culler(view, transforms, primitives, quads, batcher, indices);
    const encoder = new CommandEncoder(view, this.target, frame, textures, indices, placements, quads.materials);
    const { primitiveTypes } = extensions;
    this.context = { ...extensions.context, view, batcher, culler, indices, placements, encoder, primitiveTypes };
    this.createPasses = extensions.createPassBuilder;
    this.passes = this.createPasses(this.context);
  }

  /** Brings the batches up to date. Call after the phases that all views share. */
  update(changes: ChangeSet): void {
    const { primitives } = this;
    const reordered = this.unsorted || changes.order || primitives.rekeyed || this.sorter.keysChanged(changes);
    const cameOrWent = primitives.added.length + primitives.removed.length > 0;
    const { rebatched } = primitives;
    // Batches are made from the sorter's lists, which know nothing of splices.
    if (reordered || (rebatched ? cameOrWent || this.spliced : cameOrWent && !this.splice())) this.sort();
    else if (rebatched) this.batcher.rebuild(this.context.scene.priorities);
    this.context.culler.observe(changes, reordered || rebatched || cameOrWent);
  }

  /** The sorter, with every item in its lists and every rank right. */
  sorted(): DrawSorter {
    if (this.spliced) {
      this.sort();
      this.context.culler.observe(NO_CHANGES, true);
    }
    return this.sorter;
  }

  /** Draws only the first items, for stepping through a frame. */
  limitItems(limit: number): void {
    this.batcher.itemLimit = limit;
    this.unsorted = true;
  }

  /** Adds the view's passes and uploads to the frame. With `everything`, the back end holds none of its tables. */
  encode(everything: boolean): void {
    const { scene, culler, indices, placements, frame } = this.context;
    const { deviceWidth, deviceHeight } = this.view.viewport;
    if (this.createPasses !== this.extensions.createPassBuilder) {
      this.createPasses = this.extensions.createPassBuilder;
      this.passes = this.createPasses(this.context);
    }
    this.target.info.role = this.view === scene.canvas && !this.view.crop ? 'canvas' : 'view';
    culler.cull();
    if (deviceWidth > 0 && deviceHeight > 0) this.passes.build();
    if (everything) {
      indices.markAll();
      placements.markAll();
    }
    indices.flush(frame);
    placements.flush(frame);
  }

  private splice(): boolean {
    if (!this.batcher.trySplice()) return false;
    this.counters.splices++;
    return (this.spliced = true);
  }

  private sort(): void {
    this.sorter.sort();
    this.batcher.rebuild(this.context.scene.priorities);
    this.spliced = this.unsorted = false;
    this.counters.sorts++;
  }
}

const NO_CHANGES = /* @__PURE__ */ new ChangeSet();
