import type { Box } from '../../math/box.js';
import type { BatchBounds } from '../../render/batch-bounds.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { RenderTarget } from '../../render/render-target.js';
import type { Capture } from './capture.js';
import type { CompositeQuads } from './composite-quads.js';
import type { ScratchPacker } from './packing.js';

/** What masks and effects can ask of the pass builder that draws them. Boxes are in device pixels of the canvas. */
export interface CaptureHost {
  readonly context: PassContext;
  readonly compositeQuads: CompositeQuads;
  readonly packer: ScratchPacker;
  readonly bounds: BatchBounds;
  /** Finds the pixels of `outer` that a capture may touch, and the same for those inside it. */
  measure(capture: Capture, outer: Box): void;
  /** Draws the contents of a capture where `target` is aimed. */
  drawContents(capture: Capture, target: RenderTarget): void;
  /** Copies `area` of a target to the same place in one of its backdrops. */
  copyBackdrop(target: RenderTarget, backdrop: number, area: Box): void;
}

/** How a mask or an effect differs from a plain translucent. */
export interface CaptureKind {
  /** The pixels in which its contents matter, if the result is to be right within `outer`. */
  clipRectOf(capture: Capture, outer: Box): Box;
  /** Runs once its `contentBounds` are known, and sets its `pixels`. */
  settleBounds(capture: Capture, outer: Box): void;
  /** Lays its contents, which are in the scratch target of `onto`, on `onto`. */
  composite(capture: Capture, onto: RenderTarget): void;
}

export interface MaskKind extends CaptureKind {
  /** Mixes a backdrop into contents that were drawn in place. Where it is `opaque`, that is a plain blend. */
  restoreBackdrop(capture: Capture, target: RenderTarget, backdrop: number, opaque: boolean): void;
  /** Marks the pixels of the stencil buffer where its contents leave no depth. */
  markHidden(capture: Capture, target: RenderTarget): void;
}

/** Where the mask and effect features plug in. */
export class CaptureHooks {
  createMasks: ((host: CaptureHost) => MaskKind) | undefined;
  createEffects: ((host: CaptureHost) => CaptureKind & { beginFrame(): void }) | undefined;
}
