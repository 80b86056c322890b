import type { Box } from '../math/box.js';
import type { Scene } from '../scene/scene.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import type { Batch } from './batch.js';
import type { BatchKeys } from './batch-key.js';
import type { CommandEncoder } from './command-encoder.js';
import type { FrameWriter } from './frame-writer.js';
import type { PaintedPictures } from './painted-pictures.js';
import type { PassGraph } from './pass-graph.js';
import type { PoseTable } from './pose-table.js';
import type { QuadStore } from './quad-store.js';
import type { RenderTarget } from './render-target.js';
import type { TextureCache } from './texture-cache.js';
import type { TransformTable } from './transform-table.js';

/** What every part of the builder shares. Features get it too. */
export interface RenderContext {
  readonly scene: Scene;
  readonly tree: SpatialTree;
  readonly transforms: TransformTable;
  readonly poses: PoseTable;
  readonly quads: QuadStore;
  readonly textures: TextureCache;
  readonly painted: PaintedPictures;
  readonly keys: BatchKeys;
  readonly frame: FrameWriter;
  readonly graph: PassGraph;
}

/** How a feature's own kind of primitive is drawn. Each root has one instance. */
export interface PrimitiveType {
  beginFrame(): void;
  /** Adds the draws of a batch, in the encoder's present state. */
  encode(batch: Batch, encoder: CommandEncoder, target: RenderTarget, area: Box | null): void;
  /** Adds its uploads to the frame, once all views are encoded. With `everything`, the back end holds none. */
  endFrame?(everything: boolean): void;
  /** Frees what the last frame did not draw with. */
  rest?(): void;
}
