import type { Box } from '../math/box.js';
import { QUADS } from '../scene/primitives.js';
import type { View } from '../scene/view.js';
import { Batch, type Entry } from './batch.js';
import { BatchBounds } from './batch-bounds.js';
import type { Batcher } from './batcher.js';
import type { CommandEncoder } from './command-encoder.js';
import type { DataTexture } from './data-texture.js';
import type { DrawSplitter } from './draw-splitter.js';
import type { RenderExtensions } from './extensions.js';
import type { IndexBuffer } from './index-buffer.js';
import type { GroupItem } from './items.js';
import { Lighting } from './lighting.js';
import type { PipelineState } from './pipeline-state.js';
import type { RenderContext } from './primitive-type.js';
import type { Regrouper } from './regrouper.js';
import type { RenderTarget } from './render-target.js';

/** What the passes of one view are built from. */
export interface PassContext extends RenderContext {
  readonly view: View;
  readonly batcher: Batcher;
  readonly indices: IndexBuffer;
  readonly placements: DataTexture;
  readonly encoder: CommandEncoder;
  readonly extensions: RenderExtensions;
}

/** How one item of a capture was drawn in the last frame, for the inspector. */
export interface CaptureReport {
  readonly item: GroupItem;
  readonly strategy: string;
}

/** Draws the entries of one view when some of them are groups. */
export interface GroupEncoder {
  /** How many items needed a capture in the last frame. */
  readonly captureCount: number;
  readonly captureReports: readonly CaptureReport[];
  encode(entries: readonly Entry[], target: RenderTarget): void;
  release(): void;
}

/** Draws the batches of one view that have `backdropFilters`. */
export interface BackdropEncoder {
  /** It may add to the target's damage. */
  beginFrame(): void;
  encode(batch: Batch, target: RenderTarget): void;
}

/** Draws a batch of quads as part of the target's last command, in the encoder's present state, or returns false. */
export type QuadHost = (batch: Batch, context: PassContext, target: RenderTarget, area: Box | null) => boolean;

/** The last phase of a view. It turns batches into commands, in the passes of the frame's graph. */
export class PassBuilder {
  /** It has one for as long as the view has groups. */
  groups: GroupEncoder | undefined;
  readonly bounds: BatchBounds;
  readonly lighting: Lighting;
  backdrops: BackdropEncoder | undefined;
  private regrouper: Regrouper<Entry> | undefined;
  private splitter: DrawSplitter | undefined;

  constructor(readonly context: PassContext) {
    this.bounds = new BatchBounds(context);
    this.lighting = new Lighting(context);
  }

  build(): void {
    const { context, bounds } = this;
    const { encoder, batcher, extensions } = context;
    const { Regrouper, DrawSplitter } = extensions.shortcuts ?? {};
    this.regrouper ??=
      Regrouper && new Regrouper(context.view, bounds, (entry) => (entry instanceof Batch ? entry : null));
    this.splitter ??= DrawSplitter && new DrawSplitter(context);
    if (batcher.groupCount > 0) this.groups ??= new extensions.GroupEncoder!(this);
    else this.release();
    this.backdrops ??= extensions.BackdropEncoder && new extensions.BackdropEncoder(this);
    this.lighting.beginFrame();
    this.bounds.beginFrame();
    this.backdrops?.beginFrame();
    encoder.begin(batcher.quadCount, batcher.erases);
    if (this.groups) this.groups.encode(batcher.entries, encoder.target);
    else this.encode(batcher.entries, encoder.target);
    encoder.end(this.splitter);
  }

  /** Gives back what it holds. */
  release(): void {
    this.groups?.release();
    this.groups = undefined;
  }

  private encode(entries: readonly Entry[], target: RenderTarget): void {
    this.regrouper?.beginFrame();
    entries = this.regrouper?.regroup(entries, true) ?? entries;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry instanceof Batch) {
        this.prepare(entry, target);
        this.drawBatch(entry, target, null);
      } else this.context.encoder.clear(target, null).depth = true;
    }
  }

  /** Sets the encoder's state to that of a batch. */
  prepare(batch: Batch, target: RenderTarget): PipelineState {
    const state = this.context.encoder.state.reset(target, batch.pipeline.blend);
    state.shader = batch.pipeline.shader;
    state.fog = batch.pipeline.fog;
    state.pages = batch.pages;
    state.classes = batch.classes;
    state.depthTest = batch.pipeline.depthTest;
    state.depthWrite = batch.pipeline.depthWrite;
    if (batch.pipeline.camera !== undefined) state.camera = this.lighting.uniformsOf(batch.pipeline.camera);
    return state;
  }

  /** Draws a batch in the encoder's present state. */
  drawBatch(batch: Batch, target: RenderTarget, area: Box | null): void {
    const { encoder, extensions } = this.context;
    if (batch.backdrop) return this.backdrops!.encode(batch, target);
    if (encoder.state.blend.mix) encoder.prepareMix(target, this.bounds.of(batch));
    const { type } = batch.pipeline;
    if (type !== QUADS) extensions.primitiveTypes.get(type)!.encode(batch, encoder, target, area);
    else if (!extensions.quadHost?.(batch, this.context, target, area)) encoder.drawRange(target, batch, area);
  }
}
