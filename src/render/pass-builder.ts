import type { Box } from '../math/box.js';
import { QUADS } from '../scene/primitives.js';
import type { View } from '../scene/view.js';
import { Batch, type Entry } from './batch.js';
import { BatchBounds } from './batch-bounds.js';
import type { Batcher } from './batcher.js';
import type { CommandEncoder } from './command-encoder.js';
import type { DataTexture } from './data-texture.js';
import type { IndexBuffer } from './index-buffer.js';
import type { GroupItem } from './items.js';
import { Lighting } from './lighting.js';
import type { PipelineState } from './pipeline-state.js';
import type { PrimitiveType, RenderContext } from './primitive-type.js';
import { Regrouper } from './regrouper.js';
import type { RenderTarget } from './render-target.js';

/** What the passes of one view are built from. */
export interface PassContext extends RenderContext {
  readonly view: View;
  readonly batcher: Batcher;
  readonly indices: IndexBuffer;
  readonly placements: DataTexture;
  readonly encoder: CommandEncoder;
  readonly primitiveTypes: ReadonlyMap<string, PrimitiveType>;
}

/** How one item of a capture was drawn in the last frame, for the inspector. */
export interface CaptureReport {
  readonly item: GroupItem;
  readonly strategy: string;
}

/** The last phase. It turns a view's batches into commands. The capture feature extends it, to draw groups. */
export class PassBuilder {
  /** How many items needed a capture in the last frame. */
  captureCount = 0;
  readonly bounds: BatchBounds;
  private readonly lighting: Lighting;
  private readonly regrouper: Regrouper<Entry>;

  constructor(readonly context: PassContext) {
    this.bounds = new BatchBounds(context);
    this.regrouper = new Regrouper(context.view, this.bounds, (entry) => (entry instanceof Batch ? entry : null));
    this.lighting = new Lighting(context.view, context.tree);
  }

  get captureReports(): readonly CaptureReport[] {
    return [];
  }

  build(): void {
    const { encoder, batcher } = this.context;
    this.lighting.beginFrame();
    this.bounds.beginFrame();
    encoder.begin(batcher.quadCount, batcher.erases);
    this.encode(batcher.entries, encoder.target);
    encoder.end();
  }

  /** Gives back what it holds. */
  release(): void {}

  protected encode(entries: readonly Entry[], target: RenderTarget): void {
    this.regrouper.beginFrame();
    entries = this.regrouper.regroup(entries, true);
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry instanceof Batch) {
        this.prepare(entry, target);
        this.drawBatch(entry, target, null);
      } else this.context.encoder.clear(target, null).depth = true;
    }
  }

  /** Sets the encoder's state to that of a batch. */
  protected prepare(batch: Batch, target: RenderTarget): PipelineState {
    const state = this.context.encoder.state.reset(target, batch.blend);
    state.shader = batch.key.shader;
    state.pages = batch.pages;
    state.hasMaterials = batch.hasMaterials;
    state.depthTest = batch.depthTest;
    state.depthWrite = batch.depthWrite;
    if (batch.camera !== undefined) state.camera = this.lighting.uniformsOf(batch.camera);
    return state;
  }

  /** Draws a batch in the encoder's present state. */
  protected drawBatch(batch: Batch, target: RenderTarget, area: Box | null): void {
    const { encoder, primitiveTypes } = this.context;
    if (encoder.state.blend.mix) encoder.prepareMix(target, this.bounds.of(batch));
    if (batch.key.type === QUADS) encoder.drawRange(target, batch, area);
    else primitiveTypes.get(batch.key.type)!.encode(batch, encoder, target, area);
  }
}
