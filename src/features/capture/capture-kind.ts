import { batchStateOf, BLEND_MODES, MIX, OVER } from '../../frame/blend-modes.js';
import type { Box } from '../../math/box.js';
import type { BatchBounds } from '../../render/batch-bounds.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { RenderTarget } from '../../render/render-target.js';
import type { Grouping } from '../../scene/grouping.js';
import type { Capture } from './capture.js';
import type { CompositeQuads } from './composite-quads.js';
import type { ScratchPacker } from './packing.js';

/** What the kinds of capture can ask of the encoder that draws them. Boxes are in device pixels of the canvas. */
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

/** How the plain translucents of one view are drawn. Masks and effects override what they do differently. */
export class CaptureKind {
  constructor(protected readonly host: CaptureHost) {}

  beginFrame(): void {}

  /** Sets its `clipRect` to the pixels in which its contents matter, if the result is to be right within `outer`. */
  clip(capture: Capture, outer: Box): Box {
    return capture.clipRect.clear().add(outer);
  }

  /** Runs once its `contentBounds` are known, and may change its `pixels`. */
  settleBounds(_capture: Capture, _outer: Box): void {}

  /** Lays its contents, which are in the scratch target of `onto`, on `onto`. */
  composite({ contentBounds, grouping, opacity }: Capture, onto: RenderTarget): void {
    const { context, compositeQuads } = this.host;
    const { encoder } = context;
    const { adds } = BLEND_MODES[grouping.blend];
    encoder.state.reset(onto, batchStateOf(grouping.blend)).source = onto.scratch;
    encoder.prepareMix(onto, contentBounds);
    encoder.drawSlot(onto, compositeQuads.take(contentBounds, onto, onto.scratch, opacity, adds));
  }

  /** Mixes a backdrop into contents that were drawn in place. */
  restoreBackdrop({ pixels, opacity }: Capture, target: RenderTarget, backdrop: number): void {
    const { context, compositeQuads } = this.host;
    // Over an opaque backdrop a plain blend is the same mix, and it needs no draw for each opacity.
    const { opaque } = target.info;
    const state = context.encoder.state.reset(target, opaque ? OVER : MIX);
    state.source = target;
    state.backdrop = backdrop;
    if (!opaque) state.blendConstant = opacity;
    context.encoder.drawSlot(target, compositeQuads.take(pixels, target, target, 1 - opacity));
  }

  /** Marks the pixels of the stencil buffer where its contents leave no depth. */
  markHidden(_capture: Capture, _target: RenderTarget): void {}
}

/** The kinds of capture that a root can draw, beside plain ones. */
export class CaptureKinds {
  readonly list: { readonly takes: (grouping: Grouping) => boolean; readonly Kind: typeof CaptureKind }[] = [];
}
